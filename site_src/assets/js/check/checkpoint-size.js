/**
 * Estimate a model's parameters from the dimensions in its config. It does what
 * inputs/checkpoints/size.py does, with the tables of that module.
 *
 * @requires data/relatives
 * @typedef {Record<string, unknown>} Config
 * @typedef {object} Estimate
 * @property {?number} parameters
 * @property {boolean} isLowerBound
 * @property {number} tied  the number of parameters that tying the embeddings saves
 */
Lookup.checkpointSize = (() => {
  const { size: rules, limits } = Lookup.data.relatives;

  /** Tell whether a value says anything. As in Python, an empty list or object does not.
   * @param {unknown} value */
  const isStated = (value) => Boolean(value instanceof Object ? Object.keys(value).length : value);

  /** Return the config that is nested under a key, if there is one.
   * @param {Config} config @param {string} key */
  function partOf(config, key) {
    const part = config[key];
    const isConfig = part instanceof Object && !Array.isArray(part) && isStated(part);
    return isConfig ? /** @type {Config} */ (part) : null;
  }

  /** Return one of the dimensions, or 0. @param {Config} config @param {Dimension} name */
  function number(config, name) {
    const values = rules.dimensions[name].map((key) => config[key]);
    return Number(values.find((each) => Number.isInteger(each) && Number(each) > 0) ?? 0);
  }

  /** @param {Config} config @param {string} pattern */
  const hasKey = (config, pattern) =>
    Object.entries(config).some(([key, value]) => isStated(value) && new RegExp(pattern).test(key));

  /** Count the parameters of the attention in all layers. @param {Config} config */
  function attention(config) {
    const width = number(config, "width");
    const heads = number(config, "heads") || 1;
    const head = number(config, "headWidth") || Math.floor(width / heads);
    const keyValueHeads = number(config, "keyValueHeads") || heads;
    return number(config, "layers") * 2 * width * head * (heads + keyValueHeads);
  }

  /** Count the layers with a plain feed-forward network, and those with experts.
   * @param {Config} config */
  function layersByKind(config) {
    for (const key of rules.layerKinds.keys) {
      const kinds = config[key];
      if (typeof kinds === "string" || Array.isArray(kinds)) {
        const { dense, experts } = rules.layerKinds;
        return [dense, experts].map((known) => [...kinds].filter((k) => known.includes(k)).length);
      }
    }
    const layers = number(config, "layers");
    if (!number(config, "experts")) return [layers, 0];
    let withExperts;
    if (Array.isArray(config.moe_layers)) {
      withExperts = config.moe_layers.length;
    } else {
      const step = number(config, "expertLayerStep") || 1;
      withExperts = Math.floor((layers - number(config, "firstDenseLayers")) / step);
      if (Array.isArray(config.mlp_only_layers)) withExperts -= config.mlp_only_layers.length;
    }
    withExperts = Math.max(0, Math.min(withExperts, layers));
    return [layers - withExperts, withExperts];
  }

  /** Count the parameters of all feed-forward networks, experts included. @param {Config} config */
  function feedForward(config) {
    const width = number(config, "width");
    const inner = number(config, "inner") || 4 * width;
    const dense = width * (number(config, "denseInner") || inner);
    const expertWidth = number(config, "expertInputWidth") || width;
    const expert = expertWidth * (number(config, "expertInner") || inner);
    const matrices = "rms_norm_eps" in config || config.hidden_act === "silu" ? 3 : 2;
    const [denseLayers, expertLayers] = layersByKind(config);
    return matrices * (denseLayers * dense + expertLayers * number(config, "experts") * expert);
  }

  /** Estimate the size of a model. A lower bound is given only if it is too large to test.
   * @param {Config} config @returns {Estimate} */
  function estimateOf(config) {
    const text = partOf(config, "text_config") ?? partOf(config, "llm_config") ?? config;
    const unknown = { parameters: null, isLowerBound: false, tied: 0 };
    if (!number(text, "width") || !number(text, "layers")) return unknown;
    const isTied = (text.tie_word_embeddings ?? config.tie_word_embeddings) !== false;
    const embedding = number(text, "width") * number(text, "vocabulary");
    const tied = isTied ? embedding : 0;
    let size = feedForward(text) + 2 * embedding - tied;
    if (hasKey(text, rules.irregularKeys) || size >= rules.mostParameters) {
      return { ...unknown, tied };
    }
    if (hasKey(text, rules.hybridKeys)) {
      const isTooLarge = size > limits.mostCores * limits.perCore;
      return { parameters: isTooLarge ? size : null, isLowerBound: isTooLarge, tied };
    }
    const vision = partOf(config, "vision_config") ?? {};
    size += attention(text) + attention(vision) + feedForward(vision);
    return { ...unknown, parameters: size && size < rules.mostParameters ? size : null, tied };
  }

  /** Write a size such as 8.2B, as `parameters` in present/formats.py does.
   * @param {?number} [count] */
  function format(count) {
    if (!count) return "–";
    const [, scale, unit] = rules.units.find(([least]) => count >= least) ?? [0, 1, ""];
    const step = count < 10 * scale ? scale / 10 : scale;
    return ((Math.floor((count + step / 2) / step) * step) / scale).toLocaleString("en") + unit;
  }

  return { estimateOf, format, isStated, partOf };
})();
