/**
 * Answer for what is not among the site's models: a pasted config, or a listed model of which only
 * the base is known. It chooses evidence, alternatives and the next step as catalog/ does, and the
 * tests hold both to the same answers.
 *
 * @requires checkpoint-profile
 * @requires plain-text
 * @requires data/relatives
 * @typedef {object} NextStep
 * @property {string} action
 * @property {Relative} [model]  the model whose `pass` the step leads to
 * @property {Pass} [pass]
 * @property {boolean} [byName]
 * @property {boolean} [afterFailure]  the model failed, and is to be tried where its base passes
 * @typedef {object} CheckpointAnswer
 * @property {Profile} profile
 * @property {string[]} notes
 * @property {NextStep} nextStep
 * @property {{model: Relative, relation: string}[]} evidence
 * @property {{model: Relative, pass?: Pass, why: string}[]} alternatives
 * @typedef {Record<string, string>} Runs  a model's status on each stack that ran it, by id
 */
Lookup.relatives = (() => {
  const data = Lookup.data.relatives;
  const { all, ownerOf, profileOf } = Lookup.checkpointProfile;
  const { perCore, mostEvidence, mostAlternatives } = data.limits;
  const failures = new Map(data.failures);
  const REASONS = Object.keys(data.words.why);

  /** @param {Relative} model @param {string} stack */
  const passOn = (model, stack) => model.passes.find((pass) => pass.stack === stack);
  /** Choose the pass on a stack, or else the newest. @param {Pass[]} passes @param {string} stack */
  const nearestPass = (passes, stack) => passes.find((pass) => pass.stack === stack) ?? passes[0];
  /** @param {Relative} model @param {?number} size */
  const gap = ({ parameters }, size) =>
    size && parameters ? Math.abs(parameters - size) : Number.MAX_VALUE;

  /**
   * Sort by a key of several parts, of which the first that differs decides.
   * @template T @param {T[]} list @param {(each: T) => (string | number | boolean)[]} key
   */
  function sorted(list, key) {
    const keyed = list.map((each) => ({ each, parts: key(each) }));
    keyed.sort((a, b) => {
      const at = a.parts.findIndex((part, n) => part !== b.parts[n]);
      if (at < 0) return 0;
      return a.parts[at] < b.parts[at] ? -1 : 1;
    });
    return keyed.map(({ each }) => each);
  }

  /** List the base, and then the family's models, the nearest in size first.
   * @param {Profile} profile */
  function evidenceFor({ base, members, size }) {
    const family = sorted(members, (model) => [gap(model, size)])
      .filter((model) => model !== base)
      .map((model) => ({ model, relation: gap(model, size) ? "same-architecture" : "same-size" }));
    const first = base?.status ? [{ model: base, relation: "base" }] : [];
    return [...first, ...family].slice(0, mostEvidence);
  }

  /** List the models that pass on a stack and could take this one's place.
   * @param {Profile} profile @param {string} stack */
  function alternativesTo({ task, size, blockers, original, publisher, architecture }, stack) {
    /** Return the place in REASONS of the first that fits. @param {Relative} model */
    function why(model) {
      const isOfPublisher = ownerOf(model.id) === publisher;
      const fits = [model === original, isOfPublisher, model.architecture === architecture, true];
      return fits.indexOf(true);
    }
    /** @param {Relative} model */
    const isOfLikeSize = ({ parameters }) =>
      Boolean(size && parameters && size <= 2 * parameters && parameters <= 2 * size);

    let passing = all.filter((model) => task && model.task === task && passOn(model, stack));
    if (blockers.includes("too-large")) {
      passing = sorted(passing, (m) => [m !== original, -(m.parameters ?? 0), m.id.toLowerCase()]);
      passing = passing.slice(0, mostAlternatives);
    }
    const ranked = sorted(passing, (model) => [
      model !== original,
      !isOfLikeSize(model),
      why(model),
      gap(model, size),
      model.id.toLowerCase(),
    ]);
    return ranked
      .slice(0, mostAlternatives)
      .map((model) => ({ model, pass: passOn(model, stack), why: REASONS[why(model)] }));
  }

  /** Find a relative whose script fits: the base, or else the smallest that is large enough.
   * @param {Profile} profile @param {string} stack */
  function scriptSource({ base, members, size, architecture, task }, stack) {
    const largeEnough = members.filter((model) => size && (model.parameters ?? 0) >= size);
    const bySize = sorted(largeEnough, (model) => [model.parameters ?? 0, !passOn(model, stack)]);
    /** @param {unknown} ours @param {unknown} theirs */
    const agree = (ours, theirs) => !ours || !theirs || ours === theirs;
    return [...(base ? [base] : []), ...bySize].find((model) => {
      const pass = nearestPass(model.passes, stack);
      const room = Math.max(model.parameters ?? 0, (pass?.cores ?? 0) * perCore);
      const isSameKind = agree(architecture, model.architecture) && agree(task, model.task);
      return pass && isSameKind && (size ?? 0) <= room;
    });
  }

  /** Choose the next step of a model that has no pass.
   * @param {Profile} profile @param {string} stack @param {Runs} runs @returns {NextStep} */
  function nextStepFor(profile, stack, runs) {
    const { base, original, byName, blockers } = profile;
    /** @type {(action: string, model?: Relative) => NextStep} */
    const step = (action, model) => ({
      action,
      model,
      pass: model && nearestPass(model.passes, stack),
    });
    if (profile.isCopy && original?.passes.length) {
      return { ...step("use-original", original), byName };
    }
    const statuses = Object.values(runs);
    const untried = (base?.passes ?? []).filter((pass) => !(pass.stack in runs));
    if (statuses.includes("fail") && !blockers.length && untried.length) {
      return { action: "try", model: base, pass: nearestPass(untried, stack), afterFailure: true };
    }
    if (statuses.length || blockers.length) {
      return step("replace", alternativesTo(profile, stack)[0]?.model);
    }
    return step("try", scriptSource(profile, stack));
  }

  /** Name each base or original that failed.
   * @param {Checkpoint} checkpoint @param {Profile} profile @param {string} stack */
  function notesOn(checkpoint, { base, meant, original, byName, isCopy }, stack) {
    const { words } = data;
    /** @type {Map<Relative, [string, boolean]>} */
    const relatives = new Map();
    const declared = base ?? meant;
    if (declared && checkpoint.base) relatives.set(declared, [words.failedBase, !base]);
    if (original)
      relatives.set(original, [isCopy ? words.failedOriginal : words.failedBase, byName]);
    const place = data.stacks.findIndex(({ id }) => id === stack);
    return [...relatives].flatMap(([model, [template, isGuess]]) => {
      const failure = data.failureWords[failures.get(model.id)?.[place] ?? -1];
      const how = isGuess ? words.how : "";
      return failure ? Lookup.plainText.fill(template, { model: model.id, how, failure }) : [];
    });
  }

  /**
   * @param {Checkpoint} checkpoint @param {string} stack @param {Runs} runs
   * @returns {CheckpointAnswer}
   */
  function answer(checkpoint, stack, runs = {}) {
    const profile = profileOf(checkpoint);
    return {
      profile,
      notes: notesOn(checkpoint, profile, stack),
      nextStep: nextStepFor(profile, stack, runs),
      evidence: evidenceFor(profile),
      alternatives: alternativesTo(profile, stack),
    };
  }

  return { answer };
})();
