/**
 * What one cell of a list holds. The twin of inputs/list_cells.py, which gives the reasons.
 *
 * @requires ids
 * @typedef {{patterns: Record<string, string>, cell: string, separators: string[],
 *   openQuote: string}} ListRules
 * @typedef {"model" | "second" | "relative" | "remark" | "other"} Role
 * @typedef {{text: string, id: string, likelihood: number, key: Role}} ListWord
 * @typedef {{text: string, words: ListWord[], likelihood: number}} ListCell
 */

/** @param {ListRules} rules @param {(id: string) => unknown} knows */
Lookup.listCells = (rules, knows) => {
  /** @param {string} flags */
  const compiled = (flags) =>
    Object.fromEntries(
      Object.entries(rules.patterns).map(([name, source]) => [name, new RegExp(source, flags)]),
    );
  const [one, every] = [compiled("is"), compiled("gis")];
  const Likelihood = { NONE: 0, MAYBE: 1, SURE: 2 };
  /** @type {Role[]} */
  const TITLES = ["relative", "second", "model", "remark"];

  /** @param {string} title */
  const squashed = (title) => title.replace(every.not_in_title, "").toLowerCase();

  /** @param {string} title @returns {Role} */
  const roleOf = (title) =>
    TITLES.find((role) => one[`${role}_title`].test(squashed(title))) ?? "other";

  /** @param {string} text */
  const uncommented = (text) =>
    text.replace(every.comment, (whole, comment) => (comment ? "" : whole));

  /** @param {ListCell} cell */
  const isName = ({ text, likelihood }) =>
    !likelihood && one.name.test(text) && !one.not_a_model.test(text);

  /** @param {string} word @param {?string} id */
  function oddsOf(word, id) {
    const onHub = one.on_hub.test(word);
    if (id && knows(id)) {
      return word.includes("/") || onHub || one.ownerless.test(word) ? Likelihood.SURE : null;
    }
    if (onHub) return id?.includes("/") ? Likelihood.SURE : Likelihood.NONE;
    if (one.not_a_model.test(word)) return Likelihood.NONE;
    const parts = word.split("/");
    if (parts.slice(1).some((part, at) => knows(`${parts[at]}/${part}`))) return Likelihood.MAYBE;
    if (one.path.test(id ?? word)) return one.idiom.test(word) ? Likelihood.NONE : Likelihood.MAYBE;
    return null;
  }

  /** @param {string} word */
  const decoded = (word) =>
    word.replace(every.percent, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

  /** @param {string} text @returns {ListWord[]} */
  const wordsIn = (text) =>
    [...text.matchAll(every.word)].flatMap(([, key = "", written]) => {
      const word = written.replace(every.punctuation, "");
      const [address, ...inner] = decoded(word).split(one.in_address);
      const name = Lookup.ids.withoutWeightsTag(address);
      const id = Lookup.ids.namedBy(name, knows);
      const likelihood = oddsOf(name, id);
      const sameAs = id && name === address ? id : word;
      const own = likelihood === null ? [] : [{ text: word, id: sameAs.toLowerCase(), likelihood }];
      return [...own, ...wordsIn(inner.join(" "))].map((each) => ({ ...each, key: roleOf(key) }));
    });

  /** @param {string} text */
  function commentedWords(text) {
    const comments = [...text.matchAll(every.comment)].map(([, comment = ""]) => comment);
    return wordsIn(comments.join(" ")).map((word) => ({ ...word, likelihood: Likelihood.NONE }));
  }

  /** @param {string} written @returns {ListCell} */
  function readCell(written) {
    const code = uncommented(written);
    const text = code.replace(every.wrapping, "");
    let words = wordsIn(code);
    const isOne = words.length < 2 && !text.includes(" ");
    const id =
      isOne && Lookup.ids.withoutWeightsTag(text) === text && Lookup.ids.parse(text)?.toLowerCase();
    if (id && knows(id)) words = [{ text, id, likelihood: Likelihood.SURE, key: "other" }];
    else if (id && words[0]?.id === id)
      words = [{ text, id, likelihood: words[0].likelihood, key: "other" }];
    else if (one.link.test(text)) words = words.filter((word, at) => word.id !== words[at - 1]?.id);
    const likelihood = words.reduce(
      (most, word) => Math.max(most, word.likelihood),
      Likelihood.NONE,
    );
    return { text, words: [...words, ...commentedWords(written)], likelihood };
  }

  const reading = { squashed, roleOf, uncommented, isName, wordsIn, commentedWords, readCell };
  return { one, every, Likelihood, ...reading };
};
