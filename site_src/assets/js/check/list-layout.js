/**
 * Which lines of a list are headers, and which their rows. The twin of inputs/list_layout.py,
 * which gives the reasons.
 *
 * @requires list-cells
 * @typedef {{number: number, text: string}} ListLine
 * @typedef {{header?: ListLine, separator: string, titles: string[], lines: ListLine[]}} ListSection
 */

/** @param {ListRules} rules @param {ReturnType<typeof Lookup.listCells>} cells */
Lookup.listLayout = (rules, { one, every, Likelihood, squashed, roleOf, uncommented, wordsIn }) => {
  const cellPatterns = Object.fromEntries(
    rules.separators.map((each) => [each, new RegExp(`(${rules.cell})(${each}|$)`, "gs")]),
  );

  /** @param {string} text @param {string} separator */
  function split(text, separator) {
    const cells = [];
    const inner = text.replace(every.outer_pipes, "");
    for (const [, cell, end] of inner.matchAll(cellPatterns[separator])) {
      cells.push(cell.trim());
      if (!end) break;
    }
    return cells;
  }

  /** @param {string} text */
  function separatorOf(text) {
    const widths = rules.separators.slice(0, -1).map((mark) => split(text, mark).length);
    const most = Math.max(...widths);
    return rules.separators[most > 1 ? widths.indexOf(most) : widths.length];
  }

  /** @param {string} quoted */
  function heldTogether(quoted) {
    const rest = quoted.slice(1);
    return quoted[0] + (one.swallowed_row.test(rest) ? rest : rest.replaceAll("\n", "\r"));
  }

  /** @param {string} pasted @returns {ListLine[]} */
  function linesOf(pasted) {
    const text = Lookup.ids
      .normalized(pasted)
      .replace(/\r\n?/g, "\n")
      .replace(every.odd_space, " ")
      .replace(every.escape, "$1")
      .replace(every.string, (string) =>
        string.replace(every.escaped_break, (_, kept) => kept ?? ", "),
      )
      .replace(every.long_run, "$1")
      .replace(every.quoted, heldTogether);
    const lines = [];
    let number = 1;
    for (const line of text.split("\n")) {
      if (line.trim()) lines.push({ number, text: line.replace(/ +$/, "") });
      number += line.split("\r").length;
    }
    return lines;
  }

  /** @param {string} text */
  const idsIn = (text) => wordsIn(text).filter((word) => word.likelihood);

  /** @param {string} text @param {boolean} ruled */
  function isHeading(text, ruled) {
    const isKey = text.endsWith(":") && roleOf(text) === "relative";
    if (isKey || one.digit.test(text) || one.code.test(text)) return false;
    return ruled || one.heading.test(squashed(text));
  }

  /** @param {ListLine} line @param {string} below @param {ListSection} above @returns {?ListSection} */
  function headedBy(line, below, above) {
    const ids = idsIn(line.text);
    if (
      one.comment_line.test(line.text) ||
      ids.some(({ likelihood }) => likelihood === Likelihood.SURE)
    )
      return null;
    const separator = separatorOf(line.text);
    const titles = split(line.text, separator);
    const filled = titles.filter(Boolean);
    const ruled = one.rule.test(below);
    const section = { header: line, separator, titles, lines: [] };
    if (filled.length < 2) {
      if (ids.length || !isHeading(uncommented(filled.join("")), ruled)) return null;
      const width = above.titles.length;
      const goesOn = width && split(below, above.separator).length === width;
      return { ...section, separator: above.separator, titles: goesOn ? above.titles : [] };
    }

    const isFirst = !idsIn(above.lines[above.lines.length - 1]?.text ?? "").length;
    const wordy = ids.every(({ text }) => one.plain_words.test(text) && text !== titles[0]);
    if (titles.join("\n") === above.titles.join("\n") || (ruled && wordy)) return section;
    if (!wordy || one.code.test(line.text) || titles.some((title) => one.sized.test(title))) {
      return null;
    }
    const digitless = filled.filter((title) => !one.digit.test(title));
    const onlyWords = digitless.length === filled.length && !ids.length;
    if (digitless.some((title) => one.heading.test(squashed(title)))) {
      return isFirst || onlyWords ? section : null;
    }
    const nextRow = split(below, separator);
    const topsRows =
      titles.length === nextRow.length && !filled.some((title) => nextRow.includes(title));
    const telling = onlyWords || digitless.some((title) => roleOf(title) !== "other");
    const isTop = isFirst && above.titles.length < 2;
    return isTop && topsRows && telling && idsIn(below).length ? section : null;
  }

  /** @param {string} text */
  function sections(text) {
    const lines = linesOf(text);
    /** @type {ListSection[]} */
    const found = [{ separator: "", titles: [], lines: [] }];
    for (const [at, line] of lines.entries()) {
      if (one.rule.test(line.text)) continue;
      const above = found[found.length - 1];
      const headed = headedBy(line, lines[at + 1]?.text ?? "", above);
      if (headed) found.push(headed);
      else above.lines.push(line);
    }
    return found;
  }

  return { split, separatorOf, sections };
};
