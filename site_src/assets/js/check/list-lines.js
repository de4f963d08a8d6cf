/**
 * The rules for a plain list, and for anything else. The twin of inputs/list_lines.py.
 *
 * @requires list-words
 * @param {Map<number, string>} lines  by their number
 * @param {ListWords} words
 * @param {boolean} hasTables
 * @param {number} headerLine
 * @returns {Generator<ListValue>}
 */
Lookup.lineValues = function* (lines, words, hasTables, headerLine) {
  const { one, every, titled, unwrapped } = words;
  const lineAt = (/** @type {number} */ number) => lines.get(number) ?? "";
  const texts = [];
  const fenced = new Set();
  let language = "";
  for (const [number, line] of lines) {
    const [code, comment] = one.comment_line.test(line) ? ["", line] : words.splitComment(line);
    if (comment) yield { text: comment, line: number, role: "comment", record: { key: "" } };
    const [text, body] = [code.trimEnd(), code.trimEnd().replace(one.bullet, "")];
    const [isKnown, isHeading] = [words.knows(body), one.heading.test(body)];
    const isCode = !isKnown && !isHeading && one.code.test(body);
    if (text) texts.push({ number, text, body, isKnown, isHeading, isCode });
    const fence = one.fence.exec(code);
    if (fence) language = fence[1] ?? "";
    if (fence || language) fenced.add(number);
  }
  const [first, code] = [texts[0], texts.filter(({ isCode }) => isCode).length];
  const isProgram = [{ number: 1 }, ...texts].some(({ number }) =>
    one.program.test(lineAt(number)),
  );
  const isList = !hasTables && !isProgram && code * 2 < texts.length;

  /** @param {typeof first} line @param {ListRecord} record @returns {?Role} */
  function roleOfLine({ number, text, body, isKnown, isHeading, isCode }, record) {
    const isNested = record.parent && (code || titled(record.key, "spared", "setting"));
    if (isNested || isHeading || (isCode && !one.sized.test(body))) return null;
    if (isKnown || one.sized.test(body)) return "names";
    if (!isList || fenced.has(number)) {
      const isListed = (/** @type {string} */ id) =>
        number < headerLine || unwrapped(body).startsWith(id);
      return words.ids(body).some(isListed) ? "ids" : null;
    }
    const isItem = one.item.test(text);
    if (isItem && one.link.test(body) && !words.ids(body).length) {
      let at = number;
      while (at && (!lineAt(at) || one.item.test(lineAt(at)))) at--;
      return at && !titled(lineAt(at), "says_models") ? "ids" : "names";
    }
    const [below, isTop] = [lineAt(number + 1) || lineAt(number + 2), number === first.number];
    const beside = [lineAt(number - 1), lineAt(number + 1)];
    const isProse = fenced.size && body.split(" ").length > 2 && !beside.some(words.isId);
    const isTitle =
      titled(body, "says_models") ||
      ((isTop || isProse || one.rule.test(below)) && words.isTitle(body)) ||
      (isTop && body.includes(" ") && titled(below, "bare") && !words.hasFamily(body));
    return isTitle && !isItem && !one.path.test(body) ? "ids" : "names";
  }

  /** @param {string} key @param {ListRecord} record @returns {Role} */
  function roleOf(key, record) {
    if (titled(key || record.key, "spared")) return "spared";
    const above = record.parent?.key;
    const isInside = titled(record.key, "says_model") || titled(above, "says_models");
    const saysModel =
      titled(key || record.key, "says_model", "says_models") ||
      (titled(key, "bare") && isInside) ||
      (titled(record.key, "says_models") && !titled(key, "setting"));
    if (saysModel) return titled(key, "label") ? "labels" : "names";
    if (titled(key, "repo") && record.parent && !record.key && !above) return "labels";
    return titled(key, "repo") || (!key && titled(above, "says_model")) ? "ids" : "net";
  }

  const isUpper = (/** @type {string} */ text) => /[A-Z]/.test(text) && !/[a-z]/.test(text);
  /** @type {ListRecord} */
  const root = { key: "", indent: -2 };
  let [block, brackets, key, last] = [root, /** @type {ListRecord[]} */ ([]), "", ""];
  for (const each of texts) {
    const { number: line, text, body } = each;
    const [indent, section] = [text.length - body.length, one.section.exec(text)];
    if (section) block = { key: section[1], parent: root, indent: -1 };
    if (!indent && /^\p{L}/u.test(text)) brackets = [];
    if (!brackets.length && !isProgram) {
      const isItem = one.item.test(text);
      while (block.parent && Number(block.indent) >= indent - Number(isItem)) block = block.parent;
      if (isItem && (each.isCode || each.isHeading))
        block = { key: "", parent: block, indent: indent - 1 };
    }
    const role = section ? "net" : !brackets.length && roleOfLine(each, block);
    if (role) {
      yield { text: body, line, role, record: { key: "", parent: block } };
      continue;
    }
    const written = text.replace(every.default, "$1");
    for (const token of written.slice(indent).matchAll(every.token)) {
      let [whole, flag, named = "", opening, closing, value] = token;
      const record = brackets[brackets.length - 1] ?? block;
      const start = indent + Number(token.index);
      let isRead = false;
      if (!value)
        yield {
          text: named || whole,
          line,
          role: named.includes("/") ? roleOf("", record) : "net",
          record,
        };
      if (flag || named) {
        key = named === "value" && isUpper(last) ? last : flag || named;
        const rest = written.slice(start + whole.length);
        const isYaml = /[:*]$/.test(whole) && !brackets.length && !isProgram;
        if (isYaml && one.plain_value.test(rest))
          [value, isRead] = [Lookup.asInPython.stripped(rest), true];
        else if (isYaml && /^[ >|+-]*$/.test(rest)) block = { key, parent: record, indent };
      } else if (opening) {
        const inner = {
          key: opening === "[" && !start && !record.parent ? "models" : key,
          parent: record,
        };
        brackets.push(opening.length > 1 ? { key: "", parent: inner } : inner);
        key = titled(opening, "loads_model") ? "model" : "";
      } else if (closing) [brackets, key] = [brackets.slice(0, -1), ""];
      if (value) {
        const isText = key.startsWith("--") || (isUpper(key) && written.includes(`${key}=`));
        const isVariable = isProgram && !isText && one.variable.test(value);
        const role = isVariable ? "net" : roleOf(key, record);
        const holder = (role === "spared" && !key && record.parent) || record;
        last = unwrapped(value);
        if (titled(key || record.key, "base") && !isVariable) holder.base = last;
        const isLocal = isProgram && role === "net";
        yield { text: value, line, role, record: holder, key: isLocal ? "" : key || record.key };
        if (brackets.length || !titled(key, "says_models")) key = "";
      }
      if (isRead) break;
    }
    const endsInFlag = key.startsWith("--") && written.slice(-key.length - 2).includes(key);
    if (!endsInFlag && !written.endsWith("(")) key = "";
  }
};
