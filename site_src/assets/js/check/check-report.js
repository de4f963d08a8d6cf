/**
 * What the Check page shows of a list: a banner, a row for each entry, and what was skipped.
 *
 * @requires plan
 */
Lookup.checkReport = (() => {
  const { element, counted } = Lookup;
  const { number } = Lookup.plainText;

  /**
   * Make a table's body and a button that adds to it, as thousands of rows would stall the page.
   * @template T @param {T[]} items @param {(item: T) => HTMLElement} row
   * @param {number} first  how many rows it starts with
   */
  function paged(items, row, first = 100) {
    const step = 5 * first;
    const [body, more] = [
      element("tbody"),
      element("button", { type: "button", class: "md-button more" }),
    ];
    /** @param {number} count */
    function add(count) {
      const rows = items.slice(body.rows.length, body.rows.length + count).map(row);
      body.append(...rows);
      const left = items.length - body.rows.length;
      more.textContent = `Show ${number(Math.min(left, step))} more of ${number(items.length)}`;
      more.hidden = !left;
      return rows[0];
    }
    add(first);
    more.addEventListener("click", () => Object.assign(add(step), { tabIndex: -1 }).focus());
    return [body, more];
  }

  /**
   * Return the name of a change of status, and whether it loses a pass.
   * @param {StackResult} before @param {StackResult} after @returns {[string?, boolean?]}
   */
  const changeBetween = (before, after) =>
    Lookup.data.check.changes[`${before.status} ${after.status}`] ?? [];

  /**
   * Make the cell of a model's status on the current or the target stack.
   * @param {string} label @param {string | undefined} id @param {StackResult} result
   * @param {boolean} namesStack  whether to name the stack, as it is not the column's main one
   */
  function sideCell(label, id, { status, note, cores, date, stack, ran, isOwn }, namesStack) {
    const word = Lookup.status(status);
    const facts = Lookup.dotted([
      isOwn && element("b", {}, Lookup.data.check.words.own),
      id && namesStack && `on ${stack.short}`,
      note,
      cores && counted(cores, "core"),
      date && element("time", {}, date),
    ]);
    // Only a run of the dataset's is sure to have a page of its own.
    const page = id && status !== "untested" && Lookup.ids.page(id, ran && !isOwn ? stack.id : "");
    const link = page ? element("a", { href: isOwn ? `${page}#own` : page }, word) : word;
    return element("td", { "data-label": label }, link, " ", element("small", {}, ...facts));
  }

  /** @param {string} id */
  const linkTo = (id) => element("a", { href: Lookup.ids.page(id) }, id);

  /**
   * Say why a name has no result, and which model it may mean.
   * @param {PlannedModel} model @param {Answers} answers
   */
  function unknownHint({ query, path }, { known, nearName }) {
    if (path) return ["Its row gives a checkpoint’s folder, which only the command can read."];
    const plainId = known(Lookup.ids.plain(query, known)?.id ?? "")?.id;
    if (plainId) return ["It may be other weights. The plain id is ", linkTo(plainId), "."];
    const meant = nearName(query);
    const search = `${Lookup.url("search")}?${new URLSearchParams({ q: query })}`;
    const near = meant
      ? ["By its name, it may be ", linkTo(meant), "."]
      : [element("a", { href: search }, "Find near names")];
    return ["No model here has this exact id. ", ...near];
  }

  /** Make the cell of a model's next step and remarks. @param {PlannedModel} model */
  function stepCell({ base, answer: { step, remarks, whyNoPass, ran } }) {
    if (base && !Lookup.nextStep) return element("td", { class: "step" }, "Finding its relatives…");
    const { action, lead, rest, href, instance } = step;
    const facts = [
      whyNoPass && (ran ? ["Cause: ", element("code", {}, whyNoPass)] : [whyNoPass]),
      remarks && [remarks],
      base && [`Its base in your list: ${base}`],
      instance && action !== "run" && [`Instance for that pass: ${instance}`],
    ];
    return element(
      "td",
      { class: "step", "data-action": action },
      element("p", {}, element("a", { href }, lead), rest),
      ...facts.map((each) => each && element("small", {}, ...each)),
    );
  }

  /**
   * Make the table with a row for each entry.
   * @param {Plan} plan @param {string} current  what the picker of the current stack holds
   * @param {Answers} answers
   */
  function table({ entries, stacks }, current, answers) {
    const currentStacks = answers.stacksFor(current);
    /** @param {PlannedModel} model */
    function row(model) {
      const { id, name, answer: after } = model;
      const before = model.on(model.stackAmong(currentStacks));
      const moved = before.cores && after.cores && before.cores !== after.cores && "Cores changed";
      const awaitsOwnRun = before.isOwn && before.status === "pass" && !after.ran;
      const change = awaitsOwnRun ? "To be tested again" : changeBetween(before, after)[0];
      const changes = [change, moved].filter(Boolean).join(", ");
      const named = id
        ? [linkTo(id)]
        : [name, " ", element("small", {}, ...unknownHint(model, answers))];
      return element(
        "tr",
        { "data-status": after.status },
        element("td", { class: "lead" }, ...named),
        sideCell("Current", id, before, before.stack.id !== current),
        sideCell("Target", id, after, after.stack !== stacks[0]),
        element("td", changes ? { "data-label": "Change" } : { class: "none" }, changes || "–"),
        stepCell(model),
      );
    }
    const titles = ["Model", "Current", "Target", "Change", "Next step"].map((each) =>
      element("th", {}, each),
    );
    const [body, more] = paged(entries, row);
    const head = element("thead", {}, element("tr", {}, ...titles));
    return element("div", {}, element("table", { class: "list checked" }, head, body), more);
  }

  /** List what could be a model but was not checked. @param {SkippedText[]} texts */
  function skipped(texts) {
    const MOST_SHOWN = 100;
    const list = element("ul");
    for (const { text, line } of texts.slice(0, MOST_SHOWN)) {
      list.append(element("li", {}, `Line ${line}: `, element("code", {}, text)));
    }
    const more = texts.length - MOST_SHOWN;
    return element(
      "section",
      { "data-skipped": "" },
      element("h2", {}, Lookup.data.check.words.skippedTitle),
      element("p", {}, "If any of these is a model, check it in a plain list. If not, delete it."),
      list,
      more > 0 && element("p", {}, `The saved Markdown plan names the other ${number(more)}.`),
    );
  }

  /** @param {string} tone @param {string} line @param {string} [more] */
  const banner = (tone, line, more) =>
    element(
      "div",
      { class: `verdict ${tone}` },
      element("p", { class: "headline" }, line),
      more && element("p", { class: "meaning" }, more),
    );

  /** Say that data or code is for the command to read. @param {number} knownCount */
  function codeBanner(knownCount) {
    const found = knownCount
      ? "The ids that it recognised are below, but there may be other models. "
      : "";
    const advice = element(
      "p",
      { class: "meaning" },
      `This page reads only plain lists and tables. ${found}To check the whole file, run `,
      element("code", {}, "trainium-lookup check --file FILE"),
      ".",
    );
    const made = banner("other", "This looks like data or code, so it was not fully checked.");
    made.append(advice);
    return made;
  }

  /**
   * Make the banner of a list. It is green only if every model passes and nothing was skipped, and
   * red only if a model that passed no longer does.
   * @param {Plan} plan @param {CheckedStack[]} current @param {number} skippedCount
   * @param {number} skippedBefore  how much was skipped in the list that a link was made from
   */
  function summary({ models }, current, skippedCount, skippedBefore) {
    const own = models.filter(({ answer }) => answer.isOwn).length;
    const warnings = [
      own && `That counts ${counted(own, "own result")}.`,
      skippedCount && `Skipped, and named below: ${number(skippedCount)}.`,
      skippedBefore &&
        `Skipped in the list that this link was made from, and not checked: ${number(skippedBefore)}.`,
    ];
    const more = warnings.filter(Boolean).join(" ") || undefined;
    /** @param {string[]} statuses */
    const having = (...statuses) => models.filter(({ answer }) => statuses.includes(answer.status));
    /** @param {PlannedModel[]} some */
    const regressed = (some) =>
      some.filter(({ on, stackAmong, answer }) => changeBetween(on(stackAmong(current)), answer)[1])
        .length;
    /** Count some models, and those that lost a pass. @param {PlannedModel[]} some @param {string} word */
    function tally(some, word, loss = "regressed") {
      if (!some.length) return "";
      const lost = regressed(some) ? ` (${number(regressed(some))} ${loss})` : "";
      return `${number(some.length)} ${word}${lost}`;
    }

    const [passing, all] = [having("pass").length, counted(models.length, "model")];
    if (passing === models.length && (skippedCount || skippedBefore)) {
      const line = `${number(passing)} of ${all} passed on the target stack, but some text was skipped.`;
      return banner("other", line, more);
    }
    if (passing === models.length) {
      const subject = passing === 1 ? "This model passes" : `All ${all} pass`;
      return banner("pass", `${subject} on the target stack.`, more);
    }
    const rest = [
      tally(having("fail"), "failed"),
      tally(having("other"), "unclear"),
      tally(having("excluded", "untested"), "not run", "lost a pass"),
    ];
    const line = `${number(passing)} of ${all} passed on the target stack: ${rest.filter(Boolean).join(", ")}.`;
    return banner(regressed(models) ? "fail" : "other", line, more);
  }

  return { banner, codeBanner, paged, summary, table, skipped };
})();
