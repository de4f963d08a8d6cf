/**
 * Keep the reader's place in a long table through Back and reload. The browser keeps a distance
 * from the top, which leads elsewhere when the rows above are drawn late, so this keeps a row.
 *
 * @param {HTMLTableElement} table
 */
Lookup.keepPlace = (table) => {
  const SETTLING_FRAMES = 8;

  function note() {
    const isInView = (/** @type {Element} */ part) => part.getBoundingClientRect().bottom > 0;
    const row = [...([...table.tBodies].find(isInView)?.rows ?? [])].find(isInView);
    const isInside = row && table.getBoundingClientRect().top < 0;
    const place = isInside ? { row: row.rowIndex, top: row.getBoundingClientRect().top } : null;
    history.scrollRestoration = place ? "manual" : "auto";
    history.replaceState({ ...history.state, place }, "");
  }

  /** Rows near the screen take their real heights over a few frames. @param {number} frames */
  function restore(frames, place = history.state?.place) {
    const row = place && table.rows[place.row];
    if (!row || !frames) return;
    scrollBy(0, row.getBoundingClientRect().top - place.top);
    requestAnimationFrame(() => restore(frames - 1, place));
  }

  let waiting = 0;
  addEventListener("scroll", () => {
    clearTimeout(waiting);
    waiting = setTimeout(note, 400); // Safari allows only 100 changes of the history in 30 s.
  });
  addEventListener("click", note, { capture: true });
  addEventListener("beforeunload", note);
  restore(SETTLING_FRAMES);
};
