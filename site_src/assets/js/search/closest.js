/**
 * The last resort for words that find nothing: drop those that match least.
 *
 * @requires fits
 * @template {{spelt: Name}} T
 * @param {T[]} entries
 * @param {Typed} typed
 */
Lookup.closest = (entries, typed) => {
  const { fits } = Lookup;
  const { isCut, isEnd, hasLetters, hasWord } = Lookup.spelling;

  /** The longest run of typed words and numbers that starts a name. @param {Name} name */
  function longestRun(name) {
    let best = { length: 0, isWhole: false };
    for (const from of typed.cuts) {
      let { end, at } = fits.opening(name, typed, from) ?? { end: from, at: 0 };
      for (; at > name.heads[0] && !(isCut(typed, end) && isEnd(name, at)); at--) end--;
      if (at <= name.heads[0] || end - from < 3 || !hasWord(typed, from, end)) continue;
      const { length } = typed.cuts.filter((cut) => cut >= from && cut < end);
      // Many a common word is the whole name of some model.
      if (length > best.length) best = { length, isWhole: length > 1 && at === name.text.length };
    }
    return best;
  }

  const close = [];
  for (const entry of typed.text ? entries : []) {
    const name = entry.spelt;
    const run = longestRun(name);
    if (!run.length && !(hasLetters(name, typed) && fits.hasEveryPart(name, typed))) continue;
    const held = typed.parts.filter((part) => !part.isVersion && fits.hasInARow(name, part, isEnd));
    const hasSize = held.some((part) => part.isSize);
    close.push({ entry, merits: [run.length || 1, +hasSize, +run.isWhole, held.length] });
  }
  close.sort((a, b) => a.merits.reduce((order, own, at) => order || b.merits[at] - own, 0));
  return close.map(({ entry }) => entry);
};
