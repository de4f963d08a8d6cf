/**
 * Find the models of the family that a query names, when no name holds all of its words.
 *
 * "acme-lynx-3-8b-support" is close to Lynx-3-8B, whose name starts with a run of its words. A word
 * in common, such as "base", is not enough: an unrelated model's pass would only mislead.
 *
 * @requires fits
 * @template {{spelt: Name, facts: Facts}} T
 * @param {T[]} models
 * @param {Typed} typed  the query, with its misspelt words corrected
 * @param {string[]} tokens  its words as they were typed
 * @returns {T[]}  the closest first
 */
Lookup.closest = (models, typed, tokens) => {
  const { fits } = Lookup;
  const { isCut, isEnd, hasLetters, hasWord } = Lookup.spelling;
  const UNITS = /** @type {Record<string, number>} */ ({ k: 1e3, m: 1e6, b: 1e9, t: 1e12 });
  const SIZE_TOLERANCE = 0.05;
  const ownerLength = typed.text.length - typed.ownerless.text.length;
  const typedSizes = tokens
    .filter((token) => /^[\d.]+[kmbt]$/.test(token))
    .map((size) => Number.parseFloat(size) * UNITS[size.slice(-1)]);

  /** Find the longest run of typed words and numbers that starts a name. @param {Name} name */
  function longestRun(name) {
    let best = { text: "", count: 0, isWholeName: false, hasFirstWord: false };
    for (const start of typed.cuts) {
      let { end, at } = fits.opening(name, typed, start) ?? { end: start, at: 0 };
      // Step back to where a word ends in both.
      while (at > name.heads[0] && !(isCut(typed, end) && isEnd(name, at))) {
        at--;
        end--;
      }
      if (at <= name.heads[0] || end <= ownerLength) continue;
      if (end - start < 3 || !hasWord(typed, start, end)) continue;
      const count = typed.cuts.filter((cut) => cut >= start && cut < end).length;
      // Many a common word is the whole name of some model, so one word does not count as that.
      const isWholeName = count > 1 && at === name.text.length;
      // A run may skip a first word that repeats the owner, as in "meta-lynx/Meta-Lynx-3".
      const hasFirstWord = at - (end - start) <= name.heads[0];
      const text = typed.text.slice(start, end);
      if (count > best.count) best = { text, count, isWholeName, hasFirstWord };
    }
    return best;
  }

  /**
   * Tell whether a run names the model's family. It does if it has the word that the architecture
   * is named after. Otherwise it must have a version or a size, or be the whole name.
   * @param {ReturnType<typeof longestRun>} run @param {Facts} facts
   */
  function namesFamily({ text, isWholeName, hasFirstWord }, { architecture }) {
    const [family] = (architecture ?? "").split(/[\d_]/);
    if (tokens.includes(family) && text.includes(family)) return true;
    // Without its first word, "lynx/lynx-chat-7b" would be close to every "chat-7b".
    if (architecture && !hasFirstWord) return false;
    return isWholeName || /[a-z]\d/.test(text);
  }

  /** Tell whether a model has a typed size, which its name may not state. @param {Facts} facts */
  const hasTypedSize = ({ size }) =>
    typedSizes.some((asked) => size && Math.abs(size / asked - 1) <= SIZE_TOLERANCE);

  /** Sort by the first merit in which two models differ. @param {number[]} a @param {number[]} b */
  function byMerits(a, b) {
    const at = a.findIndex((merit, each) => merit !== b[each]);
    return at < 0 ? 0 : b[at] - a[at];
  }

  if (!typed.text) return [];
  const close = [];
  for (const model of models) {
    const name = model.spelt;
    const run = longestRun(name);
    const hasEveryWord = hasLetters(name, typed) && fits.hasEveryPart(name, typed);
    if (!hasEveryWord && !namesFamily(run, model.facts)) continue;
    const held = typed.parts.filter((part) => !part.isVersion && fits.hasInARow(name, part, isEnd));
    const hasSize = held.some((part) => part.isSize) || hasTypedSize(model.facts);
    const merits = [Math.max(run.count, 1), Number(hasSize), Number(run.isWholeName), held.length];
    close.push({ model, merits });
  }
  return close.sort((a, b) => byMerits(a.merits, b.merits)).map(({ model }) => model);
};
