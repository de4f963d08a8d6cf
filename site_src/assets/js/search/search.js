/**
 * Search the site. names.js finds the models. Lunr mends their misspelt words, and finds and ranks
 * the topics: all that is not a model. Its queries are built, so no character is an operator.
 *
 * @requires lunr
 * @requires data/search
 * @requires names
 * @requires closest
 * @requires filters
 * @requires needs
 * @requires hits
 *
 * @typedef {object} Facts
 * @property {?string} task
 * @property {?string} architecture
 * @property {?string} license
 * @property {?string} instance
 * @property {?number} size
 * @property {string} status
 *
 * @typedef {object} Model
 * @property {string} id
 * @property {?string} task
 * @property {?string[]} ownWords
 * @property {number} original  the place of the model that it is a copy of, or else its own
 * @property {boolean} isCopy
 * @property {Outcome} outcome
 * @property {?Outcome} older
 * @property {?string} partialStack  the name of the stack of its `outcome`, if that is partial
 * @property {?string} [own]  what the site's operator recorded, in words
 * @property {Facts} facts  as the filters of All models name them
 *
 * @typedef {Pick<Model, "id" | "task" | "outcome" | "older" | "partialStack" | "own">} Shown
 * @typedef {Shown & {isNear: boolean, copies: Hit[]}} Hit
 *
 * @typedef {object} Found
 * @property {Hit[]} matches
 * @property {Hit[]} near
 * @property {Model[]} wholes  the matches that were named in full
 * @property {boolean} isSure  whether the first match is named in full, or by its family or owner
 * @property {Query} query
 * @property {Topic[]} topics
 * @property {boolean} isNeed  whether the matches fit a need, such as "small mit llm", and no name
 * @property {boolean} topicsLead  whether the topics answer the query, and no model does
 */
Lookup.search = (() => {
  const { fits, spelling } = Lookup;
  const { hasLetters, isCut } = spelling;
  const { tokenize } = Lookup.query;
  const data = Lookup.data.search;
  const { wildcard, presence } = lunr.Query;
  const ERROR_CODE = /\b(?:[a-z]+_)?[a-z]+\d{3}\b/gi;
  const SHORT_WORD_WITHOUT_NUMBER = /^(?:.*\/)?[a-z]{1,5}(?:[^a-z\d/]\D*)?$/;
  const COMMON_SHARE = 0.005;
  /** @type {Map<string, number> | undefined} */
  let familySizes;
  const topicIndex = lunr.Index.load(data.topicIndex);
  /** @type {lunr.Index | undefined} */
  let nameIndex;
  const names = Lookup.names(
    data.models.map(([id, ownWords, original, size, newest, before, ...numbers], place) => {
      const [task, architecture, license, instance, partialStack, own] = numbers.map(
        (number) => data.words[number],
      );
      const [outcome, older] = [data.outcomes[newest], before ? data.outcomes[before] : null];
      const facts = { task, architecture, license, instance, size, status: outcome.status };
      return {
        id,
        task,
        ownWords,
        original,
        isCopy: original !== place,
        outcome,
        older,
        partialStack,
        own,
        facts,
      };
    }),
  );
  const models = names.all;
  const architectures = [...new Set(models.map(({ facts }) => facts.architecture))];
  const licenses = [...new Set(models.flatMap(({ facts }) => facts.license ?? []))];

  /** Whether it opens the name of an original. @param {string} word */
  const isFamily = (word) =>
    models.some(
      ({ id, ownWords, spelt }) =>
        !ownWords && spelt.text.startsWith(word, spelt.heads[0]) && tokenize(id).includes(word),
    );

  /** @param {?string} text */
  const lettersOf = (text) => spelling.of(text?.toLowerCase() ?? "").text;

  /** The like word of the foremost model that has one. @param {string} word */
  function respell(word) {
    const typed = spelling.of(word);
    if (word.length > 24 || models.some(({ spelt }) => fits.hasInARow(spelt, typed, isCut)))
      return word;
    // Most searches never need this index.
    nameIndex ??= lunr.Index.load(data.index);
    const editDistance = word.length > 7 ? 2 : 1;
    // Doubling the wrong letter, as in "lamma", is one slip.
    const forms = [word, word.replace(/(.)\1/, "$1")];
    const hits = nameIndex.query((query) => query.term(forms, { editDistance }));
    hits.sort((a, b) => Number(a.ref) - Number(b.ref));
    return Object.keys(hits[0]?.matchData.metadata ?? {})[0] ?? word;
  }

  /** The topics that hold every word, by Lunr's score. @param {string} text @returns {Topic[]} */
  function topicsWith(text) {
    const tokens = tokenize(text).slice(0, 16);
    const words = tokens.filter((token) => /^\D{3}/.test(token));
    if (!words.length) return [];
    /** @type {lunr.Index.Result[]} */
    const hits = topicIndex.query((/** @type {lunr.Query} */ query) => {
      for (const token of tokens) {
        // In a phrase of an error, the numbers differ from one run to the next.
        const isNeeded = words.length < 3 || words.includes(token);
        const mayGoOn = token.length > 3 && words.includes(token);
        query.term(token.slice(0, 40), {
          wildcard: mayGoOn ? wildcard.TRAILING : wildcard.NONE,
          presence: isNeeded ? presence.REQUIRED : presence.OPTIONAL,
        });
      }
    });
    return hits.map(({ ref }) => data.topics[Number(ref)]);
  }

  /** @param {string} typed @param {Query} query */
  function topicsFor(typed, { isClass, words }) {
    const codes = typed.match(ERROR_CODE)?.slice(0, 3) ?? [];
    const readings = [typed, ...(isClass ? [words] : []), ...codes];
    return [...new Set(readings.flatMap(topicsWith))];
  }

  /** Whether a name has at least half of the typed words. @param {Model} model @param {Query} query */
  function resembles({ id }, { tokens }) {
    const own = tokenize(id);
    return tokens.filter((token) => own.includes(token)).length * 2 >= tokens.length;
  }

  /**
   * Whether a typed word is its owner or opens its name. One word may only be borrowed, as by a T5
   * that writes prompts for Flux, so a known architecture must then bear it out.
   * @param {Model} model @param {Query} query
   */
  function isOfFamily({ id, facts: { architecture } }, { tokens }) {
    const [owner, first] = id.split("/").map((part) => tokenize(part)[0]);
    if (tokens.includes(owner)) return true;
    const isBorneOut = tokens.length > 1 || !architecture || `${architecture}`.startsWith(first);
    return tokens.includes(first) && isBorneOut;
  }

  /**
   * Tell whether a short word was likely a slip for the one that starts a model's name. "bert" is
   * one letter from "bart", so only a family that is common here is believed to be meant.
   * @param {Model} model
   */
  function isOfCommonFamily({ id }) {
    familySizes ??= countFamilies();
    return (familySizes.get(familyOf(id)) ?? 0) >= models.length * COMMON_SHARE;
  }

  /** Return the first word of a model's name. @param {string} id */
  const familyOf = (id) => tokenize(id.slice(id.indexOf("/") + 1))[0];

  function countFamilies() {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const family of models.map(({ id }) => familyOf(id))) {
      counts.set(family, (counts.get(family) ?? 0) + 1);
    }
    return counts;
  }

  /**
   * Find models for a query that no name fits, by leaving some of its words out.
   * @param {Query} query @param {string} words  with the misspelt ones corrected
   * @param {typeof models} entries
   */
  function lastResort(query, words, entries) {
    const [likeliest] = names.readings({ ...query, words });
    const closest = Lookup.closest(entries, names.typedOf(likeliest), query.tokens);
    if (closest.length) return closest;
    const telling = Lookup.needs.withoutFiller(query.words.replace(/[^a-z\d.]+/g, " "));
    const { matches } = names.match({ ...query, words: telling, tasks: [] });
    return matches.filter(({ id }) => query.tokens.includes(familyOf(id)));
  }

  /** Find the models that a query names, and then those that are like them. @param {Query} query */
  function modelsFor(query) {
    // A class means the models of its architecture, if any is known.
    const letters = query.isClass && lettersOf(query.words);
    const meant = letters && architectures.find((each) => lettersOf(each) === letters);
    const members = meant ? models.filter(({ facts }) => facts.architecture === meant) : [];
    const { matches, near, wholes, fitting, likeliest, entries } = names.match(query);
    if (meant && !wholes.length) return { matches: members, near: [], wholes };
    const words = fitting.length ? query.words : query.words.replace(/[a-z]{4,}/g, respell);
    const mended = words === query.words ? [] : names.match({ ...query, words }).fitting;
    let like = [...likeliest, ...mended, ...near];
    if (!fitting.length && SHORT_WORD_WITHOUT_NUMBER.test(query.words)) {
      like = like.filter((model) => likeliest.includes(model) || isOfCommonFamily(model));
    }
    // A word for a task may be a part of the name of a model that has another task.
    if (query.tasks.length && !fitting.length) {
      like.unshift(...names.match({ ...query, tasks: [], words: query.id }).fitting);
    }
    if (!matches.length && !like.length) {
      // Corrections that found only doubtful models are doubtful too.
      const believed = mended.length ? query.words : words;
      return { matches, near: lastResort(query, believed, entries), wholes };
    }
    const typed = names.typedOf(words);
    // One word that found its models has no looser reading.
    const isSettled = !typed.text || (matches.length > 0 && typed.cuts.length === 1);
    const holding = (isSettled ? [] : entries).filter(
      ({ spelt }) => hasLetters(spelt, typed) && fits.hasEveryPart(spelt, typed),
    );
    return { matches, near: [...like, ...holding], wholes };
  }

  /**
   * Each copy goes under the first hit that has the same original.
   * @param {Model[]} matches @param {Model[]} near
   */
  function folded(matches, near) {
    /** @type {Map<number, Hit>} */
    const firsts = new Map();
    /** @type {Hit[]} */
    const hits = [];
    const found = new Set(matches);
    for (const model of new Set([...matches, ...near])) {
      const { id, task, outcome, older, partialStack, own, original, isCopy } = model;
      const isNear = !found.has(model);
      const hit = { id, task, outcome, older, partialStack, own, isNear, copies: [] };
      const first = firsts.get(original);
      if (!first) firsts.set(original, hit);
      (first && isCopy ? first.copies : hits).push(hit);
    }
    return hits;
  }

  /** @param {string} words */
  const named = (words) => names.match(names.parse(words));

  /** @param {string} words */
  function opensAName(words) {
    const typed = names.typedOf(words);
    return named(words).matches.some(({ spelt }) => fits.opens(spelt, typed));
  }

  /**
   * Make the link to All models with the filters that a query asks for, if it asks for any.
   * @param {Query} query
   */
  function listFor(query) {
    const { filters, name, wishes, describes, aspects } = Lookup.needs.read(query, {
      licenses,
      instances: data.instances,
      isFamily,
      opensAName,
      isInAName: (words) => named(words).fitting.length > 0,
    });
    const chosen = Object.entries(filters);
    const isOnlyAName = name && !(describes || filters.status || filters.instance);
    if (!chosen.length || isOnlyAName || /[/:]/.test(name)) return null;
    const withName = name ? named(name).fitting : [];
    const isUnknownName = name !== "" && !withName.length;
    // "whisper under 3b" asks for a model that is not here, and no list of others answers it.
    if (isUnknownName && aspects < 2) return null;
    const kept = (withName.length ? withName : models).filter(({ facts }) =>
      chosen.every(([filter, value]) => Lookup.passesFilter(facts, filter, value)),
    );
    const passing = kept.filter(({ facts }) => facts.status === "pass");
    const topic = Lookup.hits.list(withName.length ? { q: name, ...filters } : filters, {
      count: kept.length,
      passes: passing.length,
      ignored: isUnknownName ? [...wishes, name] : wishes,
    });
    // A licence's word may be a part of a name, as in "apple elm 3b".
    const { fitting, likeliest } = names.match(query);
    const isAName = fitting.length > 0 || likeliest.length > 0;
    const leads = !name || (describes && !isAName);
    return { topic, describes, leads, models: filters.status ? kept : passing };
  }

  /** @param {string} typed @returns {Found} */
  function find(typed) {
    const query = names.parse(typed);
    const byName = modelsFor(query);
    const { wholes } = byName;
    const list = wholes.length ? null : listFor(query);
    const need = list?.leads && (list.describes || !byName.matches.length) ? list : null;
    const { matches, near } = need ? { matches: need.models, near: [] } : byName;
    const scored = topicsFor(typed, query);
    const letters = lettersOf(query.words);
    const called = scored.filter(({ aliases }) => aliases?.includes(query.words));
    const titled = scored.filter(({ title }) => lettersOf(title) === letters);
    const lists = list ? [list.topic] : [];
    const topics = [
      ...new Set([...called, ...(list?.leads ? lists : []), ...titled, ...scored, ...lists]),
    ];
    const isTitle = titled.some(({ title }) => query.isClass || title.toLowerCase() === query.id);
    const meantAModel = matches.length || (!isTitle && near[0] && resembles(near[0], query));
    const isAsked = !wholes.length && (called.length > 0 || Boolean(list?.leads));
    const hits = folded(matches, near);
    return {
      query,
      matches: hits.filter(({ isNear }) => !isNear),
      near: hits.filter(({ isNear }) => isNear),
      wholes,
      isSure: wholes.length > 0 || (matches.length > 0 && isOfFamily(matches[0], query)),
      topics,
      isNeed: need !== null,
      topicsLead: isAsked || (scored.length > 0 && !meantAModel),
    };
  }

  return { find };
})();
