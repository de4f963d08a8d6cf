/** A page's filters in its address: read them as people type them, and write them back. */
Lookup.address = (() => {
  /** Other words that people use for a filter or a column. */
  const SYNONYMS = new Map([
    ["licence", "license"],
    ["result", "status"],
    ["maxsize", "size"],
    ["maxcores", "cores"],
  ]);
  /** Other sites add these to links in order to count visits. The reader did not ask for them. */
  const TRACKING = /^utm_|clid$/i;
  const BILLIONS_PER_UNIT = new Map([
    ...["m", "million"].map((unit) => /** @type {const} */ ([unit, 0.001])),
    ...["b", "bn", "billion"].map((unit) => /** @type {const} */ ([unit, 1])),
    ...["t", "trillion"].map((unit) => /** @type {const} */ ([unit, 1000])),
  ]);
  /** No model has this many billions of parameters, so such a number counts single ones. */
  const LEAST_PLAIN_COUNT = 100_000;

  /**
   * Reduce a word to what counts when it is compared: no case, spaces, hyphens or underscores.
   * @param {string} word
   */
  function simplified(word) {
    const letters = word.toLowerCase().replace(/[\s_-]/g, "");
    return SYNONYMS.get(letters) ?? letters;
  }

  /**
   * Find the one of `words` that the reader typed, or return null.
   * @param {string} typed
   * @param {string[]} words
   */
  function oneOf(typed, words) {
    if (words.includes(typed)) return typed;
    return words.find((word) => simplified(word) === simplified(typed)) ?? null;
  }

  /**
   * Read a size, such as "10B", "500 m" or "7", as billions of parameters. Return null for other text.
   * @param {string} typed
   */
  function billions(typed) {
    const [, digits, unit] = /^(\d*\.?\d+) *([a-z]*)$/.exec(typed.toLowerCase()) ?? [];
    const number = Number(digits);
    const usualFactor = number < LEAST_PLAIN_COUNT ? 1 : 1e-9;
    const factor = unit ? BILLIONS_PER_UNIT.get(unit) : usualFactor;
    if (!(factor && number > 0)) return null;
    // Rounding removes the error of binary fractions, as in 0.35000000000000003.
    return `${Number((number * factor).toPrecision(12))}`;
  }

  /**
   * Read the address. Return the values that were understood, and a notice about the rest.
   *
   * The notice is hidden if everything was understood.
   * @param {Record<string, (typed: string) => ?string>} readers  for each name, a function that
   *   returns the value that was meant, or null
   */
  function read(readers) {
    /** @type {Map<string, string>} */
    const values = new Map();
    const ignored = [];
    for (const [typedName, typedValue] of new URLSearchParams(location.search)) {
      if (TRACKING.test(typedName)) continue;
      const name = oneOf(typedName, Object.keys(readers));
      if (name && !typedValue.trim()) continue;
      const value = name && readers[name](typedValue.trim());
      // A filter holds one value, so a second and different one cannot be applied.
      if (name && value && (values.get(name) ?? value) === value) values.set(name, value);
      else ignored.push(`“${typedName}=${typedValue}”`);
    }
    const notice = Lookup.element(
      "p",
      { class: "caution", role: "alert" },
      `This page could not apply ${ignored.join(", ")} from the address. `,
      `It takes one value each for: ${Object.keys(readers).join(", ")}.`,
    );
    notice.hidden = !ignored.length;
    return { values, notice };
  }

  /**
   * Replace the filters in the address, leaving out the empty ones.
   * @param {string[][]} pairs  of a name and a value
   */
  function write(pairs) {
    const url = new URL(location.href);
    url.search = `${new URLSearchParams(pairs.filter(([, value]) => value))}`;
    Lookup.remember(url.href);
  }

  return { oneOf, billions, read, write };
})();
