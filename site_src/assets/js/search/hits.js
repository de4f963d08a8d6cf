/**
 * What a search found, as links and in words. The box and the search page both show these.
 *
 * @requires ids
 */
Lookup.hits = (() => {
  const { element, dotted, counted } = Lookup;
  const FEW = 8;

  /** A link that answers the question by itself. @param {Model} model @param {boolean} isNear */
  function model({ id, task, outcome, older }, isNear) {
    const facts = [
      task,
      outcome.cores && counted(outcome.cores, "core"),
      outcome.note,
      outcome.date && element("time", {}, outcome.date),
      older && `${older.status} on an older stack`,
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

  /** Links to some of the models. @param {Found} found @param {number} start @param {number} end */
  const models = ({ matches, near }, start, end) =>
    [...matches, ...near]
      .slice(start, end)
      .map((each, at) => model(each, start + at >= matches.length));

  /** A topic is no verdict, so it has no status mark. @param {Topic} topic */
  const topic = ({ kind, path, title, note }) =>
    element(
      "a",
      { class: "hit topic", href: Lookup.root + path },
      element("span", {}, title),
      " ",
      element("small", {}, ...dotted([Lookup.capitalized(kind), note])),
    );

  /** Of a pasted URL, the id. @param {string} typed */
  const subject = (typed) => Lookup.ids.parse(typed) ?? typed;

  /** A way on to the Hub, if the site has no answer. @param {string} typed @param {Found} found */
  function elsewhere(typed, { matches, topicsLead }) {
    if (matches.length || topicsLead) return [];
    const href = `https://huggingface.co/models?${new URLSearchParams({ search: subject(typed) })}`;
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
    const { matches, near, topics, topicsLead } = found;
    const more = near.length ? `, and ${near.length.toLocaleString("en")} near` : "";
    if (matches.length) {
      const count = counted(matches.length, "model");
      return `${count} found${more}. The status is on the newest stack.${scope(found)}`;
    }
    const quoted = `“${(found.isQuantized ? typed : subject(typed)).slice(0, 100)}”`;
    if (topicsLead) {
      const pages = `${counted(topics.length, "page")} found for ${quoted}.`;
      return topics[0].kind === "error" ? pages : `${pages} No model has that name.${scope(found)}`;
    }
    const none = `This site has no result for ${quoted}. That is not a failure.${scope(found)}`;
    return near.length ? `${none} These names are near:` : none;
  }

  return { models, topic, elsewhere, summary };
})();
