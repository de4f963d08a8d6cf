/**
 * Filter and sort the table of models on one stack, whose rows are already in the page.
 *
 * @requires listing
 */
(() => {
  const { element, listing } = Lookup;
  const MOST_ROWS_UNGROUPED = 120;
  const USUAL_CORES = [1, 2, 4, 8, 16];
  const table = Lookup.find("[data-models]", HTMLTableElement);
  const keys = [...table.querySelectorAll("th")].map((header) => header.dataset.key ?? "");

  /**
   * Return what a cell sorts by, or null if it is empty. A row that was not run lacks its last cells.
   * @param {HTMLElement | undefined} cell
   */
  function sortValue(cell) {
    if (cell?.dataset.value) return Number(cell.dataset.value);
    const text = cell?.textContent.trim();
    return text && text !== "–" ? text : null;
  }

  const models = [...table.tBodies[0].rows].map((row) => {
    const values = Object.fromEntries(keys.map((key, at) => [key, sortValue(row.cells[at])]));
    values.status = row.dataset.status ?? "";
    values.result = `${listing.STATUSES.indexOf(values.status)} ${values.result}`;
    const task = values.task ? `${values.task}` : (table.dataset.task ?? null);
    return { row, values, task, id: `${values.model}` };
  });

  /** @type {?typeof models} */
  let drawn = null;

  /** @param {typeof models} shown */
  function draw(shown) {
    if (shown.length === drawn?.length && shown.every((model, at) => model === drawn?.[at])) return;
    drawn = shown;
    const rows = shown.map(({ row }) => row);
    listing.clear(table);
    if (models.length > MOST_ROWS_UNGROUPED) listing.append(table, rows);
    else table.append(element("tbody", {}, ...rows));
  }

  const usedCores = models.map(({ values }) => Number(values.cores)).filter((count) => count > 0);
  /** @type {TableFilter} */
  const coresFilter = {
    name: "cores",
    label: "Most cores",
    any: "Any cores",
    options: [...new Set([...USUAL_CORES, ...usedCores])].sort((a, b) => a - b).map(String),
    describe: (most) => `At most ${Lookup.counted(Number(most), "core")}`,
    read: (typed) => /^([1-9]\d*) *(cores?)?$/i.exec(typed)?.[1] ?? null,
    keeps: (values, most) => Number(values.cores ?? Infinity) <= Number(most),
  };
  listing.start(table, models, [listing.statusFilter, coresFilter], draw);
})();
