/**
 * Put into words the next step of what is not among the site's models. The words are those of
 * present/next_steps.py.
 *
 * @requires ids
 * @requires plain-text
 * @requires relatives
 */
Lookup.nextStep = (() => {
  const { fill } = Lookup.plainText;
  const { words, stacks } = Lookup.data.relatives;
  const byId = new Map(stacks.map((stack) => [stack.id, stack]));

  /**
   * @param {NextStep} step
   * @param {string} asked  the id of the stack in question
   * @param {"exact" | "short"} naming  how to name a stack
   */
  function sentence(step, asked, naming = "exact") {
    const { action, model, pass } = step;
    if (!model || !pass) {
      const [lead, rest, path] = words.withoutAPass[action];
      const href = new URL(path, Lookup.root).href;
      return { action, lead, rest, href, instance: null, stack: null };
    }
    const stack = byId.get(pass.stack)?.[naming];
    const parts = {
      model: model.id,
      stack,
      how: step.byName ? words.how : "",
      where: pass.stack === asked ? "" : fill(words.where, { stack }),
    };
    const templates = step.afterFailure ? words.tryAnotherStack : words.steps[action];
    const [lead, rest] = templates.map((each) => fill(each, parts));
    const href = Lookup.ids.page(model.id, pass.stack);
    return { action, lead, rest, href, instance: pass.instance, stack: pass.stack };
  }

  /** A fleet has few bases, so each answer is kept. @type {Map<string, CheckpointAnswer>} */
  const answers = new Map();

  /**
   * Answer for a listed model of which only the base is known.
   * @param {string} id  the base's
   * @param {string} stack
   * @param {Runs} runs  the listed model's own, if it has any
   */
  function fromBase(id, stack, runs) {
    const key = JSON.stringify([id, stack, runs]);
    const answer =
      answers.get(key) ?? Lookup.relatives.answer({ base: { id, relation: "given" } }, stack, runs);
    answers.set(key, answer);
    const whyNoPass = answer.profile.blockers.map((each) => words.blockers[each]).join(" ");
    return {
      step: sentence(answer.nextStep, stack, "short"),
      license: answer.nextStep.model?.license,
      notes: answer.notes.join(" "),
      whyNoPass,
    };
  }

  return { sentence, fromBase };
})();
