/**
 * Put a plan as a whole into words, by filling in the templates of present/plan.py.
 *
 * @requires plan
 */

/** @param {Plan} plan */
Lookup.planWords = ({ models, stacks, fits, ranking, best, isOnBest }) => {
  const { words, stacks: allStacks } = Lookup.data.check;
  const { fill, number } = Lookup.plainText;

  /** Name stacks that share a compiler. @param {CheckedStack[]} chosen */
  const choiceName = ([first, ...others]) =>
    [first.withSdk, ...others.map(({ libraryAlone }) => libraryAlone)].join(", plus ");

  /** Say which stack the plan is for, and how many of its models pass there. */
  function headline() {
    const compilers = new Set(stacks.map(({ compiler }) => compiler));
    const libraries = new Set(stacks.map(({ library }) => library));
    let template = words.onStacks;
    if (compilers.size > 1 || libraries.size < stacks.length) template = words.onSeveral;
    else if (isOnBest && best.running) template = words.decision;
    const verb = fits.passes === 1 || models.length === 1 ? "passes" : "pass";
    const passing = `${number(fits.passes)} of ${Lookup.counted(models.length, "model")} ${verb}`;
    return fill(template, { stacks: choiceName(stacks), passing });
  }

  /** Say what the best stack would gain over the one that the plan is for. */
  function gain() {
    const counts = { there: number(best.running), here: number(fits.running) };
    if (best.running > fits.running) return fill(words.gainInRunning, counts);
    if (best.running < fits.running) return fill(words.fewerRunning, counts);
    const more = best.base - fits.base;
    if (more <= 0) return words.noGain;
    return fill(words.gainInBases, { more: number(more), have: more === 1 ? "has" : "have" });
  }

  /** Say in one line that the plan is for the best stack, or what the best one would gain. */
  function againstBest() {
    if (!ranking.some(({ running, base }) => running || base)) return words.noBest;
    if (isOnBest) return words.isBest;
    return fill(words.better, { stacks: choiceName(best.stacks), gain: gain() });
  }

  /** Say which instances the next steps lead to, the commonest first. */
  function instances() {
    const groups = Lookup.groupedBy(models, ({ answer }) => answer.step.instance ?? "");
    const parts = [...groups]
      .filter(([name]) => name)
      .sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || (a < b ? -1 : 1))
      .map(([name, users]) => `${name} for ${number(users.length)}`);
    const unknown = groups.get("");
    if (unknown) parts.push(`${words.noInstance} for ${number(unknown.length)}`);
    return fill(words.instances, { instances: parts.join(", ") });
  }

  /** Say for how many models the team has results of its own, if it has any. */
  function ownCount() {
    if (!words.ownCount) return "";
    const { length } = models.filter(({ on }) => allStacks.some((stack) => on(stack).isOwn));
    return length ? fill(words.ownCount, { models: Lookup.counted(length, "model") }) : "";
  }

  return {
    choiceName,
    headline: headline(),
    withOriginals: fits.original
      ? fill(words.withOriginals, { running: number(fits.running) })
      : "",
    againstBest: againstBest(),
    partialNotes: stacks.map(({ partialNote }) => partialNote),
    instances: instances(),
    ownCount: ownCount(),
  };
};
