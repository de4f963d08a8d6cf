/**
 * The Errors page: explain a pasted log. The log is kept out of the address.
 *
 * @requires dropped-file
 */
(() => {
  const { element, find } = Lookup;
  const NOT_LOADED =
    "The causes did not load, so no log can be explained. Reload the page to try again.";
  const IN_PART = "The box shows only the last part of your log.";
  const [MOST_IN_BOX, LONGEST_LINE, TYPING_PAUSE_MS] = [100_000, 600, 300];
  const box = find("[data-log]", HTMLTextAreaElement);
  const output = find("[data-explanation]", HTMLElement);
  /** The start of a long log, which the box has no room for. */
  let unshown = "";
  let pause = 0;

  /** @param {Cause} cause */
  const causeItem = ({ id, title, summary, vague }) =>
    element(
      "li",
      {},
      element("a", { href: Lookup.url("cause", { cause: id }) }, title),
      element("small", {}, summary, vague && ` ${Lookup.data.errors.wording.vague}`),
    );

  /** @param {string} line */
  function errorLine(line) {
    const half = LONGEST_LINE / 2;
    const shown =
      line.length > LONGEST_LINE ? `${line.slice(0, half)} … ${line.slice(-half)}` : line;
    return [
      element("p", { class: "note" }, "The line that gives the error:"),
      element("pre", {}, element("code", {}, shown)),
    ];
  }

  /** @param {string} line */
  const warn = (line) =>
    output.replaceChildren(element("div", { class: "explanation" }, element("p", {}, line)));

  /** Set the parts of a text that stand between backticks as code. @param {string} text */
  const withCode = (text) =>
    text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

  /** Draw the fault of set-up, or else what the test script says. @param {Explanation} found */
  function howTheRunEnded({ setupMistake, outcome, line }) {
    const { wording } = Lookup.data.errors;
    if (setupMistake) {
      return [
        element("h2", {}, setupMistake.title),
        element("p", {}, `${wording.setupMistake}.`),
        element("p", {}, ...withCode(setupMistake.advice)),
      ];
    }
    if (!outcome) return [];
    return [
      element("h2", {}, outcome.title),
      element("p", {}, ...withCode(outcome.meaning)),
      outcome.wentWell && line !== null && element("p", {}, wording.alsoAnError),
    ];
  }

  /** Say whether the dataset has the log's error. @param {Explanation} found */
  function finding({ cause, byCode, line }) {
    const { wording } = Lookup.data.errors;
    if (cause) return wording.known;
    if (byCode) return wording.codeKnown;
    return line === null ? wording.noError : wording.unknown;
  }

  /** @param {string} log */
  function show(log) {
    const { wording } = Lookup.data.errors;
    const found = Lookup.explain(log);
    const { line, cause, similar } = found;
    const ending = howTheRunEnded(found);
    const causes = cause ? [cause] : similar;
    const notes = [
      found.severalRuns && wording.severalRuns,
      found.truncated && wording.truncated,
      unshown && IN_PART,
    ].filter(Boolean);
    output.replaceChildren(
      element(
        "div",
        { class: cause ? "explanation known" : "explanation" },
        ...ending,
        ending.length ? element("p", {}, `${finding(found)}.`) : element("h2", {}, finding(found)),
        line === null && !found.outcome?.wentWell && element("p", {}, wording.noErrorHint),
        similar.length > 0 && element("p", {}, found.byCode ? wording.codeCauses : wording.similar),
        causes.length > 0 && element("ul", { class: "causes" }, ...causes.map(causeItem)),
        ...(line ? errorLine(line) : []),
        notes.length > 0 && element("p", { class: "note" }, notes.join(" ")),
      ),
    );
  }

  /** Keep the log in the browser's history, so that Back restores it but no link carries it. */
  function keep() {
    const log = (unshown + box.value).slice(-Lookup.reasons.mostCharacters - 1);
    try {
      history.replaceState({ ...history.state, log }, "");
    } catch {
      // Browsers refuse when it is called too often. The next call catches up.
    }
  }

  async function answer() {
    try {
      // In two steps, since the scripts cannot run without their data.
      await Lookup.load("data/errors");
      if (!Lookup.data.errors) return warn(NOT_LOADED);
      await Lookup.load("explain");
    } catch {
      return warn(NOT_LOADED);
    }
    const log = unshown + box.value;
    if (log.trim()) show(log);
    else output.replaceChildren();
    keep();
  }

  /**
   * Explain a log, and put only its end in the box, which takes seconds to lay out megabytes.
   * @param {string} log
   */
  function take(log) {
    unshown = log.slice(0, -MOST_IN_BOX);
    box.value = log.slice(-MOST_IN_BOX);
    answer();
  }

  /** @param {InputEvent} event */
  function beforeEdit(event) {
    const inserted = event.data ?? event.dataTransfer?.getData("text/plain") ?? "";
    if (box.selectionEnd - box.selectionStart === box.value.length) unshown = "";
    if (inserted.length <= MOST_IN_BOX) return;
    event.preventDefault();
    take(inserted);
  }

  function afterEdit() {
    if (!box.value) unshown = "";
    clearTimeout(pause);
    if (unshown) pause = setTimeout(answer, TYPING_PAUSE_MS);
    else answer();
  }

  box.addEventListener("input", afterEdit);
  box.addEventListener("beforeinput", beforeEdit);
  Lookup.onDroppedFile({ mostMegabytes: 200, take, refuse: warn });
  take(history.state?.log ?? box.value);
})();
