/**
 * Add filters and sorting to a table of models, and keep their state in the address.
 *
 * @requires names
 * @requires address
 * @requires filters
 * @requires place
 */
Lookup.listing = (() => {
  const { address, element } = Lookup;
  const STATUSES = ["pass", "fail", "other", "excluded", "untested"];
  const ROWS_PER_GROUP = 8;
  const collator = new Intl.Collator("en", { numeric: true });

  /** @type {TableFilter} */
  const statusFilter = {
    name: "status",
    label: "Status",
    any: "Any status",
    options: STATUSES,
    describe: Lookup.capitalized,
    read: (typed) => address.oneOf(typed.replace(/^(pass|fail)(ed|ing|e?s)$/i, "$1"), STATUSES),
  };

  /**
   * Add rows to a table in small groups, which the browser need not lay out while off the screen.
   * @param {HTMLTableElement} table
   * @param {HTMLTableRowElement[]} rows
   */
  function append(table, rows) {
    const bodies = [];
    for (let start = 0; start < rows.length; start += ROWS_PER_GROUP) {
      const group = rows.slice(start, start + ROWS_PER_GROUP);
      const isFirst = !start && !table.tBodies.length;
      const skippable = { class: "skippable", style: `--rows: ${group.length}` };
      bodies.push(element("tbody", isFirst ? {} : skippable, ...group));
    }
    table.append(...bodies);
  }

  /** Remove every row but the heading. @param {HTMLTableElement} table */
  function clear(table) {
    for (const body of [...table.tBodies]) body.remove();
  }

  /**
   * Make a filter's drop-down list. It offers the `chosen` value even if that is not a usual one.
   * @param {TableFilter} filter
   * @param {string} chosen
   */
  function dropDown({ name, label, any, options, describe }, chosen) {
    const values = chosen && !options.includes(chosen) ? [chosen, ...options] : options;
    const select = element(
      "select",
      { name, "aria-label": label },
      element("option", { value: "" }, any),
      ...values.map((value) => element("option", { value }, describe(value))),
    );
    select.value = chosen;
    return select;
  }

  /**
   * Split an order, such as "-size", into its column's key and its direction.
   * @param {string} order
   */
  const partsOf = (order) => ({ key: order.replace(/^-/, ""), isDescending: order[0] === "-" });

  /**
   * Return the order after a click on a column: ascending, then descending, then none.
   * @param {string} order
   * @param {string} key
   */
  function nextOrder(order, key) {
    if (order === key) return `-${key}`;
    return order === `-${key}` ? "" : key;
  }

  /**
   * Return a sorted copy of the models. Empty cells go last, whichever the direction.
   * @template {TableModel} T
   * @param {T[]} models
   * @param {string} order
   */
  function sortedBy(models, order) {
    if (!order) return models;
    const { key, isDescending } = partsOf(order);
    return [...models].sort((one, other) => {
      const [a, b] = [one.values[key], other.values[key]];
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      const difference = typeof a === "number" ? a - Number(b) : collator.compare(a, `${b}`);
      return isDescending ? -difference : difference;
    });
  }

  /**
   * Add the controls above a table, and draw its rows as the address asks.
   * @template {TableModel} T
   * @param {HTMLTableElement} table
   * @param {T[]} models
   * @param {TableFilter[]} filters
   * @param {(shown: T[]) => void} draw  puts these models' rows in the table
   * @param {string} usualOrder  a column's key, with "-" before it for descending
   */
  function start(table, models, filters, draw, usualOrder = "") {
    const headers = [...table.querySelectorAll("th")].filter((header) => header.dataset.key);
    const keys = headers.map((header) => header.dataset.key ?? "");

    /** @param {string} typed */
    function readOrder(typed) {
      const { key, isDescending } = partsOf(typed);
      const known = address.oneOf(key, keys);
      return known && isDescending ? `-${known}` : known;
    }

    const asked = address.read({
      q: (typed) => typed,
      ...Object.fromEntries(filters.map(({ name, read }) => [name, read])),
      sort: readOrder,
    });
    const box = element("input", {
      type: "search",
      name: "q",
      "aria-label": "Filter models",
      placeholder: "Filter",
    });
    box.value = asked.values.get("q") ?? "";
    const selects = filters.map((filter) => dropDown(filter, asked.values.get(filter.name) ?? ""));
    const count = element("span", { role: "status", class: "note" });
    let order = asked.values.get("sort") ?? "";
    let sorted = models;

    /** @type {ReturnType<typeof Lookup.names<T>> | undefined} */
    let names;

    /** Find the models whose names match the text box, or else those that nearly match. */
    function matchNames() {
      names ??= Lookup.names(models);
      const query = names.parse(box.value);
      if (!query.tokens.length && !query.tasks.length) return null;
      const { matches, near } = names.match(query);
      return {
        models: /** @type {Set<T>} */ (new Set(matches.length ? matches : near)),
        isNear: !matches.length,
      };
    }

    function applyFilters() {
      const typed = box.value.trim();
      const found = typed ? matchNames() : null;
      let shown = found ? sorted.filter((model) => found.models.has(model)) : sorted;
      for (const [at, { name, keeps }] of filters.entries()) {
        const chosen = selects[at].value;
        if (!chosen) continue;
        shown = shown.filter(({ values }) =>
          keeps ? keeps(values, chosen) : Lookup.passesFilter(values, name, chosen),
        );
      }
      draw(shown);
      const part = shown.length < models.length ? `${shown.length.toLocaleString("en")} of ` : "";
      count.textContent = part + Lookup.counted(models.length, "model");
      if (found?.isNear && shown.length) count.append(": near matches only");
      // The model that the reader means may not be in this table, even if some rows match.
      const href = `${Lookup.url("search")}?${new URLSearchParams({ q: typed })}`;
      if (typed) count.append(". ", element("a", { href }, "Search the whole site"));
    }

    function applyOrder() {
      sorted = sortedBy(models, order || usualOrder);
      const { key, isDescending } = partsOf(order || usualOrder);
      for (const header of headers) {
        if (header.dataset.key !== key) header.removeAttribute("aria-sort");
        else header.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
      }
    }

    function onChange() {
      applyFilters();
      address.write([
        ...[box, ...selects].map(({ name, value }) => [name, value]),
        ["sort", order],
      ]);
      asked.notice.hidden = true;
    }

    for (const control of [box, ...selects]) control.addEventListener("input", onChange);
    // The first match prepares every name, which is best done before the first letter is typed.
    box.addEventListener("focus", () => setTimeout(matchNames), { once: true });
    for (const [at, header] of headers.entries()) {
      header.append(element("button", { type: "button" }, ...header.childNodes));
      header.addEventListener("click", () => {
        order = nextOrder(order, keys[at]);
        applyOrder();
        onChange();
      });
    }
    table.classList.add("sortable");
    const layout = selects.length > 2 ? "filters many" : "filters";
    table.before(element("div", { class: layout }, box, ...selects, count));
    if (!asked.notice.hidden) table.before(asked.notice);
    applyOrder();
    applyFilters();
    Lookup.place.keepInTable(table);
  }

  return { STATUSES, statusFilter, append, clear, start };
})();
