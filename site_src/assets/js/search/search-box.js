/** Each search box of a page: a combobox whose index loads when it is first used. */
document.querySelectorAll("form.finder").forEach((finder, number) => {
  const form = /** @type {HTMLFormElement} */ (finder);
  const input = /** @type {HTMLInputElement} */ (form.elements.namedItem("q"));
  const { element } = Lookup;
  const [MODELS_SHOWN, TOPICS_SHOWN] = [8, 3];
  const message = element("p", { role: "status" });
  const list = element("div", {
    role: "listbox",
    id: `hits-${number}`,
    "aria-label": "Search results",
  });
  const panel = element("div", { class: "panel" }, message, list);
  let active = -1;
  let isLoading = false;

  /** @param {string} text @param {HTMLElement[]} links */
  function show(text, links = []) {
    links.forEach((link, at) => {
      Object.assign(link, { id: `${list.id}-${at}`, tabIndex: -1 });
      link.setAttribute("role", "option");
    });
    message.textContent = text;
    list.replaceChildren(...links);
    list.hidden = !links.length;
    panel.classList.toggle("open", Boolean(text));
    input.setAttribute("aria-expanded", String(links.length > 0));
    activate(-1);
  }

  /** @param {number} at */
  function activate(at) {
    active = at;
    for (const [each, link] of [...list.children].entries()) {
      link.setAttribute("aria-selected", String(each === at));
    }
    if (at < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[at].id);
    list.children[at].scrollIntoView({ block: "nearest" });
  }

  /** @param {string} typed @param {Found} found */
  function linksFor(typed, found) {
    const { hits } = Lookup;
    const models = [...found.matches, ...found.near].slice(0, MODELS_SHOWN).map(hits.model);
    const topics = found.topics.slice(0, TOPICS_SHOWN).map(hits.topic);
    const links = found.topicsLead ? [...topics, ...models] : [...models, ...topics];
    const all = found.matches.length + found.near.length + found.topics.length;
    const href = `${form.action}?${new URLSearchParams({ q: typed })}`;
    const hasMore =
      all > links.length || [...found.matches, ...found.near].some((hit) => hit.copies.length);
    const rest = hasMore ? [element("a", { class: "hit", href }, "See all results")] : [];
    return [...links, ...hits.elsewhere(found), ...rest];
  }

  const asked = () => (document.activeElement === input ? input.value.trim() : "");

  async function update() {
    if (!Lookup.search) {
      show(asked() && "Loading the search index…");
      if (isLoading) return;
      isLoading = true;
      try {
        await Lookup.load("search");
      } catch {
        return show("The search index did not load. Check the connection, and type again.");
      } finally {
        isLoading = false;
      }
    }
    const typed = asked();
    if (!typed) return show("");
    const found = Lookup.search.find(typed);
    show(Lookup.hits.summary(typed, found), linksFor(typed, found));
  }

  input.addEventListener("keydown", (event) => {
    const count = list.children.length;
    if (event.isComposing) return;
    if (event.key === "ArrowDown" && count) activate((active + 1) % count);
    else if (event.key === "ArrowDown") update();
    else if (event.key === "ArrowUp" && count) activate((active < 1 ? count : active) - 1);
    else if (event.key === "Enter" && active >= 0) list.querySelectorAll("a")[active].click();
    else if (event.key === "Escape" && message.textContent) show("");
    else return;
    event.preventDefault();
  });

  document.addEventListener("keydown", (event) => {
    const typing =
      event.target instanceof Element && event.target.closest("input, textarea, select");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
    // The first box that is shown takes the key.
    if (event.defaultPrevented || !input.offsetParent) return;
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
});
