/**
 * What a search found, as links and in words. The box and the search page both show these.
 *
 * @requires ids
 */
Lookup.hits = (() => {
  const { element, dotted, counted } = Lookup;
  const FEW = 8;

  /** A link that answers the question by itself. @param {Hit} hit */
  function model({ id, task, outcome, older, own, isNear, copies }) {
    const facts = [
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
   * The way to All models with some filters.
   * @param {Record<string, string>} filters @param {number} count @param {number} passes
   * @returns {Topic}
   */
  function list(filters, count, passes) {
    const { q, status, task, min_size, size, license, instance } = filters;
    const sizes = [min_size && `at least ${min_size}B`, size && `at most ${size}B`];
    const said = [q && `“${q}”`, task, ...sizes, license, instance, status].filter(Boolean);
    return {
      kind: "list",
      path: `${Lookup.data.map.paths.models}?${new URLSearchParams(filters)}`,
      title: `All models: ${said.join(", ")}`,
      note: `${passes.toLocaleString("en")} of ${counted(count, "model")} pass`,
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

  /** Which tasks are tested, wherever the model that was meant may be of another. @param {Found} found */
  function scope({ matches, isSure }) {
    /** @type {string[]} */
    const tested = Lookup.data.search.testedTasks;
    const task = matches[0]?.task;
    const isDoubtful = (!isSure && matches.length < FEW) || (task && !tested.includes(task));
    if (!isDoubtful || !tested.length) return "";
    return ` Only these tasks are tested: ${tested.join(", ")}.`;
  }

  /** @param {string} typed @param {Found} found */
  function summary(typed, found) {
    const { matches, near, topics, topicsLead, query } = found;
    const name = query.isUrl && query.keepsWeights ? Lookup.ids.parse(typed) : null;
    const quoted = `“${(name ?? typed).slice(0, 100)}”`;
    if (topicsLead) {
      const [{ kind, note }] = topics;
      if (kind === "list") return `For ${quoted}, ${note} on the newest stack.`;
      const pages = `${counted(topics.length, "page")} found for ${quoted}.`;
      return kind === "error" ? pages : `${pages} No model has that name.${scope(found)}`;
    }
    if (matches.length) {
      const more = near.length ? `, and ${near.length.toLocaleString("en")} near` : "";
      const count = counted(matches.length, "model");
      return `${count} found${more}. The status is on the newest stack.${scope(found)}`;
    }
    if (!near.length) {
      return `This site has no result for ${quoted}. That is not a failure.${scope(found)}`;
    }
    const [{ id }] = near;
    const closest = `The closest is ${id}, and its status is its own.`;
    if (query.isTag)
      return `${quoted} is an Ollama tag, as a rule of a quantized build. ${closest}`;
    if (!query.keepsWeights) return `${quoted} may name other weights. ${closest}`;
    if (id.toLowerCase().endsWith(`/${query.id}`))
      return `${quoted} is probably the old address of ${id}.`;
    return `No model here is named ${quoted}. That is not a failure. ${closest}${scope(found)}`;
  }

  return { model, list, topic, elsewhere, summary };
})();
