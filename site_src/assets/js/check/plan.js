/**
 * Add a list's answers up into a plan, as query/plan.py does.
 *
 * @requires answers
 * @requires plain-text
 * @requires plan-ranking
 * @typedef {ReturnType<typeof Lookup.plan>} Plan
 * @typedef {Plan["models"][number]} PlannedModel
 */

/**
 * @param {ListedModel[]} listed  one for each entry of the list, in its order
 * @param {string} target  what the picker holds: a stack's id, "newest" or "best"
 * @param {Answers} answers
 */
Lookup.plan = (listed, target, answers) => {
  const { count, fitsAnywhere, ranked } = Lookup.planRanking;

  /** Keep the first entry for each model. @template {ListedModel} T @param {T[]} entries */
  const distinct = (entries) =>
    [...Lookup.groupedBy(entries, ({ key }) => key).values()].map(([first]) => first);

  const ranking = ranked(distinct(listed));
  const [best] = ranking;
  const offered = target === "best" ? best.stacks : answers.stacksFor(target);

  const entries = listed.map((model) => {
    const answer = model.answerOn(model.stackAmong(offered));
    const needsPinToo = answer.step.action === "use-original" && answer.otherStack;
    return {
      ...model,
      name: Lookup.plainText.oneLine(model.id ?? model.query, 200),
      answer,
      need: needsPinToo ? "pin" : answer.step.action,
    };
  });
  const models = distinct(entries);

  const byStack = Lookup.groupedBy(models, ({ answer }) => answer.stack);
  /** @param {CheckedStack} stack */
  const users = (stack) => byStack.get(stack)?.length ?? 0;

  return {
    entries,
    models,
    stacks: answers.stacks.filter(users).sort((a, b) => users(b) - users(a)),
    fits: count(models.map(({ fitOn, answer }) => fitOn(answer.stack))),
    ranking,
    best,
    isOnBest: models
      .filter(fitsAnywhere)
      .every(({ answer, stackAmong }) => answer.stack === stackAmong(best.stacks)),
  };
};
