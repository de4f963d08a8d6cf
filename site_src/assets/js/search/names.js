/**
 * Which models a query finds, and in what order. Search, the tables and the 404 page all ask here.
 * A name stands under the first rule that it fits.
 *
 * @requires query
 * @requires fits
 * @requires likely-meant
 * @template {{id: string, task: ?string, ownWords?: ?string[]}} T
 *   Only another owner's derivative has `ownWords`.
 * @param {T[]} models  in the order that settles ties
 */
Lookup.names = (models) => {
  const { fits } = Lookup;
  const { isCut, isEnd, isBeforeMinor, hasLetters } = Lookup.spelling;

  /** What was typed is… @type {Fit[]} */
  const FOUND = [
    // the whole name
    fits.isWholeName,
    // its owner, or its start
    (name, typed) => fits.isOwner(name, typed) || fits.opens(name, typed, isEnd),
    // its start, up to half of a word or to a minor version
    (name, typed) => fits.opens(name, typed) || fits.opens(name, typed, isBeforeMinor),
    // all of its words, in another order
    fits.isWholeNameReordered,
    // some of its words, with no other that would make it another model
    fits.hasPartsTogether,
    // a piece of it that starts with a word
    (name, typed) => fits.hasPiece(name, typed, isCut),
  ];

  /** Near, when nothing is found. @type {Fit[]} */
  const MISTYPED = [
    // the whole name, with digits run together or with one slip
    (name, typed) => fits.opensWithSlip(name, typed, ({ text }, at) => at === text.length),
    // its start, cut short in a number or with one slip
    (name, typed) =>
      fits.opens(name, typed, fits.anywhere) || fits.opensWithSlip(name, typed, isEnd),
  ];

  const chatWords = Lookup.data.words.chatWords;
  const CHAT = new RegExp(`\\b(?:${chatWords.join("|")})\\b`);
  const all = models.map((model) => Object.assign(model, { spelt: fits.name(model.id) }));
  const byId = new Map(all.map((entry) => [entry.spelt.id, entry]));
  const tasks = [...new Set(models.flatMap(({ task }) => task || []))];
  /** @typedef {typeof all[number]} Entry */

  /** @param {string} text */
  const parse = (text) => Lookup.query.parse(text, tasks, (id) => byId.has(id));

  /** @param {string} words */
  const typedOf = (words) =>
    fits.typed(words, (word) =>
      all.some(({ spelt }) => spelt.text.startsWith(word, spelt.heads[0])),
    );

  /** The words with each name for a chat model, which a tag means too. @param {Query} query */
  function readings({ words, isTag }) {
    const said = CHAT.exec(words)?.[0];
    const others = chatWords.filter((word) => word !== said);
    if (said) return [words, ...others.map((word) => `${words.replace(CHAT, word)} `)];
    if (!isTag) return [words];
    const base = words.replace(/[:-](?:text|base)$/, "");
    return base === words ? chatWords.map((word) => `${words} ${word} `) : [words, `${base} `];
  }

  /**
   * The entries under each rule. Within one, they go by reading and then keep their order.
   * @param {Entry[]} entries @param {Typed[]} spellings @param {Fit[]} rules
   */
  function sift(entries, spellings, rules) {
    const tiers = rules.map(() => /** @type {Entry[]} */ ([]));
    for (const typed of spellings) {
      for (const entry of entries) {
        if (!hasLetters(entry.spelt, typed.ownerless, rules === MISTYPED)) continue;
        const first = rules.findIndex((rule) => rule(entry.spelt, typed));
        if (first >= 0) tiers[first].push(entry);
      }
    }
    return tiers;
  }

  /**
   * Whether it is an original, or what was typed has more of it than the name that it borrows.
   * @param {Entry} entry @param {Typed} typed
   */
  function isAskedFor({ ownWords, spelt }, typed) {
    if (!ownWords) return true;
    const [{ text, words }, [head]] = [typed, spelt.heads];
    if (head && text.startsWith(spelt.text.slice(0, head)) && isCut(typed, head)) return true;
    const [owner, name] = spelt.id.split("/");
    const ofOwner = owner.split(/[^a-z]/, 1).filter((word) => !name?.includes(word));
    const opens = (/** @type {string} */ own) => own.startsWith(text) || text.startsWith(own);
    return ownWords.some(opens) || [...ownWords, ...ofOwner].some((own) => words.includes(own));
  }

  /**
   * The entries that fit the words, and those of them that are meant.
   * @param {Query} query @param {Entry[]} entries
   */
  function fit(query, entries) {
    const { id, isTag, words } = query;
    const typed = typedOf(words);
    const known = byId.get(id);
    const exact = known ? [known] : [];
    // What looked like a task or a class may be a part of the name after all.
    const [literal] = sift(words === id ? [] : all, [typedOf(id)], [fits.isWholeName]);
    const spellings = typed.text ? readings(query).map(typedOf) : [];
    const [named, starting, ...rest] = sift(entries, spellings, FOUND);
    const wholes = literal.concat(exact, named);
    const others = rest.concat(isTag && typed.text ? sift(entries, [typed], FOUND) : []).flat();
    // A piece that starts inside a word is found only if it is a word elsewhere, as the "coder" of
    // "StarCoder" is. Any other is more likely a name that lost its start, and so only near.
    const [pieces] = sift(typed.text ? entries : [], [typed], [fits.hasPiece]);
    const isWord =
      typed.parts.length === 1 && pieces.some(({ spelt }) => fits.hasInARow(spelt, typed, isEnd));
    const inside = isWord ? pieces : [];
    const asked = (/** @type {Entry[]} */ some) => some.filter((entry) => isAskedFor(entry, typed));
    // A copy's whole name may be only the start of its original's. A tag names no copy at all.
    const first = asked(wholes.concat(starting, isTag ? others : []));
    const ofTask = query.tasks.length && !query.tokens.length ? entries : [];
    const meant = exact.concat(first, wholes, asked(others), asked(inside), ofTask);
    return { typed, wholes, meant, fitting: starting.concat(others, inside), pieces };
  }

  /**
   * `wholes` are the matches named in full. `fitting` hold the words, whether found or near.
   * `likeliest` are near, but named in full but for an owner, a slip or the first letters.
   * @param {Query} query
   */
  function match(query) {
    const { id, isUrl, tasks } = query;
    const entries = tasks.length ? all.filter(({ task }) => task && tasks.includes(task)) : all;
    const { typed, wholes, meant, fitting, pieces } = fit(query, entries);
    // A URL means one model, and an id one owner. Another's verdict must not pass for theirs.
    const owner = /^[\w.-]+\/(?=[\w.-]+$)/.exec(id)?.[0] ?? "";
    const isFound = (/** @type {Entry} */ { spelt }) =>
      query.keepsWeights && (isUrl ? spelt.id === id : spelt.id.startsWith(owner));
    const whole = (byId.has(id) ? meant.slice(0, 1) : wholes).filter(isFound);
    const mayHaveMoved = (isUrl || owner) && !whole.length && !byId.has(id);
    const alike = mayHaveMoved
      ? all.filter(({ spelt }) => spelt.text.endsWith(typed.text.slice(-3)))
      : [];
    const moved = Lookup.likelyMeant(alike)(id);
    const matches = new Set(moved?.spelt.id.startsWith(owner) ? [] : meant.filter(isFound));
    const [slipped, opened] = sift(meant.length || !typed.text ? [] : entries, [typed], MISTYPED);
    const cutShort = meant.length
      ? []
      : pieces.filter(({ spelt }) => fits.lacksOnlyItsStart(spelt, typed));
    const likeliest = (moved ? [moved] : []).concat(slipped, cutShort);
    const near = [...new Set(likeliest.concat(meant, fitting, opened, pieces))];
    return {
      matches: [...matches],
      near: near.filter((entry) => !matches.has(entry)),
      wholes: [...new Set(whole)],
      fitting: [...new Set([...meant, ...fitting, ...pieces])],
      likeliest,
      entries,
    };
  }

  return { all, parse, typedOf, readings, match };
};
