/**
 * Place a checkpoint among the site's models. All that does not turn on its size comes worked out,
 * from site/outputs/relatives.py. The rest is the twin of query/checkpoints.py, and of the orders
 * in catalog/: one table of cases holds both.
 *
 * @requires data/relatives
 * @requires likely-meant
 * @typedef {{stack: string, cores: ?number, instance: ?string}} Pass
 * @typedef {object} AsBase  what a model lends to a checkpoint that is made from it
 * @property {?number} parameters
 * @property {?string} architecture
 * @property {?string} task
 * @property {?string} makers
 * @property {string[]} blockers
 * @property {boolean} isPrivate  whether only the site's operator names it
 * @property {string} record  what follows its name
 * @property {?[string, boolean]} copyOf  its original, and whether that is only by name
 * @typedef {{parameters: ?number, architecture: ?string, task: ?string, status: string,
 *   cores: ?number, aside: string, license: ?string, passes: Pass[]}} RelativeRun
 * @typedef {{id: string, asBase: AsBase} & Partial<RelativeRun>} Relative
 * @typedef {{tally: string, ids: string[], largestPass: number}} Family
 * @typedef {{action: string, model?: Relative, pass?: Pass, byName?: boolean}} NextStep
 * @typedef {object} Profile  `stated` is its size as shown, and `size` as it is compared
 * @property {string} architecture
 * @property {?string} [task]
 * @property {?number} stated
 * @property {boolean} isEstimate
 * @property {?number} size
 * @property {string[]} blockers
 * @property {boolean} hasCode  whether Transformers has its own code for the architecture
 * @property {Relative} [base]
 * @property {Relative} [meant]
 * @property {Relative} [original]
 * @property {boolean} byName
 * @property {?string} [makers]
 * @property {Family} [family]
 * @property {Relative[]} members
 * @typedef {{profile: Profile, evidence: {model: Relative, relation: string}[], nextStep: NextStep,
 *   alternatives: {model: Relative, pass?: Pass, why: string}[]}} CheckpointAnswer
 */
Lookup.relatives = (() => {
  const data = Lookup.data.relatives;
  /** @type {Record<string, number>} */
  const { sameSize, estimateError, perCore, mostCores, mostEvidence, mostAlternatives } =
    data.limits;
  /** @type {Map<string, RelativeRun>} */
  const runs = new Map(
    data.runs.map((/** @type {[string, RelativeRun, number[]]} */ [id, run, passes]) => [
      id,
      { ...run, passes: passes.map((number) => data.passes[number]) },
    ]),
  );
  /** @type {Map<string, Family>} */
  const families = new Map(data.families);
  /** @type {Map<string, string>} */
  const usualTasks = new Map(data.usualTasks);
  /** @type {Relative[]} */
  const all = data.models.map((/** @type {[string, number]} */ [id, kind]) => ({
    id,
    asBase: data.kinds[kind],
    ...runs.get(id),
  }));
  const models = new Map(all.map((model) => [model.id.toLowerCase(), model]));
  const likelyMeant = Lookup.likelyMeant(all.filter(({ asBase }) => !asBase.isPrivate));

  /** @param {string} id */
  const named = (id) => models.get(id.toLowerCase());
  /** @param {string} id */
  const ownerOf = (id) => id.toLowerCase().replace(/\/?[^/]*$/, "");
  /** @param {Relative} model @param {string} stack */
  const passOn = (model, stack) => model.passes?.find((pass) => pass.stack === stack);
  /** @param {Relative} model @param {string} stack */
  const passNear = (model, stack) => passOn(model, stack) ?? model.passes?.[0];
  /** @param {Relative} model @param {?number} size */
  const gap = ({ parameters }, size) => (size && parameters ? Math.abs(parameters - size) : 1e99);

  /** In the order of a key's parts. @template T @param {T[]} list @param {(each: T) => any[]} key */
  const sorted = (list, key) =>
    list
      .map((each) => ({ each, parts: key(each) }))
      .sort((a, b) => {
        const at = a.parts.findIndex((part, n) => part !== b.parts[n]);
        return at < 0 ? 0 : a.parts[at] < b.parts[at] ? -1 : 1;
      })
      .map(({ each }) => each);

  /** @param {Checkpoint} checkpoint @param {?number | undefined} lent its base's size */
  function sizeOf({ estimate, embedding = 0 }, lent) {
    const own = estimate ?? lent ?? 0;
    const isAlike = lent && own * (1 - estimateError) <= lent;
    return (isAlike && lent <= (own + embedding) * (1 + estimateError) ? lent : estimate) ?? null;
  }

  /** @param {Checkpoint} checkpoint @returns {Profile} */
  function profileOf(checkpoint) {
    const { architecture: own, base: declared, quantization, embedding = 0 } = checkpoint;
    const base = declared ? named(declared.id) : undefined;
    const lent = base?.asBase;
    const onHub = lent?.isPrivate ? undefined : base;
    const lender = own && lent?.architecture && own !== lent.architecture ? undefined : lent;
    const architecture = own ?? lender?.architecture ?? "";
    const task = checkpoint.task ?? lender?.task ?? usualTasks.get(architecture);
    const family = families.get(architecture);
    const members = (family?.ids ?? []).flatMap((id) => named(id) ?? []);

    const stated = sizeOf(checkpoint, lender?.parameters);
    /** @param {number} theirs */
    const off = (theirs) =>
      Math.min(...[0, embedding].map((more) => Math.abs(theirs - (stated ?? 0) - more))) / theirs;
    const sizes = [lender, ...members].flatMap((model) => model?.parameters || []);
    const alike = sorted(sizes, (each) => [each !== lender?.parameters, off(each), each]);
    const size = stated && (alike.find((each) => off(each) <= sameSize) ?? stated);

    const hasCode = members.some((model) => model.passes?.length);
    /** @type {Record<string, unknown>} */
    const holds = {
      quantized: quantization,
      "too-large": (size ?? 0) > mostCores * perCore,
      "custom-code": checkpoint.customCode && !(own && hasCode),
      task: task && data.testedTasks.length && !data.testedTasks.includes(task),
    };
    const blockers = Object.keys(holds).filter(
      (each) => holds[each] || (!own && lender?.blockers.includes(each)),
    );

    const meant = onHub ? undefined : likelyMeant(declared?.id ?? checkpoint.basePath ?? "");
    const wasRenamed = declared && meant && ["", ownerOf(meant.id)].includes(ownerOf(declared.id));
    const source = wasRenamed ? meant : onHub;
    const copyOf = source?.asBase.copyOf;
    const original = copyOf ? named(copyOf[0]) : source;
    const byName = Boolean(wasRenamed || copyOf?.[1]);
    const isEstimate = stated !== null && stated !== lender?.parameters;
    const makers = declared ? (onHub ?? meant)?.asBase.makers : null;
    const found = { base, meant, original, byName, makers, family, members };
    return { architecture, task, stated, isEstimate, size, blockers, hasCode, ...found };
  }

  /** @param {Profile} profile */
  function evidenceFor({ base, members, size }) {
    const others = sorted(members, (model) => [gap(model, size)]).filter((each) => each !== base);
    return [...(base?.status ? [base] : []), ...others].slice(0, mostEvidence).map((model) => ({
      model,
      relation: model === base ? "base" : gap(model, size) ? "same-architecture" : "same-size",
    }));
  }

  /** @param {Profile} profile @param {string} stack */
  function alternativesTo({ task, size, blockers, original, makers, architecture }, stack) {
    /** @param {Relative} model */
    const why = (model) =>
      [
        model === original,
        ownerOf(model.id) === makers,
        model.architecture === architecture,
        true,
      ].indexOf(true);
    /** @param {Relative} model */
    const isLike = ({ parameters }) =>
      Boolean(size && parameters && size <= 2 * parameters && parameters <= 2 * size);
    let passing = all.filter((model) => task && model.task === task && passOn(model, stack));
    if (blockers.includes("too-large")) {
      const order = (/** @type {Relative} */ m) => [
        m !== original,
        -(m.parameters ?? 0),
        m.id.toLowerCase(),
      ];
      passing = sorted(passing, order).slice(0, mostAlternatives);
    }
    return sorted(passing, (m) => [
      m !== original,
      !isLike(m),
      why(m),
      gap(m, size),
      m.id.toLowerCase(),
    ])
      .slice(0, mostAlternatives)
      .map((model) => ({ model, pass: passOn(model, stack), why: data.reasons[why(model)] }));
  }

  /** The relative whose script fits. @param {Profile} profile @param {string} stack */
  function lenderOf({ base, members, size, architecture, task }, stack) {
    const asLarge = members.filter((model) => size && (model.parameters ?? 0) >= size);
    const ladder = sorted(asLarge, (model) => [model.parameters, !passOn(model, stack)]);
    /** @param {unknown} ours @param {unknown} theirs */
    const agree = (ours, theirs) => !ours || !theirs || ours === theirs;
    return [...(base ? [base] : []), ...ladder].find((model) => {
      const pass = passNear(model, stack);
      const room = Math.max(model.parameters ?? 0, (pass?.cores ?? 0) * perCore);
      const isSameKind = agree(architecture, model.architecture) && agree(task, model.task);
      return pass && isSameKind && (size ?? 0) <= room;
    });
  }

  /**
   * @param {Checkpoint} checkpoint @param {string} stack
   * @param {boolean} wasRun  whether it was run and never passed
   */
  function stepFor(checkpoint, stack, wasRun = false) {
    const profile = profileOf(checkpoint);
    const { original, byName, blockers } = profile;
    const isCopy = checkpoint.quantization && checkpoint.base?.relation === "source";
    /** @type {(action: string, model?: Relative) => NextStep} */
    const step = (action, model) => ({ action, model, pass: model && passNear(model, stack) });
    let nextStep = step("try", lenderOf(profile, stack));
    if (wasRun || blockers.length)
      nextStep = step("replace", alternativesTo(profile, stack)[0]?.model);
    if (isCopy && original?.passes?.length)
      nextStep = { ...step("use-original", original), byName };
    return { profile, nextStep };
  }

  /** @param {Checkpoint} checkpoint @param {string} stack @returns {CheckpointAnswer} */
  function answer(checkpoint, stack) {
    const { profile, nextStep } = stepFor(checkpoint, stack);
    return {
      profile,
      nextStep,
      evidence: evidenceFor(profile),
      alternatives: alternativesTo(profile, stack),
    };
  }

  return { answer, stepFor };
})();
