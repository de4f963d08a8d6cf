/** The grid of models by stack: a filter by name, its state in the address, and the arrow keys. */
(() => {
  const { counted, element, find } = Lookup;
  const LEAST_ROW_PX = 24;
  const grids = find(".grids", HTMLElement);
  const choices = [...grids.querySelectorAll("input")];
  const box = element("input", {
    type: "search",
    "aria-label": "Filter the grid",
    placeholder: "Filter by name",
  });
  const count = element("span", { role: "status", class: "note" });
  const chosen = () => choices.find(({ checked }) => checked)?.value ?? "all";

  /**
   * Rows of many stacks are slow to draw, so those come a screenful at a time.
   * @param {HTMLTableElement} table
   */
  function pager(table) {
    const frame = /** @type {HTMLElement} */ (table.parentElement);
    const rows = [...table.tBodies[0].rows];
    const step = frame.matches(".dense") ? Math.ceil(screen.height / LEAST_ROW_PX) : Infinity;
    let [matching, most] = [rows, step];

    /** @param {number} limit */
    function draw(limit) {
      most = limit;
      const shown = new Set(matching.slice(0, most));
      for (const row of rows) row.toggleAttribute("hidden", !shown.has(row));
    }

    frame.addEventListener("scroll", () => {
      const isNearEnd = frame.scrollHeight - frame.scrollTop < 1.5 * frame.clientHeight;
      if (isNearEnd && most < matching.length) draw(most + step);
    });
    addEventListener("beforeprint", () => draw(Infinity));

    /** @param {(row: HTMLTableRowElement) => boolean} keeps */
    return (keeps) => {
      matching = rows.filter(keeps);
      draw(step);
      frame.scrollTop = 0;
      return { matching: matching.length, all: rows.length };
    };
  }
  const pagers = [...grids.querySelectorAll("table")].map(pager);

  function narrow() {
    const [words, kind] = [box.value.toLowerCase().split(/\s+/), chosen()];
    const keeps = (/** @type {HTMLTableRowElement} */ row) => {
      const id = (row.querySelector("a")?.textContent ?? "").toLowerCase();
      return (kind === "all" || row.matches(`.${kind}`)) && words.every((w) => id.includes(w));
    };
    let [shown, total] = [0, 0];
    for (const { matching, all } of pagers.map((show) => show(keeps))) {
      shown += matching;
      total += all;
    }
    const part = shown < total ? `${shown.toLocaleString("en")} of ` : "";
    count.textContent = part + counted(total, "model");
  }

  function remember() {
    const state = Object.entries({ q: box.value, show: chosen() === "all" ? "" : chosen() });
    const url = new URL(location.href);
    url.search = `${new URLSearchParams(state.filter(([, value]) => value))}`;
    Lookup.remember(url.href);
  }

  /** @param {HTMLTableCellElement} cell @param {string} key */
  function neighbour(cell, key) {
    if (key === "ArrowLeft") return cell.previousElementSibling;
    if (key === "ArrowRight") return cell.nextElementSibling;
    if (key !== "ArrowUp" && key !== "ArrowDown") return null;
    const way = key === "ArrowUp" ? "previousElementSibling" : "nextElementSibling";
    let row = cell.parentElement?.[way];
    while (row?.hasAttribute("hidden")) row = row[way];
    return row?.children[cell.cellIndex];
  }

  grids.addEventListener("keydown", (event) => {
    const cell = event.target instanceof Element && event.target.closest("td, th");
    if (!(cell instanceof HTMLTableCellElement) || event.altKey || event.metaKey) return;
    const link = neighbour(cell, event.key)?.querySelector("a");
    if (!link) return;
    event.preventDefault();
    link.focus();
  });
  grids.addEventListener("input", () => {
    narrow();
    remember();
  });

  const asked = new URLSearchParams(location.search);
  box.value = asked.get("q") ?? "";
  for (const choice of choices) if (choice.value === asked.get("show")) choice.checked = true;
  find(".key", HTMLElement).before(element("div", { class: "filters" }, box, count));
  narrow();
  // Where not every stack fits, the newest matter most.
  for (const frame of grids.querySelectorAll(".grid-frame")) frame.scrollLeft = frame.scrollWidth;
})();
