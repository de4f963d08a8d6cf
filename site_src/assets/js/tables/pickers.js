/** Moving between a stack's views: the pickers, the state that links carry, and folded groups. */
(() => {
  const pickers = [...document.querySelectorAll("details")].filter((each) =>
    each.matches(".picker"),
  );

  for (const picker of pickers) {
    /** @param {?EventTarget} target */
    const closeUnlessOn = (target) => {
      if (!(target instanceof Node && picker.contains(target))) picker.open = false;
    };
    picker.addEventListener("toggle", () => {
      const [list, current] = [
        picker.querySelector("div"),
        picker.querySelector("a[aria-current]"),
      ];
      if (!(list && current instanceof HTMLElement)) return;
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
    });
    addEventListener("click", ({ target }) => closeUnlessOn(target));
    addEventListener("focusin", ({ target }) => closeUnlessOn(target));
    addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !picker.open) return;
      picker.open = false;
      picker.querySelector("summary")?.focus();
    });
  }

  /** The stack that the reader last saw on each compiler. Storage may be blocked. */
  const seen = (() => {
    try {
      const { compiler = "", stack = "" } = Lookup.find(".pickers", HTMLElement).dataset;
      const key = "trainium-lookup.stacks";
      const stacks = new Map(JSON.parse(sessionStorage.getItem(key) ?? "[]")).set(compiler, stack);
      sessionStorage.setItem(key, JSON.stringify([...stacks]));
      return stacks;
    } catch {
      return new Map();
    }
  })();

  // Switching compiler and back leads to the same stack, where that one has this view.
  for (const link of document.querySelectorAll("a")) {
    const { compiler, stack = "", others } = link.dataset;
    const earlier = compiler && seen.get(compiler);
    const label = earlier && others && JSON.parse(others)[earlier];
    if (!label) continue;
    link.href = link.href.replace(`/${stack}/`, `/${earlier}/`);
    link.querySelector("small")?.replaceChildren(label);
  }

  // The table keeps its filters and order in the address, and each way to another view takes them.
  function carryState() {
    for (const link of document.querySelectorAll("a")) {
      if (link.closest(".picker, .pickers .caution, .tabs, .chips")) link.search = location.search;
    }
  }
  for (const event of ["input", "click", "load"]) addEventListener(event, carryState);

  function unfold() {
    const group = document.getElementById(location.hash.slice(1));
    if (group instanceof HTMLDetailsElement) group.open = true;
  }
  addEventListener("hashchange", unfold);
  // A link to where the address already points changes nothing, but must still open its group.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.href === location.href) unfold();
  });
  unfold();
})();
