/**
 * Filter and sort a table of models. The state is in the address, and links to other views carry it.
 *
 * @requires names
 * @requires filters
 * @requires place
 * @typedef {string | number | null} Value
 * @typedef {{id: string, task: ?string, values: Record<string, Value>}} Entry
 * @typedef {object} Choice  a filter as filters.js reads its name, unless it has a test of its own
 * @property {string} name
 * @property {string} label
 * @property {string} any
 * @property {[string | number, string][]} options
 * @property {(values: Record<string, Value>, chosen: string) => boolean} [keeps]
 */
Lookup.listing = (() => {
  const { element } = Lookup;
  const STATUSES = ["pass", "fail", "other", "excluded", "untested"];
  const collator = new Intl.Collator("en", { numeric: true });
  const asked = new URLSearchParams(location.search);

  /** @type {Choice} */
  const status = {
    name: "status",
    label: "Status",
    any: "Any status",
    options: STATUSES.map((name) => [name, Lookup.capitalized(name)]),
  };

  /**
   * The usual limits for a filter, and any other that the address asks for.
   * @param {string} name
   * @param {number[]} usual
   */
  const limits = (name, usual) =>
    [...new Set([...usual, Number(asked.get(name))])]
      .filter((limit) => limit > 0)
      .sort((a, b) => a - b);

  /**
   * Rows in groups that a browser may skip off the screen: many rows take too long to lay out.
   * @param {HTMLTableElement} table @param {HTMLTableRowElement[]} rows
   */
  function append(table, rows) {
    const GROUP = 8;
    const bodies = [];
    for (let start = 0; start < rows.length; start += GROUP) {
      const group = rows.slice(start, start + GROUP);
      const isFirst = !start && !table.tBodies.length;
      const skippable = { class: "skippable", style: `--rows: ${group.length}` };
      bodies.push(element("tbody", isFirst ? {} : skippable, ...group));
    }
    table.append(...bodies);
  }

  /** @param {HTMLTableElement} table */
  function clear(table) {
    for (const body of [...table.tBodies]) body.remove();
  }

  /** @param {Choice} choice */
  function select({ name, label, any, options }) {
    const all = [["", any], ...options].map(([value, text]) =>
      element("option", { value: `${value}` }, text),
    );
    return element("select", { name, "aria-label": label }, ...all);
  }

  /** Empty cells go last, whichever the direction. @param {string} key @param {number} sign */
  const comparing = (key, sign) => (/** @type {Entry} */ one, /** @type {Entry} */ other) => {
    const [a, b] = [one.values[key], other.values[key]];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "number" ? a - Number(b) : collator.compare(a, `${b}`));
  };

  /**
   * @template {Entry} T
   * @param {HTMLTableElement} table
   * @param {T[]} entries
   * @param {Choice[]} choices
   * @param {(shown: T[]) => void} draw
   * @param {string} usualOrder  a column's key, with "-" before it for descending
   */
  function start(table, entries, choices, draw, usualOrder = "") {
    const headers = [...table.querySelectorAll("th")].filter((header) => header.dataset.key);
    const box = element("input", {
      type: "search",
      name: "q",
      "aria-label": "Filter models",
      placeholder: "Filter",
    });
    const selects = choices.map(select);
    const count = element("span", { role: "status", class: "note" });
    let order = asked.get("sort") ?? "";
    let sorted = entries;

    /** @type {ReturnType<typeof Lookup.names<T>> | undefined} */
    let names;

    /** The rows whose names hold what was typed, or else those that it mistypes. */
    function named() {
      names ??= Lookup.names(entries);
      const query = names.parse(box.value);
      if (!query.tokens.length && !query.tasks.length) return null;
      const { matches, near } = names.match(query);
      return {
        rows: /** @type {Set<T>} */ (new Set(matches.length ? matches : near)),
        isNear: !matches.length,
      };
    }

    function filter() {
      const typed = box.value.trim();
      const found = typed ? named() : null;
      let shown = found ? sorted.filter((entry) => found.rows.has(entry)) : sorted;
      for (const [at, { name, keeps }] of choices.entries()) {
        const chosen = selects[at].value;
        if (!chosen) continue;
        shown = shown.filter(({ values }) =>
          keeps ? keeps(values, chosen) : Lookup.passesFilter(values, name, chosen),
        );
      }
      draw(shown);
      const part = shown.length < entries.length ? `${shown.length.toLocaleString("en")} of ` : "";
      count.textContent = part + Lookup.counted(entries.length, "model");
      if (found?.isNear && shown.length) count.append(": near matches only");
      // A table has only some models, and its rows may only share a word with the one that is meant.
      const href = `${Lookup.url("search")}?${new URLSearchParams({ q: typed })}`;
      if (typed) count.append(". ", element("a", { href }, "Search the whole site"));
    }

    function sort() {
      const current = order || usualOrder;
      const [key, sign] = current.startsWith("-") ? [current.slice(1), -1] : [current, 1];
      const isKnown = headers.some((header) => header.dataset.key === key);
      sorted = isKnown ? [...entries].sort(comparing(key, sign)) : entries;
      for (const header of headers) {
        if (header.dataset.key !== key) header.removeAttribute("aria-sort");
        else header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      }
    }

    function update() {
      filter();
      const url = new URL(location.href);
      const state = [box, ...selects].map(({ name, value }) => [name, value]);
      url.search = `${new URLSearchParams([...state, ["sort", order]].filter(([, value]) => value))}`;
      Lookup.remember(url.href);
    }

    for (const control of [box, ...selects]) {
      control.value = asked.get(control.name) ?? "";
      if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.value = "";
      control.addEventListener("input", update);
    }
    // The first match prepares every name, which is best done before the first letter is typed.
    box.addEventListener("focus", () => setTimeout(named), { once: true });
    for (const header of headers) {
      const key = header.dataset.key ?? "";
      header.append(element("button", { type: "button" }, ...header.childNodes));
      header.addEventListener("click", () => {
        order = order === key ? `-${key}` : order === `-${key}` ? "" : key;
        sort();
        update();
      });
    }
    table.classList.add("sortable");
    table.before(
      element(
        "div",
        { class: selects.length > 2 ? "filters many" : "filters" },
        box,
        ...selects,
        count,
      ),
    );
    sort();
    update();
    Lookup.keepPlace(table);
  }

  return { STATUSES, asked, status, limits, append, clear, start };
})();
