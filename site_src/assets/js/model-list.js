/** Read a pasted list or table of models. The twin of check/model_list.py, on one table of tests. */
Lookup.readModelList = (() => {
  const SEPARATORS = ["\t", ",", ";", "|"];
  // The names of a model column, the surest first. The last count only beside other columns.
  const HEADERS = [
    /^(?:(hf|hub|huggingface)?(model|repo|repository)(repo)?ids?|(hf|hub|huggingface)id)$/,
    /^(hf|hub|huggingface)?(models?|repo|repository)$/,
    /^(?:(hf|hub|huggingface|model|repo)(model)?(name|url|link|path)(orpath)?|checkpoint)$/,
    /^(?:id|name|url)$/,
  ];

  const isComment = (text) => /^\s*(#|\/\/)/.test(text);
  const uncommented = (text) => text.replace(/(^|\s)(#|\/\/).*/, "").trim();

  function rowsOf(text, separator) {
    const cell = new RegExp(` *(?:"((?:[^"]|"")*)")?([^${separator}\\n]*)([${separator}\\n]|$)`, "g");
    const rows = [[]];
    for (const [, quoted = "", bare, end] of text.matchAll(cell)) {
      rows.at(-1).push(quoted.replaceAll('""', '"') + bare);
      if (!end) break;
      if (end === "\n") rows.push([]);
    }
    return rows;
  }

  const entriesOf = (line) =>
    uncommented(line)
      .split(/[\t,;|]/)
      .flatMap((cell) => {
        const entry = cell.trim().replace(/^["']+|["']+$/g, "").replace(/^([-*•]|\d+[.)])\s+/, "");
        const words = entry.split(/\s+/).filter(Boolean);
        return words.every((word) => word.includes("/")) ? words : [entry];
      });

  /** @returns {?{separator: string, column: number, several: boolean}} */
  function modelColumn(line) {
    const width = (separator) => rowsOf(line, separator)[0].length;
    const separator = SEPARATORS.reduce((best, each) => (width(each) > width(best) ? each : best));
    const [cells] = rowsOf(line, separator);
    const names = cells.map((cell) => cell.toLowerCase().replace(/[^a-z]/g, ""));
    const several = names.filter(Boolean).length > 1;
    if (isComment(line) && !(several && cells[0].trim().length === 1)) return null;
    for (const pattern of several ? HEADERS : HEADERS.slice(0, -1)) {
      const rivals = cells.filter((_, at) => pattern.test(names[at]));
      if (rivals.length > 1) {
        throw new RangeError(`The list has more than one model column: ${rivals.join(", ")}. Keep one.`);
      }
      if (rivals.length) return { separator, column: cells.indexOf(rivals[0]), several };
    }
    return null;
  }

  function hasCell(line, { separator, column }) {
    const [row] = rowsOf(line, separator);
    return row.length > Math.max(column, 1) && Lookup.ids.parse(row[column]) !== null;
  }

  /** The last line above the models that names a model column. */
  function findHeader(lines) {
    let found = null;
    for (const [start, line] of lines.entries()) {
      const entries = entriesOf(line);
      const ids = entries.filter((entry) => Lookup.ids.parse(entry)?.includes("/"));
      if (ids.length && (found || ids.length === entries.length)) break;
      const header = ids.length ? null : modelColumn(line);
      if (header && (!found || header.several)) found = { start, ...header };
      else if (!header && found && hasCell(line, found)) break;
    }
    return found;
  }

  /** @param {string} text @returns {string[]} @throws {RangeError} if the table is ambiguous */
  return (text) => {
    const lines = text.replace(/[\ufeff\x1a]/g, "").split(/\r\n|\r|\n/);
    const header = findHeader(lines);
    let entries = lines.flatMap(entriesOf);
    if (header) {
      const table = lines.slice(header.start).join("\n");
      // An unclosed quote could swallow the rows after it.
      const unquoted = table.replace(/(^|[\t,;|\n]) *"(?:[^"]|"")*"/g, "$1");
      if (/(^|[\t,;|\n]) *"/.test(unquoted)) throw new RangeError("A quote in the table is never closed.");
      const [titles, ...rows] = rowsOf(table, header.separator);
      entries = rows
        .filter((row) => !isComment(row[0]))
        .map((row) => row[header.column] ?? "")
        .filter((cell) => cell !== titles[header.column])
        .map(uncommented);
    }
    return entries.filter((entry) => /[\p{L}\p{N}_]/u.test(entry));
  };
})();
