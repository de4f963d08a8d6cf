/**
 * Explain a log: find its cause among the dataset's, or else causes that are similar.
 * Python does the same in query/explain.py and query/similar.py, so change them together.
 *
 * @requires lunr
 * @requires data/errors
 * @requires reasons
 * @requires runs
 * @typedef {object} Explanation
 * @property {?RunOutcome} outcome
 * @property {?SetupMistake} setupMistake
 * @property {boolean} severalRuns
 * @property {boolean} truncated  only the end of the log was read
 * @property {?string} line  the line that gives the error, or null if the log has none
 * @property {?Cause} cause
 * @property {Cause[]} similar
 * @property {boolean} byCode  the log gives nothing but a code, and the similar causes have it
 */
Lookup.explain = (() => {
  const data = Lookup.data.errors;
  const { reasons } = Lookup;
  const index = data.index && lunr.Index.load(data.index);

  /** @param {string} text */
  function terms(text) {
    const matches = text.toLowerCase().matchAll(new RegExp(data.termPattern, "g"));
    return [...new Set(Array.from(matches, (match) => match[1]).filter(Boolean))];
  }

  /** @param {Reason} reason */
  const isOnlyACode = ({ code, words }) =>
    code !== null && terms(words.join(" ")).join() === terms(code).join();

  /** @param {Reason} reason */
  function similarTo(reason) {
    const wanted = terms([reason.known?.title ?? "", ...reason.words].join(" "));
    if (!index || !wanted.length) return [];

    /** @param {lunr.Index.Result} hit */
    function isAlike({ ref, matchData }) {
      const cause = data.causes[Number(ref)];
      const enough = Math.max(
        Math.min(2, wanted.length),
        Math.min(wanted.length, cause.termCount) / 2,
      );
      const hasCode = reason.code !== null && cause.code === reason.code;
      return hasCode || Object.keys(matchData.metadata).length >= enough;
    }

    /** @param {lunr.Index.Result} hit */
    const rounded = ({ score }) => Math.round(score * 1e6);
    return index
      .query((query) => query.term(wanted, {}))
      .filter(isAlike)
      .sort((a, b) => rounded(b) - rounded(a) || Number(a.ref) - Number(b.ref))
      .slice(0, data.mostSimilar)
      .map(({ ref }) => data.causes[Number(ref)]);
  }

  /** @param {string} log @returns {Explanation} */
  return (log) => {
    const { outcome, reason, setupMistake, count } = Lookup.readRun(log);
    const found = {
      outcome,
      setupMistake,
      severalRuns: count > 1,
      truncated: reasons.isTooLong(log),
      line: null,
      cause: null,
      similar: [],
      byCode: false,
    };
    if (!reason) return found;
    const line = reasons.end(log).split("\n").slice(reason.line)[0].trim();
    const cause = data.causes.find(({ key }) => key === reason.key);
    if (cause) return { ...found, line, cause };
    if (outcome && !reason.isError) return found;
    if (setupMistake) return { ...found, line };
    const withCode = data.causes.filter(({ code }) => code === reason.code);
    if (withCode.length && isOnlyACode(reason)) {
      return { ...found, line, similar: withCode.slice(0, data.mostSimilar), byCode: true };
    }
    return { ...found, line: reason.isError ? line : null, similar: similarTo(reason) };
  };
})();
