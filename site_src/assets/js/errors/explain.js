/**
 * A log's cause among the dataset's, or else similar ones. The twin of explain.py and similar.py.
 *
 * @requires lunr
 * @requires data/errors
 * @requires reasons
 * @typedef {object} Cause
 * @property {string} id
 * @property {string} key
 * @property {?string} code
 * @property {string} title
 * @property {string} summary
 * @property {boolean} vague
 * @property {number} terms  how many it has in the index
 *
 * @typedef {object} Explanation
 * @property {?string} line  null if the log has no error
 * @property {?Cause} cause
 * @property {Cause[]} similar
 * @property {boolean} truncated
 * @property {boolean} [byCode]  the log gives nothing but a code, and the similar causes have it
 */
Lookup.explain = (() => {
  /** @type {{causes: Cause[], index: ?object, term: string, most: number}} */
  const data = Lookup.data.errors;
  const { reasons } = Lookup;
  const index = data.index && lunr.Index.load(data.index);

  /** @param {string} text */
  function terms(text) {
    const matches = text.toLowerCase().matchAll(new RegExp(data.term, "g"));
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
      const enough = Math.max(Math.min(2, wanted.length), Math.min(wanted.length, cause.terms) / 2);
      const hasCode = reason.code !== null && cause.code === reason.code;
      return hasCode || Object.keys(matchData.metadata).length >= enough;
    }

    /** @param {lunr.Index.Result} hit */
    const rounded = ({ score }) => Math.round(score * 1e6);
    return index
      .query((query) => query.term(wanted, {}))
      .filter(isAlike)
      .sort((a, b) => rounded(b) - rounded(a) || Number(a.ref) - Number(b.ref))
      .slice(0, data.most)
      .map(({ ref }) => data.causes[Number(ref)]);
  }

  /** @param {string} log @returns {Explanation} */
  return (log) => {
    const [reason, truncated] = [reasons.reasonIn(log), reasons.isTooLong(log)];
    if (!reason) return { line: null, cause: null, similar: [], truncated };
    const line = reasons.end(log).split("\n").slice(reason.line)[0].trim();
    const cause = data.causes.find(({ key }) => key === reason.key) ?? null;
    if (cause) return { line, cause, similar: [], truncated };
    const coded = data.causes.filter(({ code }) => code === reason.code);
    const byCode = coded.length > 0 && isOnlyACode(reason);
    const similar = byCode ? coded.slice(0, data.most) : similarTo(reason);
    return { line: reason.isError ? line : null, cause, similar, truncated, byCode };
  };
})();
