/**
 * What the Check page shows of a plan as a whole: its counts, its files and its grid of stacks.
 *
 * @requires check-report
 */
Lookup.planReport = (() => {
  const { element } = Lookup;
  const { number } = Lookup.plainText;
  const MOST_NAMED = 12;
  // With more stacks, a column has room for a mark and no word.
  const MOST_WORDED = 6;
  const DENSE_ROWS = 25;

  /** @param {string} label @param {() => void} act */
  function button(label, act) {
    const made = element("button", { type: "button", class: "md-button" }, label);
    made.addEventListener("click", act);
    return made;
  }

  /** @param {string} name @param {string} type @param {string} content */
  function save(name, type, content) {
    const href = URL.createObjectURL(new Blob([content], { type }));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {Plan} plan @param {{markdown: () => string, csv: () => string}} files */
  function overview({ actions, said }, files) {
    const { words } = Lookup.data.check;
    const needs = Object.entries(actions).map(([action, count]) =>
      element(
        "li",
        count ? {} : { class: "nobody" },
        element("b", {}, number(count)),
        " ",
        words.needs[action],
      ),
    );
    return element(
      "section",
      { class: "plan", "aria-label": "The plan" },
      element("ul", { class: "needs" }, ...needs),
      element("p", {}, said.instances, " ", said.own),
      element(
        "p",
        { class: "saving" },
        button("Save as Markdown", () => save("plan.md", "text/markdown", files.markdown())),
        button("Save as CSV", () => save("plan.csv", "text/csv", files.csv())),
      ),
    );
  }

  /** @param {Plan} plan */
  function grid({ models, passes, best }) {
    /** @type {{stacks: CheckedStack[], words: Record<string, any>}} */
    const { stacks, words } = Lookup.data.check;
    const titles = stacks.map(({ name, short }, at) =>
      element(
        "th",
        { scope: "col", title: name, class: at === best ? "best" : "" },
        element("span", {}, short),
      ),
    );
    const totals = passes.map((count, at) =>
      element("td", { class: at === best ? "best" : "" }, number(count)),
    );
    const head = element(
      "thead",
      {},
      element("tr", {}, element("th", { scope: "col" }, "Model"), ...titles),
      element("tr", {}, element("th", { scope: "row" }, "Models that pass"), ...totals),
    );
    /** @param {PlannedModel} model */
    function row({ name, statusOn, isOwnOn }) {
      const cells = stacks.map(({ short }, at) => {
        const [status, isOwn] = [statusOn(at), isOwnOn(at)];
        const label = Lookup.capitalized(status) + (isOwn ? ` (${words.own})` : "");
        const mark = element("span", { class: `status ${status}` }, element("span", {}, label));
        return element("td", { title: `${short}: ${label}`, class: isOwn ? "ringed" : "" }, mark);
      });
      return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
    }
    const isDense = stacks.length > MOST_WORDED;
    const [body, more] = Lookup.checkReport.paged(models, row, isDense ? DENSE_ROWS : undefined);
    const key = Lookup.dotted([
      ...Object.keys(words.marks).map(Lookup.status),
      words.own && element("span", { class: "ringed" }, Lookup.capitalized(words.own)),
    ]);
    const region = {
      class: "fleet",
      tabindex: "0",
      role: "region",
      "aria-label": "Each model on each stack",
    };
    return [
      element("p", { class: "note" }, "The newest stack is first. ", ...(isDense ? key : [])),
      element("div", region, element("table", { class: isDense ? "dense" : "worded" }, head, body)),
      more,
    ];
  }

  /** @param {Plan} plan @param {(stack: string) => void} pick  makes a stack the target */
  function onEveryStack(plan, pick) {
    const { stacks, words } = Lookup.data.check;
    const { best, lacking, said } = plan;
    const names = lacking.slice(0, MOST_NAMED).map(({ name }) => name);
    const more =
      lacking.length > MOST_NAMED ? ` and ${number(lacking.length - MOST_NAMED)} more` : "";
    const isOffered = best !== null && !plan.stacks.includes(stacks[best]);
    return element(
      "section",
      { "data-every-stack": "" },
      element("h2", {}, words.stacksTitle),
      element("p", {}, element("b", {}, said.best)),
      lacking.length && element("p", {}, `${said.lacks} ${names.join(", ")}${more}.`),
      isOffered &&
        element(
          "p",
          {},
          button("Make it the target", () => pick(stacks[best].id)),
        ),
      ...grid(plan),
      element("p", { class: "note" }, words.limits, " ", words.provenance),
    );
  }

  return { overview, onEveryStack };
})();
