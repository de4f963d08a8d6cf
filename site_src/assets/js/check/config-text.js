/**
 * Tell a checkpoint's config from a list of models. Read as a list, a config would show the pass
 * of the base model that it names, and put that name in the address. checkpoint.py has the same rule.
 *
 * @param {string} text
 * @param {string[]} keys  those that a config has at its top, and a list has not
 * @returns {object | null | undefined} null for a broken config, and undefined for anything else
 */
Lookup.configIn = (text, keys) => {
  /** Python writes Infinity and NaN bare, which JSON.parse refuses. @param {string} json */
  function parsed(json) {
    const tokens = /"(?:[^"\\]|\\.)*"|-?Infinity|NaN/g;
    try {
      return JSON.parse(json.trim().replace(tokens, (token) => (token[0] === '"' ? token : "0")));
    } catch {
      return undefined;
    }
  }

  const whole = parsed(text);
  const own = whole?.constructor === Object ? Object.keys(whole) : null;
  const isListing = own?.some((key) => /^models?(_ids?|_list)?$/.test(key));
  if (!isListing && own?.some((key) => keys.includes(key))) return whole;
  if (/\b(_|base_model_)name_or_path["']?\s*[:=]/.test(text)) return own ? whole : null;
  // With no id in it, a config that is cut short is better called that than an empty list.
  const isCut = whole === undefined && /^\s*\{[^/]*"model_type"[^/]*$/.test(text.slice(0, 1e5));
  return isCut ? null : undefined;
};
