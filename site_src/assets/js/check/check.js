/**
 * Check my models: answer for whatever the box holds, be it a list or a checkpoint's config.
 *
 * @requires check-columns
 * @requires check-state
 * @requires config-text
 * @requires dropped-file
 * @requires plan-csv
 * @requires plan-markdown
 * @requires plan-report
 */
(() => {
  const NOT_LOADED =
    "The results did not load, so nothing can be checked. Reload the page to try again.";
  const NOT_TEXT = "is not a text file. Save it as plain text, such as CSV.";
  const GARBLED =
    "Some characters of this text could not be read. To keep them in the saved CSV, save your table as UTF-8 first.";
  // A longer text is read when the typing pauses, and not after each key.
  const [LONG_TEXT, PAUSE_MS] = [20_000, 250];

  const box = Lookup.find("[data-check] [name=models]", HTMLTextAreaElement);
  const pickers = Lookup.find("[data-check-pickers]", HTMLElement);
  const current = Lookup.find("[data-check] [name=current]", HTMLSelectElement);
  const target = Lookup.find("[data-check] [name=target]", HTMLSelectElement);
  const partialNotes = document.querySelectorAll("[data-check-partial]");
  const verdict = Lookup.find("[data-check-verdict]", HTMLElement);
  const output = Lookup.find("[data-check-rows]", HTMLElement);
  const report = Lookup.checkReport;

  // Following the link would put its own fragment in the place of the list.
  Lookup.find(".md-skip", HTMLElement).addEventListener("click", (event) => {
    event.preventDefault();
    const content = Lookup.find("#content", HTMLElement);
    content.tabIndex = -1;
    content.focus();
  });

  /** @param {string} line */
  function warn(line) {
    verdict.replaceChildren(report.banner("other", line));
    output.replaceChildren();
  }

  const data = Lookup.data.check;
  if (!data) return warn(NOT_LOADED);
  const answers = Lookup.answers();
  const state = Lookup.checkState(answers);

  const columns = Lookup.checkColumns(chooseColumns);

  /** Read the box's text as a checkpoint's config or as a list. @param {BoxText} typed */
  function read(typed) {
    const config = Lookup.configIn(typed.text, data.configKeys);
    const isList = config === undefined && typed.text.trim() !== "";
    const list = isList ? answers.readList(typed.text, typed.columns) : null;
    return { typed, config, list, listed: list?.entries.map(answers.about) ?? [] };
  }
  let given = read({ text: "" });

  /** Load a script that few answers need, and answer again. @param {string} name */
  const showAfter = (name) => Lookup.load(name).then(show, () => warn(NOT_LOADED));

  /** @param {ModelList} list */
  function showList({ skipped, tables, isCode, problem }) {
    const { typed, listed } = given;
    if (problem) return warn(problem);
    if (isCode || typed.wasCode) return showKnownIds();
    const hasRelatives = Lookup.nextStep || !listed.some(({ base }) => base);
    if (!hasRelatives) showAfter("next-step");
    if (listed.length) {
      const plan = Lookup.plan(listed, target.value, answers);
      const files = {
        markdown: () => Lookup.planMarkdown(plan, skipped),
        csv: () => Lookup.planCsv(plan, tables),
      };
      const currentStacks = answers.stacksFor(current.value);
      verdict.append(report.summary(plan, currentStacks, skipped.length, typed.skippedBefore ?? 0));
      if (typed.text.includes("\ufffd"))
        output.append(Lookup.element("p", { class: "caution" }, GARBLED));
      output.append(
        skipped.length ? report.skipped(skipped) : "",
        hasRelatives ? Lookup.planReport.overview(plan, files, () => pickTarget("best")) : "",
        report.table(plan, current.value, answers),
        Lookup.planReport.onEveryStack(plan),
      );
    } else {
      warn(data.words.noModels);
      if (skipped.length) output.append(report.skipped(skipped));
    }
  }

  /** Show the known ids in data or code. They get no plan, since other models may be missing. */
  function showKnownIds() {
    verdict.append(report.codeBanner(given.listed.length));
    if (!given.listed.length) return;
    output.append(
      report.table(Lookup.plan(given.listed, target.value, answers), current.value, answers),
    );
  }

  /** @param {?object} config */
  function showCheckpoint(config) {
    if (!Lookup.checkpointReport) return showAfter("checkpoint-report");
    try {
      const answer = Lookup.checkpointReport.show(config, answers.stacks[data.defaultStack].id);
      verdict.append(answer.verdict);
      output.append(answer.related);
    } catch (error) {
      warn(error instanceof RangeError ? error.message : NOT_LOADED);
    }
  }

  function show() {
    verdict.replaceChildren();
    output.replaceChildren();
    pickers.hidden = given.config !== undefined;
    for (const note of partialNotes) {
      const isTarget = note.getAttribute("data-check-partial") === target.value;
      note.toggleAttribute("hidden", isTarget);
    }
    columns.show(given.list, Boolean(given.typed.columns?.length));
    const gone = [current, target].filter((picker) => !picker.value).map(({ name }) => name);
    if (given.config !== undefined) showCheckpoint(given.config);
    // Answering for another stack than the link meant would be a wrong verdict.
    else if (gone.length)
      warn(`The ${gone.join(" and ")} stack of this link is not on this site. Pick one.`);
    else if (given.list) showList(given.list);
  }

  let waiting = 0;
  function update() {
    clearTimeout(waiting);
    waiting = 0;
    if (box.value !== given.typed.text) given = read({ text: box.value });
    // A stack that is gone stays in the address until another is picked.
    const linked = state.kept();
    const picked = {
      current: current.value || `${linked.current}`,
      target: target.value || `${linked.target}`,
    };
    state.keep(given, picked);
    show();
  }

  function chooseColumns() {
    given = read({ text: box.value, columns: columns.ticked() });
    update();
  }

  /** @param {string} stack */
  function pickTarget(stack) {
    target.value = stack;
    update();
    target.focus();
  }

  function restore() {
    const kept = state.kept();
    box.value = kept.typed?.text ?? box.value;
    current.value = kept.current ?? current.value;
    target.value = kept.target ?? target.value;
    given = read({ ...kept.typed, text: box.value });
    show();
  }

  /** Put a dropped file's text into the box. @param {string} text @param {string} name */
  function take(text, name) {
    if (text.includes("\0")) return warn(`${name} ${NOT_TEXT}`);
    box.value = text;
    update();
  }

  pickers.addEventListener("input", update);
  for (const note of partialNotes) {
    note.querySelector("a")?.addEventListener("click", (event) => {
      event.preventDefault();
      pickTarget(`${note.getAttribute("data-check-partial")}`);
    });
  }
  box.addEventListener("input", () => {
    if (box.value.length < LONG_TEXT) return update();
    clearTimeout(waiting);
    waiting = setTimeout(update, PAUSE_MS);
  });
  box.addEventListener("blur", () => waiting && update());
  // A GGUF file is refused by its name before the other listener reads it, as it is mostly huge.
  addEventListener("drop", (event) => {
    const name = event.dataTransfer?.files[0]?.name;
    if (!name?.toLowerCase().endsWith(".gguf")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    warn(`${name} ${data.words.gguf}`);
  });
  Lookup.onDroppedFile({ mostMegabytes: 10, take, refuse: warn });
  addEventListener("hashchange", restore);
  restore();
})();
