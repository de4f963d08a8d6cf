/**
 * Tell a checkpoint's config from a list of models.
 * The command follows the same rule in inputs/checkpoints/config_text.py.
 *
 * @param {string} text
 * @param {Record<string, string>} keys  patterns of the keys that tell the two apart
 * @returns {object | null | undefined} null for a broken config, and undefined for anything else
 */
Lookup.configIn = (text, keys) => {
  /** Python writes Infinity and NaN bare, which JSON.parse refuses. @param {string} json */
  function parsed(json) {
    const tokens = /"(?:[^"\\]|\\.)*"|-?Infinity|NaN/g;
    try {
      return JSON.parse(json.replace(tokens, (token) => (token[0] === '"' ? token : "0")));
    } catch {
      return undefined;
    }
  }

  /** Each outermost pair of brackets, with what is between them. */
  function* bracketed() {
    let [depth, start] = [0, 0];
    for (const { 0: token, index = 0 } of text.matchAll(/"(?:[^"\\\n]|\\.)*"|[{}[\]]/g)) {
      if ("{[".includes(token)) start = depth++ ? start : index;
      else if ("}]".includes(token) && depth && !--depth) yield text.slice(start, index + 1);
    }
  }

  /** @param {string} kind @param {string[]} texts */
  const has = (kind, texts) => texts.some((each) => new RegExp(keys[kind]).test(each));

  const [configs, namesBase] = [/** @type {object[]} */ ([]), has("base", [text])];
  let unparsed = text;
  for (const written of text.includes("{") ? bracketed() : []) {
    const value = parsed(written);
    if (!value) continue;
    unparsed = unparsed.replace(written, "");
    if (Array.isArray(value)) continue;
    const own = Object.keys(value);
    const isConfig =
      has("own", own) || (written === text.trim() && (has("size", own) || namesBase));
    if (has("adapter", own) || (isConfig && !has("listing", own))) configs.push(value);
  }
  if (configs.length) return configs.length === 1 ? configs[0] : null;
  const isCut = has("quotedOwn", [unparsed]) && !has("quotedListing", [text]);
  return isCut || namesBase ? null : undefined;
};
