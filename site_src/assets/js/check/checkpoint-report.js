/**
 * What the Check page shows of a checkpoint: the same as a page of a model that nobody ran.
 *
 * @requires checkpoint
 */
Lookup.checkpointReport = (() => {
  const { element, ids } = Lookup;
  /** @type {Record<"words" | "blockers" | "relations", Record<string, string>> & {most: {shown: number}}} */
  const { words, blockers, relations, most } = Lookup.data.evidence;

  /** @param {string} id */
  const link = (id) => element("a", { href: ids.page(id) }, id);

  /** @param {Evidence} evidence */
  const row = ({ model, run, relation }) =>
    element(
      "tr",
      {},
      element("td", { class: "lead" }, link(model.id)),
      element(
        "td",
        {},
        Lookup.status(run.status),
        run.isOlder && element("small", {}, " on an older stack"),
      ),
      element("td", { class: "n" }, model.size ?? "–"),
      element(
        "td",
        { class: run.cores ? "n cores" : "n none", "data-value": `${run.cores}` },
        run.cores ?? "–",
      ),
      element("td", { class: "task" }, relations[relation]),
    );

  /** @param {Evidence[]} evidence */
  function table(evidence) {
    const titles = ["Model", "Its result", "Size", "Cores", "Relation"].map((title) =>
      element("th", /Size|Cores/.test(title) ? { class: "n" } : {}, title),
    );
    const head = element("thead", {}, element("tr", {}, ...titles));
    return element(
      "table",
      { class: "list kin" },
      head,
      element("tbody", {}, ...evidence.map(row)),
    );
  }

  /** @param {RelatedResults} kin */
  function inShort({ blockers, family, isBlind, parameters, evidence, passing }) {
    if (!evidence.length) return isBlind ? words.blind : words.noRelative;
    if (blockers.length) return passing.length ? words.instead : words.nothingInstead;
    return family && `${family.tally} ${parameters ? "" : words.sizeUnknown}`;
  }

  /** @param {string} id @param {RelatedResults} kin */
  function declared(id, { base, evidence }) {
    const wasRun = evidence[0]?.relation === "base";
    const state = base ? !wasRun && words.baseNotRun : words.baseUnknown;
    return element("p", {}, "It declares the base ", base ? link(base.id) : id, state, ".");
  }

  /** @param {Evidence} evidence */
  function recipe({ model, run }) {
    const href = `${ids.page(model.id, run.stack)}#run`;
    const steps = element("a", { href }, `The recipe of ${model.id}`);
    return element("p", {}, steps, " is that model’s own, and was not run on this one.");
  }

  /** @param {any} config @throws {RangeError} if it states too little */
  return (config) => {
    const checkpoint = Lookup.checkpoint.read(config);
    const kin = Lookup.checkpoint.related(checkpoint);
    const isBlocked = kin.blockers.length > 0;
    const shown = isBlocked ? kin.passing : kin.evidence.slice(0, most.shown);
    const kind = checkpoint.architecture ? `${checkpoint.architecture} checkpoint` : "adapter";
    const verdict = element(
      "div",
      { class: "verdict untested" },
      element("p", { class: "headline" }, `Untested: your ${kind}`),
      ...kin.blockers.map((each) => element("p", { class: "blocker" }, blockers[each])),
      element("p", { class: "meaning" }, words.ownCheckpoint),
    );
    const section = element(
      "section",
      { class: "related" },
      element("h2", {}, isBlocked ? words.runInstead : words.evidence),
      checkpoint.base && declared(checkpoint.base, kin),
      element("p", {}, inShort(kin)),
      shown.length && table(shown),
      shown.length && !isBlocked && element("p", { class: "note" }, words.aboutOthers),
      kin.passing.length && recipe(kin.passing[0]),
    );
    return { verdict, related: section };
  };
})();
