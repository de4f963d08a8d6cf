/**
 * Work out what a checkpoint is, from what it states and from the site's models. It does what
 * query/checkpoints.py does.
 *
 * @requires data/relatives
 * @requires likely-meant
 * @typedef {{id: string, asBase: AsBase, passes: Pass[]} & Partial<NewestRun>} Relative
 * @typedef {object} Profile
 * @property {string} architecture
 * @property {?string} [task]
 * @property {?number} shownSize
 * @property {boolean} isEstimate  whether `shownSize` comes from the config's dimensions
 * @property {?number} size  as the Hub would count it, for comparing with relatives
 * @property {string[]} blockers
 * @property {boolean} hasCode  whether Transformers has its own code for the architecture
 * @property {Relative} [base]
 * @property {Relative} [meant]  the model that an unknown base probably stands for
 * @property {Relative} [original]
 * @property {boolean} byName  whether the original was only matched by name
 * @property {boolean} isCopy  whether nothing but the original's format was changed
 * @property {?string} [publisher]
 * @property {Family} [family]
 * @property {Relative[]} members  the models of the family
 */
Lookup.checkpointProfile = (() => {
  const data = Lookup.data.relatives;
  const { sameSize, estimateError, perCore, mostCores } = data.limits;
  const families = new Map(data.families);
  const usualTasks = new Map(data.usualTasks);
  const runs = new Map(
    data.runs.map(([id, run, passes]) => [
      id,
      { ...run, passes: passes.map((n) => data.passes[n]) },
    ]),
  );
  /** @type {Relative[]} */
  const all = data.models.map(([id, number]) => ({
    id,
    asBase: data.asBase[number],
    passes: [],
    ...runs.get(id),
  }));
  const byId = new Map(all.map((model) => [model.id.toLowerCase(), model]));
  const likelyMeant = Lookup.likelyMeant(all.filter(({ asBase }) => !asBase.isPrivate));

  /** @param {string} id */
  const named = (id) => byId.get(id.toLowerCase());
  /** @param {string} id */
  const ownerOf = (id) => id.toLowerCase().replace(/\/?[^/]*$/, "");

  /** Take the base's size, unless the checkpoint's dimensions are too far from it.
   * @param {Estimate | undefined} estimate @param {?number | undefined} ofBase */
  function sizeOf(estimate, ofBase) {
    const estimated = estimate?.parameters ?? null;
    if (!ofBase) return estimated;
    const least = (estimated ?? ofBase) * (1 - estimateError);
    const most = ((estimated ?? ofBase) + (estimate?.tied ?? 0)) * (1 + estimateError);
    return least <= ofBase && ofBase <= most ? ofBase : estimated;
  }

  /** Return the size of a relative that is as good as the same, the base's before any other.
   * @param {number} size @param {number} tied @param {?number | undefined} ofBase
   * @param {Relative[]} members */
  function asRelativesCount(size, tied, ofBase, members) {
    /** @param {number} theirs */
    const gap = (theirs) =>
      Math.min(Math.abs(theirs - size), Math.abs(theirs - size - tied)) / theirs;
    if (ofBase && gap(ofBase) <= sameSize) return ofBase;
    const alike = members
      .flatMap((model) => model.parameters || [])
      .filter((theirs) => gap(theirs) <= sameSize);
    return alike.sort((a, b) => gap(a) - gap(b) || a - b)[0] ?? size;
  }

  /** Find the model that a checkpoint was made from, following any copies.
   * @param {Checkpoint} checkpoint @param {Relative | undefined} base */
  function originOf({ base: declared, basePath, quantization }, base) {
    const meant = base ? undefined : likelyMeant(declared?.id ?? basePath ?? "");
    const wasRenamed = declared && meant && ["", ownerOf(meant.id)].includes(ownerOf(declared.id));
    const source = wasRenamed ? meant : base;
    const copyOf = source?.asBase.copyOf;
    return {
      meant,
      original: copyOf ? named(copyOf[0]) : source,
      byName: Boolean(wasRenamed || copyOf?.[1]),
      isCopy: Boolean(quantization && declared?.relation === "source"),
      publisher: declared ? (base ?? meant)?.asBase.publisher : null,
    };
  }

  /** @param {Checkpoint} checkpoint @returns {Profile} */
  function profileOf(checkpoint) {
    const { architecture: own, estimate } = checkpoint;
    const base = checkpoint.base ? named(checkpoint.base.id) : undefined;
    const isOtherKind = own && base?.asBase.architecture && own !== base.asBase.architecture;
    const ofBase = isOtherKind ? undefined : base?.asBase;
    const architecture = own ?? ofBase?.architecture ?? "";
    const statedTask = data.config.statedTasks.find((each) => each === checkpoint.task);
    const task = statedTask ?? ofBase?.task ?? checkpoint.task ?? usualTasks.get(architecture);
    const family = families.get(architecture);
    const members = (family?.ids ?? []).flatMap((id) => named(id) ?? []);
    const shownSize = sizeOf(estimate, ofBase?.parameters);
    const size =
      shownSize && asRelativesCount(shownSize, estimate?.tied ?? 0, ofBase?.parameters, members);
    const hasCode = members.some((model) => model.passes.length);
    const applies = {
      quantized: checkpoint.quantization,
      "too-large": (size ?? 0) > mostCores * perCore,
      "custom-code": checkpoint.customCode && !(own && hasCode),
      task: task && data.testedTasks.length && !data.testedTasks.includes(task),
    };
    // An adapter has no weights of its own, so whatever blocks its base blocks it too.
    const inherited = own ? [] : (ofBase?.blockers ?? []);
    const blockers = Object.entries(applies)
      .filter(([name, isSo]) => isSo || inherited.includes(name))
      .map(([name]) => name);
    const isEstimate = shownSize !== null && shownSize !== ofBase?.parameters;
    const sizes = { shownSize, isEstimate, size };
    const relatives = { base, family, members, ...originOf(checkpoint, base) };
    return { architecture, task, blockers, hasCode, ...sizes, ...relatives };
  }

  return { all, ownerOf, profileOf };
})();
