/**
 * The last resort for words that find nothing: drop those that match least.
 *
 * @requires fits
 */
Lookup.closest = (() => {
  const { fits } = Lookup;
  const { isCut, isEnd, hasLetters, hasWord } = Lookup.spelling;

  /**
   * The longest run of typed words and numbers that starts a name.
   * @param {Name} name @param {Typed} typed
   */
  function longestRun(name, typed) {
    let best = { length: 0, isWhole: false };
    for (const from of typed.cuts) {
      const opened = fits.opening(name, typed, from);
      if (!opened) continue;
      let { end, at } = opened;
      while (at > name.heads[0] && !(isCut(typed, end) && isEnd(name, at))) {
        end--;
        at--;
      }
      if (at <= name.heads[0] || end - from < 3 || !hasWord(typed, from, end)) continue;
      const { length } = typed.cuts.filter((cut) => cut >= from && cut < end);
      // Many a common word is the whole name of some model.
      if (length > best.length) best = { length, isWhole: length > 1 && at === name.text.length };
    }
    return best;
  }

  /** What makes a name close, the weightiest first. @param {Name} name @param {Typed} typed */
  function merits(name, typed) {
    const run = longestRun(name, typed);
    const hasAll = () => fits.hasEveryPart(name, typed) || fits.hasInside(name, typed);
    if (!run.length && !(hasLetters(name, typed) && hasAll())) return null;
    const held = typed.parts.filter((part) => !part.isVersion && fits.hasInARow(name, part, isEnd));
    const hasSize = held.some((part) => part.isSize);
    return [run.length || 1, Number(hasSize), Number(run.isWhole), held.length];
  }

  /** @param {number[]} ours @param {number[]} theirs */
  const compare = (ours, theirs) => ours.reduce((order, own, at) => order || theirs[at] - own, 0);

  /** @template T @param {T[]} entries @param {(entry: T) => Name} nameOf @param {Typed} typed */
  return (entries, nameOf, typed) => {
    const close = [];
    for (const entry of entries) {
      const earned = merits(nameOf(entry), typed);
      if (earned) close.push({ entry, earned });
    }
    return close.sort((a, b) => compare(a.earned, b.earned)).map(({ entry }) => entry);
  };
})();
