/**
 * Write the plan as `check --format csv` prints it: the team's own table, with our columns added.
 * cli/check/spreadsheet.py and support/spreadsheet.py do the same, and give the reasons.
 *
 * @requires plan
 */

/** @param {Plan} plan @param {ListTable[]} tables  those in the list */
Lookup.planCsv = (plan, tables) => {
  const NUMBER = /^[+-]\d[\d.,]*%?$/;
  const FORMULA = /^'*(?:[^\S\ufeff]*[=+\-@＝＋－＠]|[\t\r\n])/;
  const { words } = Lookup.data.check;
  const columns = words.csvColumns;

  /** Say in words what a model needs, and why. @param {PlannedModel} model */
  function detail({ answer: { step, otherStack, remarks, whyNoPass, ran, isOwn, stack } }) {
    const sentences = [
      isOwn && `(${words.own})`,
      stack.isPartial && `(${words.partialStack})`,
      step.lead + step.rest,
      otherStack &&
        Lookup.plainText.fill(words.pins, {
          compiler: otherStack.compilerPin,
          library: otherStack.libraryPin,
        }),
      remarks,
      whyNoPass && ran ? `Cause: ${whyNoPass}` : whyNoPass,
    ];
    return sentences.filter(Boolean).join(" ");
  }

  /** Return the cells that we add to a row with these models. @param {PlannedModel[]} models */
  function ours(models = []) {
    if (!models.length) return columns.map(() => "");
    const worst = models.find(({ answer }) => answer.status !== "pass") ?? models[0];
    const { status, stack, step } = worst.answer;
    const details =
      models.length === 1 ? [detail(worst)] : models.map((each) => `${each.name}: ${detail(each)}`);
    const said = ((words.sampleMark ?? "") + details.join(" ")).replaceAll("’", "'");
    return [status, stack.id, step.instance ?? "", step.action, said];
  }

  /** Yield the team's rows with our cells added. @param {ListTable} table */
  function* teamTable({ titles: written, rows }) {
    const byLine = Lookup.groupedBy(plan.entries, (model) => model.row?.line);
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

  /** Quote a cell, and keep it from being taken for a formula. @param {string} cell */
  function written(cell) {
    const shown = Lookup.plainText.visible(cell);
    const safe = FORMULA.test(shown) && !NUMBER.test(shown) ? `'${shown}` : shown;
    const needsQuotes = /["\r\n]/.test(safe) || safe.includes(separator);
    return needsQuotes ? `"${safe.replaceAll('"', '""')}"` : safe;
  }

  const rows = table
    ? [...teamTable(table)]
    : [["model", ...columns], ...plan.entries.map((each) => [each.query, ...ours([each])])];
  const file = rows.map((row) => `${row.map(written).join(separator)}\r\n`).join("");
  return /\P{ASCII}/u.test(file) ? `\ufeff${file}` : file;
};
