/**
 * The table of a stack's view. Its rows are in the page, so it reads well without a script.
 *
 * @requires listing
 */
(() => {
  const { element, listing } = Lookup;
  const LONG = 120;
  const table = Lookup.find("[data-models]", HTMLTableElement);
  const keys = [...table.querySelectorAll("th")].map((header) => header.dataset.key ?? "");

  /** A cell as something to sort by, or null if it is empty. @param {HTMLElement} cell */
  function sortable(cell) {
    if (cell.dataset.value) return Number(cell.dataset.value);
    const text = cell.textContent.trim();
    return text === "–" ? null : text;
  }

  const entries = [...table.tBodies[0].rows].map((row) => {
    const values = Object.fromEntries(keys.map((key, at) => [key, sortable(row.cells[at])]));
    values.status = row.dataset.status ?? "";
    values.result = `${listing.STATUSES.indexOf(values.status)} ${values.result}`;
    return { row, values, id: `${values.model}`, task: values.task ? `${values.task}` : null };
  });

  /** @type {?typeof entries} */
  let drawn = null;

  /** @param {typeof entries} shown */
  function draw(shown) {
    if (shown.length === drawn?.length && shown.every((entry, at) => entry === drawn?.[at])) return;
    drawn = shown;
    const rows = shown.map(({ row }) => row);
    listing.clear(table);
    if (entries.length > LONG) listing.append(table, rows);
    else table.append(element("tbody", {}, ...rows));
  }

  const used = entries.map(({ values }) => Number(values.cores));
  /** @type {Choice} */
  const cores = {
    name: "cores",
    label: "Most cores",
    any: "Any cores",
    options: listing
      .limits("cores", [1, 2, 4, 8, 16, ...new Set(used)])
      .map((count) => [count, `At most ${Lookup.counted(count, "core")}`]),
    keeps: (values, most) => Number(values.cores ?? Infinity) <= Number(most),
  };
  listing.start(table, entries, [listing.status, cores], draw);
})();
