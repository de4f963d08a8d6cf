/**
 * Match a query against model names. Search and the table filter both use it.
 *
 * A name becomes a key: its tokens with white space between, as in " qwen\t3 0.6b ". A tab is a
 * gap that the name does not have. A query becomes regular expressions over such keys.
 *
 * @requires query
 * @typedef {{id: string, task: ?string, key?: string}} Named
 */
Lookup.names = (() => {
  const WORD_START = "(?<=\\s)";
  // What may not follow a last, bare number. It may be half typed: 3 on the way to 3.1, or 7 to 7b.
  const [WHOLE, HALF_TYPED, ANYTHING] = ["[\\d.a-z]", "\\d", "$"];

  const isNumber = (token) => /^\d/.test(token?.text ?? "");
  const isSize = (token) => /^\d.*[a-z]$/.test(token.text);

  /** The 3 of "Qwen3" and the 3B of "A3B" belong to what is before them. The 7b of "llama7b" does not. */
  const clings = (token, previous) =>
    token.glued && !(isSize(token) && !isNumber(previous) && previous.text.length > 1);

  function spaced(text) {
    const gap = (token, previous) => (!previous ? "" : clings(token, previous) ? "\t" : " ");
    const tokens = Lookup.query.tokensOf(text);
    return tokens.map((token, at) => gap(token, tokens[at - 1]) + token.text).join("");
  }

  /** An underscore between numbers stays, because it can stand for a dot or for a gap. */
  const keyOf = (id) =>
    ` ${id
      .toLowerCase()
      .split(/(?<=\d)_(?=\d)/)
      .map(spaced)
      .join("_")} `;

  const spread = (letters) => [...letters].join("\\s?");

  /** A whole word that is one wrong, missing, extra or swapped letter from `word`. */
  function misspelt(word, shortest) {
    const variants = [...word, ""].flatMap((letter, at) => {
      const [before, after] = [word.slice(0, at), word.slice(at + 1)];
      const swapped = before + after.slice(0, 1) + letter + after.slice(1);
      return [`${before}.${after}`, `${before}.${letter}${after}`, before + after, swapped];
    });
    const usable = new Set(variants.filter((variant) => variant.length >= shortest));
    const patterns = [...usable].map((variant) => (word.length > 5 ? spread(variant) : variant));
    return `${WORD_START}(?:${patterns.join("|").replaceAll(".", "[a-z]")})(?![a-z])`;
  }

  /** Numbers are never fuzzy. Only the separators in them are forgiven. */
  function number({ text, glued }, { split, loose }) {
    const [, digits, unit] = /^([\d.]+)(.*)$/.exec(text);
    const parts = digits.split(".");
    const runs = split && glued ? parts.map((part) => [...part].join("[ ._]?")) : parts;
    const dotted = runs.join(loose ? "[ ._]" : "[._]");
    if (unit) return `${dotted}\\s?${unit}`;
    return parts.length > 1 ? `(?:${dotted}|${parts.join(" ")}(?= ))` : dotted;
  }

  /**
   * The tokens, adjacent and in order.
   * @param {Token[]} tokens
   * @param {{end?: string, word?: function(string): string, split?: boolean, loose?: boolean}} options
   *   `split` lets "qwen25" mean 2.5. `loose` lets any dot between digits be a gap, and any gap a dot.
   */
  function phrase(tokens, { end = WHOLE, word = spread, ...options } = {}) {
    const parts = tokens.map((token, at) => {
      const previous = tokens[at - 1];
      const gap = previous ? "\\s?" : "";
      if (!isNumber(token)) return gap + word(token.text);
      // "3 1" may mean 3.1, but "2 7b" is not 2.7b.
      const apart = isSize(token) && !options.loose && previous?.text !== "0";
      const before = isNumber(previous) ? `[\\s_${apart ? "" : "."}]` : `${gap}(?<![\\d.])`;
      const forbidden = isSize(token) && end !== ANYTHING ? "[a-z]" : end;
      return before + number(token, options) + (tokens[at + 1] ? "" : `(?!${forbidden})`);
    });
    return parts.join("");
  }

  /** The typed parts, each anywhere. A plain number must stand alone, or follow a typed word. */
  function scattered(tokens, word) {
    const groups = [];
    for (const [at, token] of tokens.entries()) {
      const longWord = !isNumber(token) && token.text.length > 3;
      if (clings(token, tokens[at - 1]) && !longWord) groups.at(-1).push(token);
      else groups.push([token]);
    }
    const anywhere = (text) => `(?:${WORD_START}${word(text)}${text.length > 2 ? `|${text}` : ""})`;
    const patterns = groups.map((group, at) => {
      const options = { word: anywhere, end: at === groups.length - 1 ? HALF_TYPED : WHOLE };
      if (!isNumber(group[0]) || group[0].text.includes(".")) return phrase(group, options);
      const alone = `(?<=[ _])${phrase(group, options)}${isSize(group[0]) ? "" : "(?!\\t)"}`;
      const words = groups.map((each) => each.at(-1)).filter((token) => !isNumber(token));
      const following = words.slice(0, 4).map((before) => phrase([before, ...group], options));
      return `(?:${[alone, ...following].join("|")})`;
    });
    return `^${patterns.map((pattern) => `(?=.*${pattern})`).join("")}`;
  }

  /** The patterns for some tokens, best first. */
  function patternsOf(tokens) {
    const start = isNumber(tokens[0]) ? "" : WORD_START;
    // A short word that runs across a name's gaps from the middle of a word is an accident.
    const inside = tokens.length === 1 && tokens[0].text.length < 6 ? String : spread;
    const nearly = (text) =>
      text.length < 3 || text.length > 24
        ? spread(text)
        : `(?:${spread(text)}|${misspelt(text, tokens.length > 1 ? 3 : 4)})`;
    return {
      adjacent: [
        start + phrase(tokens),
        start + phrase(tokens, { end: HALF_TYPED }),
        phrase(tokens, { end: HALF_TYPED, word: inside }),
      ],
      anywhere: [scattered(tokens, spread)],
      near: [
        start + phrase(tokens, { split: true }),
        start + phrase(tokens, { word: nearly }),
        scattered(tokens, nearly),
      ],
      // What was typed is there, but it cuts a number short or has a dot in the wrong place.
      lastResort: [
        start + phrase(tokens, { loose: true }),
        phrase(tokens, { end: ANYTHING, word: inside }),
      ],
    };
  }

  /** Sort `entries` under the first pattern that each fits, keeping their order within each. */
  function sift(entries, patterns) {
    const tiers = patterns.map((pattern) => ({ pattern: new RegExp(pattern), found: [] }));
    for (const entry of entries) {
      entry.key ??= keyOf(entry.id);
      tiers.find(({ pattern }) => pattern.test(entry.key))?.found.push(entry);
    }
    return tiers.flatMap(({ found }) => found);
  }

  function judge(query, candidates, enough) {
    const { id, tokens, tasks } = query;
    const entries = candidates(query).filter(({ task }) => !tasks.length || tasks.includes(task));
    if (!tokens.length) return { matches: tasks.length ? entries : [], near: [] };
    const patterns = patternsOf(tokens);
    // An owner and a name mean one model. Another one's verdict must not pass for its own.
    const isId = /^[\w.-]+\/[\w.-]+$/.test(id);
    const found = sift(entries, [...patterns.adjacent, ...(isId ? [] : patterns.anywhere)]);
    const exact = [
      ...found.filter((entry) => entry.id.toLowerCase() === id),
      ...found.filter((entry) => entry.id.toLowerCase().endsWith(`/${id}`)),
    ];
    const matches = isId && query.isUrl && !exact.length ? [] : [...new Set([...exact, ...found])];
    if (exact.length || matches.length >= enough) return { matches, near: [] };

    // A word for a task may have been meant as a part of the name after all.
    const literal = tasks.length ? Lookup.query.parse(id) : null;
    const named = literal ? sift(candidates(literal), patternsOf(literal.tokens).adjacent) : [];
    const whole = (name) => Lookup.query.tokenize(name).join() === Lookup.query.tokenize(id).join();
    matches.unshift(
      ...named.filter((each) => !matches.includes(each) && whole(each.id.replace(/.*\//, ""))),
    );
    const others = sift(entries, [...patterns.anywhere, ...patterns.near]);
    const near = new Set([...named, ...found, ...others]);
    if (!near.size) return { matches, near: sift(entries, patterns.lastResort) };
    for (const entry of matches) near.delete(entry);
    return { matches, near: [...near] };
  }

  /**
   * The entries that match, best first. Among equals they keep their order.
   * @template {Named} T
   * @param {Query} query
   * @param {function(Query): T[]} candidates  the entries that are worth a look
   * @param {number} enough  with this many matches, no near ones are looked for
   * @returns {{matches: T[], near: T[]}}
   */
  function match(query, candidates, enough = 1) {
    const found = judge(query, candidates, enough);
    for (const other of Lookup.query.rereadings(query)) {
      if (found.matches.length || found.near.length) break;
      const { matches, near } = judge(other, candidates, 1);
      found.near = [...matches, ...near];
    }
    return found;
  }

  return { match };
})();
