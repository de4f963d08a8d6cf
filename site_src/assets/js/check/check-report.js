/**
 * What the Check page shows of a list: a banner, a row for each entry, and what was passed over.
 *
 * @requires ids
 * @typedef {{id: string, compiler: string, library: string, name: string}} CheckedStack
 * @typedef {Outcome & {stack: CheckedStack, isPicked: boolean}} CheckedSide
 * @typedef {{query: string, key: string, id?: string, plainId?: string,
 *   before: CheckedSide, after: CheckedSide,
 *   change?: string, lostPass?: boolean}} CheckedModel
 */
Lookup.checkReport = (() => {
  const { element, counted } = Lookup;

  /** @param {string} label @param {string | undefined} id @param {CheckedSide} side */
  function sideCell(label, id, { status, note, cores, date, stack, isPicked }) {
    const word = Lookup.status(status);
    const facts = Lookup.dotted([
      id && !isPicked && `on ${stack.name}`,
      note,
      cores && counted(cores, "core"),
      date && element("time", {}, date),
    ]);
    // A row that was not run may have no page of its own.
    const href =
      id && status !== "untested" && Lookup.ids.page(id, status === "excluded" ? "" : stack.id);
    const link = href ? element("a", { href }, word) : word;
    return element("td", { "data-label": label }, link, " ", element("small", {}, ...facts));
  }

  /** @param {CheckedModel} model */
  function nameCell({ query, id, plainId }) {
    if (id)
      return element("td", { class: "lead" }, element("a", { href: Lookup.ids.page(id) }, id));
    const search = `${Lookup.url("search")}?${new URLSearchParams({ q: query })}`;
    const near = element("a", { href: search }, "Find near names");
    const plain = plainId && element("a", { href: Lookup.ids.page(plainId) }, plainId);
    const hint = plain
      ? element("small", {}, "It may be other weights. The plain id is ", plain, ".")
      : element("small", {}, "No model here has this exact id. ", near);
    return element("td", { class: "lead" }, query, " ", hint);
  }

  /** @param {CheckedModel} model */
  function row(model) {
    const { id, before, after, change } = model;
    const moved = before.cores && after.cores && before.cores !== after.cores && "Cores changed";
    const changes = [change, moved].filter(Boolean).join(", ");
    return element(
      "tr",
      { "data-status": after.status },
      nameCell(model),
      sideCell("Current", id, before),
      sideCell("Target", id, after),
      element("td", changes ? { "data-label": "Change" } : { class: "none" }, changes || "–"),
    );
  }

  /** @param {CheckedModel[]} models */
  function table(models) {
    const titles = ["Model", "Current", "Target", "Change"].map((each) => element("th", {}, each));
    const body = element("tbody");
    for (const model of models) body.append(row(model));
    const head = element("thead", {}, element("tr", {}, ...titles));
    return element("table", { class: "list pairs" }, head, body);
  }

  /** @param {ModelList["passedOver"]} mentions */
  function passedOver(mentions) {
    const list = element("ul");
    for (const { text, line } of mentions) {
      list.append(element("li", {}, `Line ${line}: `, element("code", {}, text)));
    }
    const title = element("h2", {}, "Passed over, and not checked");
    const advice = element("p", {}, "To check one of these, put it in a list of its own.");
    return element("section", { "data-passed-over": "" }, title, advice, list);
  }

  /** @param {string} tone @param {string} line @param {string} [more] */
  const banner = (tone, line, more) =>
    element(
      "div",
      { class: `verdict ${tone}` },
      element("p", { class: "headline" }, line),
      more && element("p", { class: "meaning" }, more),
    );

  /**
   * Green only if every model passes, and red only if one that passed no longer does.
   * @param {CheckedModel[]} entries @param {number} passedOverCount
   * @param {number} leftOutCount  how many were passed over in the list that a link was made from
   */
  function summary(entries, passedOverCount, leftOutCount) {
    const models = [...new Map(entries.map((model) => [model.key, model])).values()];
    const warnings = [
      passedOverCount && `Passed over, and named below: ${passedOverCount}.`,
      leftOutCount &&
        `Passed over in the list that this link was made from, and not checked: ${leftOutCount}.`,
    ];
    const more = warnings.filter(Boolean).join(" ") || undefined;
    /** @param {string[]} statuses */
    const having = (...statuses) => models.filter(({ after }) => statuses.includes(after.status));
    /** @param {CheckedModel[]} some */
    const regressed = (some) => some.filter(({ lostPass }) => lostPass).length;
    /** @param {CheckedModel[]} some @param {string} word */
    const tally = (some, word, loss = "regressed") =>
      some.length &&
      `${some.length} ${word}${regressed(some) ? ` (${regressed(some)} ${loss})` : ""}`;

    const [passing, all] = [having("pass").length, counted(models.length, "model")];
    if (passing === models.length) {
      const subject = passing === 1 ? "This model passes" : `All ${all} pass`;
      return banner("pass", `${subject} on the target stack.`, more);
    }
    const rest = [
      tally(having("fail"), "failed"),
      tally(having("other"), "unclear"),
      tally(having("excluded", "untested"), "not run", "lost a pass"),
    ];
    const line = `${passing} of ${all} passed on the target stack: ${rest.filter(Boolean).join(", ")}.`;
    return banner(regressed(models) ? "fail" : "other", line, more);
  }

  return { banner, summary, table, passedOver };
})();
