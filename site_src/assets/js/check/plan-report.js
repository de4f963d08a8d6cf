/**
 * What the Check page shows of a plan as a whole: its counts, its files and its grid of stacks.
 *
 * @requires check-report
 * @requires plan-words
 */
Lookup.planReport = (() => {
  const { element } = Lookup;
  const { number } = Lookup.plainText;
  const STATUSES = ["pass", "fail", "other", "excluded", "untested"];
  // With more stacks, a column has room for a mark and no word.
  const MOST_WORDED = 6;
  const DENSE_ROWS = 25;

  /** @param {string} label @param {() => void} act */
  function button(label, act) {
    const made = element("button", { type: "button", class: "md-button" }, label);
    made.addEventListener("click", act);
    return made;
  }

  /** Hand a text to the browser as a file to save. @param {string} name @param {string} type @param {string} content */
  function save(name, type, content) {
    const href = URL.createObjectURL(new Blob([content], { type }));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /**
   * Show the decision, how many models need each kind of step, and the buttons that save the plan.
   * @param {Plan} plan @param {{markdown: () => string, csv: () => string}} files
   * @param {() => void} pickBest  makes the best stack the target
   */
  function overview(plan, files, pickBest) {
    const { words } = Lookup.data.check;
    const said = Lookup.planWords(plan);
    const needs = words.groups.map(({ need, title }) => {
      const count = plan.models.filter((each) => each.need === need).length;
      const style = { class: count ? "" : "nobody" };
      return element("li", style, element("b", {}, number(count)), " ", title);
    });
    const decision = [said.withOriginals, said.againstBest, ...said.partialNotes].join(" ");
    return element(
      "section",
      { class: "plan", "aria-label": "The plan" },
      element("p", {}, element("b", {}, said.headline), " ", decision),
      !plan.isOnBest && element("p", {}, button("Plan for the best stack", pickBest)),
      element("ul", { class: "needs" }, ...needs),
      element("p", {}, said.instances, " ", said.ownCount),
      element(
        "p",
        { class: "saving" },
        button("Save as Markdown", () => save("plan.md", "text/markdown", files.markdown())),
        button("Save as CSV", () => save("plan.csv", "text/csv", files.csv())),
      ),
    );
  }

  /** Make the table of every model on every stack, with its key. @param {Plan} plan */
  function grid({ models, best }) {
    const { stacks, words } = Lookup.data.check;
    /** @param {CheckedStack} stack */
    const style = (stack) => (best.running && best.stacks.includes(stack) ? "best" : "");
    const titles = stacks.map((stack) =>
      element(
        "th",
        { scope: "col", title: stack.short, class: style(stack) },
        element("span", {}, stack.label),
      ),
    );
    const totals = stacks.map((stack) => {
      const passing = models.filter(({ fitOn }) => fitOn(stack) === "passes");
      return element("td", { class: style(stack) }, number(passing.length));
    });
    const head = element(
      "thead",
      {},
      element("tr", {}, element("th", { scope: "col" }, "Model"), ...titles),
      element("tr", {}, element("th", { scope: "row" }, "Models that pass"), ...totals),
    );
    /** @param {PlannedModel} model */
    function row({ name, on }) {
      const cells = stacks.map((stack) => {
        const { status, isOwn } = on(stack);
        const label = Lookup.capitalized(status) + (isOwn ? ` (${words.own})` : "");
        const mark = element("span", { class: `status ${status}` }, element("span", {}, label));
        return element(
          "td",
          { title: `${stack.short}: ${label}`, class: isOwn ? "ringed" : "" },
          mark,
        );
      });
      return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
    }
    const isDense = stacks.length > MOST_WORDED;
    const [body, more] = Lookup.checkReport.paged(models, row, isDense ? DENSE_ROWS : undefined);
    const key = Lookup.dotted([
      ...STATUSES.map(Lookup.status),
      words.own && element("span", { class: "ringed" }, Lookup.capitalized(words.own)),
    ]);
    const region = {
      class: "fleet",
      tabindex: "0",
      role: "region",
      "aria-label": "Each model on each stack",
    };
    const order = `The columns are stacks (${words.labelKey}), with the newest first and the best shaded. `;
    return [
      element("p", { class: "note" }, order, ...(isDense ? key : [])),
      element("div", region, element("table", { class: isDense ? "dense" : "worded" }, head, body)),
      more,
    ];
  }

  /** Show every model on every stack, and what the plan rests on. @param {Plan} plan */
  function onEveryStack(plan) {
    const { words } = Lookup.data.check;
    const needed = words.groups.filter(({ need }) =>
      plan.models.some((each) => each.need === need),
    );
    const caveats = [words.passMeans, ...needed.map(({ caveat }) => caveat), words.provenance];
    return element(
      "section",
      { "data-every-stack": "" },
      element("h2", {}, "Each model on each stack"),
      ...grid(plan),
      element("p", { class: "note" }, caveats.filter(Boolean).join(" ")),
    );
  }

  return { overview, onEveryStack };
})();
