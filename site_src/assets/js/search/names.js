/**
 * Which models a query finds, and in what order. Search, the tables and the 404 page all ask here.
 * A name stands under the first rule that it fits. docs/search.md states the same rules.
 *
 * @requires query
 * @requires fits
 * @requires closest
 * @typedef {{id: string, task: ?string, spelt?: Name}} Named
 */
Lookup.names = (() => {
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
    // a run of its words
    (name, typed) => fits.hasInARow(name, typed, typed.ends),
    // some of its words, with no other that would make it another model
    fits.hasPartsTogether,
    // a piece of it, from the middle of a word
    fits.hasPiece,
  ];

  /** Near, and listed after those found. @type {Fit[]} */
  const RELATED = [
    // a run of its words, but its last number goes on
    (name, typed) => fits.hasInARow(name, typed, isCut),
    // some of its words
    fits.hasEveryPart,
  ];

  /** Near, when nothing is found. @type {Fit[]} */
  const MISTYPED = [
    // the whole name, with digits run together or with one slip
    fits.isRunTogether,
    fits.isWholeWithSlip,
    // the start of the name, cut short in a number or with one slip
    (name, typed) => fits.opens(name, typed, fits.anywhere),
    (name, typed) => fits.opensWithSlip(name, typed, isEnd),
  ];

  /** @param {Named} entry */
  function nameOf(entry) {
    entry.spelt ??= fits.name(entry.id);
    return entry.spelt;
  }

  /** @param {string} words @param {Named[]} entries */
  const typedOf = (words, entries) =>
    fits.typed(words, (word) =>
      entries.some((entry) => nameOf(entry).text.startsWith(word, nameOf(entry).heads[0])),
    );

  /**
   * The entries under each rule. Within one, they keep their order.
   * @template {Named} T @param {T[]} entries @param {Typed} typed @param {Fit[]} rules
   */
  function sift(entries, typed, rules, withSlip = false) {
    const tiers = rules.map(() => /** @type {T[]} */ ([]));
    for (const entry of entries) {
      const name = nameOf(entry);
      if (!hasLetters(name, typed.ownerless, withSlip)) continue;
      const first = rules.findIndex((rule) => rule(name, typed));
      if (first >= 0) tiers[first].push(entry);
    }
    return tiers;
  }

  /**
   * A whole name with one slip beats a name that only happens to hold what was typed, if it is the
   * better known, or holds it too.
   * @template {Named} T @param {T[]} entries @param {Typed} typed @param {T | undefined} holder
   */
  function meantInstead(entries, typed, holder) {
    if (!holder) return undefined;
    // While a name's start is being typed, its last letter is no slip.
    const isMeant = fits.opens(nameOf(holder), typed) ? fits.isRunTogether : fits.isWholeWithSlip;
    const slip = sift(entries, typed, [isMeant], true).flat().shift();
    if (!slip) return undefined;
    const isBetterKnown = entries.indexOf(slip) < entries.indexOf(holder);
    return isBetterKnown || fits.hasInside(nameOf(slip), typed) ? slip : undefined;
  }

  /**
   * A URL means one model, an id one owner, and a quantization other weights than the name's.
   * Another's verdict must not pass for theirs.
   * @param {Query} query @returns {(entry: Named) => boolean}
   */
  function mayBeMeant({ id, isUrl, isQuantized }) {
    if (isQuantized) return () => false;
    if (isUrl) return (entry) => [id, id.replace(/\.+$/, "")].includes(nameOf(entry).id);
    const owner = /^[\w.-]+\/(?=[\w.-]+$)/.exec(id)?.[0] ?? "";
    return (entry) => nameOf(entry).id.includes(owner);
  }

  /**
   * For words that find nothing: the names that they mistype, or else the closest.
   * @template {Named} T
   * @param {T[]} entries @param {string} words @param {(word: string) => string} respell
   * @returns {T[]}
   */
  function nearest(entries, words, respell) {
    const typed = typedOf(words, entries);
    const mistyped = sift(entries, typed, MISTYPED, true).flat();
    if (mistyped.length) return [...mistyped, ...sift(entries, typed, RELATED).flat()];
    const mended = words.replace(/[a-z]{4,}/g, (word) => {
      const spelt = Lookup.spelling.of(word);
      const isKnown = entries.some((entry) => fits.hasInARow(nameOf(entry), spelt, isCut));
      return isKnown ? word : respell(word);
    });
    if (mended === words) return Lookup.closest(entries, nameOf, typed);
    const retyped = typedOf(mended, entries);
    return [...sift(entries, retyped, FOUND).flat(), ...Lookup.closest(entries, nameOf, retyped)];
  }

  /**
   * The entries that a query finds, and those that are near it, best first.
   * @template {Named} T
   * @param {Query} query
   * @param {() => T[]} candidates  in the order that settles ties
   * @param {(word: string) => string} respell  mends a word that no name holds
   * @returns {{matches: T[], near: T[], wholes: T[]}}  `wholes` are the matches named in full
   */
  function match(query, candidates, respell = String) {
    const { id, literal, tasks, tokens, words } = query;
    const all = candidates();
    const entries = tasks.length ? all.filter(({ task }) => task && tasks.includes(task)) : all;
    const exact = all.filter((entry) => nameOf(entry).id === id);
    const typed = typedOf(words, entries);
    if (!typed.text) {
      const matches = [...exact, ...(tasks.length && !tokens.length ? entries : [])];
      return { matches: [...new Set(matches)], near: [], wholes: exact };
    }

    // What looked like a task or a class may be a part of the name after all.
    const asTyped = literal.text === typed.text ? [] : all;
    const named = asTyped.filter((entry) => fits.isWholeName(nameOf(entry), literal));
    const tiers = sift(entries, typed, [...FOUND, ...RELATED]);
    const wholes = [...exact, ...named, ...tiers[0]];
    const pieces = tiers.slice(1, FOUND.length).flat();
    const slip = wholes.length ? undefined : meantInstead(entries, typed, pieces[0]);
    const found = [...wholes, ...(slip ? [slip] : []), ...pieces];
    const isFound = !slip || pieces.includes(slip);
    const matches = new Set(isFound ? found.filter(mayBeMeant(query)) : []);
    const near = matches.size
      ? [...found, ...tiers.slice(FOUND.length).flat()]
      : [
          ...found,
          ...asTyped.filter((entry) => fits.hasInARow(nameOf(entry), literal, isEnd)),
          ...nearest(entries, words, respell),
        ];
    return {
      matches: [...matches],
      near: [...new Set(near)].filter((entry) => !matches.has(entry)),
      wholes: [...new Set(exact.length ? exact : wholes)].filter((entry) => matches.has(entry)),
    };
  }

  return { match };
})();
