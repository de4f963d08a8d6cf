/** The pickers that lead from one stack to another, and the filters that go along. */
(() => {
  const STORAGE_KEY = "trainium-lookup.stacks";
  const { library, compiler, stack = "" } = Lookup.find(".pickers", HTMLElement).dataset;

  /**
   * Make a picker open at its current choice, and close as a menu does.
   * @param {HTMLDetailsElement} picker
   */
  function behaveAsMenu(picker) {
    /** @param {Event} event */
    function closeIfOutside({ target }) {
      if (!(target instanceof Node && picker.contains(target))) picker.open = false;
    }
    picker.addEventListener("toggle", () => {
      const list = picker.querySelector("div");
      const current = picker.querySelector("a[aria-current]");
      if (!(list && current instanceof HTMLElement)) return;
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
    });
    addEventListener("click", closeIfOutside);
    addEventListener("focusin", closeIfOutside);
    addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !picker.open) return;
      picker.open = false;
      picker.querySelector("summary")?.focus();
    });
  }

  /**
   * Note this visit, and return the stack that the reader last saw for each library and compiler.
   * @returns {Map<string, string>}
   */
  function recordVisit() {
    try {
      const visited = new Map(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]"));
      visited.set(`${library} ${compiler}`, stack);
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...visited]));
      return visited;
    } catch {
      return new Map(); // The browser may block storage.
    }
  }

  /** Point each compiler's link at the stack that the reader last saw with that compiler. */
  function preferVisitedStacks() {
    const visited = recordVisit();
    for (const link of document.querySelectorAll("a")) {
      if (!link.dataset.others) continue;
      const earlier = visited.get(`${library} ${link.dataset.compiler}`);
      const description = earlier && JSON.parse(link.dataset.others)[earlier];
      if (!description) continue;
      link.href = link.href.replace(`/${link.dataset.stack}/`, `/${earlier}/`);
      link.querySelector("small")?.replaceChildren(description);
    }
  }

  const linksToOtherViews = [...document.querySelectorAll("a")].filter((link) =>
    link.closest("[data-keeps-filters]"),
  );

  /** Give the links to other views the filters and the order that are in the address now. */
  function passFiltersOn() {
    for (const link of linksToOtherViews) link.search = location.search;
  }

  for (const details of document.querySelectorAll("details")) {
    if (details.matches(".picker")) behaveAsMenu(details);
  }
  preferVisitedStacks();
  passFiltersOn();
  for (const event of ["input", "click"]) addEventListener(event, passFiltersOn);
})();
