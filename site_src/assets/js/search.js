/**
 * Search: Lunr finds the models that could match, and names.js judges and orders them.
 *
 * @requires lunr
 * @requires data/search
 * @requires names
 * @typedef {{id: string, task: ?string, outcome: Outcome, older: ?Outcome}} Model
 * @typedef {{matches: Model[], near: Model[], sections: {path: string, title: string}[]}} Found
 */
Lookup.search = (() => {
  const { element, dotted, names } = Lookup;
  const data = Lookup.data.search;
  const { wildcard, presence } = lunr.Query;
  const ENOUGH = 8;
  const index = lunr.Index.load(data.index);
  const sectionIndex = data.sectionIndex && lunr.Index.load(data.sectionIndex);
  /** @type {Model[]} in the order that settles ties */
  const models = data.models.map(([id, task, outcome, older]) => ({
    id,
    task: data.tasks[task],
    outcome: data.outcomes[outcome],
    older: older ? data.outcomes[older] : null,
  }));
  let last = { word: null, models };

  /**
   * The models that hold the longest typed word: inside a word of theirs, misspelt, or run
   * together from several. Queries are built, never parsed, so no character is an operator.
   */
  function candidates({ tokens }) {
    const words = tokens.map(({ text }) => text).filter((text) => /^[a-z]{4,40}$/.test(text));
    const word = words.sort((a, b) => b.length - a.length)[0];
    // A shorter word is in so many names that looking at all of them is quicker.
    if (!word) return models;
    if (word !== last.word) {
      const hits = index.query((query) => {
        query.term(word, { wildcard: wildcard.LEADING | wildcard.TRAILING });
        query.term(word, { editDistance: 1 });
        for (let cut = 1; cut < word.length; cut++) {
          query.term(word.slice(0, cut));
          if (word.length - cut > 2) query.term(word.slice(cut));
        }
      });
      const numbers = Uint32Array.from(hits, ({ ref }) => ref).sort();
      last = { word, models: Array.from(numbers, (number) => models[number]) };
    }
    return last.models;
  }

  function sections(typed) {
    const words = Lookup.query.tokenize(typed).slice(0, 8);
    if (!sectionIndex || !words.some((word) => word.length > 2)) return [];
    const hits = sectionIndex.query((query) => {
      for (const word of words) {
        const rest = word.length > 3 ? wildcard.TRAILING : wildcard.NONE;
        query.term(word.slice(0, 40), { wildcard: rest, presence: presence.REQUIRED });
      }
    });
    return hits.map(({ ref }) => data.sections[ref]);
  }

  /** @param {string} typed @returns {Found} */
  function find(typed) {
    const query = Lookup.query.parse(typed, data.tasks);
    return { ...names.match(query, candidates, ENOUGH), sections: sections(typed) };
  }

  /** A link that answers the question by itself. @param {Model} model @param {boolean} near */
  function hit({ id, task, outcome, older }, near) {
    const facts = [
      task,
      outcome.cores && Lookup.counted(outcome.cores, "core"),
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
      element("small", {}, near && element("mark", {}, "Near match"), " ", ...dotted(facts)),
    );
  }

  /** Links to the models found, best first. @param {Found} found */
  const hits = ({ matches, near }, start, end) =>
    [...matches, ...near]
      .slice(start, end)
      .map((model, at) => hit(model, start + at >= matches.length));

  const pageLink = ({ path, title }) =>
    element("a", { class: "hit", href: Lookup.root + path }, title);

  /** Of a pasted URL, the id. */
  const subject = (typed) => Lookup.ids.parse(typed) ?? typed;

  const hubLink = (typed) =>
    element(
      "a",
      {
        class: "hit",
        href: `https://huggingface.co/models?${new URLSearchParams({ search: subject(typed) })}`,
      },
      "Search the Hugging Face Hub for it",
    );

  /** @param {string} typed @param {Found} found */
  function summary(typed, { matches, near }) {
    if (matches.length) {
      const more = near.length ? `, and ${near.length.toLocaleString("en")} near` : "";
      return `${Lookup.counted(matches.length, "model")} found${more}. The status is on the newest stack.`;
    }
    const none = `This site has no result for “${subject(typed).slice(0, 100)}”. That is not a failure.`;
    return near.length ? `${none} These names are near:` : none;
  }

  return { find, hits, pageLink, hubLink, summary };
})();
