/**
 * Read what a pasted config states. It does what inputs/checkpoints/config.py does, with the tables
 * of that module.
 *
 * @requires ids
 * @requires checkpoint-size
 * @requires data/relatives
 * @typedef {object} Checkpoint
 * @property {?string} [architecture]
 * @property {?string} [quantization]
 * @property {boolean} [customCode]
 * @property {?string} [task]
 * @property {?{id: string, relation: string}} [base]
 * @property {?string} [basePath]  a base that is a folder on its author's disk
 * @property {Estimate} [estimate]
 */
Lookup.checkpoint = (() => {
  const rules = Lookup.data.relatives.config;
  const { estimateOf, isStated, partOf } = Lookup.checkpointSize;

  /** Return a value if it is a text that is not blank. @param {unknown} value */
  const text = (value) => (typeof value === "string" && value.trim()) || null;

  /** Return the method of quantization that a config states. @param {Config} config */
  function quantizationIn(config) {
    const stated = [config, partOf(config, "text_config") ?? {}]
      .flatMap((part) => rules.quantizationKeys.map((key) => part[key]))
      .find(isStated);
    if (!stated) return null;
    const settings = /** @type {Config} */ (stated);
    const bitsAndBytes = (settings.load_in_4bit || settings.load_in_8bit) && "bitsandbytes";
    return text(settings.quant_method || bitsAndBytes || stated) ?? Lookup.data.words.unnamed;
  }

  /** Tell the task from a config's classes and keys. @param {Config} config */
  function taskOf(config) {
    const marks = [
      ...(Array.isArray(config.architectures) ? config.architectures : []),
      ...Object.keys(partOf(config, "auto_map") ?? {}),
      partOf(config, "auto_mapping")?.base_model_class,
      config.task_type,
      ...Object.keys(config).filter((key) => key === key.toLowerCase()),
    ];
    const words = ["", ...marks.filter(text)].join(" ").slice(0, 1e4);
    return rules.taskMarks.find(([pattern]) => new RegExp(pattern).test(words))?.[1] ?? null;
  }

  /** @param {Config} config @returns {Checkpoint} */
  function read(config) {
    const architecture = text(config.model_type);
    // PEFT names an adapter's base under the first key, and MLX under the second.
    const adapted =
      text(config.base_model_name_or_path) ?? (architecture ? null : text(config.model));
    const named = adapted ?? text(config._name_or_path) ?? "";
    const isPath = /^[./~]/.test(named);
    const id = Lookup.ids.inCachePath(named) ?? (isPath ? null : Lookup.ids.parse(named));
    return {
      architecture,
      quantization: quantizationIn(config),
      customCode: isStated(config.auto_map),
      task: taskOf(config),
      base: id ? { id, relation: adapted ? "adapter" : "source" } : null,
      basePath: id ? null : named || null,
      estimate: estimateOf(config),
    };
  }

  /** Return what to say of a file that is no Transformers config. @param {Config} config */
  function otherFormat(config) {
    if ("model_type" in config) return undefined;
    const formats = Object.entries(rules.otherFormats);
    return formats.find(([keys]) => keys.split(" ").every((key) => key in config))?.[1];
  }

  return { read, otherFormat };
})();
