/**
 * Find the model that an old id, an id with no owner or a folder probably stands for. This only
 * suggests, and never gives a verdict. The rule is that of `likely_meant` in catalog/lineage.py.
 *
 * @template {{id: string}} T
 * @param {T[]} models  originals first
 * @returns {(name: string) => T | undefined}
 */
Lookup.likelyMeant = (models) => {
  /** @param {string} name */
  const key = (name) => name.replace(/[^a-z\d.]|\.(?!\d)/g, "");

  /** Its name, with and without its owner's first word, as in Meta-Llama-3. @param {string} id */
  function keys(id) {
    const [name, maker] = [id.slice(id.indexOf("/") + 1), /^[a-z]*(?=.*\/)/.exec(id)?.[0] ?? ""];
    const repeats = maker.length > 2 && new RegExp(`^${maker}[-_][a-z]{3}`).test(name);
    return [key(name), maker + key(name), key(repeats ? name.slice(maker.length) : name)];
  }

  /** @type {Map<string, T[]>} */
  const namesakes = new Map();
  for (const model of models) {
    for (const each of new Set(keys(model.id.toLowerCase()))) {
      namesakes.set(each, [...(namesakes.get(each) ?? []), model]);
    }
  }
  return (name) => {
    const [last = "", owner] = name
      .trim()
      .toLowerCase()
      .split(/[/\\]+/)
      .filter(Boolean)
      .reverse();
    const found = namesakes.get(key(last)) ?? [];
    return found.find(({ id }) => id.toLowerCase().startsWith(`${owner}/`)) ?? found[0];
  };
};
