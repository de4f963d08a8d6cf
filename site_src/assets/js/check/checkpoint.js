/**
 * A pasted config.json or adapter_config.json, and the runs of its relatives. The twin of
 * inputs/checkpoint.py and catalog/evidence.py: tests hold both to one table.
 *
 * @requires ids
 * @requires known-models
 * @requires data/evidence
 * @typedef {{architecture: ?string, quantization: ?string, customCode: boolean, base: ?string,
 *   hasOtherTask: boolean}} Checkpoint
 * @typedef {{status: string, stack: string, cores: ?number, isOlder: boolean}} Run
 * @typedef {{model: KnownModel, run: Run, relation: string}} Evidence
 * @typedef {{tally: string, ids: string[]}} Family
 * @typedef {object} RelatedResults
 * @property {string[]} blockers
 * @property {KnownModel} [base]
 * @property {Family} [family]
 * @property {boolean} isBlind
 * @property {?number} parameters
 * @property {Evidence[]} evidence
 * @property {Evidence[]} passing
 */
Lookup.checkpoint = (() => {
  /**
   * @type {{runs: [string, Run][], families: [string, Family][], most: Record<string, number>,
   *   blockers: Record<string, string>, words: Record<string, string>, untestedMarks: string[]}}
   */
  const data = Lookup.data.evidence;
  const [runs, families] = [new Map(data.runs), new Map(data.families)];
  const models = new Map(Lookup.knownModels().map((model) => [model.id.toLowerCase(), model]));

  /** @param {unknown} value */
  const text = (value) => (typeof value === "string" && value.trim()) || null;

  /** As in Python, an empty object states nothing. @param {unknown} value */
  const isStated = (value) => Boolean(value instanceof Object ? Object.keys(value).length : value);

  /** @param {any} config */
  function quantizationIn(config) {
    const parts = [config, config.text_config];
    const stated = parts.flatMap((p) => [p?.quantization_config, p?.quantization]).find(isStated);
    if (!stated) return null;
    const bnb = (stated.load_in_4bit || stated.load_in_8bit) && "bitsandbytes";
    return text(stated.quant_method || bnb || stated) ?? Lookup.data.words.unnamed;
  }

  /** @param {any} config @returns {Checkpoint} @throws {RangeError} if it states too little */
  function read(config) {
    if (!config) throw new RangeError(`This ${data.words.notJson}`);
    const named = text(config.base_model_name_or_path) ?? text(config._name_or_path) ?? "";
    const { inCachePath, parse } = Lookup.ids;
    const base = inCachePath(named) ?? (/^[./~]/.test(named) ? null : parse(named));
    const architecture = text(config.model_type);
    if (!architecture && !base) throw new RangeError(`This config ${data.words.nothingStated}`);
    const quantization = quantizationIn(config);
    const marks = JSON.stringify([config.architectures, config.task_type]);
    const hasOtherTask = data.untestedMarks.some((mark) => marks.includes(`${mark}"`));
    return {
      architecture,
      quantization,
      customCode: isStated(config.auto_map),
      base,
      hasOtherTask,
    };
  }

  /** @param {KnownModel | undefined} model @param {string} relation @returns {Evidence[]} */
  function asEvidence(model, relation) {
    const run = model && runs.get(model.id.toLowerCase());
    return run ? [{ model, run, relation }] : [];
  }

  /** @param {Checkpoint} checkpoint @returns {RelatedResults} */
  function related(checkpoint) {
    const base = models.get(checkpoint.base?.toLowerCase() ?? "");
    // An adapter runs on its base's weights, so it has that model's relatives and blockers.
    const weights = checkpoint.architecture ? undefined : base;
    const found = [checkpoint.quantization && "quantized", checkpoint.customCode && "custom-code"];
    found.push(checkpoint.hasOtherTask && "task", ...(weights?.blockers ?? []));
    // A fine-tune is as large as its base.
    if (base?.architecture === checkpoint.architecture && base.blockers.includes("too-large")) {
      found.push("too-large");
    }
    const parameters = weights?.parameters ?? null;
    const architecture = checkpoint.architecture ?? weights?.architecture;
    const family = families.get(architecture ?? "");

    /** @param {KnownModel} model */
    const distance = (model) =>
      parameters && model.parameters ? Math.abs(model.parameters - parameters) : Number.MAX_VALUE;
    const relatives = (family?.ids ?? [])
      .flatMap((id) => models.get(id.toLowerCase()) ?? [])
      .filter((model) => model !== base)
      .sort((a, b) => distance(a) - distance(b))
      .flatMap((model) => asEvidence(model, distance(model) ? "same-architecture" : "same-size"));
    const all = [...asEvidence(base, "base"), ...relatives];
    return {
      blockers: Object.keys(data.blockers).filter((blocker) => found.includes(blocker)),
      base,
      family,
      isBlind: !(families.size && architecture),
      parameters,
      evidence: all.slice(0, data.most.evidence),
      passing: all.filter(({ run }) => run.status === "pass").slice(0, data.most.passing),
    };
  }

  return { read, related };
})();
