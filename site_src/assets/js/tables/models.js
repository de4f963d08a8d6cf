/**
 * The All models page. There are too many models to lay out, so rows are made as they are shown.
 *
 * @requires data/models
 * @requires ids
 * @requires listing
 */
(() => {
  const { address, element, listing } = Lookup;
  const FIRST_ROWS = 50;
  const MORE_ROWS = 200;
  const TYPING_PAUSE_MS = 120;
  const USUAL_BILLIONS = ["1", "3", "10", "35", "80", "200"];
  const numbers = new Intl.NumberFormat("en");
  const table = Lookup.find("[data-models]", HTMLTableElement);
  const data = Lookup.data.models;
  if (!data) {
    const problem = "The list did not load. Check the connection, and reload the page.";
    return table.replaceWith(element("p", { role: "alert" }, problem));
  }

  const models = data.rows.map(([id, parameters, downloads, ...positions]) => {
    const texts = positions.map((position) => data.words[position]);
    const [status, task, architecture, license, instance, sizeText, remarks, ownResult] = texts;
    const result = listing.STATUSES.indexOf(`${status}`);
    const facts = { status, task, architecture, license, instance, downloads };
    const values = { model: id, result, size: parameters, ...facts };
    return { id, task, values, sizeText, remarks, ownResult };
  });

  /** @param {?string} text @param {string} label @param {string} kind */
  const cell = (text, label, kind = "") =>
    element("td", { class: text ? kind : `${kind} none`, "data-label": label }, text ?? "–");

  /** @param {typeof models[number]} model */
  const row = ({ id, task, values, sizeText, remarks, ownResult }) =>
    element(
      "tr",
      { "data-status": `${values.status}` },
      element(
        "td",
        { class: "lead" },
        element("a", { href: Lookup.ids.page(id) }, id),
        " ",
        element("small", {}, task),
      ),
      element(
        "td",
        {},
        Lookup.status(`${values.status}`),
        " ",
        element("small", {}, remarks),
        ownResult && element("small", {}, ownResult),
      ),
      cell(values.architecture, "Architecture"),
      cell(sizeText, "Size", "n"),
      cell(values.license, "Licence"),
      cell(values.instance, "Instance"),
      cell(values.downloads === null ? null : numbers.format(values.downloads), "Downloads", "n"),
    );

  const moreButton = element("button", { type: "button", class: "md-button" }, "Show more");
  let matching = models;
  // After Back, the first drawing must reach the row that the reader was at.
  let rowsToDraw = (Lookup.place.saved("place")?.row ?? 0) + FIRST_ROWS;
  let pauseTimer = 0;

  /** Add rows for the next matching models, and return the first of them. @param {number} count */
  function addRows(count) {
    const start = table.rows.length - 1;
    const rows = matching.slice(start, start + count).map(row);
    listing.append(table, rows);
    moreButton.hidden = start + rows.length === matching.length;
    return rows[0];
  }

  /**
   * Put off laying out the rows below the screen until the reader pauses, so that typing is quick.
   * @param {number} rowsInView
   */
  function deferRowsAfter(rowsInView) {
    const unseen = [...table.tBodies].filter((body) => body.rows[0].rowIndex > rowsInView);
    /** @param {string} value */
    const setVisibility = (value) => {
      for (const body of unseen) body.style.setProperty("content-visibility", value);
    };
    setVisibility("hidden");
    clearTimeout(pauseTimer);
    pauseTimer = setTimeout(() => setVisibility(""), TYPING_PAUSE_MS);
  }

  /** @param {typeof models} shown */
  function draw(shown) {
    const firstRow = table.rows[1]?.getBoundingClientRect();
    matching = shown;
    listing.clear(table);
    addRows(rowsToDraw);
    if (firstRow) deferRowsAfter(Math.ceil((innerHeight - firstRow.top) / firstRow.height));
    rowsToDraw = FIRST_ROWS;
  }

  /**
   * Make a filter that offers each value of a fact, the commonest first.
   *
   * A value in the address that no model has is applied too, so that it finds nothing.
   * @param {"task" | "architecture" | "license" | "instance"} name
   * @param {string} noun
   * @param {string[]} always  values to offer even if no model has them
   * @returns {TableFilter}
   */
  function factFilter(name, noun, always = []) {
    const counts = new Map(always.map((value) => [value, 0]));
    for (const { values } of models) {
      const value = values[name];
      if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    const options = [...counts].sort((a, b) => b[1] - a[1]).map(([value]) => value);
    return {
      name,
      label: Lookup.capitalized(noun),
      any: `Any ${noun}`,
      options,
      describe: (value) => (counts.has(value) ? value : `${value} (unknown)`),
      read: (typed) => address.oneOf(typed, options) ?? typed,
    };
  }

  /**
   * Make a filter that sets a limit on the size.
   * @param {string} name
   * @param {string} label
   * @param {string} bound  the words before the limit
   * @returns {TableFilter}
   */
  const sizeFilter = (name, label, bound) => ({
    name,
    label,
    any: `No ${label.toLowerCase()}`,
    options: USUAL_BILLIONS,
    describe: (billions) => `${bound} ${billions}B`,
    read: address.billions,
  });

  const filters = [
    listing.statusFilter,
    factFilter("task", "task"),
    factFilter("architecture", "architecture"),
    sizeFilter("min_size", "Smallest size", "At least"),
    sizeFilter("size", "Largest size", "At most"),
    factFilter("license", "licence"),
    factFilter("instance", "instance", data.instances),
  ];
  moreButton.addEventListener("click", () => addRows(MORE_ROWS).querySelector("a")?.focus());
  table.after(moreButton);
  listing.start(table, models, filters, draw, "-downloads");
})();
