/**
 * Check my models. The state is in the address's fragment, which a browser sends to no server.
 *
 * @requires data/check
 * @requires model-list
 */
(() => {
  const { element, counted } = Lookup;
  const data = Lookup.data.check;
  const form = document.querySelector("[data-check]");
  const verdict = document.querySelector("[data-check-verdict]");
  const output = document.querySelector("[data-check-rows]");
  const models = new Map(
    data.models.map(([id, ...results]) => [id.toLowerCase(), { id, results }]),
  );

  /** @returns {{query: string, id: ?string, before: Outcome, after: Outcome, change: ?string}} */
  function lookUp(query) {
    const model = models.get(Lookup.ids.parse(query)?.toLowerCase());
    const on = ({ value }) => data.outcomes[model ? model.results[data.stacks.indexOf(value)] : 0];
    const [before, after] = [on(form.elements.current), on(form.elements.target)];
    return {
      query,
      id: model?.id,
      before,
      after,
      change: data.changes[`${before.status} ${after.status}`],
    };
  }

  function side(label, id, { status, note, cores, date }, stack) {
    const word = Lookup.status(status);
    const facts = Lookup.dotted([
      note,
      cores && counted(cores, "core"),
      date && element("time", {}, date),
    ]);
    const link =
      status === "untested" ? word : element("a", { href: Lookup.ids.page(id, stack) }, word);
    return element("td", { "data-label": label }, link, " ", element("small", {}, ...facts));
  }

  function row({ query, id, before, after, change }) {
    const search = `${Lookup.url("search")}?${new URLSearchParams({ q: query })}`;
    const name = id
      ? [element("a", { href: Lookup.ids.page(id) }, id)]
      : [
          query,
          " ",
          element(
            "small",
            {},
            "No model here has this exact id. ",
            element("a", { href: search }, "Find near names"),
          ),
        ];
    const moved = before.cores && after.cores && before.cores !== after.cores && "Cores changed";
    const changes = [change, moved].filter(Boolean).join(", ");
    return element(
      "tr",
      { "data-status": after.status },
      element("td", { class: "lead" }, ...name),
      side("Current", id, before, form.elements.current.value),
      side("Target", id, after, form.elements.target.value),
      element("td", changes ? { "data-label": "Change" } : { class: "none" }, changes || "–"),
    );
  }

  /** One line for the list. Only a list in which every model passes is a pass. */
  function summarize(rows) {
    const having = (...statuses) =>
      rows.filter(({ after }) => statuses.includes(after.status)).length;
    if (having("pass") === rows.length) {
      const all =
        rows.length === 1 ? "This model passes" : `All ${counted(rows.length, "model")} pass`;
      return ["pass", `${all} on the target stack.`];
    }
    const regressed = rows.filter(({ change }) => change === data.changes["pass fail"]).length;
    const rest = [
      having("fail") && `${having("fail")} failed${regressed ? ` (${regressed} regressed)` : ""}`,
      having("other") && `${having("other")} unclear`,
      having("excluded", "untested") && `${having("excluded", "untested")} not run`,
    ];
    const passed = `${having("pass")} of ${counted(rows.length, "model")} passed on the target stack`;
    return [having("fail") ? "fail" : "other", `${passed}: ${rest.filter(Boolean).join(", ")}.`];
  }

  function announce(status, line) {
    const headline = element("p", { class: "headline" }, line);
    verdict.replaceChildren(element("div", { class: `verdict ${status}` }, headline));
  }

  function update() {
    verdict.replaceChildren();
    output.replaceChildren();
    let rows;
    try {
      rows = Lookup.readModelList(form.elements.models.value).map(lookUp);
    } catch (error) {
      if (error instanceof RangeError) return announce("other", error.message);
      throw error;
    }
    if (!rows.length) return;
    announce(...summarize(rows));
    const titles = ["Model", "Current", "Target", "Change"].map((title) =>
      element("th", {}, title),
    );
    const head = element("thead", {}, element("tr", {}, ...titles));
    output.append(
      element("table", { class: "list pairs" }, head, element("tbody", {}, ...rows.map(row))),
    );
  }

  function restore() {
    const state = new URLSearchParams(location.hash.slice(1));
    if (state.has("models")) form.elements.models.value = state.get("models");
    const gone = [];
    for (const name of ["current", "target"].filter((each) => state.has(each))) {
      if (data.stacks.includes(state.get(name))) form.elements[name].value = state.get(name);
      else gone.push(name);
    }
    // Answering for another stack than the link meant would be a wrong verdict.
    if (!gone.length) return update();
    output.replaceChildren();
    for (const name of gone) form.elements[name].selectedIndex = -1;
    announce(
      "other",
      `The ${gone.join(" and ")} stack of this link is not on this site. Pick one.`,
    );
  }

  form.addEventListener("input", () => {
    if (!form.elements.current.value || !form.elements.target.value) return;
    update();
    Lookup.remember(`#${new URLSearchParams(new FormData(form))}`);
  });
  addEventListener("hashchange", restore);
  restore();
})();
