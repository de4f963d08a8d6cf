/**
 * Read a text as a plain list or as tables, as inputs/lists/reader.py does. Data and code are left
 * to the command, which has parsers for them.
 *
 * @requires list-rows
 * @typedef {{line: number, cells: string[], titles: string[]}} ListRow  its cells as written, and
 *   the titles of its table
 * @typedef {{titles: string[], rows: ListRow[], separator: string, modelColumns: number[]}} ListTable
 * @typedef {{text: string, line: number, base: ?string, path: ?string, row: ?ListRow}} ListEntry
 *   `base` and `path` are its row's `base_model` and `path` cells
 * @typedef {{text: string, line: number}} SkippedText
 * @typedef {{entries: ListEntry[], skipped: SkippedText[], tables: ListTable[], isCode?: boolean,
 *   problem?: string}} ModelList  With `isCode`, the entries are only the known ids in data or code.
 *   A `problem` says why a table could not be read.
 */

/** @param {ListRules} rules @param {Map<string, unknown>} models  by their id in lower case */
Lookup.listReader = (rules, models) => {
  const CODE_LINES = [
    /^\s*(?:- )?(?:export |ENV |ARG |const |let )?[\w.-]+(?:: *[\w[\]]+)? *[:?+]?=/, // assignment
    /(?:^|[\s"'])--[a-z]/, // flag
    /^\s*(?:#!\/|```|~~~|import \w|from \S+ import |def \w|class \w+[:(]|vllm serve )/,
    /^\s*[\w.]+\((?:$|\)|["']|\w+=)/, // call
    /^[\s[{-]*[a-z_][\w.-]*: +[^\s[]/, // key and value in YAML
    /^\s*- - /, // list in a list in YAML
    /"\s*:\s*[^\s[]|"\s*:\s*$/, // key and value in JSON
    /"(?!models")\w+"\s*:/, // any key in JSON but that of a plain list
  ];
  const words = Lookup.listWords(rules, models);
  const { listValues, proseValues } = Lookup.listLines(words);
  const { isHeader, separatorOf, separatedRows, markdownTables } = Lookup.listRows(words);
  const readTable = Lookup.listTable(words).read;

  /** Whether any of these lines is data or code, and not a list's. @param {string[]} lines */
  function hasCode(lines) {
    return lines.some((line) => {
      if (words.looksLike(line, "comment_line") && !line.startsWith("#!")) return false;
      if (/^sep=.$/.test(line)) return false; // Excel names a table's separator so.
      const [text] = words.splitComment(line);
      return CODE_LINES.some((pattern) => pattern.test(text));
    });
  }

  /** Return the known ids and Hub URLs in data or code. @param {string[]} lines @returns {ModelList} */
  function knownIdsIn(lines) {
    const entries = lines.flatMap((written, at) => {
      if (words.looksLike(written, "comment_line")) return [];
      const ids = words.ids(words.tidied(words.splitComment(written)[0]));
      return ids
        .filter((id) => id.certain)
        .map(({ text }) => ({ text, line: at + 1, base: null, path: null, row: null }));
    });
    return { entries, skipped: [], tables: [], isCode: true };
  }

  /**
   * @param {ReturnType<typeof readTable>[]} tables @param {ListValue[]} otherValues
   * @returns {ModelList}
   */
  function judged(tables, otherValues) {
    const values = [...tables.flatMap((each) => each.values), ...otherValues];
    return { ...Lookup.judgeList(values, words), tables: tables.map((each) => each.table) };
  }

  /**
   * @param {string} text
   * @param {string[]} columns  the titles of the only columns to read, in the tables that have them
   * @returns {ModelList}
   */
  return function readList(text, columns = []) {
    const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
    const markdown = markdownTables(lines);
    if (markdown.tables.length) {
      if (hasCode([...markdown.otherLines.values()])) return knownIdsIn(lines);
      const tables = markdown.tables.map((rows) => readTable(rows, "|", columns));
      return judged(tables, proseValues(markdown.otherLines));
    }
    const separator = separatorOf(lines);
    // Below a header, a cell may hold anything, such as an error or a command.
    const header = separator ? lines.findIndex((line) => isHeader(line, separator)) : -1;
    if (hasCode(header < 0 ? lines : lines.slice(0, header + 1))) return knownIdsIn(lines);
    if (!separator) return judged([], listValues(markdown.otherLines));
    try {
      return judged([readTable(separatedRows(lines, separator), separator, columns)], []);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return { entries: [], skipped: [], tables: [], problem: error.message };
    }
  };
};
