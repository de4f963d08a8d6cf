/** search/index.html?q=…: the results as a page that can be shared. */
(async () => {
  const { element } = Lookup;
  const STEP = 50;
  const results = document.querySelector("[data-search-results]");
  const parameters = new URLSearchParams(location.search);
  const typed = (parameters.get("q") ?? "").trim();
  const say = (text) => results.append(element("p", { class: "lede", role: "status" }, text));

  if (!typed) return say("Type a model’s name in the box above, or paste its Hub URL.");
  document.querySelector(".finder").elements.q.value = typed;
  document.title = `${typed} · ${document.title}`;
  if (parameters.has("lost")) say("There is no page at that address, so here is a search for it.");
  try {
    await Lookup.load("search");
  } catch {
    return say("The search index did not load. Check the connection, and reload the page.");
  }

  const { search } = Lookup;
  const found = search.find(typed);
  const items = (links) => links.map((link) => element("li", {}, link));
  const list = element("ol", { class: "hits" });
  const more = element("button", { type: "button", class: "md-button" }, "Show more");

  function extend() {
    const shown = list.children.length;
    list.append(...items(search.hits(found, shown, shown + STEP)));
    more.hidden = list.children.length === found.matches.length + found.near.length;
    if (shown) list.children[shown].firstChild.focus();
  }

  say(search.summary(typed, found));
  results.append(list, more);
  more.addEventListener("click", extend);
  extend();
  if (!found.matches.length) {
    results.append(element("ul", { class: "hits" }, ...items([search.hubLink(typed)])));
  }
  if (found.sections.length) {
    const pages = element("ul", { class: "hits" }, ...items(found.sections.map(search.pageLink)));
    results.append(element("h2", {}, "On this site’s pages"), pages);
  }
})();
