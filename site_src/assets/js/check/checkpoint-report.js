/**
 * What the Check page shows of a checkpoint: the same as a page of a model that nobody ran.
 * Every sentence comes from the generator.
 *
 * @requires checkpoint
 * @requires next-step
 */
Lookup.checkpointReport = (() => {
  const { element, ids } = Lookup;
  /** @type {Record<string, any>} */
  const words = Lookup.data.relatives.words;

  const { fill } = Lookup.plainText;
  /** @param {string} id */
  const link = (id) => element("a", { href: ids.page(id) }, id);
  /** @param {Child[]} parts */
  const paragraph = (...parts) => element("p", {}, ...parts);

  /** As `parameters` in present/formats.py. @param {?number} [count] */
  function size(count) {
    if (!count) return "–";
    const [scale, unit] = count >= 1e8 ? [1e9, "B"] : count >= 1e5 ? [1e6, "M"] : [1e3, "k"];
    return (+(count / scale).toFixed(count < 10 * scale ? 1 : 0)).toLocaleString("en") + unit;
  }

  /** @param {string[]} titles @param {[Relative, ...Child[][]][]} rows */
  function table(titles, rows) {
    const head = element("tr", {}, ...["Model", ...titles].map((each) => element("th", {}, each)));
    const body = rows.map(([model, ...cells]) =>
      element(
        "tr",
        {},
        element("td", { class: "lead" }, link(model.id)),
        ...cells.map((cell, at) => element("td", { "data-label": titles[at] }, ...cell)),
      ),
    );
    const parts = [element("thead", {}, head), element("tbody", {}, ...body)];
    return element("table", { class: "list kin" }, ...parts);
  }

  /** @param {Checkpoint} checkpoint @param {Profile} profile */
  function declared({ base: parent, basePath }, { base, meant }) {
    const guess = meant && fill(words.guess, { model: meant.id });
    if (basePath) return paragraph(fill(words.path, { path: basePath }), guess);
    if (!parent) return null;
    const state = base
      ? [link(base.id), base.asBase.record]
      : [parent.id, words.unknownBase, guess];
    return paragraph(words.declarations[parent.relation], " ", ...state);
  }

  /** @param {CheckpointAnswer} answer */
  function evidence({ profile, evidence: all }) {
    const { family, architecture, size: own } = profile;
    if (!all.length) {
      return [paragraph(architecture && words.hasFamilies ? words.noRelative : words.blind)];
    }
    const sizes = { size: size(own), largest: size(family?.largestPass ?? null) };
    const isLarger =
      family?.largestPass && family.largestPass < (own ?? 0) && sizes.size !== sizes.largest;
    const caution = own ? isLarger && fill(words.larger, sizes) : words.sizeUnknown;
    /** @type {[Relative, ...Child[][]][]} */
    const rows = all
      .slice(0, words.shown)
      .map(({ model, relation }) => [
        model,
        [Lookup.status(`${model.status}`), " ", element("small", {}, model.aside)],
        [size(model.parameters)],
        [model.cores ?? "–"],
        [words.relations[relation]],
      ]);
    return [
      family && paragraph(family.tally, " ", caution),
      table(["Its result", "Size", "Cores", "Relation"], rows),
      element("p", { class: "note" }, words.aboutOthers),
    ];
  }

  /** @param {CheckpointAnswer} answer */
  function alternatives({ profile, alternatives: all }) {
    if (!all.length) return [paragraph(profile.task ? words.nonePassed : words.noTask)];
    /** @type {[Relative, ...Child[][]][]} */
    const rows = all.map(({ model, pass, why }) => [
      model,
      [size(model.parameters)],
      [model.license ?? "–"],
      [pass?.instance ?? "–"],
      [words.why[why], why === "original" && profile.byName && `, ${words.byName}`],
    ]);
    return [
      element("h2", {}, words.instead),
      paragraph(words.otherModels),
      table(["Size", "Licence", "Instance", "Why"], rows),
    ];
  }

  /** @param {object | null} config @param {string} stack @throws {RangeError} if it says too little */
  function show(config, stack) {
    if (!config) throw new RangeError(`This ${words.notJson}`);
    const other = Lookup.checkpoint.otherFormat(config);
    if (other) throw new RangeError(`This ${other}`);
    const checkpoint = Lookup.checkpoint.read(config);
    const answer = Lookup.relatives.answer(checkpoint, stack);
    const { blockers, stated, isEstimate, hasCode } = answer.profile;
    const base = declared(checkpoint, answer.profile);
    if (!checkpoint.architecture && !checkpoint.base) {
      throw new RangeError(`This config ${words.nothingStated} ${base?.textContent ?? ""}`);
    }
    const kind = checkpoint.architecture ? `${checkpoint.architecture} checkpoint` : "adapter";
    const ofSize = stated ? ` of ${isEstimate ? "about " : ""}${size(stated)} parameters` : "";
    const verdict = element(
      "div",
      { class: "verdict untested" },
      element("p", { class: "headline" }, `Untested: your ${kind}${ofSize}`),
      ...blockers.map((each) => element("p", { class: "blocker" }, words.blockers[each])),
      element("p", { class: "meaning" }, words.ownCheckpoint),
    );
    const { lead, rest, href } = Lookup.nextStep.sentence(answer.nextStep, stack);
    const step = element(
      "p",
      { class: "next-step", "data-action": answer.nextStep.action },
      ...[element("small", {}, "Next step"), " ", element("a", { href }, lead), rest],
    );
    const found = [base, ...(blockers.length ? [] : evidence(answer))].filter(Boolean);
    const related = element(
      "div",
      {},
      step,
      checkpoint.customCode && hasCode && paragraph(words.unusedCode),
      found.length &&
        element(
          "section",
          { class: "related", id: "evidence" },
          element("h2", {}, words.evidence),
          ...found,
        ),
      element("section", { class: "related", id: "alternatives" }, ...alternatives(answer)),
    );
    return { verdict, related };
  }

  return { show };
})();
