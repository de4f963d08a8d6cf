/**
 * What the Check page keeps. The address, which gets shared, has only the models and the stacks,
 * in its fragment, which a browser sends to no server. The whole text stays in the tab's history.
 *
 * @requires answers
 * @typedef {{text: string, leftOut: number}} BoxText  `leftOut` counts what was passed over in the
 *   list that a link was made from
 */

/** @param {ReturnType<typeof Lookup.answers>} answers */
Lookup.checkState = ({ known, readList, stacks }) => {
  /** @type {Map<string, string | undefined>} */
  const lines = new Map();

  /**
   * An entry as a line that reads as that one entry again. Were one lost, the link could pass.
   * @param {ListEntry} entry @param {number} at
   */
  function lineFor({ text }, at) {
    const line = Lookup.ids.namedBy(text, known) ?? text;
    if (known(line)) return line;
    if (!lines.has(line)) {
      // Twice, since a line may be a title when it comes first, or a row beside its like.
      const kept = [line, `- ${line}`].find((form) => {
        const { entries } = readList(`${form}\n${form}`);
        return entries.length === 2 && entries.every((each) => each.text === line);
      });
      lines.set(line, kept);
    }
    return lines.get(line) ?? `Unnamed model ${at + 1}`;
  }

  /** @param {BoxText} typed @param {?ModelList} list @param {Record<string, string>} picked */
  function keep(typed, list, picked) {
    const models = (list?.entries ?? []).map(lineFor).join("\n");
    const address = new URLSearchParams({ models, ...picked });
    const passedOver = (list?.passedOver.length ?? 0) + typed.leftOut;
    if (passedOver) address.set("passed-over", String(passedOver));
    const hash = `#${address}`;
    Lookup.remember(hash);
    try {
      history.replaceState({ hash, typed }, "");
    } catch {
      // The text is too long, or the calls too many. The address alone then gives the list.
    }
  }

  /** @returns {{typed: ?BoxText, current?: string, target?: string}} */
  function kept() {
    const address = new URLSearchParams(location.hash.slice(1));
    const [text, target] = [address.get("models"), address.get("target") ?? undefined];
    const leftOut = Math.max(Math.floor(Number(address.get("passed-over"))) || 0, 0);
    const linked = text === null ? null : { text, leftOut };
    return {
      typed: history.state?.hash === location.hash ? history.state.typed : linked,
      current: address.get("current") ?? stacks.find(({ id }) => id === target)?.baseline,
      target,
    };
  }

  return { keep, kept };
};
