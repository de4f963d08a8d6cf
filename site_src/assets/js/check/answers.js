/**
 * Look up what `check` says of a listed name on a stack. For a model of the site, that was worked
 * out by site/check_answers.py. Only a list's own `base_model` cell needs next-step.js.
 *
 * @requires data/check
 * @requires ids
 * @requires likely-meant
 * @requires model-list
 * @requires plain-text
 * @typedef {"passes" | "original" | "base" | "none"} StackFit  as `Fit` in query/best_stack.py
 * @typedef {object} Advice  a next step in words
 * @property {string} action
 * @property {string} lead
 * @property {string} rest
 * @property {string} href
 * @property {?string} instance
 * @property {?string} [stack]  the id of the stack of the pass that it names
 * @typedef {Outcome & {stack: CheckedStack, ran: boolean, isOwn: boolean}} StackResult
 * @typedef {ReturnType<typeof Lookup.answers>} Answers
 * @typedef {ReturnType<Answers["about"]>} ListedModel
 */
Lookup.answers = () => {
  const data = Lookup.data.check;
  const { stacks } = data;
  const models = new Map(data.models.map((row) => [row[0].toLowerCase(), modelOf(row)]));
  const places = new Map(stacks.map((stack, place) => [stack, place]));
  /** Return the model with this id, if the site has one. @param {string} id */
  const known = (id) => models.get(id.toLowerCase());

  /** Give names to the cells of a model's row. @param {SiteData["check"]["models"][number]} row */
  function modelOf([id, defaultStack, outcomes, steps, remarks, facts]) {
    return { id, defaultStack, outcomes, steps, remarks, ...data.facts[facts] };
  }

  /** Return what stands in for a model that the site does not have. */
  function unknownModel() {
    const [outcomes, steps, remarks] = data.unknown;
    const { defaultStack } = data;
    const facts = { acceptsBase: true, license: null };
    return { id: undefined, defaultStack, outcomes, steps, remarks, ...facts };
  }

  /** @type {number[][]} */
  const unpacked = [];
  /** Return the number that a series has for a stack. @param {number} series @param {CheckedStack} stack */
  function numberIn(series, stack) {
    unpacked[series] ??= data.series[series].flatMap((each, at, all) =>
      each < 0 ? Array(-each).fill(all[at - 1]) : each,
    );
    return unpacked[series][places.get(stack) ?? 0];
  }

  /** @type {((name: string) => {id: string} | undefined) | undefined} */
  let likelyMeant;
  /** Return the id that an unknown name probably means. @param {string} name */
  function nearName(name) {
    likelyMeant ??= Lookup.likelyMeant(data.models.map(([id]) => ({ id })));
    return likelyMeant(Lookup.ids.plain(name, known)?.id ?? name)?.id;
  }

  /** Return the id in a `base_model` cell, if it is known or has an owner. @param {?string} cell */
  function baseIn(cell) {
    const id = cell && Lookup.ids.namedBy(cell, known);
    return id && (known(id) || /..\/../.test(id)) ? id : null;
  }

  /**
   * Return the stacks that a picker's value means, newest first. A stack's id means that stack,
   * and the other libraries' stacks with its compiler. Any other value means the complete stacks.
   * @param {string} value
   */
  function stacksFor(value) {
    const picked = stacks.find(({ id }) => id === value);
    if (!picked) return stacks.filter(({ isPartial, isOwn }) => !isPartial && !isOwn);
    /** @param {CheckedStack} stack */
    const goesWithIt = ({ compiler, library, isOwn }) =>
      compiler === picked.compiler && library !== picked.library && (picked.isOwn || !isOwn);
    return stacks.filter((stack) => stack === picked || goesWithIt(stack));
  }

  /** Return all that can be asked about an entry of a list. @param {ListEntry} entry */
  function about({ text: query, path, row, base: baseCell }) {
    const named = known(Lookup.ids.namedBy(query, known) ?? query);
    // The dataset never ran the weights in a folder, whatever id its row gives them.
    const model = named && (named.isPrivate || !path) ? named : unknownModel();
    const { id, outcomes, steps, remarks, license: ours } = model;
    const { library } = stacks[model.defaultStack];
    const base = model.acceptsBase ? baseIn(baseCell) : null;
    const baseRemarks = base ? known(base)?.remarks : undefined;

    /** Return its result on a stack. @param {CheckedStack} stack @returns {StackResult} */
    function on(stack) {
      const outcome = data.outcomes[numberIn(outcomes, stack)];
      const ran = !["excluded", "untested"].includes(outcome.status);
      return { ...outcome, stack, ran, isOwn: data.remarks[numberIn(remarks, stack)].isOwn };
    }

    /** Tell how well a stack suits it. @param {CheckedStack} stack */
    function fitOn(stack) {
      const { fit } = data.remarks[numberIn(remarks, stack)];
      if (fit !== "none" || baseRemarks === undefined) return fit;
      return data.remarks[numberIn(baseRemarks, stack)].fit === "passes" ? "base" : "none";
    }

    /**
     * Choose the stack to answer on, as `stack_for` in query/verdicts.py does.
     * @param {CheckedStack[]} offered
     */
    function stackAmong(offered) {
      const ofLibrary = offered.filter((stack) => stack.library === library);
      const candidates = ofLibrary.length ? ofLibrary : offered;
      return candidates.find((stack) => !stack.isPartial || on(stack).ran) ?? candidates[0];
    }

    /** Return what its base adds, once next-step.js has loaded. @param {CheckedStack} stack */
    function fromBase(stack) {
      if (!base || !Lookup.nextStep) return null;
      const runs = stacks.map(on).filter(({ ran }) => ran);
      const statuses = Object.fromEntries(runs.map((run) => [run.stack.id, run.status]));
      return Lookup.nextStep.fromBase(base, stack.id, statuses);
    }

    /**
     * Say so if its base led to a replacement with another licence.
     * @param {{step: Advice, license?: ?string}} added
     */
    function otherLicence({ step, license: theirs }) {
      if (step.action !== "replace" || !ours || !theirs || ours === theirs) return "";
      return Lookup.plainText.fill(data.words.otherLicence, { theirs, ours });
    }

    /** Return its result on a stack, with its next step and remarks. @param {CheckedStack} stack */
    function answerOn(stack) {
      const result = on(stack);
      const { link, ...words } = data.steps[numberIn(steps, stack)];
      const page = link.replace("{stack}", stack.id).replace("{model}", Lookup.ids.path(id ?? ""));
      const href = /^\w+:/.test(page) ? page : Lookup.root + page;
      /** @type {Advice} */
      let step = { ...words, href };
      let { cautions, notes, whyNoPass } = data.remarks[numberIn(remarks, stack)];

      const added = result.status === "pass" ? null : fromBase(stack);
      if (added) {
        if (step.action !== "pin") {
          step = added.step;
          cautions = otherLicence(added);
        }
        if (!result.ran) whyNoPass = added.whyNoPass;
      }
      return {
        ...result,
        step,
        otherStack: stacks.find((each) => each.id === step.stack && each !== stack),
        whyNoPass,
        remarks: [cautions, notes, added?.notes].filter(Boolean).join(" "),
      };
    }

    const name = id ?? Lookup.ids.namedBy(query, () => false) ?? query;
    const key = JSON.stringify([name.toLowerCase(), path]);
    return { query, id, key, base, path, row, library, on, fitOn, stackAmong, answerOn };
  }

  const readList = Lookup.listReader(data.rules, models);
  return { stacks, known, nearName, stacksFor, about, readList };
};
