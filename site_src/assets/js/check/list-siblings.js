/**
 * Names that only their siblings show to be models. The twin of inputs/list_siblings.py, which
 * gives the reasons.
 *
 * @requires list-cells
 * @typedef {{key: string, depth: number, indent: number}} ListParent
 * @typedef {{line: ListLine, parent: ListParent, key: string, cell: ListCell, isLink?: boolean}} ListField
 */

/** @param {ReturnType<typeof Lookup.listCells>} cells */
Lookup.listSiblings = ({ one, every, squashed, roleOf, uncommented, isName, readCell }) => {
  /** @param {string} key */
  const saysModel = (key) => roleOf(key) === "model" || one.heading.test(squashed(key));

  /** @param {string} key */
  const isLabel = (key) => key && roleOf(key) === "other" && !one.setting_title.test(squashed(key));

  /** @param {ListLine[]} lines @returns {Generator<ListField>} */
  function* fieldsOf(lines) {
    let indented = [{ key: "", depth: 0, indent: -1 }];
    /** @type {ListParent[]} */
    const bracketed = [];
    const innermost = () => bracketed[bracketed.length - 1] ?? indented[indented.length - 1];
    for (const line of lines) {
      const code = one.comment_line.test(line.text) ? "" : uncommented(line.text).trimEnd();
      const text = code.replace(one.bullet, "").trimStart();
      const indent = code.length - text.length;
      if (one.markdown_title.test(line.text)) indented = [{ key: line.text, depth: 0, indent: -1 }];
      else if (text && !bracketed.length) {
        while (innermost().indent >= indent) indented.pop();
        const link = one.leading_link.exec(text);
        if (link) {
          const cell = readCell(readCell(text).likelihood ? text : link[1]);
          yield { line, parent: innermost(), key: "", cell, isLink: true };
          continue;
        }
        if (one.title.test(code)) indented = [{ key: text, depth: 0, indent: -1 }];
      }
      for (const found of text.matchAll(every.field)) {
        const [, key = "", opening, closing, value = ""] = found;
        const parent = innermost();
        const child = { key, depth: parent.depth + 1, indent };
        if (opening && key) bracketed.push(child);
        else if (opening && (bracketed.length || !found.index)) {
          bracketed.push(bracketed.length || parent.depth ? parent : child);
        } else if (closing) bracketed.pop();
        else if (key && !value && !bracketed.length) indented.push(child);
        else if (one.models_title.test(squashed(key))) {
          for (const each of value.split(",")) {
            yield { line, parent: child, key: "", cell: readCell(each) };
          }
        } else if (key || bracketed.length || (indent && readCell(value).likelihood)) {
          yield { line, parent, key, cell: readCell(value) };
        }
      }
    }
  }

  /** @param {ListLine[]} lines @returns {Mention[]} */
  return (lines) => {
    /** @type {Map<ListParent, ListField[]>} */
    const families = new Map();
    const keysOfIds = new Set();
    for (const field of fieldsOf(lines)) {
      const { parent, key, cell } = field;
      if (!families.has(parent)) families.set(parent, []);
      families.get(parent)?.push(field);
      if (cell.likelihood && saysModel(key)) keysOfIds.add(`${parent.depth} ${key}`);
    }
    return [...families].flatMap(([parent, family]) => {
      if (["relative", "remark"].includes(roleOf(parent.key))) return [];
      const ofModels = one.models_title.test(squashed(parent.key));
      const isRecord = family.some(({ key }) => one.heading.test(squashed(key)));
      const withIds = family.filter(({ cell }) => cell.likelihood);
      const byLabel =
        !isRecord &&
        withIds.some(({ key, cell }) => ofModels || (isLabel(key) && !cell.text.includes(" ")));
      return family.flatMap(({ line, key, cell, isLink }) => {
        if (!isName(cell) || one.no_name.test(cell.text)) return [];
        const entry = { text: cell.text, line, listed: true };
        if (isLink) return withIds.length ? [entry] : [];
        if (keysOfIds.has(`${parent.depth} ${key}`) || (ofModels && !key)) return [entry];
        const listed = ofModels || one.with_size.test(cell.text);
        return byLabel && isLabel(key) ? [{ ...entry, listed }] : [];
      });
    });
  };
};
