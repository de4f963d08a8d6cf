/** The search box in the header: a combobox whose index loads when it is first used. */
(() => {
  const { element } = Lookup;
  const SHOWN = 8;
  const form = document.querySelector(".finder");
  const input = form.elements.q;
  const message = element("p", { role: "status" });
  const list = element("div", { role: "listbox", id: "hits", "aria-label": "Search results" });
  const panel = element("div", { class: "panel" }, message, list);
  let active = -1;

  function show(text, links = []) {
    links.forEach((link, at) => {
      Object.assign(link, { id: `hit-${at}`, tabIndex: -1 });
      link.setAttribute("role", "option");
    });
    message.textContent = text;
    list.replaceChildren(...links);
    list.hidden = !links.length;
    panel.classList.toggle("open", Boolean(text));
    input.setAttribute("aria-expanded", links.length > 0);
    activate(-1);
  }

  function activate(at) {
    active = at;
    [...list.children].forEach((link, each) => link.setAttribute("aria-selected", each === at));
    if (at < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[at].id);
    list.children[at].scrollIntoView({ block: "nearest" });
  }

  async function update() {
    try {
      if (!Lookup.search) await Lookup.load("search");
    } catch {
      return show("The search index did not load. Check the connection, and type again.");
    }
    const typed = input.value.trim();
    if (!typed || document.activeElement !== input) return show("");
    const { search } = Lookup;
    const found = search.find(typed);
    const links = [
      ...search.hits(found, 0, SHOWN),
      ...found.sections.slice(0, 2).map(search.pageLink),
    ];
    if (!found.matches.length) links.push(search.hubLink(typed));
    if (found.matches.length + found.near.length > SHOWN) {
      const href = `${form.action}?${new URLSearchParams({ q: typed })}`;
      links.push(element("a", { class: "hit", href }, "See all results"));
    }
    show(search.summary(typed, found), links);
  }

  input.addEventListener("keydown", (event) => {
    const count = list.children.length;
    if (event.isComposing) return;
    if (event.key === "ArrowDown" && count) activate((active + 1) % count);
    else if (event.key === "ArrowDown") update();
    else if (event.key === "ArrowUp" && count) activate((active < 1 ? count : active) - 1);
    else if (event.key === "Enter" && active >= 0) list.children[active].click();
    else if (event.key === "Escape" && message.textContent) show("");
    else return;
    event.preventDefault();
  });

  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest?.("input, textarea, select");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.focus();
    input.select();
  });

  input.addEventListener("focus", update);
  input.addEventListener("input", update);
  input.addEventListener("blur", () => show(""));
  // Keep the focus in the box, or the list would close before a click on it lands.
  panel.addEventListener("mousedown", (event) => event.preventDefault());

  const roles = { role: "combobox", "aria-controls": list.id, "aria-autocomplete": "list" };
  const typing = { "aria-keyshortcuts": "/", autocapitalize: "off", spellcheck: "false" };
  for (const entry of Object.entries({ ...roles, ...typing })) input.setAttribute(...entry);
  form.append(element("kbd", { "aria-hidden": "true" }, "/"), panel);
  show("");
})();
