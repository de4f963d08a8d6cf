/**
 * Search the site. names.js finds the models. Lunr mends their misspelt words, and finds and ranks
 * the topics: all that is not a model. Its queries are built, so no character is an operator.
 *
 * @requires lunr
 * @requires data/search
 * @requires names
 * @requires hits
 * @typedef {Named & {architecture: ?string, outcome: Outcome, older: ?Outcome}} Model
 * @typedef {{kind: string, path: string, title: string, note: string}} Topic
 *
 * @typedef {object} Found
 * @property {Model[]} matches
 * @property {Model[]} near
 * @property {Model[]} wholes  the matches that were named in full
 * @property {boolean} isSure  whether the first match is named in full, or by its family or owner
 * @property {boolean} isQuantized
 * @property {Topic[]} topics
 * @property {boolean} topicsLead  whether the topics answer the query, and no model does
 */
Lookup.search = (() => {
  const { tokenize, parse } = Lookup.query;
  const data = Lookup.data.search;
  const { wildcard, presence } = lunr.Query;
  const ERROR_CODE = /\b(?:[a-z]+_)?[a-z]+\d{3}\b/gi;
  const topicIndex = data.topicIndex && lunr.Index.load(data.topicIndex);
  /** @type {lunr.Index | undefined} */
  let nameIndex;
  /** In the order that settles ties. @type {Model[]} */
  const models = data.models.map(
    (/** @type {[string, ...number[]]} */ [id, task, architecture, outcome, older]) => ({
      id,
      spelt: Lookup.fits.name(id),
      task: data.tasks[task],
      architecture: data.architectures[architecture],
      outcome: data.outcomes[outcome],
      older: older ? data.outcomes[older] : null,
    }),
  );

  /** @param {?string} text */
  const lettersOf = (text) => Lookup.spelling.of(text?.toLowerCase() ?? "").text;

  /** The like word of the foremost model that has one. @param {string} word */
  function respell(word) {
    if (word.length > 24) return word;
    // Most searches never need this index.
    nameIndex ??= lunr.Index.load(data.index);
    const editDistance = word.length > 7 ? 2 : 1;
    const hits = nameIndex.query((query) => query.term(word, { editDistance }));
    hits.sort((a, b) => Number(a.ref) - Number(b.ref));
    return Object.keys(hits[0]?.matchData.metadata ?? {})[0] ?? word;
  }

  /** The topics that hold every word, by Lunr's score. @param {string} text @returns {Topic[]} */
  function topicsWith(text) {
    const tokens = tokenize(text).slice(0, 16);
    const words = tokens.filter((token) => /^\D{3}/.test(token));
    if (!topicIndex || !words.length) return [];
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
    return hits.map(({ ref }) => data.topics[ref]);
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
  function isOfFamily({ id, architecture }, { tokens }) {
    const [owner, first] = id.split("/").map((part) => tokenize(part)[0]);
    if (tokens.includes(owner)) return true;
    const isBorneOut = tokens.length > 1 || !architecture || architecture.startsWith(first);
    return tokens.includes(first) && isBorneOut;
  }

  /** A class means the models of its architecture, if any is known. @param {Query} query */
  function modelsFor(query) {
    const letters = query.isClass && lettersOf(query.words);
    /** @type {(?string)[]} */
    const architectures = data.architectures;
    const meant = letters && architectures.find((each) => lettersOf(each) === letters);
    if (!meant) return Lookup.names.match(query, () => models, respell);
    const matches = models.filter(({ architecture }) => architecture === meant);
    return { matches, near: [], wholes: [] };
  }

  /** @param {string} typed @returns {Found} */
  function find(typed) {
    const query = parse(typed, data.tasks);
    const { matches, near, wholes } = modelsFor(query);
    const scored = topicsFor(typed, query);
    const letters = lettersOf(query.words);
    const named = scored.filter(({ title }) => lettersOf(title) === letters);
    const topics = [...new Set([...named, ...scored])];
    const isTitle = named.some(({ title }) => query.isClass || title.toLowerCase() === query.id);
    const meantAModel = matches.length || (!isTitle && near[0] && resembles(near[0], query));
    const topicsLead = topics.length > 0 && !meantAModel;
    const isSure = wholes.length > 0 || (matches.length > 0 && isOfFamily(matches[0], query));
    return { matches, near, wholes, isSure, isQuantized: query.isQuantized, topics, topicsLead };
  }

  return { find };
})();
