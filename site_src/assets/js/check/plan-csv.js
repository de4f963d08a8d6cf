/**
 * The plan as `check --format csv` prints it: the team's own table, with our columns added. The
 * twin of cli/check/spreadsheet.py and support/spreadsheet.py, which give the reasons.
 *
 * @requires plan
 */

/** @param {Plan} plan @param {ListTable[]} tables  those in the list */
Lookup.planCsv = (plan, tables) => {
  const NUMBER = /^[+-]\d[\d.,]*%?$/;
  const FORMULA = /^'*(?:[^\S\ufeff]*[=+\-@＝＋－＠]|[\t\r\n])/;
  const { words } = Lookup.data.check;
  /** @type {string[]} */
  const columns = words.csvColumns;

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
  function* ownTable({ titles: written, rows }) {
    const byLine = Lookup.groupedBy(plan.subjects, (model) => model.row?.line);
    const length = rows.reduce((most, { cells }) => Math.max(most, cells.length), written.length);
    const titles = Array.from({ length }, (_, at) => written[at] ?? `column ${at + 1}`);
    const kept = [...titles.keys()].filter((at) => !columns.includes(titles[at]));
    /** @param {string[]} cells */
    const theirs = (cells) => kept.map((at) => cells[at] ?? "");

    yield [...theirs(titles), ...columns];
    for (const row of rows) yield [...theirs(row.cells), ...ours(byLine.get(row.line))];
    for (const outside of byLine.get(undefined) ?? [])
      yield [...theirs([outside.query]), ...ours([outside])];
  }

  const table = tables.length === 1 ? tables[0] : null;
  const separator = table?.separator === ";" ? ";" : ",";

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
