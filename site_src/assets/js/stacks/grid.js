/**
 * The grid of models by stack: its filters, the reader's place in it, and the arrow keys.
 *
 * @requires address
 * @requires place
 */
(() => {
  const { address, counted, element, find, place } = Lookup;
  const LEAST_ROW_PX = 24;
  const grids = find(".grids", HTMLElement);
  const radios = [...grids.querySelectorAll("input")];
  const box = element("input", {
    type: "search",
    "aria-label": "Filter the grid",
    placeholder: "Filter by name",
  });
  const count = element("span", { role: "status", class: "note" });
  const chosenKind = () => radios.find(({ checked }) => checked)?.value ?? "all";

  /** Whether a row passes both filters. @param {HTMLTableRowElement} row */
  function isWanted(row) {
    const id = (row.querySelector("a")?.textContent ?? "").toLowerCase();
    const words = box.value.toLowerCase().split(/\s+/);
    const kind = chosenKind();
    return (kind === "all" || row.matches(`.${kind}`)) && words.every((word) => id.includes(word));
  }

  /** One library's grid. Rows of many stacks are slow to draw, so they come a screenful at a time. */
  class LibraryGrid {
    /** @param {HTMLTableElement} table @param {string} placeKey */
    constructor(table, placeKey) {
      this.frame = /** @type {HTMLElement} */ (table.parentElement);
      this.rows = [...table.tBodies[0].rows];
      this.wanted = this.rows.filter(isWanted);
      const isDense = this.frame.matches(".dense");
      this.screenful = isDense ? Math.ceil(screen.height / LEAST_ROW_PX) : Infinity;
      this.limit = 0;
      // After Back, the first drawing must reach the row that the reader was at.
      this.draw((place.saved(placeKey)?.row ?? 0) + this.screenful);
      place.keepInFrame(placeKey, this.frame, table);
      this.frame.addEventListener("scroll", () => this.drawMoreNearEnd());
      addEventListener("beforeprint", () => this.draw(Infinity));
    }

    /** Show the first wanted rows, and hide all others. @param {number} limit */
    draw(limit) {
      this.limit = limit;
      const shown = new Set(this.wanted.slice(0, limit));
      for (const row of this.rows) row.toggleAttribute("hidden", !shown.has(row));
    }

    drawMoreNearEnd() {
      const { scrollHeight, scrollTop, clientHeight } = this.frame;
      const isNearEnd = scrollHeight - scrollTop < 1.5 * clientHeight;
      if (isNearEnd && this.limit < this.wanted.length) this.draw(this.limit + this.screenful);
    }

    applyFilters() {
      this.wanted = this.rows.filter(isWanted);
      this.draw(this.screenful);
      this.frame.scrollTop = 0;
    }
  }

  /**
   * Find the visible cell that an arrow key leads to.
   * @param {HTMLTableCellElement} cell
   * @param {string} key
   */
  function neighbour(cell, key) {
    if (key === "ArrowLeft") return cell.previousElementSibling;
    if (key === "ArrowRight") return cell.nextElementSibling;
    if (key !== "ArrowUp" && key !== "ArrowDown") return null;
    const way = key === "ArrowUp" ? "previousElementSibling" : "nextElementSibling";
    let row = cell.parentElement?.[way];
    while (row?.hasAttribute("hidden")) row = row[way];
    return row?.children[cell.cellIndex];
  }

  const kinds = radios.map(({ value }) => value);
  const asked = address.read({ q: (typed) => typed, show: (typed) => address.oneOf(typed, kinds) });
  box.value = asked.values.get("q") ?? "";
  for (const radio of radios) if (radio.value === asked.values.get("show")) radio.checked = true;
  find(".key", HTMLElement).before(element("div", { class: "filters" }, box, count));
  if (!asked.notice.hidden) grids.before(asked.notice);
  const libraryGrids = [...grids.querySelectorAll("table")].map(
    (table, at) => new LibraryGrid(table, `grid-${at}`),
  );

  function showCount() {
    const wanted = libraryGrids.flatMap((grid) => grid.wanted).length;
    const all = libraryGrids.flatMap((grid) => grid.rows).length;
    const part = wanted < all ? `${wanted.toLocaleString("en")} of ` : "";
    count.textContent = part + counted(all, "model");
  }
  showCount();

  grids.addEventListener("input", () => {
    for (const grid of libraryGrids) grid.applyFilters();
    showCount();
    address.write([
      ["q", box.value],
      ["show", chosenKind() === "all" ? "" : chosenKind()],
    ]);
    asked.notice.hidden = true;
  });
  grids.addEventListener("keydown", (event) => {
    const cell = event.target instanceof Element && event.target.closest("td, th");
    if (!(cell instanceof HTMLTableCellElement) || event.altKey || event.metaKey) return;
    const link = neighbour(cell, event.key)?.querySelector("a");
    if (!link) return;
    event.preventDefault();
    link.focus();
  });
})();
