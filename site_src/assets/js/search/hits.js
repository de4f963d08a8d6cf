/**
 * What a search found, as links and in words. The box and the search page both show these.
 *
 * @requires ids
 */
Lookup.hits = (() => {
  const { element, dotted, counted } = Lookup;
  const FEW = 8;
  const allOf = new Intl.ListFormat("en");
  const eitherOf = new Intl.ListFormat("en", { type: "disjunction" });

  /** @param {string} text */
  const quote = (text) => `“${text.slice(0, 100)}”`;

  /** A link that answers the question by itself. @param {Hit} hit */
  function model({ id, task, outcome, older, partialStack, own, isNear, copies }) {
    const facts = [
      partialStack && `on ${partialStack}`,
      own,
      task,
      outcome.cores && counted(outcome.cores, "core"),
      outcome.note,
      outcome.date && element("time", {}, outcome.date),
      older && `${older.status} on an older stack`,
      copies.length && `${copies.length} ${copies.length > 1 ? "copies" : "copy"}`,
    ];
    return element(
      "a",
      { class: "hit", href: Lookup.ids.page(id) },
      element("b", {}, id),
      " ",
      Lookup.status(outcome.status),
      " ",
      element("small", {}, isNear && element("mark", {}, "Near match"), " ", ...dotted(facts)),
    );
  }

  /**
   * Make the topic that opens All models with some filters.
   * @param {Record<string, string>} filters
   * @param {{count: number, passes: number, ignored: string[]}} result
   *   `ignored` are the words of the query that gave no filter.
   * @returns {Topic}
   */
  function list(filters, { count, passes, ignored }) {
    const { q, status, task, min_size, size, license, instance } = filters;
    const sizes = [min_size && `at least ${min_size}B`, size && `at most ${size}B`];
    const said = [q && `“${q}”`, task, ...sizes, license, instance, status].filter(Boolean);
    const notes = [`${passes.toLocaleString("en")} of ${counted(count, "model")} pass`];
    if (ignored.length) notes.push(`There is no filter for ${eitherOf.format(ignored.map(quote))}`);
    return {
      kind: "list",
      path: `${Lookup.data.map.paths.models}?${new URLSearchParams(filters)}`,
      title: `All models: ${said.join(", ")}`,
      note: notes.join(". "),
    };
  }

  /** A topic is no verdict, so it has no status mark. @param {Topic} topic */
  const topic = ({ kind, path, title, note }) =>
    element(
      "a",
      { class: "hit topic", href: Lookup.root + path },
      element("span", {}, title),
      " ",
      element("small", {}, ...dotted([Lookup.capitalized(kind), note])),
    );

  /** A way on to the Hub, if the site has no answer. @param {Found} found */
  function elsewhere({ matches, topicsLead, query }) {
    if (matches.length || topicsLead) return [];
    const href = `https://huggingface.co/models?${new URLSearchParams({ search: query.id })}`;
    return [element("a", { class: "hit", href }, "Search the Hugging Face Hub for it")];
  }

  /** Say which tasks are tested, if the model that was meant may have another. @param {Found} found */
  function testedTasks({ matches, isSure }) {
    const tested = Lookup.data.search.testedTasks;
    const task = matches[0]?.task;
    const isDoubtful = (!isSure && matches.length < FEW) || (task && !tested.includes(task));
    return isDoubtful && tested.length ? `Only ${allOf.format(tested)} models are tested.` : "";
  }

  /** Say which stack the statuses are about. */
  function whichStack() {
    return Lookup.data.search.hasPartialStack
      ? "Each status is for the newest complete stack, or for a newer, partial one that ran the model."
      : "Each status is for the newest stack.";
  }

  /** Say why a query has only near matches. @param {string} quoted @param {Found} found */
  function whyOnlyNear(quoted, found) {
    const { near, query } = found;
    const [{ id }] = near;
    const closest = `The closest is ${id}. The status shown is that model’s.`;
    if (query.isTag) {
      return [`${quoted} is an Ollama tag, and most of those are quantized builds.`, closest];
    }
    if (!query.keepsWeights) return [`${quoted} may name other weights.`, closest];
    if (id.toLowerCase().endsWith(`/${query.id}`)) {
      return [`${quoted} is probably the old address of ${id}.`];
    }
    return [
      `No model here is named ${quoted}. That is not a failure.`,
      closest,
      testedTasks(found),
    ];
  }

  /** List the sentences of the summary. Some may be empty. @param {string} typed @param {Found} found */
  function sentences(typed, found) {
    const { matches, near, topics, topicsLead, query } = found;
    const id = query.isUrl && query.keepsWeights ? Lookup.ids.parse(typed) : null;
    const quoted = quote(id ?? typed);
    if (topicsLead) {
      const [{ kind, note }] = topics;
      if (kind === "list") return [`For ${quoted}, ${note}.`, whichStack()];
      const pages = `${counted(topics.length, "page")} found for ${quoted}.`;
      return kind === "error" ? [pages] : [pages, "No model has that name.", testedTasks(found)];
    }
    if (matches.length) {
      const more = near.length
        ? `, and ${near.length.toLocaleString("en")} more with a similar name`
        : "";
      return [
        `${counted(matches.length, "model")} found${more}.`,
        whichStack(),
        testedTasks(found),
      ];
    }
    if (near.length) return whyOnlyNear(quoted, found);
    return [`This site has no result for ${quoted}. That is not a failure.`, testedTasks(found)];
  }

  /** Say in a few sentences what a search found. @param {string} typed @param {Found} found */
  const summary = (typed, found) => sentences(typed, found).filter(Boolean).join(" ");

  return { model, list, topic, elsewhere, summary };
})();
