/**
 * Check my models. The state is in the address's fragment, which a browser sends to no server.
 *
 * @requires data/check
 * @requires model-list
 * @requires check-report
 * @requires config-text
 */
(() => {
  const NOT_LOADED =
    "The results did not load, so nothing can be checked. Reload the page to try again.";
  /** @typedef {{entries: string[], passedOver: number}} CheckLink  what may enter the address */

  /** @type {CheckLink} */
  const NOTHING = { entries: [], passedOver: 0 };
  const text = Lookup.find("[data-check] [name=models]", HTMLTextAreaElement);
  const current = Lookup.find("[data-check] [name=current]", HTMLSelectElement);
  const target = Lookup.find("[data-check] [name=target]", HTMLSelectElement);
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
  const warn = (line) => verdict.replaceChildren(report.banner("other", line));

  /**
   * A model is its id, the newest stack of its library, and its outcome on each stack.
   * @type {{stacks: CheckedStack[], home: number, models: [string, number, ...number[]][],
   *   outcomes: Outcome[], changes: Record<string, [string, boolean]>, rules: ListRules,
   *   noModels: string, configKeys: Record<string, string>}}
   */
  const data = Lookup.data.check;
  if (!data) {
    warn(NOT_LOADED);
    return;
  }
  const models = new Map(data.models.map((model) => [model[0].toLowerCase(), model]));
  /** @param {string} id */
  const known = (id) => models.get(id.toLowerCase());
  const readList = Lookup.listReader(data.rules, models);

  /** @param {string} query @returns {CheckedModel} */
  function lookUp(query) {
    const named = Lookup.ids.namedBy(query, known) ?? query;
    const [id, newest = data.home, ...results] = known(named) ?? [];

    /** A model of another library is shown on that library's newest stack with this compiler. */
    const on = (/** @type {HTMLSelectElement} */ { value }) => {
      const picked = data.stacks.findIndex((stack) => stack.id === value);
      const { library } = data.stacks[newest];
      let at = picked < 0 ? newest : picked;
      if (!results[at] && data.stacks[at].library !== library) {
        const { compiler } = data.stacks[at];
        const own = data.stacks.findIndex(
          (stack) => stack.library === library && stack.compiler === compiler,
        );
        if (own >= 0) at = own;
      }
      return {
        ...data.outcomes[results[at] ?? 0],
        stack: data.stacks[at],
        isPicked: at === picked,
      };
    };

    const [before, after] = [on(current), on(target)];
    const [change, lostPass] = data.changes[`${before.status} ${after.status}`] ?? [];
    const plainId = known(Lookup.ids.plain(query, known)?.id ?? "")?.[0];
    return { query, plainId, key: named.toLowerCase(), id, before, after, change, lostPass };
  }

  /** The list that a link brought, and how many ids had been passed over when it was made. */
  let linked = { models: "", passedOver: 0 };

  /** Show the answer for a list. @returns {CheckLink} */
  function showList() {
    const { entries: listed, passedOver } = readList(text.value);
    const entries = listed.map((entry) => entry.text);
    const leftOut = text.value.includes(linked.models) ? linked.passedOver : 0;
    if (entries.length) {
      const checked = entries.map(lookUp);
      verdict.append(report.summary(checked, passedOver.length, leftOut));
      output.append(report.table(checked));
    } else warn(data.noModels);
    if (passedOver.length) output.append(report.passedOver(passedOver));
    return { entries, passedOver: passedOver.length + leftOut };
  }

  /** What a checkpoint needs is loaded for the first one. @param {?object} config */
  async function showCheckpoint(config) {
    const asked = text.value;
    try {
      await Lookup.load("checkpoint-report");
      if (text.value !== asked) return;
      const answer = Lookup.checkpointReport.show(config, data.stacks[data.home].id);
      verdict.replaceChildren(answer.verdict);
      output.replaceChildren(answer.related);
    } catch (error) {
      warn(error instanceof RangeError ? error.message : NOT_LOADED);
    }
  }

  /** Show the answer for whatever the box holds. @returns {CheckLink} */
  function show() {
    verdict.replaceChildren();
    output.replaceChildren();
    if (!text.value.trim()) return NOTHING;
    const config = Lookup.configIn(text.value, data.configKeys);
    if (config === undefined) return showList();
    showCheckpoint(config);
    return NOTHING;
  }

  /**
   * An entry as a line that reads as that one entry again. Were one lost, the link could pass.
   * @param {string} entry @param {number} at
   */
  function lineFor(entry, at) {
    const line = Lookup.ids.namedBy(entry, known) ?? entry;
    if (known(line)) return line;
    // Twice, since a line may be a title when it comes first, or a row beside its like.
    const kept = [line, `- ${line}`].find((form) => {
      const { entries } = readList(`${form}\n${form}`);
      return entries.length === 2 && entries.every((each) => each.text === line);
    });
    return kept ?? `Unnamed model ${at + 1}`;
  }

  function restore() {
    const state = new URLSearchParams(location.hash.slice(1));
    text.value = state.get("models") ?? text.value;
    linked = { models: text.value, passedOver: Math.max(Number(state.get("passed-over")) || 0, 0) };
    for (const picker of [current, target]) picker.value = state.get(picker.name) ?? picker.value;
    const gone = [current, target].filter((picker) => !picker.value).map(({ name }) => name);
    if (!gone.length) return void show();
    // Answering for another stack than the link meant would be a wrong verdict.
    output.replaceChildren();
    warn(`The ${gone.join(" and ")} stack of this link is not on this site. Pick one.`);
  }

  Lookup.find("[data-check]", HTMLFormElement).addEventListener("input", () => {
    if (!current.value || !target.value) return;
    const { entries, passedOver } = show();
    const models = entries.map(lineFor).join("\n");
    const state = new URLSearchParams({ models, current: current.value, target: target.value });
    if (passedOver) state.set("passed-over", String(passedOver));
    Lookup.remember(`#${state}`);
  });
  // Anywhere on the page: a file dropped beside the box would take the page's place.
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", async (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (file.size > 10e6) return warn(`${file.name} is too large for a list or a config.`);
    text.value = await file.text();
    text.dispatchEvent(new Event("input", { bubbles: true }));
  });
  addEventListener("hashchange", restore);
  restore();
})();
