/**
 * All models. There are too many to lay out, so rows are made as they are shown.
 *
 * @requires ids
 * @requires known-models
 * @requires listing
 */
(() => {
  const { element, listing } = Lookup;
  const STEP = 50;
  const PAUSE_MS = 120;
  const numbers = new Intl.NumberFormat("en");
  const table = Lookup.find("[data-models]", HTMLTableElement);
  if (!Lookup.data.models) {
    const problem = "The list did not load. Check the connection, and reload the page.";
    return table.replaceWith(element("p", { role: "alert" }, problem));
  }

  const entries = Lookup.knownModels().map((model) => {
    const { id, task, status, architecture, license, instance, downloads } = model;
    const result = listing.STATUSES.indexOf(status);
    const facts = { task, status, architecture, license, instance, downloads };
    return { id, task, model, values: { model: id, result, size: model.parameters, ...facts } };
  });

  /** @param {?string} text @param {string} label @param {string} kind */
  const cell = (text, label, kind = "") =>
    element("td", { class: text ? kind : `${kind} none`, "data-label": label }, text ?? "–");

  /** @param {{model: KnownModel}} entry */
  const row = ({ model }) =>
    element(
      "tr",
      { "data-status": model.status },
      element(
        "td",
        { class: "lead" },
        element("a", { href: Lookup.ids.page(model.id) }, model.id),
        " ",
        element("small", {}, model.task),
      ),
      element(
        "td",
        {},
        Lookup.status(model.status),
        " ",
        element("small", {}, model.blockers.join(", ").replaceAll("-", " ")),
        model.own && element("small", {}, model.own),
      ),
      cell(model.architecture, "Architecture"),
      cell(model.size, "Size", "n"),
      cell(model.license, "Licence"),
      cell(model.instance, "Instance"),
      cell(model.downloads === null ? null : numbers.format(model.downloads), "Downloads", "n"),
    );

  const more = element("button", { type: "button", class: "md-button" }, "Show more");
  let matching = entries;

  /** @param {number} count */
  function extend(count) {
    const start = table.rows.length - 1;
    const rows = matching.slice(start, start + count).map(row);
    listing.append(table, rows);
    more.hidden = start + rows.length === matching.length;
    return rows[0];
  }

  // After Back, as many rows as reach the reader's place.
  let first = (history.state?.place?.row ?? 0) + STEP;

  let pause = 0;

  /**
   * Browsers lay out rows well beyond the screen. While someone types, those wait for a pause.
   * @param {number} inView
   */
  function deferAfter(inView) {
    const unseen = [...table.tBodies].filter((body) => body.rows[0].rowIndex > inView);
    /** @param {string} value */
    const setVisibility = (value) => {
      for (const body of unseen) body.style.setProperty("content-visibility", value);
    };
    setVisibility("hidden");
    clearTimeout(pause);
    pause = setTimeout(() => setVisibility(""), PAUSE_MS);
  }

  /** @param {typeof entries} shown */
  function draw(shown) {
    const drawn = matching.slice(0, table.rows.length - 1);
    matching = shown;
    // Many a keystroke leaves the first rows as they are.
    const isSame =
      drawn.length === Math.min(first, shown.length) &&
      drawn.every((entry, at) => entry === shown[at]);
    const box = isSame ? null : table.rows[1]?.getBoundingClientRect();
    if (!isSame) listing.clear(table);
    extend(isSame ? 0 : first);
    if (box) deferAfter(Math.ceil((innerHeight - box.top) / box.height));
    first = STEP;
  }

  /**
   * A filter on the values that a fact has, the commonest first. One that the address asks for is
   * offered too, so that it finds nothing, and not everything.
   * @param {"task" | "architecture" | "license" | "instance"} name
   * @param {string} noun
   * @param {string[]} always
   * @returns {Choice}
   */
  function among(name, noun, always = []) {
    const counts = new Map([...always, listing.asked.get(name)].map((value) => [value, 0]));
    for (const { model } of entries) counts.set(model[name], (counts.get(model[name]) ?? 0) + 1);
    const values = [...counts].sort((a, b) => b[1] - a[1]).flatMap(([value]) => value || []);
    const options = values.map((value) => /** @type {[string, string]} */ ([value, value]));
    return { name, label: Lookup.capitalized(noun), any: `Any ${noun}`, options };
  }

  /** @param {string} name @param {string} label @param {string} bound @returns {Choice} */
  const sizes = (name, label, bound) => ({
    name,
    label,
    any: `No ${label.toLowerCase()}`,
    options: listing
      .limits(name, [1, 3, 10, 35, 80, 200])
      .map((billions) => [billions, `${bound} ${billions}B`]),
  });
  const choices = [
    listing.status,
    among("task", "task"),
    among("architecture", "architecture"),
    sizes("min_size", "Smallest size", "At least"),
    sizes("size", "Largest size", "At most"),
    among("license", "licence"),
    among("instance", "instance", Lookup.data.models.instances),
  ];
  more.addEventListener("click", () =>
    extend(4 * STEP)
      .querySelector("a")
      ?.focus(),
  );
  table.after(more);
  listing.start(table, entries, choices, draw, "-downloads");
})();
