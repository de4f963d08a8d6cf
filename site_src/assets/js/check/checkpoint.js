/**
 * What a pasted config states. The twin of inputs/checkpoint_config.py, whose tables it is given.
 *
 * @requires ids
 * @requires data/relatives
 * @typedef {object} Checkpoint
 * @property {?string} [architecture]
 * @property {?string} [quantization]
 * @property {boolean} [customCode]
 * @property {?string} [task]
 * @property {?{id: string, relation: string}} [base]
 * @property {?string} [basePath]
 * @property {?number} [estimate]
 * @property {number} [embedding]
 */
Lookup.checkpoint = (() => {
  /**
   * @type {{taskMarks: [string, ?string][], dimensions: Record<string, string[]>,
   *   otherFormats: Record<string, string>, otherDesigns: string, quantizationKeys: string[],
   *   mostParameters: number}}
   */
  const rules = Lookup.data.relatives.config;

  /** @param {unknown} value */
  const text = (value) => (typeof value === "string" && value.trim()) || null;

  /** As in Python, an empty object states nothing. @param {unknown} value */
  const isStated = (value) => Boolean(value instanceof Object ? Object.keys(value).length : value);

  /** @param {any} config @param {string} key */
  const part = (config, key) =>
    config[key]?.constructor === Object && isStated(config[key]) ? config[key] : null;

  /** @param {any} config */
  function quantizationIn(config) {
    const parts = [config, config.text_config];
    const stated = parts
      .flatMap((p) => rules.quantizationKeys.map((key) => p?.[key]))
      .find(isStated);
    if (!stated) return null;
    const bnb = (stated.load_in_4bit || stated.load_in_8bit) && "bitsandbytes";
    return text(stated.quant_method || bnb || stated) ?? Lookup.data.words.unnamed;
  }

  /** @param {any} config */
  function taskOf(config) {
    const marks = [
      ...(Array.isArray(config.architectures) ? config.architectures : []),
      ...Object.keys(part(config, "auto_map") ?? {}),
      config.auto_mapping?.base_model_class,
      config.task_type,
      ...Object.keys(config).filter((key) => key === key.toLowerCase()),
    ];
    const words = ["", ...marks.filter(text)].join(" ").slice(0, 1e4);
    return rules.taskMarks.find(([pattern]) => new RegExp(pattern).test(words))?.[1] ?? null;
  }

  /** The parameters of a transformer's layers and of its embedding. @param {any} config */
  function dimensionsSize(config) {
    /** @param {string} name @returns {number} */
    const size = (name, otherwise = 0) =>
      rules.dimensions[name].map((key) => config[key]).find((n) => Number.isInteger(n) && n > 0) ??
      otherwise;
    const [width, layers, heads] = [size("width"), size("layers"), size("heads", 1)];
    if (!width || !layers) return [0, 0];
    const head = size("head", Math.floor(width / heads));
    const attention = 2 * width * head * (heads + size("keyHeads", heads));
    const matrices = width * ("rms_norm_eps" in config || config.hidden_act === "silu" ? 3 : 2);
    const inner = size("inner", 4 * width);
    const sparse = size("experts") * size("expertInner", inner) || inner;
    const dense = Math.min(size("denseLayers"), layers);
    const feedForward = matrices * (dense * inner + (layers - dense) * sparse);
    return [layers * attention + feedForward, width * size("vocabulary")];
  }

  /** @param {any} config @returns {Checkpoint} */
  function read(config) {
    const architecture = text(config.model_type);
    const adapted =
      text(config.base_model_name_or_path) ?? (architecture ? null : text(config.model));
    const named = adapted ?? text(config._name_or_path) ?? "";
    const id =
      Lookup.ids.inCachePath(named) ?? (/^[./~]/.test(named) ? null : Lookup.ids.parse(named));
    const inner = part(config, "text_config") ?? part(config, "llm_config") ?? config;
    const [layers, embedding] = dimensionsSize(inner);
    const isTied = (inner.tie_word_embeddings ?? config.tie_word_embeddings) !== false;
    const [vision] = dimensionsSize(part(config, "vision_config") ?? {});
    const size = layers + embedding * (isTied ? 1 : 2) + vision;
    const stated = Object.keys(inner).filter((key) => isStated(inner[key]));
    const isPlain = layers && !stated.some((key) => new RegExp(rules.otherDesigns).test(key));
    return {
      architecture,
      quantization: quantizationIn(config),
      customCode: isStated(config.auto_map),
      task: taskOf(config),
      base: id ? { id, relation: adapted ? "adapter" : "source" } : null,
      basePath: id ? null : named || null,
      estimate: isPlain && size < rules.mostParameters ? size : null,
      embedding: isTied ? embedding : 0,
    };
  }

  /** What to say of a file that is no Transformers config. @param {object} config */
  const otherFormat = (config) =>
    Object.entries(rules.otherFormats).find(
      ([keys]) => !("model_type" in config) && keys.split(" ").every((key) => key in config),
    )?.[1];

  return { read, otherFormat };
})();
