/** Read a pasted list or table of models. The twin of lookup/model_list.py. @requires ids */
Lookup.readModelList = (() => {
  const SEPARATORS = ["\t", ",", ";", "|"];
  // The names of a model column, the surest first. The last count only beside other columns.
  const HEADERS = [
    /^(?:(hf|hub|huggingface)?(model|repo|repository)(repo)?ids?|(hf|hub|huggingface)id)$/,
    /^(hf|hub|huggingface)?(models?|repo|repository)$/,
    /^(?:(hf|hub|huggingface|model|repo)(model)?(name|url|link|path)(orpath)?|checkpoint)$/,
    /^(?:id|name|url)$/,
  ];

  const uncommented = (text) => text.replace(/(^|\s)(#|\/\/).*/, "").trim();

  function rowsOf(text, separator) {
    const cell = new RegExp(
      ` *(?:"((?:[^"]|"")*)")?([^${separator}\\n]*)([${separator}\\n]|$)`,
      "g",
    );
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
        const entry = cell
          .trim()
          .replace(/^["']+|["']+$/g, "")
          .replace(/^([-*•]|\d+[.)])\s+/, "");
        const words = entry.split(/\s+/).filter(Boolean);
        return words.every((word) => word.includes("/")) ? words : [entry];
      });

  const hasOwner = (entry) => Boolean(Lookup.ids.parse(entry)?.includes("/"));
  const squashed = (cell) => (cell.includes("/") ? "" : cell.toLowerCase().replace(/[^a-z]/g, ""));

  /** A line's entries if all are ids. A title may have a slash, but it has other words too. */
  const onlyIds = (line) => (entriesOf(line).every(hasOwner) ? entriesOf(line) : []);

  function isHeading(line) {
    const words = uncommented(line);
    return !/\d/.test(words) && HEADERS.slice(0, -1).some((each) => each.test(squashed(words)));
  }

  /** @param {string[]} cells @returns {?number} */
  function modelColumn(cells) {
    // "#" alone is no comment, but a common name for a column of row numbers.
    if (cells.filter((cell) => cell.trim()).length < 2 || /^\s*(#.|\/\/)/.test(cells[0]))
      return null;
    for (const pattern of HEADERS) {
      const rivals = cells.filter((cell) => pattern.test(squashed(cell)));
      if (rivals.length > 1) {
        throw new RangeError(
          `The list has more than one model column: ${rivals.join(", ")}. Keep one.`,
        );
      }
      if (rivals.length) return cells.indexOf(rivals[0]);
    }
    return null;
  }

  function isRow(line, { separator, column }) {
    const [row] = rowsOf(line, separator);
    return row.length > Math.max(column, 1) && Lookup.ids.parse(row[column]) !== null;
  }

  /** The last line above the models that names several columns, one of them for the model. */
  function findHeader(lines) {
    let found = null;
    for (const [start, line] of lines.entries()) {
      const width = (separator) => rowsOf(line, separator)[0].length;
      const separator = SEPARATORS.reduce((best, each) =>
        width(each) > width(best) ? each : best,
      );
      const column = modelColumn(rowsOf(line, separator)[0]);
      if (found && (entriesOf(line).some(hasOwner) || (column === null && isRow(line, found))))
        break;
      if (column !== null) found = { start, separator, column };
    }
    return found;
  }

  function fromTable(lines, { start, separator, column }) {
    const table = lines.slice(start).join("\n");
    // An unclosed quote could swallow the rows after it.
    const unquoted = table.replace(/(^|[\t,;|\n]) *"(?:[^"]|"")*"/g, "$1");
    if (/(^|[\t,;|\n]) *"/.test(unquoted))
      throw new RangeError("A quote in the table is never closed.");
    const [titles, ...rows] = rowsOf(table, separator);
    const inRow = (row) => {
      if (row.length <= column) return onlyIds(row.join());
      if (row.join() === titles.join()) return [];
      const ids = onlyIds(row[column].replaceAll("\n", " "));
      return ids.length ? ids : [uncommented(row[column])];
    };
    return [...lines.slice(0, start).flatMap(onlyIds), ...rows.flatMap(inRow)];
  }

  function fromList(lines) {
    let entries = [];
    for (const line of lines) {
      if (!isHeading(line)) entries.push(...entriesOf(line));
      else if (!entries.some((entry) => Lookup.ids.parse(entry))) entries = []; // They were a title.
    }
    return entries;
  }

  /** @param {string} text @returns {string[]} @throws {RangeError} if the table is in doubt */
  return (text) => {
    const lines = text.replace(/[\ufeff\x1a]/g, "").split(/\r\n|\r|\n/);
    const header = findHeader(lines);
    const entries = header ? fromTable(lines, header) : fromList(lines);
    return entries.filter((entry) => /[\p{L}\p{N}_]/u.test(entry));
  };
})();
