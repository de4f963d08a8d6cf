/**
 * Whether a model passes one filter of All models. Search counts what it links to by this too.
 *
 * @param {Record<string, unknown>} facts  with `size` in parameters
 * @param {string} name
 * @param {string} chosen
 */
Lookup.passesFilter = (facts, name, chosen) => {
  if (!name.endsWith("size")) return facts[name] === chosen;
  const billions = Number(facts.size ?? Number.NaN) / 1e9;
  return name === "size" ? billions <= Number(chosen) : billions >= Number(chosen);
};
