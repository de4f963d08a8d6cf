/**
 * Say which columns of a table were read for models, and let the reader choose others.
 *
 * @requires model-list
 */

/** @param {() => void} onChange  called when the reader ticks or clears a column */
Lookup.checkColumns = (onChange) => {
  const { element } = Lookup;
  const fieldset = Lookup.find("[data-check-columns]", HTMLFieldSetElement);
  const choices = Lookup.find("[data-check-columns] div", HTMLElement);
  const boxes = () => [...choices.querySelectorAll("input")];

  /** Return the titles of the ticked columns. */
  const ticked = () =>
    boxes()
      .filter((box) => box.checked)
      .map((box) => box.value);

  /**
   * Show a box for each column, if there is a choice to make or one has been made.
   * @param {?ModelList} list @param {boolean} isChosen
   */
  function show(list, isChosen) {
    const tables = list?.tables ?? [];
    const titles = [...new Set(tables.flatMap((table) => table.titles))].filter((title) =>
      title.trim(),
    );
    const read = tables.flatMap((table) => table.modelColumns.map((at) => table.titles[at]));
    const hasSeveral = tables.some((table) => table.modelColumns.length > 1);
    const isInDoubt = hasSeveral || Boolean(list?.skipped.length) || !list?.entries.length;
    fieldset.hidden = titles.length < 2 || !(isInDoubt || isChosen);

    // The boxes are made anew only for other titles, so that the one in use keeps the focus.
    if (JSON.stringify(boxes().map((box) => box.value)) !== JSON.stringify(titles)) {
      const labels = titles.map((value) =>
        element("label", {}, element("input", { type: "checkbox", value }), value),
      );
      choices.replaceChildren(...labels);
    }
    for (const box of boxes()) box.checked = read.includes(box.value);
  }

  choices.addEventListener("change", onChange);
  Lookup.find("[data-check-columns] button", HTMLButtonElement).addEventListener("click", onChange);
  return { ticked, show };
};
