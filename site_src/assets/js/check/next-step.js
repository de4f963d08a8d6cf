/**
 * The next step in words, for what the user brings. The twin of present/next_steps.py.
 *
 * @requires ids
 * @requires plain-text
 * @requires relatives
 */
Lookup.nextStep = (() => {
  const { fill } = Lookup.plainText;
  /** @type {Record<string, any>} */
  const words = Lookup.data.relatives.words;

  /** @param {NextStep} step @param {string} asked  the stack's id @returns {Advice} */
  function sentence({ action, model, pass, byName }, asked) {
    if (!model || !pass) {
      const [lead, rest, path] = words.withoutAPass[action];
      return { action, lead, rest, href: new URL(path, Lookup.root).href, instance: null };
    }
    const parts = {
      model: model.id,
      how: byName ? words.how : "",
      where: pass.stack === asked ? "" : fill(words.where, { stack: words.stacks[pass.stack] }),
    };
    const [lead, rest] = words.steps[action].map((/** @type {string} */ each) => fill(each, parts));
    const href = Lookup.ids.page(model.id, pass.stack);
    return { action, lead, rest, href, instance: pass.instance };
  }

  /** A fleet has few bases. @type {Map<string, {step: Advice, obstacle: string}>} */
  const found = new Map();

  /**
   * For a model of which only a base is known.
   * @param {string} id @param {string} stack @param {boolean} wasRun
   */
  function fromBase(id, stack, wasRun) {
    const key = `${id} ${stack} ${wasRun}`;
    if (!found.has(key)) {
      const checkpoint = { base: { id, relation: "finetune" } };
      const { profile, nextStep } = Lookup.relatives.stepFor(checkpoint, stack, wasRun);
      const obstacle = profile.blockers.map((each) => words.blockers[each]).join(" ");
      found.set(key, { step: sentence(nextStep, stack), obstacle });
    }
    return found.get(key);
  }

  return { sentence, fromBase };
})();
