/**
 * Read a log for how its run ended: the test script's verdict, an error, or a fault of set-up.
 * Python does the same in causes/runs.py, so change the two together.
 *
 * @requires data/errors
 * @requires reasons
 * @typedef {object} Run
 * @property {?RunOutcome} outcome  what the test script says, if the log has any of its lines
 * @property {?Reason} reason  the log's error
 * @property {?SetupMistake} setupMistake  the fault of the machine that seems to lie behind it
 * @property {number} count  how many times the test script starts in the log
 */
Lookup.readRun = (() => {
  const { outcomes, setupMistakes } = Lookup.data.errors.rule;
  const { has, hasFatalError, isHarmless, linesOf, reasonAmong } = Lookup.reasons;
  const outcomePatterns = outcomes.map(({ pattern }) => new RegExp(pattern));

  /**
   * Return the script's first report of a failure, or else its last report, with its index.
   * @param {LogLine[]} lines
   */
  function outcomeIn(lines) {
    /** @type {{outcome: ?RunOutcome, at: number}} */
    let last = { outcome: null, at: -1 };
    for (const [at, line] of lines.entries()) {
      const outcome = outcomes.find((_, index) => outcomePatterns[index].test(line.whole));
      if (!outcome || has("shell", line.text)) continue;
      last = { outcome, at };
      if (outcome.stage === "failed") break;
    }
    return last;
  }

  /**
   * Find the log's error, but overlook complaints that the run went on from to generate text.
   * @param {?RunOutcome} outcome
   * @param {LogLine[]} lines
   * @param {LogLine[]} laterLines  those after the script's last report
   */
  function reasonThatMatters(outcome, lines, laterLines) {
    if (!outcome?.wentWell || hasFatalError(lines)) return reasonAmong(lines);
    return outcome.stage === "generated" ? reasonAmong(laterLines) : null;
  }

  /** @param {LogLine[]} lines */
  function setupMistakeIn(lines) {
    const reports = lines.filter((line) => !(isHarmless(line) || has("shell", line.text)));
    for (const mistake of setupMistakes) {
      const pattern = new RegExp(mistake.pattern);
      if (reports.some((line) => pattern.test(line.whole))) return mistake;
    }
    return null;
  }

  /** @param {string} log @returns {Run} */
  return (log) => {
    const lines = linesOf(log);
    const { outcome, at } = outcomeIn(lines);
    const laterLines = lines.slice(at + 1);
    const reason = reasonThatMatters(outcome, lines, laterLines);
    // A machine that has generated text is set up well enough, whatever it complained of before.
    const hasGenerated = outcome && !["unfinished", "failed"].includes(outcome.id);
    const suspects = hasGenerated ? laterLines : lines;
    const setupMistake = reason?.isError ? setupMistakeIn(suspects) : null;
    const count = lines.filter((line) => has("run_start", line.whole)).length;
    return { outcome, reason, setupMistake, count };
  };
})();
