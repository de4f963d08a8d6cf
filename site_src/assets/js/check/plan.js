/**
 * A fleet of models as a whole. The twin of query/plan.py and present/plan.py.
 *
 * @requires answers
 * @requires plain-text
 * @typedef {ReturnType<typeof Lookup.plan>} Plan
 * @typedef {Plan["models"][number]} PlannedModel
 */

/**
 * @param {ListedModel[]} listed  one for each entry of the list, in its order
 * @param {string} target  the stack that was picked
 */
Lookup.plan = (listed, target) => {
  /** @type {{stacks: CheckedStack[], words: Record<string, any>}} */
  const { stacks, words } = Lookup.data.check;
  const { oneLine, fill, number } = Lookup.plainText;
  /** @param {unknown[]} some */
  const counted = (some) => Lookup.counted(some.length, "model");

  const subjects = listed.map((model) => ({
    ...model,
    name: oneLine(model.id ?? model.query, 200),
    answer: model.advisedOn(target),
  }));
  const seen = new Set();
  const models = subjects.filter(({ key }) => !seen.has(key) && seen.add(key));

  /** @type {Record<string, number>} */
  const actions = Object.fromEntries(Object.keys(words.needs).map((action) => [action, 0]));
  /** @type {Map<?string, number>} */
  const byInstance = new Map();
  for (const { action, instance } of models.map(({ answer }) => answer.step)) {
    actions[action]++;
    byInstance.set(instance, (byInstance.get(instance) ?? 0) + 1);
  }
  const instances = [...byInstance]
    .sort(([a, m], [b, n]) => Number(!a) - Number(!b) || n - m || (`${a}` < `${b}` ? -1 : 1))
    .map(([name, count]) => `${name ?? words.noInstance} for ${number(count)}`);

  const passes = stacks.map(
    (_, at) => models.filter((each) => each.statusOn(at) === "pass").length,
  );
  const most = Math.max(...passes);
  const best = most ? passes.indexOf(most) : null;
  const lacking = best === null ? [] : models.filter((each) => each.statusOn(best) !== "pass");
  const withOwn = words.own
    ? models.filter((each) => stacks.some((_, at) => each.isOwnOn(at)))
    : [];

  return {
    subjects,
    models,
    stacks: [...new Set(subjects.map(({ answer }) => answer.stack))],
    actions,
    passes,
    best,
    lacking,
    said: {
      instances: fill(words.instances, { instances: instances.join(", ") }),
      own: withOwn.length ? fill(words.ownCount, { models: counted(withOwn) }) : "",
      best:
        best === null
          ? `${words.noBest}`
          : fill(words.best, {
              stack: stacks[best].name,
              passes: number(most),
              models: counted(models),
            }),
      lacks: fill(words.lacks, { models: counted(lacking) }),
    },
  };
};
