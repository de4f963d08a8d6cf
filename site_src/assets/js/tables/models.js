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

  /** @param {typeof entries} shown */
  function draw(shown) {
    matching = shown;
    listing.clear(table);
    extend(first);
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

  /** @type {Choice} */
  const size = {
    name: "size",
    label: "Largest size",
    any: "Any size",
    options: listing
      .limits("size", [1, 3, 10, 35, 80, 200])
      .map((billions) => [billions, `At most ${billions}B`]),
    keeps: (values, most) => Number(values.size ?? Infinity) <= Number(most) * 1e9,
  };
  const choices = [
    listing.status,
    among("task", "task"),
    among("architecture", "architecture"),
    size,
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
