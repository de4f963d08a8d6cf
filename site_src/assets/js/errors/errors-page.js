/**
 * The Errors page: explain a pasted log, and filter the causes. The log is kept out of the address.
 *
 * @requires explain
 */
(() => {
  const { element, counted, find } = Lookup;
  /** @type {Record<string, string>} */
  const wording = Lookup.data.errors.wording;
  const [MOST_IN_BOX, LONGEST_LINE] = [100_000, 600];
  const box = find("[data-log]", HTMLTextAreaElement);
  const output = find("[data-explanation]", HTMLElement);
  const filter = find("[data-cause-filter] input", HTMLInputElement);
  const count = find("[data-cause-filter] [role=status]", HTMLElement);
  const items = [...find("[data-causes]", HTMLElement).querySelectorAll("li")];

  /** @param {Cause} cause */
  const item = ({ id, title, summary, vague }) =>
    element(
      "li",
      {},
      element("a", { href: Lookup.url("cause", { cause: id }) }, title),
      element("small", {}, summary, vague && ` ${wording.vague}`),
    );

  /** @param {string} line */
  function deciding(line) {
    const half = LONGEST_LINE / 2;
    const shown =
      line.length > LONGEST_LINE ? `${line.slice(0, half)} … ${line.slice(-half)}` : line;
    return [
      element("p", { class: "note" }, "The deciding line of your log:"),
      element("pre", {}, element("code", {}, shown)),
    ];
  }

  /** @param {string} log @param {string} [remark] */
  function answer(log, remark) {
    if (!log.trim()) return output.replaceChildren();
    const { line, cause, similar, truncated, byCode } = Lookup.explain(log);
    const causes = cause ? [cause] : similar;
    const [heading, lead] = byCode
      ? [wording.codeKnown, wording.codeCauses]
      : [wording.unknown, wording.similar];
    const notes = [truncated && wording.truncated, remark].filter(Boolean).join(" ");
    output.replaceChildren(
      element(
        "div",
        { class: cause ? "explanation known" : "explanation" },
        element("h2", {}, cause ? wording.known : heading),
        similar.length > 0 && element("p", {}, lead),
        causes.length > 0 && element("ul", { class: "causes" }, ...causes.map(item)),
        ...(line ? deciding(line) : []),
        notes && element("p", { class: "note" }, notes),
      ),
    );
  }

  /** A browser takes many seconds to lay out megabytes in a box. @param {InputEvent} event */
  function takeLongLog(event) {
    const log = event.data ?? event.dataTransfer?.getData("text/plain") ?? "";
    if (log.length <= MOST_IN_BOX) return;
    event.preventDefault();
    box.value = log.slice(-MOST_IN_BOX);
    answer(log, "The box shows only the last part of what you pasted.");
  }

  function narrow() {
    const words = filter.value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
    for (const each of items) {
      const text = (each.dataset.text ?? "").toLowerCase();
      each.hidden = !words.every((word) => text.includes(word));
    }
    const shown = items.filter(({ hidden }) => !hidden).length;
    const part = shown < items.length ? `${shown.toLocaleString("en")} of ` : "";
    count.textContent = part + counted(items.length, "cause");
  }

  box.addEventListener("input", () => answer(box.value));
  box.addEventListener("beforeinput", takeLongLog);
  filter.addEventListener("input", () => {
    narrow();
    const url = new URL(location.href);
    url.search = filter.value && `${new URLSearchParams({ q: filter.value })}`;
    Lookup.remember(url.href);
  });
  filter.value = new URLSearchParams(location.search).get("q") ?? "";
  find("[data-cause-filter]", HTMLElement).hidden = !items.length;
  narrow();
  answer(box.value);
})();
