/**
 * What `check` says of a listed name on a stack. For a model of the site it comes worked out, from
 * site/check_answers.py. Only a list's own `base_model` cell needs relatives.js.
 *
 * @requires data/check
 * @requires ids
 * @requires likely-meant
 * @requires model-list
 * @typedef {{id: string, compiler: string, library: string, name: string,
 *   short: string, baseline: string}} CheckedStack
 * @typedef {{action: string, lead: string, rest: string, href: string, instance: ?string}} Advice
 * @typedef {Outcome & {stack: CheckedStack, isPicked: boolean, ran: boolean, isOwn: boolean,
 *   caveats: string, obstacle: string}} CheckedSide
 * @typedef {ReturnType<ReturnType<typeof Lookup.answers>["about"]>} ListedModel
 */
Lookup.answers = () => {
  /**
   * A model is its id, the newest stack of its library, the series of its outcomes, steps and
   * remarks, and what a base does for it: nothing, lend relatives, or lend alternatives.
   * @type {{stacks: CheckedStack[], home: number, unknown: [number, number, number],
   *   models: [string, number, number, number, number, 0 | 1 | 2][], series: number[][],
   *   outcomes: Outcome[], steps: [string, string, string, string, ?string][],
   *   remarks: [string, string, boolean][], rules: ListRules}}
   */
  const data = Lookup.data.check;
  const { stacks } = data;
  const models = new Map(data.models.map((model) => [model[0].toLowerCase(), model]));
  const places = new Map(stacks.map(({ id }, at) => [id, at]));
  /** @param {string} id */
  const known = (id) => models.get(id.toLowerCase());

  /** @type {number[][]} */
  const spelledOut = [];
  /** A series' number for each stack. One below zero repeats the last. @param {number} number */
  function series(number) {
    spelledOut[number] ??= data.series[number].flatMap((each, at, all) =>
      each < 0 ? Array(-each).fill(all[at - 1]) : each,
    );
    return spelledOut[number];
  }

  /** @type {((name: string) => {id: string} | undefined) | undefined} */
  let likelyMeant;
  /** @param {string} name */
  function nearName(name) {
    likelyMeant ??= Lookup.likelyMeant(data.models.map(([id]) => ({ id })));
    return likelyMeant(Lookup.ids.plain(name, known)?.id ?? name)?.id;
  }

  /** As `listed_base` in query/checkpoints.py. @param {?string} cell */
  function baseIn(cell) {
    const id = cell && Lookup.ids.namedBy(cell, known);
    return id && (known(id) || /..\/../.test(id)) ? id : null;
  }

  /** @param {ListEntry} entry */
  function about(entry) {
    const query = entry.text;
    const model = known(Lookup.ids.namedBy(query, known) ?? query);
    const [id, newest, outcomes, steps, remarks, withBase] = model ?? [
      undefined,
      data.home,
      ...data.unknown,
      1,
    ];
    const base = withBase ? baseIn(entry.base) : null;
    /** @param {number} at */
    const statusOn = (at) => data.outcomes[series(outcomes)[at]].status;
    /** @param {number} at */
    const isOwnOn = (at) => data.remarks[series(remarks)[at]][2];

    /**
     * A model of another library is shown on that library's newest stack with this compiler.
     * @param {string} picked  a stack's id. Anything else means its library's newest
     * @returns {CheckedSide}
     */
    function on(picked) {
      const { library } = stacks[newest];
      let at = places.get(picked) ?? newest;
      if (statusOn(at) === "untested" && stacks[at].library !== library) {
        const { compiler } = stacks[at];
        const its = stacks.findIndex(
          (each) => each.library === library && each.compiler === compiler,
        );
        if (its >= 0) at = its;
      }
      const [outcome, stack] = [data.outcomes[series(outcomes)[at]], stacks[at]];
      const [caveats, obstacle, isOwn] = data.remarks[series(remarks)[at]];
      const ran = !["excluded", "untested"].includes(outcome.status);
      return { ...outcome, stack, isPicked: stack.id === picked, ran, isOwn, caveats, obstacle };
    }

    /** A `base` counts once next-step.js has loaded. @param {string} picked */
    function advisedOn(picked) {
      const side = on(picked);
      const stack = side.stack.id;
      const [action, lead, rest, link, instance] =
        data.steps[series(steps)[places.get(stack) ?? 0]];
      const path = link.replace("{stack}", stack).replace("{model}", Lookup.ids.path(id ?? ""));
      const href = /^\w+:/.test(path) ? path : Lookup.root + path;
      const lent = base && Lookup.nextStep?.fromBase(base, stack, withBase === 2);
      /** @type {Advice} */
      const step =
        lent && !["run", "pin"].includes(action)
          ? lent.step
          : { action, lead, rest, href, instance };
      return { ...side, step, obstacle: lent && !side.ran ? lent.obstacle : side.obstacle };
    }

    const key = (id ?? Lookup.ids.namedBy(query, () => false) ?? query).toLowerCase();
    return { query, id, key, base, row: entry.row, statusOn, isOwnOn, on, advisedOn };
  }

  return { stacks, known, nearName, about, readList: Lookup.listReader(data.rules, models) };
};
