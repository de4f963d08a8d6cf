/**
 * The rule for a table. The twin of inputs/list_tables.py, which gives the reasons.
 *
 * @requires list-words
 * @typedef {{line: number, lastLine: number, cells: string[]}} ListRow
 * @typedef {{header: ?ListRow, rows: ListRow[]}} ListTable
 */

/** @param {ListRules} rules @param {ListWords} words */
Lookup.listTables = (rules, words) => {
  const { one, every, titled, tidied } = words;
  const { stripped } = Lookup.asInPython;
  const filled = (/** @type {string[]} */ cells) => cells.filter(stripped);
  /** @param {string[]} cells */
  const isNamed = (cells) => cells.some((cell) => titled(cell, "says_model", "bare"));

  /** @param {string[]} lines */
  function tablesIn(lines) {
    const runs = markdownRows(lines);
    if (runs.length) return runs.map(withHeader);
    const sample = lines.slice(0, rules.sample).filter((line) => !one.no_row.test(line));
    const votes = rules.separators.map((separator) => votesFor(sample, separator));
    const best = rules.separators[votes.indexOf(Math.max(...votes))];
    return Math.max(...votes) * 2 > sample.length ? [withHeader(separatedRows(lines, best))] : [];
  }

  /** @param {string[]} sample @param {string} separator */
  function votesFor(sample, separator) {
    if (sample.length === 1 && separator === "," && !one.date.test(sample[0])) return 0;
    return sample.reduce((votes, line) => {
      const cells = filled(line.replace(every.aside, "").split(new RegExp(separator)));
      if (cells.length < 2 || one.no_cells.test(line) || one.code.test(cells[0])) return votes;
      return votes + (cells.some((cell) => titled(cell, "bare")) ? sample.length + 1 : 1);
    }, 0);
  }

  /** @param {string[]} lines @param {string} separator @returns {ListRow[]} */
  function separatedRows(lines, separator) {
    const cell = new RegExp(rules.cell.replace("SEPARATOR", separator), "gy");
    const rows = [];
    let [line, cells] = [1, /** @type {string[]} */ ([])];
    for (const [, quoted, plain, end] of `${lines.join("\n")}\n`.matchAll(cell)) {
      cells.push(plain ?? quoted.replaceAll('""', '"'));
      if (end !== "\n") continue;
      const lastLine = line + cells.join("").split("\n").length - 1;
      if (lastLine > line || !one.no_row.test(lines[line - 1]))
        rows.push({ line, lastLine, cells });
      [line, cells] = [lastLine + 1, []];
    }
    return rows;
  }

  /** @param {string[]} lines */
  function markdownRows(lines) {
    const runs = [];
    let run = [];
    for (const [at, text] of [...lines, ""].entries()) {
      if (text.includes("|")) {
        const parts = text.replaceAll("\\|", "\0").replace(every.outer_pipes, "").split("|");
        const cells = parts.map((cell) => stripped(cell).replaceAll("\0", "|"));
        run.push({ text, row: { line: at + 1, lastLine: at + 1, cells } });
        continue;
      }
      if (
        run.every(({ text }) => text.startsWith("|")) ||
        run.some(({ text }) => one.rule.test(text))
      )
        runs.push(run.flatMap(({ text, row }) => (one.no_row.test(text) ? [] : row)));
      run = [];
    }
    return runs.filter((rows) => rows.length);
  }

  /** @param {ListRow[]} rows @returns {ListTable} */
  function withHeader(rows) {
    let [top, best] = [-1, -1];
    for (const [at, { cells }] of rows.slice(0, rules.sample).entries()) {
      const ids = cells.map(tidied).flatMap(words.ids);
      if (ids.some((id) => !one.two_words.test(id) || words.knows(id))) break;
      const width = filled(cells).length;
      const rank = width < 2 ? 0 : isNamed(cells) ? width : 1;
      if (rank > best) [top, best] = [at, rank];
    }
    return { header: rows[top] ?? null, rows: rows.slice(top + 1) };
  }

  /** @param {ListTable} table @param {number} index @returns {Generator<ListValue>} */
  function* tableValues({ header, rows }, index) {
    const titles = header?.cells ?? [];
    const roles = rolesOf(titles, rows);
    const baseAt = titles.findIndex((title) => titled(title, "base"));
    for (const [at, text] of titles.map(tidied).entries()) {
      const isData = roles[at] === "labels" && !isNamed(titles) && !words.isTitle(text);
      yield { text, line: header?.line ?? 0, role: isData ? "names" : "net", record: { key: "" } };
    }
    for (let [number, { line, cells }] of rows.entries()) {
      const record = {
        key: "",
        base: stripped(cells[baseAt]) || undefined,
        place: [index, number],
      };
      const isShifted = titles.length && cells.slice(titles.length).some(Boolean);
      const hasOwn = roles.slice(0, cells.length).includes("labels");
      for (const [at, cell] of cells.entries()) {
        const key = titles[at] ?? "";
        const isShort = cells.length < titles.length && !(hasOwn && one.two_words.test(cell));
        let role = roles[at] ?? "net";
        if (cell === key) role = "net";
        else if (cells.length === 1) role = titled(cell, "says_models") ? "ids" : "names";
        else if (role !== "labels" && (isShifted || (isShort && role === "net"))) role = "ids";
        for (const [offset, part] of cell.split("\n").entries()) {
          const [text, comment] = words.splitComment(stripped(tidied(part)));
          const isRow = offset && ["spared", "net"].includes(role) && one.lost_row.test(part);
          if (offset) line++;
          yield { text, line, role: isRow ? "ids" : role, record, key };
          if (comment) yield { text: comment, line, role: "comment", record };
        }
      }
    }
  }

  /** @param {string[]} titles @param {ListRow[]} rows @returns {(Role | undefined)[]} */
  function rolesOf(titles, rows) {
    /** @type {(Role | undefined)[]} */
    const roles = titles.map((title) =>
      titled(title, "spared") ? "spared" : titled(title, "says_model") ? "labels" : undefined,
    );
    for (const { cells } of rows.filter((row) => row.cells.length >= titles.length)) {
      for (const [at, cell] of cells.entries()) {
        const holds = !roles[at] && words.within(tidied(cell)).some(({ look }) => look === "model");
        if (holds) roles[at] = "labels";
      }
    }
    if (roles.includes("labels")) return roles;
    return titles.map((title, at) => (titled(title, "bare") ? "labels" : roles[at]));
  }

  return { tablesIn, tableValues };
};
