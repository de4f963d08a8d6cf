/**
 * Draw the answer for a pasted config, as the page of a model that nobody ran would show it.
 *
 * @requires checkpoint
 * @requires next-step
 */
Lookup.checkpointReport = (() => {
  const { element, ids } = Lookup;
  const { words, limits, families } = Lookup.data.relatives;
  const size = Lookup.checkpointSize.format;
  const { fill } = Lookup.plainText;
  /** @param {string} id */
  const link = (id) => element("a", { href: ids.page(id) }, id);
  /** @param {Child[]} parts */
  const paragraph = (...parts) => element("p", {}, ...parts);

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
    return element("table", { class: "list other-models" }, ...parts);
  }

  /** Say what the checkpoint names as its base, and how that did.
   * @param {Checkpoint} checkpoint @param {Profile} profile */
  function declared({ base: parent, basePath }, { base, meant }) {
    const guess = meant && fill(words.guess, { model: meant.id });
    if (basePath) return paragraph(fill(words.path, { path: basePath }), guess);
    if (!parent) return null;
    const state = base
      ? [link(base.id), base.asBase.howItDid]
      : [parent.id, words.unknownBase, guess];
    return paragraph(words.declarations[parent.relation], " ", ...state);
  }

  /** @param {CheckpointAnswer} answer */
  function evidence({ profile, evidence: all }) {
    const { family, architecture, size: own } = profile;
    if (!all.length) {
      return [paragraph(architecture && families.length ? words.noRelative : words.cannotCompare)];
    }
    const sizes = { size: size(own), largest: size(family?.largestPass ?? null) };
    const isLarger =
      family?.largestPass && family.largestPass < (own ?? 0) && sizes.size !== sizes.largest;
    const caution = own ? isLarger && fill(words.larger, sizes) : words.sizeUnknown;
    /** @type {[Relative, ...Child[][]][]} */
    const rows = all
      .slice(0, limits.shownEvidence)
      .map(({ model, relation }) => [
        model,
        [Lookup.status(`${model.status}`), " ", element("small", {}, model.statusRemark)],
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

  /** Say what the checkpoint is, such as "qwen3 checkpoint of about 8B parameters".
   * @param {Checkpoint} checkpoint @param {Profile} profile */
  function described({ architecture, estimate }, { shownSize, isEstimate }) {
    const kind = architecture ? `${architecture} checkpoint` : "adapter";
    if (!shownSize) return kind;
    const roughly = estimate?.isLowerBound ? "at least " : "about ";
    return `${kind} of ${isEstimate ? roughly : ""}${size(shownSize)} parameters`;
  }

  /** Draw the next step. To try the checkpoint, that is a command for the reader's own folder.
   * @param {NextStep} step @param {string} stack */
  function nextStep(step, stack) {
    const { lead, rest, href } = Lookup.nextStep.sentence(step, stack);
    const hasCommand = step.action === "try" && step.pass;
    const sentence = element(
      "p",
      { class: "next-step", "data-action": step.action },
      element("small", {}, "Next step"),
      " ",
      hasCommand ? element("b", {}, lead) : element("a", { href }, lead),
      rest,
    );
    if (!hasCommand) return [sentence];
    const command = element("pre", { id: "try" }, element("code", {}, words.tryCommand));
    return [sentence, paragraph(words.tryNote), command];
  }

  /**
   * Draw the verdict, and all that follows it.
   * @param {object | null} pasted  null for a config that could not be parsed
   * @param {string} stack
   * @throws {RangeError} if the config says too little
   */
  function show(pasted, stack) {
    if (!pasted) throw new RangeError(`This ${words.notJson}`);
    const config = /** @type {Config} */ (pasted);
    const other = Lookup.checkpoint.otherFormat(config);
    if (other) throw new RangeError(`This ${other}`);
    const checkpoint = Lookup.checkpoint.read(config);
    const answer = Lookup.relatives.answer(checkpoint, stack);
    const { blockers, hasCode } = answer.profile;
    const base = declared(checkpoint, answer.profile);
    if (!checkpoint.architecture && !checkpoint.base) {
      throw new RangeError(`This config ${words.nothingStated} ${base?.textContent ?? ""}`);
    }
    const headline = `Untested: your ${described(checkpoint, answer.profile)}`;
    const verdict = element(
      "div",
      { class: "verdict untested" },
      element("p", { class: "headline" }, headline),
      ...blockers.map((each) => element("p", { class: "blocker" }, words.blockers[each])),
      element("p", { class: "meaning" }, words.nobodyRanIt),
      ...answer.notes.map((note) => element("p", { class: "aside" }, note)),
    );
    const found = [base, ...(blockers.length ? [] : evidence(answer))].filter(Boolean);
    const heading = element("h2", {}, words.evidence);
    const related = element(
      "div",
      {},
      ...nextStep(answer.nextStep, stack),
      checkpoint.customCode && hasCode && paragraph(words.unusedCode),
      found.length && element("section", { class: "related", id: "evidence" }, heading, ...found),
      element("section", { class: "related", id: "alternatives" }, ...alternatives(answer)),
    );
    return { verdict, related };
  }

  return { show };
})();
