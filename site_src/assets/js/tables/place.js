/**
 * Keep the reader's place among many rows through Back and reload.
 *
 * The browser keeps a distance from the top, which leads elsewhere when the rows above are drawn
 * late. So these functions keep a row, and how far it was from the top edge.
 *
 * @typedef {{row: number, top: number, left?: number}} PlaceInTable
 */
Lookup.place = (() => {
  /** Rows near the screen take their real heights over a few frames. */
  const SETTLING_FRAMES = 8;
  /** Safari allows only 100 changes of the history in 30 seconds. */
  const PAUSE_AFTER_SCROLL_MS = 400;

  /** Return the place that was saved under a key. @param {string} key @returns {?PlaceInTable} */
  const saved = (key) => history.state?.[key] ?? null;

  /**
   * Save a place in the history whenever the reader pauses, or may be about to leave the page.
   * @param {string} key
   * @param {EventTarget} scroller
   * @param {() => ?PlaceInTable} currentPlace
   */
  function keepSaving(key, scroller, currentPlace) {
    const save = () => history.replaceState({ ...history.state, [key]: currentPlace() }, "");
    let timer = 0;
    scroller.addEventListener("scroll", () => {
      clearTimeout(timer);
      timer = setTimeout(save, PAUSE_AFTER_SCROLL_MS);
    });
    addEventListener("click", save, { capture: true });
    addEventListener("beforeunload", save);
  }

  /** Scroll now, and again on each of the next few frames. @param {() => void} scroll */
  function settle(scroll, frames = SETTLING_FRAMES) {
    scroll();
    if (frames > 1) requestAnimationFrame(() => settle(scroll, frames - 1));
  }

  /** @param {Element} element */
  const topOf = (element) => element.getBoundingClientRect().top;

  /** Keep the place in a table that scrolls with the page. @param {HTMLTableElement} table */
  function keepInTable(table) {
    keepSaving("place", window, () => {
      const isInView = (/** @type {Element} */ part) => part.getBoundingClientRect().bottom > 0;
      const row = [...([...table.tBodies].find(isInView)?.rows ?? [])].find(isInView);
      const place = row && topOf(table) < 0 ? { row: row.rowIndex, top: topOf(row) } : null;
      history.scrollRestoration = place ? "manual" : "auto";
      return place;
    });
    const place = saved("place");
    const row = place && table.rows[place.row];
    if (row) settle(() => scrollBy(0, topOf(row) - place.top));
  }

  /**
   * Keep the place in a table that scrolls both ways inside a frame.
   * @param {string} key  tells this frame from the page's others
   * @param {HTMLElement} frame
   * @param {HTMLTableElement} table
   */
  function keepInFrame(key, frame, table) {
    keepSaving(key, frame, () => {
      if (!frame.scrollTop && !frame.scrollLeft) return null;
      const row = [...table.tBodies[0].rows].find(
        (each) => !each.hidden && topOf(each) >= topOf(frame),
      );
      if (!row) return null;
      return { row: row.rowIndex, top: topOf(row) - topOf(frame), left: frame.scrollLeft };
    });
    const place = saved(key);
    const row = place && table.rows[place.row];
    if (!row) return;
    frame.scrollLeft = place.left ?? 0;
    settle(() => frame.scrollBy(0, topOf(row) - topOf(frame) - place.top));
  }

  return { saved, keepInTable, keepInFrame };
})();
