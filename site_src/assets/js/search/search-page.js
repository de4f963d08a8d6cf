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

  /** What the reader had unfolded and where they were, which Back brings back. */
  const left = history.state?.results ?? { shown: STEP, open: [], top: 0 };

  /** @param {Hit} hit */
  function withCopies(hit) {
    const item = element("li", {}, Lookup.hits.model(hit));
    if (!hit.copies.length) return item;
    const title = element("summary", {}, "Copies and quantizations, each with its own status");
    const fold = element(
      "details",
      { "data-id": hit.id },
      title,
      ...listOf(hit.copies.map(Lookup.hits.model)),
    );
    fold.open = left.open.includes(hit.id);
    item.append(fold);
    return item;
  }

  /** The models, a step at a time. @param {Hit[]} all */
  function modelList(all) {
    const list = element("ol", { class: "hits" });
    const more = element("button", { type: "button", class: "md-button" }, "Show more");
    /** @param {number} count */
    function extend(count) {
      const added = all.slice(list.children.length, list.children.length + count).map(withCopies);
      list.append(...added);
      more.hidden = list.children.length === all.length;
      return added[0];
    }
    more.addEventListener("click", () => extend(STEP).querySelector("a")?.focus());
    extend(left.shown);
    for (const event of ["click", "beforeunload"]) {
      addEventListener(event, () => {
        const open = [...list.querySelectorAll("details")].flatMap((fold) =>
          fold.open ? fold.dataset.id : [],
        );
        history.replaceState({ results: { shown: list.children.length, open, top: scrollY } }, "");
      });
    }
    return all.length ? [list, more] : [];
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
  const models = [
    ...modelList([...found.matches, ...found.near]),
    ...listOf(hits.elsewhere(found)),
  ];
  const topics = listOf(found.topics.map(hits.topic));
  say(hits.summary(typed, found));
  const title = found.isNeed ? "Models that fit" : "Models with a similar name";
  if (found.topicsLead) results.append(...topics, ...under(title, models));
  else results.append(...models, ...under("On this site’s pages", topics));
  if (left.top) scrollTo(0, left.top);
})();
