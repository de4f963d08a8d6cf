/**
 * The plan as `check --format csv` prints it: the team's own table, with our columns added. The
 * twin of cli/check/spreadsheet.py and support/spreadsheet.py, which give the reasons.
 *
 * @requires plan
 */

/** @param {Plan} plan @param {string} text  the list @param {ListTable[]} tables  those in it */
Lookup.planCsv = (plan, text, tables) => {
  const NUMBER = /^[+-]\d[\d.,]*%?$/;
  const FORMULA = /^'*(?:[^\S\ufeff]*[=+\-@＝＋－＠]|[\t\r\n])/;
  /** @type {{rules: ListRules, words: Record<string, any>}} */
  const { rules, words } = Lookup.data.check;
  /** @type {string[]} */
  const columns = words.csvColumns;
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  const [rule, noRow, comment] = ["rule", "no_row", "comment_line"].map((name) =>
    Lookup.asInPython.pattern(rules.patterns[name], "i"),
  );

  /** @param {PlannedModel} model */
  function detail({ answer: { step, caveats, obstacle, ran, isOwn } }) {
    const cause = obstacle && ran ? `Cause: ${obstacle}` : obstacle;
    const parts = [isOwn && `(${words.own})`, step.lead + step.rest, caveats, cause];
    return parts.filter(Boolean).join(" ");
  }

  /** @param {PlannedModel[]} models */
  function ours(models = []) {
    if (!models.length) return columns.map(() => "");
    const { status, stack, step } = (
      models.find(({ answer }) => answer.status !== "pass") ?? models[0]
    ).answer;
    const details = models.map(
      (each) => (models.length > 1 ? `${each.name}: ` : "") + detail(each),
    );
    const said = ((words.sampleMark ?? "") + details.join(" ")).replaceAll("’", "'");
    return [status, stack.id, step.instance ?? "", step.action, said];
  }

  /** @param {ListTable} table */
  function* ownTable({ header, rows }) {
    /** @type {Map<number | undefined, PlannedModel[]>} */
    const byRow = new Map();
    for (const model of plan.subjects) {
      byRow.set(model.place?.[1], [...(byRow.get(model.place?.[1]) ?? []), model]);
    }
    const length = rows.reduce(
      (most, { cells }) => Math.max(most, cells.length),
      header?.cells.length ?? 0,
    );
    const titles = Array.from({ length }, (_, at) => header?.cells[at] ?? `column ${at + 1}`);
    const kept = [...titles.keys()].filter((at) => !columns.includes(titles[at]));
    /** @param {string[]} cells */
    const theirs = (cells) => kept.map((at) => cells[at] ?? "");
    /** @param {string[]} between */
    const comments = (between) =>
      between.filter((line) => !rule.test(line)).map((line) => [...theirs([line]), ...ours()]);

    yield [...theirs(titles), ...columns];
    let end = header?.lastLine ?? 0;
    for (const [number, row] of rows.entries()) {
      yield* comments(lines.slice(end, row.line - 1));
      yield [...theirs(row.cells), ...ours(byRow.get(number))];
      end = row.lastLine;
    }
    for (; end < lines.length && noRow.test(lines[end]); end++) {
      if (comment.test(lines[end])) yield* comments([lines[end]]);
    }
    for (const outside of byRow.get(undefined) ?? [])
      yield [...theirs([outside.query]), ...ours([outside])];
  }

  const table = tables.length === 1 ? tables[0] : null;
  const first = table && (table.header ?? table.rows[0]);
  const hasSemicolons =
    first &&
    first.cells.length > 1 &&
    lines[first.line - 1].split(";").length >= first.cells.length;
  const separator = hasSemicolons ? ";" : ",";

  /** @param {string} cell */
  function written(cell) {
    const shown = Lookup.plainText.visible(cell);
    const safe = FORMULA.test(shown) && !NUMBER.test(shown) ? `'${shown}` : shown;
    const needsQuotes = /["\r\n]/.test(safe) || safe.includes(separator);
    return needsQuotes ? `"${safe.replaceAll('"', '""')}"` : safe;
  }

  const rows = table
    ? [...ownTable(table)]
    : [["model", ...columns], ...plan.subjects.map((each) => [each.query, ...ours([each])])];
  const file = rows.map((row) => `${row.map(written).join(separator)}\r\n`).join("");
  return /\P{ASCII}/u.test(file) ? `\ufeff${file}` : file;
};
