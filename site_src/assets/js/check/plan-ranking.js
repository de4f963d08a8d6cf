/**
 * Rank the stacks that a fleet could run on. How each stack suits each model comes worked out, so
 * this only adds up. query/best_stack.py does the same, and gives the reasons.
 *
 * @requires answers
 * @typedef {Record<StackFit, number> & {running: number}} FitCounts
 * @typedef {FitCounts & {stacks: CheckedStack[]}} Choice  one compiler, with each library's stack
 */
Lookup.planRanking = (() => {
  /** Count each kind of fit, and the models that run. @param {StackFit[]} fits @returns {FitCounts} */
  function count(fits) {
    const counts = { passes: 0, original: 0, base: 0, none: 0 };
    for (const fit of fits) counts[fit]++;
    return { ...counts, running: counts.passes + counts.original };
  }

  /** Tell whether any stack suits a model at all. @param {ListedModel} model */
  const fitsAnywhere = ({ fitOn }) =>
    Lookup.data.check.stacks.some((each) => fitOn(each) !== "none");

  /**
   * Group the models by their library, with the largest group first.
   * @param {ListedModel[]} models @returns {[string, ListedModel[]][]}
   */
  function byLibrary(models) {
    const placed = models.filter((model) => model.id || fitsAnywhere(model));
    const groups = [...Lookup.groupedBy(placed.length ? placed : models, (each) => each.library)];
    return groups.sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || (a < b ? -1 : 1));
  }

  /**
   * List each way to take one compiler and one version of each library, the newest first.
   * @param {string[]} libraries
   */
  function combinations(libraries) {
    const compilers = Lookup.groupedBy(Lookup.data.check.stacks, (stack) => stack.compiler);
    const all = [...compilers.values()].flatMap((stacks) => {
      /** @type {CheckedStack[][]} */
      let found = [[]];
      for (const library of libraries) {
        const versions = stacks.filter((stack) => stack.library === library);
        if (!versions.length) continue;
        found = found.flatMap((chosen) => versions.map((stack) => [...chosen, stack]));
      }
      return found.filter((chosen) => chosen.length);
    });
    const whole = all.filter((chosen) => chosen.length === libraries.length);
    return whole.length ? whole : all;
  }

  /** Return every choice, the best first. @param {ListedModel[]} models @returns {Choice[]} */
  function ranked(models) {
    const users = new Map(byLibrary(models));
    const choices = combinations([...users.keys()]).map((stacks) => {
      const fits = stacks.flatMap((stack) =>
        (users.get(stack.library) ?? []).map((model) => model.fitOn(stack)),
      );
      return { stacks, ...count(fits) };
    });
    /** @param {Choice} choice @param {"isPartial" | "isOwn"} flag */
    const has = ({ stacks }, flag) => Number(stacks.some((stack) => stack[flag]));
    // The sort is stable, so the newest of equal choices stays first.
    return choices.sort(
      (a, b) =>
        has(a, "isPartial") - has(b, "isPartial") ||
        b.running - a.running ||
        b.base - a.base ||
        has(a, "isOwn") - has(b, "isOwn"),
    );
  }

  return { count, fitsAnywhere, ranked };
})();
