/**
 * Tell whether a model passes one filter of All models.
 *
 * Search uses this too, to count the models of a list that it links to.
 * @param {Record<string, unknown>} facts  with `size` as a number of parameters
 * @param {string} name  the filter's name in the address
 * @param {string} chosen  the filter's value, which for a size is in billions
 */
Lookup.passesFilter = (facts, name, chosen) => {
  const billions = Number(facts.size ?? Number.NaN) / 1e9;
  if (name === "size") return billions <= Number(chosen);
  if (name === "min_size") return billions >= Number(chosen);
  return facts[name] === chosen;
};
