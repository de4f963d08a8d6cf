/**
 * What the Check page keeps. The address, which gets shared, has only the models, their bases and
 * the stacks. They are in its fragment, which a browser sends to no server. The whole text stays in
 * the tab's history.
 *
 * @requires answers
 * @typedef {object} BoxText
 * @property {string} text
 * @property {string[]} [columns]  the titles of the only columns to read, if the reader chose any
 * @property {number} [skippedBefore]  how much was skipped in the list that a link was made from
 * @property {boolean} [wasCode]  whether a link was made from data or code
 */

/** @param {Answers} answers */
Lookup.checkState = ({ known, readList, stacks }) => {
  /** @type {Map<string, string | undefined>} */
  const lines = new Map();

  /**
   * Write an entry as a line that reads as that entry again. If one were lost, the link could pass.
   * @param {ListedModel} model @param {number} at
   */
  function lineFor({ query }, at) {
    const line = Lookup.ids.namedBy(query, known) ?? query;
    if (known(line)) return line;
    if (!lines.has(line)) {
      // Twice, since a line may be a title when it comes first, or a row beside its like.
      const kept = [line, `- ${line}`].find((form) => {
        const { entries, isCode } = readList(`${form}\n${form}`);
        return !isCode && entries.length === 2 && entries.every((each) => each.text === line);
      });
      lines.set(line, kept);
    }
    return lines.get(line) ?? `Unnamed model ${at + 1}`;
  }

  /**
   * Write the models as a table that also keeps their bases, and which of them have a folder.
   * A folder's name stays out, but without any the row would get the pass of its id.
   * @param {ListedModel[]} listed
   */
  function tableFor(listed) {
    const paths = [...new Set(listed.flatMap(({ path }) => path ?? []))];
    const header = paths.length ? "model,base_model,path" : "model,base_model";
    const rows = listed.map(({ query, base, path }, at) => {
      const rest = [base ?? ""];
      if (paths.length) rest.push(path ? `./checkpoint-${paths.indexOf(path) + 1}` : "");
      const name = Lookup.ids.namedBy(query, known) ?? query;
      const cell = /[",]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name;
      const row = [cell, ...rest].join(",");
      if (known(name)) return row;
      const { entries, isCode } = readList(`${header}\n${row}`);
      const readsBack = !isCode && entries.length === 1 && entries[0].text === name;
      return readsBack ? row : [`Unnamed model ${at + 1}`, ...rest].join(",");
    });
    return [header, ...rows].join("\n");
  }

  /**
   * Put the models and stacks in the address, and the whole text in the tab's history.
   * @param {{typed: BoxText, list: ?ModelList, listed: ListedModel[]}} given
   * @param {Record<string, string>} picked
   */
  function keep({ typed, list, listed }, picked) {
    const needsTable = listed.some(({ base, path }) => base || path);
    const models = needsTable ? tableFor(listed) : listed.map(lineFor).join("\n");
    const address = new URLSearchParams({ models, ...picked });
    const skipped = (list?.skipped.length ?? 0) + (typed.skippedBefore ?? 0);
    if (skipped) address.set("passed-over", String(skipped));
    if (list?.isCode || typed.wasCode) address.set("from", "code");
    const hash = `#${address}`;
    Lookup.remember(hash);
    try {
      history.replaceState({ hash, typed }, "");
    } catch {
      // The text is too long, or the calls too many. The address alone then gives the list.
    }
  }

  /**
   * Return what the address and the history hold.
   * @returns {{typed: ?BoxText, current?: string, target?: string}}
   */
  function kept() {
    const address = new URLSearchParams(location.hash.slice(1));
    const [text, target] = [address.get("models"), address.get("target") ?? undefined];
    const skippedBefore = Math.max(Math.floor(Number(address.get("passed-over"))) || 0, 0);
    const wasCode = address.get("from") === "code";
    const linked = text === null ? null : { text, skippedBefore, wasCode };
    return {
      typed: history.state?.hash === location.hash ? history.state.typed : linked,
      current: address.get("current") ?? stacks.find(({ id }) => id === target)?.baseline,
      target,
    };
  }

  return { keep, kept };
};
