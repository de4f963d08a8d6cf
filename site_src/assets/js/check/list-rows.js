/**
 * Split a text into the rows of its tables. The command does the same with the `csv` module and
 * markdown-it, in inputs/lists/separated.py and markdown.py.
 *
 * @requires list-table
 */

/** @param {ListWords} words */
Lookup.listRows = (words) => {
  const { looksLike } = words;
  const { TOP_LINES, ALIGNED, hasId, isModelTitle } = Lookup.listTable(words);
  // Of two that fit a text equally well, the earlier one is used.
  const SEPARATORS = ["\t", "|", ";", ",", ALIGNED];
  const UNDER_HEADER = /^[\s>]*\|? *:?-+:? *(?:\| *:?-+:? *)*\|?\s*$/;
  const ENDS_TABLE = /^\s*(?:$|#{1,6}(?: |$)|>|[-*+] |\d+[.)] |```|~~~|(?:[-*_] *){3,}$)/;

  /** Split a line well enough to count its filled cells. @param {string} line @param {string} separator */
  const roughCells = (line, separator) =>
    line
      .replace(/\([^()]*\)/g, (remark) => remark.replaceAll(separator, " "))
      .split(separator)
      .filter((cell) => cell.trim())
      .map((cell) => cell.trim().replace(/^"+|"+$/g, ""));

  /** Whether a line is a header with a title that says model. @param {string} line @param {string} separator */
  function isHeader(line, separator) {
    const cells = roughCells(line, separator);
    if (cells.length < 2 || looksLike(cells.join(" "), "sentence")) return false;
    return !cells.some(hasId) && cells.some(isModelTitle);
  }

  /** Return the separator that makes a table of these lines, if any does. @param {string[]} lines */
  function separatorOf(lines) {
    const top = lines
      .slice(0, TOP_LINES)
      .filter((line) => line.trim() && !looksLike(line, "comment_line", "horizontal_rule"))
      .map((line) => words.splitComment(line)[0]);
    if (top.length && looksLike(top[0], "opens_array")) return null;
    /** @param {string} separator */
    const rowsSplitBy = (separator) =>
      top.filter((line) => roughCells(line, separator).length > 1).length;
    const ranked = [...SEPARATORS].sort((a, b) => rowsSplitBy(b) - rowsSplitBy(a));
    const withHeader = ranked.find((each) => top.some((line) => isHeader(line, each)));
    if (withHeader) return withHeader;
    const [best] = ranked;
    if (rowsSplitBy(best) * 2 <= top.length) return null;
    if (best !== "," && best !== ";") return best;
    // Names with commas between them are a list, unless they line up in columns.
    const widths = new Set(top.map((line) => roughCells(line, best).length));
    const hasDate = roughCells(top[0], best).some((cell) => looksLike(cell, "date"));
    const isWrapped = widths.size > 1 && top.every(words.startsWithId);
    return isWrapped || (top.length === 1 && !hasDate) ? null : best;
  }

  /**
   * Split lines into rows. A comment is a row of one cell, and a blank line has none.
   * @param {string[]} lines @param {string} separator
   * @throws {RangeError} if a quote is not closed
   */
  function separatedRows(lines, separator) {
    const text = `${lines.join("\n")}\n`;
    const ends = `${separator}\\n`;
    const cell = new RegExp(` *(?:"([^"]*(?:""[^"]*)*)"|(?![ "])([^${ends}]*))([${ends}])`, "y");
    /** @type {ListRow[]} */
    const rows = [];
    let [line, position] = [1, 0];
    while (line <= lines.length) {
      const written = lines[line - 1];
      const cells = [];
      let end = position + written.length + 1;
      if (looksLike(written, "comment_line")) cells.push(written);
      else if (/^ *$/.test(written) || looksLike(written, "horizontal_rule")) {
        // It is a row with no cells.
      } else if (separator === ALIGNED) {
        const [data, comment] = words.splitComment(written);
        cells.push(...data.trim().split(/ {2,}/));
        cells[cells.length - 1] += comment;
      } else {
        cell.lastIndex = position;
        let found;
        do {
          found = cell.exec(text);
          if (!found) {
            throw new RangeError(
              `The row on line ${line} has a quote that is not closed at the end of its cell. Close the quote or remove it.`,
            );
          }
          cells.push(found[2] ?? found[1].replaceAll('""', '"'));
        } while (found[3] !== "\n");
        end = cell.lastIndex;
      }
      rows.push({ line, cells, titles: [] });
      line += cells.join("").split("\n").length;
      position = end;
    }
    while (rows.length && !rows[rows.length - 1].cells.length) rows.pop();
    return rows;
  }

  /** @param {string} line */
  function markdownCells(line) {
    if (looksLike(line, "comment_line")) return [line];
    // An escaped pipe is set aside as a character that no text has.
    const inside = line.replaceAll("\\|", "\0").replace(/^[\s>]*\||\|\s*$/g, "");
    return inside.split("|").map((cell) => cell.trim().replaceAll("\0", "|"));
  }

  /** Return the rows of each Markdown table, and the lines with those left blank. @param {string[]} lines */
  function markdownTables(lines) {
    /** @type {ListRow[][]} */
    const tables = [];
    const otherLines = new Map(lines.map((line, at) => [at + 1, line]));
    /** @param {number} at */
    const rowAt = (at) => ({ line: at + 1, cells: markdownCells(lines[at]), titles: [] });
    // Lines that follow a bullet with no blank line between them belong to its item.
    let isInItem = false;
    for (let at = 0; at + 1 < lines.length; at++) {
      if (ENDS_TABLE.test(lines[at])) isInItem = /^(?:[-*+]|\d+[.)]) /.test(lines[at]);
      const startsTable =
        !isInItem &&
        lines[at].includes("|") &&
        UNDER_HEADER.test(lines[at + 1]) &&
        rowAt(at).cells.length === rowAt(at + 1).cells.length;
      if (!startsTable) continue;
      const rows = [rowAt(at)];
      let end = at + 2;
      while (end < lines.length && !ENDS_TABLE.test(lines[end])) rows.push(rowAt(end++));
      for (let number = at + 1; number <= end; number++) otherLines.set(number, "");
      tables.push(rows);
      at = end - 1;
    }
    return { tables, otherLines };
  }

  return { isHeader, separatorOf, separatedRows, markdownTables };
};
