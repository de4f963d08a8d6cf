/**
 * Tell a checkpoint's config from a list of models. Read as a list, a config would show the pass
 * of the base model that it names, and put that name in the address.
 *
 * @param {string} text
 * @param {string[]} keys  those that only a config has at its top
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
  if (whole?.constructor === Object) {
    return keys.some((key) => key in whole) || !text.includes("/") ? whole : undefined;
  }
  const isOtherJson = whole !== undefined || parsed(text.trim().split("\n", 1)[0]) !== undefined;
  return !isOtherJson && keys.some((key) => text.includes(`"${key}"`)) ? null : undefined;
};
