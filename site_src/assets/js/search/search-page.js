/** search/index.html?q=…: the results as a page that can be shared. */
(async () => {
  const { element } = Lookup;
  const STEP = 50;
  const results = Lookup.find("[data-search-results]", HTMLElement);
  const parameters = new URLSearchParams(location.search);
  const typed = (parameters.get("q") ?? "").trim();
  const status = element("p", { class: "lede", role: "status" });

  /** @param {string} text */
  const say = (text) => status.replaceChildren(text);
  /** @param {HTMLElement[]} links */
  const items = (links) => links.map((link) => element("li", {}, link));
  /** @param {HTMLElement[]} links */
  const listOf = (links) =>
    links.length ? [element("ul", { class: "hits" }, ...items(links))] : [];
  /** @param {string} title @param {HTMLElement[]} parts */
  const under = (title, parts) => (parts.length ? [element("h2", {}, title), ...parts] : []);

  /** The models, a step at a time. @param {Found} found */
  function modelList(found) {
    const count = found.matches.length + found.near.length;
    const list = element("ol", { class: "hits" });
    const more = element("button", { type: "button", class: "md-button" }, "Show more");
    function extend() {
      const shown = list.children.length;
      const links = Lookup.hits.models(found, shown, shown + STEP);
      list.append(...items(links));
      more.hidden = list.children.length === count;
      if (shown) links[0].focus();
    }
    more.addEventListener("click", extend);
    extend();
    return count ? [list, more] : [];
  }

  if (typed && parameters.has("lost")) {
    const lost = "There is no page at that address, so here is a search for it.";
    results.append(element("p", { class: "lede" }, lost));
  }
  results.append(status);
  if (!typed) return say("Type a model’s name in the box above, or paste its Hub URL.");
  Lookup.find(".finder input", HTMLInputElement).value = typed;
  document.title = `${typed} · ${document.title}`;
  say("Loading the search index…");
  try {
    await Lookup.load("search");
  } catch {
    return say("The search index did not load. Check the connection, and reload the page.");
  }

  const { hits } = Lookup;
  const found = Lookup.search.find(typed);
  const models = [...modelList(found), ...listOf(hits.elsewhere(typed, found))];
  const topics = listOf(found.topics.map(hits.topic));
  say(hits.summary(typed, found));
  if (found.topicsLead) results.append(...topics, ...under("Models with a near name", models));
  else results.append(...models, ...under("On this site’s pages", topics));
})();
