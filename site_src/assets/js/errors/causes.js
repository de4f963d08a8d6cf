/** Filter and sort a page's causes. Both are kept in the address. */
(() => {
  const { counted, find } = Lookup;
  const list = find("[data-causes]", HTMLElement);
  const controls = find("[data-cause-filter]", HTMLElement);
  const filter = find("[data-cause-filter] input", HTMLInputElement);
  const order = find("[data-cause-filter] select", HTMLSelectElement);
  const count = find("[data-cause-filter] [role=status]", HTMLElement);
  const items = [...list.children].filter((each) => each instanceof HTMLElement);
  const downloads = (/** @type {HTMLElement} */ item) => Number(item.dataset.downloads);

  /** Return a cause's own words, and those of its example and models. @param {HTMLElement} item */
  function searchedText(item) {
    const printed = Array.from(item.querySelectorAll(".log, .names a"), (each) => each.textContent);
    return [item.dataset.text, ...printed].join(" ").toLowerCase();
  }

  function narrow() {
    const words = filter.value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
    for (const each of items) {
      const text = searchedText(each);
      each.hidden = !words.every((word) => text.includes(word));
    }
    const shown = items.filter(({ hidden }) => !hidden).length;
    const part = shown < items.length ? `${shown.toLocaleString("en")} of ` : "";
    count.textContent = part + counted(items.length, "cause");
  }

  function sort() {
    list.append(...(order.value ? [...items].sort((a, b) => downloads(b) - downloads(a)) : items));
  }

  filter.addEventListener("input", narrow);
  order.addEventListener("input", sort);
  controls.addEventListener("input", () => {
    const state = Object.entries({ q: filter.value, sort: order.value });
    const url = new URL(location.href);
    url.search = `${new URLSearchParams(state.filter(([, value]) => value))}`;
    Lookup.remember(url.href);
  });

  const asked = new URLSearchParams(location.search);
  filter.value = asked.get("q") ?? "";
  order.value = asked.get("sort") === "downloads" ? "downloads" : "";
  order.hidden = !items.some(downloads);
  controls.hidden = !items.length;
  narrow();
  if (order.value) sort();
})();
