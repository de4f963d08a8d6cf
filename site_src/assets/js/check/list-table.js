/**
 * Find a table's header and model columns, and tell which of its cells are a place for a model.
 * This follows the rules of inputs/lists/table.py, which gives their reasons.
 *
 * @requires list-lines
 */

/** @param {ListWords} words */
Lookup.listTable = (words) => {
  const TOP_LINES = 50;
  const ALIGNED = "  ";
  const { says, looksLike, tidied } = words;
  const { listValues } = Lookup.listLines(words);

  /** @param {ListRow} row */
  const isComment = ({ cells }) => cells.length === 1 && looksLike(cells[0], "comment_line");
  /** @param {ListRow} row */
  const width = ({ cells }) => cells.filter((cell) => cell.trim()).length;
  /** @param {string} text */
  const hasId = (text) => words.ids(text).some((id) => id.certain || id.typical);

  /** Return the positions of the titles that pass a test. @param {string[]} titles @param {(title: string) => boolean} test */
  const positions = (titles, test) => [...titles.keys()].filter((at) => test(titles[at]));

  /** Whether a cell is the title of a model column, and not "customer-llm". @param {string} cell */
  function isModelTitle(cell) {
    const title = words.unwrapped(tidied(cell));
    if (words.isPlainTitle(title)) return says(title, "identifier", "base");
    const isSnakeCase = title.includes("_") && words.isTitle(title.replaceAll("_", " "));
    return says(title, "model") && (isSnakeCase || words.isTitle(title));
  }

  /**
   * Choose among the rows above the first id: the widest that says model, or else the first.
   * @param {ListRow[]} rows @returns {ListRow | undefined}
   */
  function headerOf(rows) {
    const candidates = [];
    for (const row of rows.slice(0, TOP_LINES)) {
      if (isComment(row) || !width(row)) continue;
      if (!row.cells.map(tidied).some(hasId)) candidates.push(row);
      else if (width(row) > 1) break;
    }
    const withTitle = candidates.filter((row) => row.cells.some(isModelTitle));
    const [widest] = withTitle.sort((a, b) => width(b) - width(a));
    const firstWide = candidates.find((row) => width(row) > 1);
    return widest && (!firstWide || width(widest) > 1) ? widest : firstWide;
  }

  /**
   * Return the columns whose title says model, or that hold a known id or a Hub URL.
   * @param {string[]} titles @param {ListRow[]} rows
   */
  function modelColumns(titles, rows) {
    const models = new Set(positions(titles, (title) => says(title, "model")));
    for (const row of rows) {
      if (row.cells.length < titles.length || isComment(row)) continue;
      for (const [at, cell] of row.cells.entries()) {
        if (models.has(at) || says(titles[at] ?? "", "path")) continue;
        const text = tidied(cell);
        const isAboutIt = words.startsWithId(text) || text.split(/\s+/).length <= 3;
        if (isAboutIt && words.ids(text).some((id) => id.certain)) models.add(at);
      }
    }
    for (const at of positions(titles, (title) => says(title, "ignored"))) models.delete(at);
    if (models.size) return [...models].sort((a, b) => a - b);
    return positions(titles, (title) => says(title, "identifier") && !says(title, "path"));
  }

  /**
   * Return the titles that could be models, since a table's first row may be no header.
   * @param {ListRow} header @param {number[]} models @returns {ListValue[]}
   */
  function headerValues({ cells, line }, models) {
    const isSure = cells.some(isModelTitle);
    const hasKnownTitle = cells.some((cell) => says(cell, "setting", "team_column", "ignored"));
    return cells.flatMap((cell, at) => {
      const text = words.unwrapped(tidied(cell));
      if (isModelTitle(cell) || words.isTitle(text)) return [];
      if (models.includes(at) && !isSure) {
        if (words.couldBeModel(text)) return [{ text, line, place: "model" }];
        if (!hasKnownTitle) return [{ text, line, place: "unsure" }];
      }
      const known = words.datasetNames(text);
      const names = known.length ? known : words.modelLikeNames(text);
      return names.map((name) => /** @type {ListValue} */ ({ text: name, line, place: "cell" }));
    });
  }

  /**
   * Return the place of a row's cell. In a row of the wrong length, titles are not trusted.
   * @param {ListRow} row @param {number} at @param {number[]} models @returns {Place}
   */
  function placeOf({ cells, titles }, at, models) {
    const [title, cell] = [titles[at] ?? "", cells[at]];
    if (models.includes(at)) {
      return says(cell, "many_models") && words.isTitle(cell.trim()) ? "prose" : "model";
    }
    const isLong = titles.length > 0 && cells.slice(titles.length).some((each) => each.trim());
    const isShort = cells.length < titles.length && models.every((each) => each >= cells.length);
    if (isLong || isShort) return "nearModels";
    if (says(title, "path")) {
      const ids = words.ids(tidied(cell));
      const isModel = ids.some(({ text }) => words.knows(text) || looksLike(text, "hub_address"));
      return isModel ? "cell" : "ignored";
    }
    if (says(title, "ignored")) return "ignored";
    return says(title, "setting") ? "setting" : "cell";
  }

  /**
   * Yield a value for each line of each cell.
   * @param {ListRow} row @param {number[]} models @param {boolean} onlyModels
   * @returns {Generator<ListValue>}
   */
  function* rowValues(row, models, onlyModels) {
    let line = row.line;
    for (const [at, cell] of row.cells.entries()) {
      const [key, place] = [row.titles[at] ?? "", placeOf(row, at, models)];
      const isWanted = place === "model" || place === "nearModels" || says(key, "base", "path");
      const mayBeLabel = place === "model" && row.titles.length > 0 && !onlyModels;
      const parts = cell.split("\n");
      if (cell.trim() && (isWanted || !onlyModels)) {
        for (const [offset, part] of parts.entries()) {
          const [text, comment] = words.splitComment(part);
          yield { text, line: line + offset, place, key, row, mayBeLabel };
          if (comment) yield { text: comment, line: line + offset, place: "comment" };
        }
      }
      line += parts.length - 1;
    }
  }

  /**
   * Yield the models of rows that two stray quotes have made into the lines of one cell.
   * @param {ListRow} row @param {number[]} models @param {string} separator
   * @returns {Generator<ListValue>}
   */
  function* swallowedRows(row, models, separator) {
    let line = row.line;
    for (const [at, cell] of row.cells.entries()) {
      for (const part of cell.split("\n").slice(1)) {
        line += 1;
        const pieces = part.split(separator);
        if (pieces.length === 1 || models.includes(at)) continue;
        for (const text of pieces.filter((_, position) => models.includes(position))) {
          if (words.wholeId(tidied(text))) yield { text, line, place: "model", row: { ...row } };
        }
      }
    }
  }

  /**
   * Return the table that these rows make, and its values.
   * @param {ListRow[]} rows @param {string} separator
   * @param {string[]} columns  the titles of the only columns to read, if the reader chose any
   * @returns {{table: ListTable, values: ListValue[]}}
   */
  function read(rows, separator, columns) {
    const header = headerOf(rows);
    const titles = header?.cells ?? [];
    const start = header ? rows.indexOf(header) : 0;
    const body = rows.slice(header ? start + 1 : 0).map((row) => ({ ...row, titles }));
    const chosen = positions(titles, (title) => columns.includes(title));
    const onlyModels = chosen.length > 0;
    const models = onlyModels ? chosen : modelColumns(titles, body);

    /** @type {ListValue[]} */
    const values = [];
    if (header && !onlyModels) {
      for (const row of rows.slice(0, start)) {
        const place = isComment(row) ? "comment" : "nearModels";
        for (const text of row.cells) values.push({ text, line: row.line, place });
      }
      values.push(...headerValues(header, models));
    }
    for (const row of body) {
      const isOneLine = row.cells.length === 1 && (!models.includes(0) || separator === ALIGNED);
      if (row.cells.join("\0") === titles.join("\0") || (onlyModels && isComment(row))) continue;
      if (isComment(row) || isOneLine) {
        const lines = new Map(row.cells[0].split("\n").map((text, at) => [row.line + at, text]));
        values.push(...listValues(lines).map((value) => ({ ...value, row })));
      } else {
        values.push(...rowValues(row, models, onlyModels));
        values.push(...swallowedRows(row, models, separator));
      }
    }
    return { table: { titles, rows: body, separator, modelColumns: models }, values };
  }

  return { TOP_LINES, ALIGNED, hasId, isModelTitle, read };
};
