/**
 * Filter and sort a table of models. The state is in the address, and the pickers carry it on.
 *
 * @requires names
 */
(() => {
  const { element, names } = Lookup;
  const STATUSES = ["pass", "fail", "other", "excluded", "untested"];
  const [LONG, GROUP] = [120, 12];
  const table = document.querySelector("[data-models]");
  const headers = [...table.tHead.rows[0].cells];
  const keys = headers.map((header) => header.dataset.key);
  const collator = new Intl.Collator("en", { numeric: true });
  const parameters = new URLSearchParams(location.search);

  /** A cell as something to sort by, or null if it is empty. */
  function valueOf(cell) {
    if ("value" in cell.dataset) return Number(cell.dataset.value);
    const text = cell.textContent.trim();
    return text === "–" ? null : text;
  }

  const rows = [...table.tBodies[0].rows].map((row) => {
    const values = Object.fromEntries(keys.map((key, at) => [key, valueOf(row.cells[at])]));
    const { status } = row.dataset;
    values.result = `${STATUSES.indexOf(status)} ${values.result}`;
    return { row, values, status, id: values.model, task: values.task };
  });
  const tasks = [...new Set(rows.map(({ task }) => task))];

  function select(name, label, any, options) {
    const all = [["", any], ...options].map(([value, text]) => element("option", { value }, text));
    return element("select", { name, "aria-label": label }, ...all);
  }

  const coreCounts = [
    1,
    2,
    4,
    8,
    16,
    Number(parameters.get("cores")),
    ...rows.map(({ values }) => values.cores),
  ];
  const controls = {
    q: element("input", {
      type: "search",
      name: "q",
      "aria-label": "Filter models",
      placeholder: "Filter this table",
    }),
    status: select(
      "status",
      "Status",
      "Any status",
      STATUSES.map((name) => [name, Lookup.capitalized(name)]),
    ),
    cores: select(
      "cores",
      "Most cores",
      "Any cores",
      [...new Set(coreCounts.filter((count) => count > 0))]
        .sort((a, b) => a - b)
        .map((count) => [count, `At most ${Lookup.counted(count, "core")}`]),
    ),
  };
  const count = element("span", { role: "status", class: "note" });
  /** A column's key, with "-" before it for descending. */
  let order = parameters.get("sort") ?? "";
  let sorted = rows;
  let drawn = null;

  /** In groups that a browser may skip off the screen: a thousand rows take too long to lay out. */
  function draw(shown) {
    if (shown.length === drawn?.length && shown.every((entry, at) => entry === drawn[at])) return;
    drawn = shown;
    for (const body of [...table.tBodies]) body.remove();
    const size = rows.length > LONG ? GROUP : LONG;
    const bodies = [];
    for (let start = 0; start < shown.length || !start; start += size) {
      const group = shown.slice(start, start + size).map(({ row }) => row);
      const skippable = { class: "skippable", style: `--rows: ${group.length}` };
      bodies.push(element("tbody", start ? skippable : {}, ...group));
    }
    table.append(...bodies);
  }

  function filter() {
    const query = Lookup.query.parse(controls.q.value, tasks);
    const isEmpty = !query.tokens.length && !query.tasks.length;
    const { matches, near } = isEmpty
      ? { matches: rows, near: [] }
      : names.match(query, () => rows);
    const named = new Set([...matches, ...near]);
    const [status, most] = [controls.status.value, Number(controls.cores.value)];
    const shown = sorted.filter(
      (entry) =>
        named.has(entry) &&
        (!status || entry.status === status) &&
        (!most || (entry.values.cores ?? Infinity) <= most),
    );
    draw(shown);
    const part = shown.length < rows.length ? `${shown.length.toLocaleString("en")} of ` : "";
    count.textContent = part + Lookup.counted(rows.length, "model");
    if (!shown.length) count.append(". The search above covers the whole site.");
    else if (near.length) count.append(": near matches only");
  }

  function sort() {
    const [key, sign] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
    const compare = ({ values: { [key]: a } }, { values: { [key]: b } }) => {
      if (a === null || b === null) return (a === null) - (b === null);
      return sign * (typeof a === "number" ? a - b : collator.compare(a, b));
    };
    sorted = keys.includes(key) ? [...rows].sort(compare) : rows;
    for (const header of headers) {
      if (header.dataset.key !== key) header.removeAttribute("aria-sort");
      else header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    }
  }

  function share() {
    const state = Object.entries(controls).map(([name, { value }]) => [name, value]);
    const url = new URL(location.href);
    url.search = new URLSearchParams([...state, ["sort", order]].filter(([, value]) => value));
    Lookup.remember(url.href);
    for (const link of document.querySelectorAll("[data-keeps-state]")) link.search = url.search;
  }

  for (const [name, control] of Object.entries(controls)) {
    control.value = parameters.get(name) ?? "";
    if (control.selectedIndex < 0) control.value = "";
    control.addEventListener("input", () => {
      filter();
      share();
    });
  }
  for (const header of headers) {
    const { key } = header.dataset;
    const button = element("button", { type: "button" }, ...header.childNodes);
    header.append(button);
    header.addEventListener("click", () => {
      order = order === key ? `-${key}` : order === `-${key}` ? "" : key;
      sort();
      filter();
      share();
    });
  }
  table.before(element("div", { class: "filters" }, ...Object.values(controls), count));
  sort();
  filter();
  share();
})();
