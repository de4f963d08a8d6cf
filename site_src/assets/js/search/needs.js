/**
 * Read a need, such as "mit under 3b", as the filters of All models.
 *
 * @requires filters
 * @param {Query} query
 * @param {{licenses: string[], instances: string[]}} known  the commonest licence first
 * @param {(word: string) => boolean} isFamily
 * @returns {{filters: Record<string, string>, rest: string, isPlain: boolean}}
 *   It `isPlain` if it has words that no name would: a limit or a licence.
 */
Lookup.needIn = ({ words, tasks }, { licenses, instances }, isFamily) => {
  const { status, atMost, atLeast, filler } = Lookup.data.words.needWords;
  const SIZE = "(\\d+(?:\\.\\d+)?) ?(b|m|billion|million)";
  /** @type {Record<string, string>} */
  const filters = tasks.length ? { task: tasks[0] } : {};
  let rest = ` ${words.replace(/[,?]/g, " ")} `;

  /** @param {string} pattern @param {(...groups: string[]) => Record<string, string>} read */
  function take(pattern, read) {
    const found = new RegExp(` (?:${pattern})(?= )`).exec(rest);
    if (found) Object.assign(filters, read(...found.slice(1)));
    if (found) rest = rest.replace(`${found[0]} `, " ");
    return Boolean(found);
  }

  /** @param {string} number @param {string} unit */
  const billions = (number, unit, times = 1) =>
    `${Number(((Number(number) * times) / (unit[0] === "m" ? 1000 : 1)).toPrecision(3))}`;

  const limits = [
    take(`(?:between |from )?${SIZE}? ?(?:-|to|and) ?${SIZE}`, (least, its, most, unit) => ({
      min_size: billions(least, its ?? unit),
      size: billions(most, unit),
    })),
    take(`(?:${atMost}) ?${SIZE}`, (most, unit) => ({ size: billions(most, unit) })),
    take(`(?:${atLeast}) ?${SIZE}`, (least, unit) => ({ min_size: billions(least, unit) })),
    take(`${SIZE}\\+`, (least, unit) => ({ min_size: billions(least, unit) })),
  ];
  // The size in a name is rounded: an 8B model may have 7.6 or 8.5 billion parameters.
  take(SIZE, (about, unit) => ({
    min_size: billions(about, unit, 7 / 8),
    size: billions(about, unit, 9 / 8),
  }));
  for (const [name, said] of Object.entries(status)) take(`${said}`, () => ({ status: name }));
  for (const instance of instances) {
    take(instance.replace(/^(.*)\./, "(?:(?:ml\\.)?$1[. ])?"), () => ({ instance }));
  }
  // A licence by its whole name, or else by its first word. Some are named after a family.
  const possible = licenses.filter((license) =>
    rest.includes(` ${license.toLowerCase().slice(0, 2)}`),
  );
  for (const isWhole of [true, false]) {
    for (const license of possible) {
      const parts = Lookup.query.tokenize(license).slice(0, isWhole ? undefined : 1);
      const said = parts.join("[ -]?").replace(/\.0$/, "(?:.0)?");
      if (filters.license || !parts.length || !rest.includes(parts[0])) continue;
      const isName = ["other", "unknown"].includes(license) || isFamily(parts[0]);
      take(isName ? `${said} licen[cs]ed?` : said, () => ({ license }));
    }
  }
  rest = rest.replace(new RegExp(` (?:${filler})(?= )`, "g"), "").trim();
  return { filters, rest, isPlain: limits.includes(true) || "license" in filters };
};
