/**
 * The innermost reason in a log. The twin of reasons.py, whose patterns come as data.
 *
 * @requires data/errors
 * @typedef {{id: string, title: string, pattern: string}} Known
 * @typedef {{pattern: string, level: string, take_last: boolean, may_be_vague: boolean}} Sign
 * @typedef {{number: number, whole: string, text: string, aside: boolean}} LogLine
 *
 * @typedef {object} Reason
 * @property {number} line
 * @property {string} key
 * @property {string[]} words
 * @property {?string} code
 * @property {?Known} known
 * @property {boolean} vague
 */
Lookup.reasons = (() => {
  /**
   * @type {{
   *   patterns: Record<string, string>,
   *   signs: Sign[],
   *   known: Known[],
   *   limits: {characters: number, lines: number, line_end: number, words: number},
   * }}
   */
  const rule = Lookup.data.errors.rule;
  const { limits } = rule;
  const patterns = Object.fromEntries(
    Object.entries(rule.patterns).map(([name, source]) => [name, new RegExp(source)]),
  );

  /** @param {string} name */
  const every = (name) => new RegExp(patterns[name], "g");
  /** @param {string} name @param {string} text */
  const has = (name, text) => patterns[name].test(text);
  /** @param {string} name @param {string} text */
  const without = (name, text) => text.replace(patterns[name], "");

  /** Without colour codes, and with one kind of line end. @param {string} log */
  const withoutColours = (log) => log.replace(every("colour"), "").replace(every("line_end"), "\n");

  /** The part of a log that is read. @param {string} log */
  const end = (log) => withoutColours(log.slice(-limits.characters));

  /** @param {string} log */
  const isTooLong = (log) =>
    log.length > limits.characters || withoutColours(log).split("\n").length > limits.lines;

  /** @param {string} log @returns {LogLine[]} */
  function linesOf(log) {
    const cleaned = end(log).replace(every("space"), " ").replace(every("noise"), "");
    const raw = cleaned.split("\n").slice(-limits.lines);
    const lines = [];
    let [afterFrame, ignoring] = [false, false];
    for (const [at, line] of raw.entries()) {
      let whole = line.trim();
      if (!whole) continue;
      if (whole.length > 2 * limits.line_end) {
        whole = `${whole.slice(0, limits.line_end)} … ${whole.slice(-limits.line_end)}`;
      }
      const text = without("prefix", whole);
      const [frame, raised] = [has("frame", text), has("exception", text)];
      ignoring ||= has("ignored", text);
      const isSource = afterFrame && !raised && has("indented", line);
      const aside = ignoring || frame || isSource || has("echo", text);
      lines.push({ number: at - raw.length, whole, text, aside });
      afterFrame = frame;
      ignoring &&= !raised;
    }
    return lines;
  }

  /** @param {LogLine} line */
  const isQuiet = (line) => Boolean(patterns.level.exec(line.whole)?.[1]);

  /** Of a record whose reason stands in a quoted field, that field. @param {string} text */
  function unquoted(text) {
    const fields = [...text.matchAll(every("field"))].filter((each) => has("reason", each[1]));
    if (!fields.length) return text;
    const [opened, quoted] = fields[0];
    const start = fields[0].index + opened.length - quoted.length;
    if (has("reason", text.slice(0, start))) return text;
    return fields[fields.length - 1][1].slice(1, -1).replace(every("escape"), "$1");
  }

  /** @param {LogLine} line */
  function unwrapped(line) {
    const text = unquoted(line.text);
    return without("prefix", without("wrapping", text)) || text;
  }

  /** @param {Sign} sign @param {LogLine[]} lines */
  function find(sign, lines) {
    const [pattern, level] = [new RegExp(sign.pattern), new RegExp(sign.level)];
    return (sign.take_last ? [...lines].reverse() : lines).find(
      (line) =>
        !line.aside &&
        level.test(line.whole) &&
        pattern.test(line.text) &&
        !isQuiet(line) &&
        (sign.may_be_vague || !has("vague", unwrapped(line))),
    );
  }

  /**
   * The line, then each exception that Python calls the direct cause of the one before.
   * @param {LogLine[]} lines @param {number} at
   */
  function chainFrom(lines, at) {
    const chain = [at];
    let linked = false;
    for (let above = at - 1; above >= 0; above--) {
      const line = lines[above];
      if (has("caused", line.text)) linked = true;
      else if (linked && has("traceback", line.text)) break;
      else if (!line.aside && has("raised", line.text) && !isQuiet(line)) {
        if (linked) chain.push(above);
        else if (line.text !== lines[chain[chain.length - 1]].text) break;
        linked = false;
      }
    }
    return chain;
  }

  /** @param {Reason[]} chain */
  const innermost = (chain) =>
    chain.filter(({ known, code }) => known || code).pop() ??
    chain.filter(({ vague }) => !vague).pop() ??
    chain[0];

  /** @param {LogLine[]} lines @param {number} at */
  function reasonAt(lines, at) {
    let text = unwrapped(lines[at]);
    let next = at + 1;
    while (lines[next]?.text === "") next++;
    const below = lines[next]?.text ?? "";
    if (has("runs_on", `${text}\n${below}`)) text = `${text} ${below}`;
    else if (text === "AssertionError") {
      const above = lines.slice(Math.max(at - 2, 0), at).reverse();
      const source = above.find((line) => has("assertion", line.text));
      if (source) text = `${text}: ${source.text}`;
    }
    const code = patterns.code.exec(text)?.[0].replace(/[[\]]/g, "") ?? null;
    const known = rule.known.find(({ pattern }) => new RegExp(pattern).test(code ?? text));
    const vague = !(code || known) && has("vague", text);
    return { ...made(lines[at], without("advice", text) || text, code, known), vague };
  }

  /**
   * @param {LogLine} line
   * @param {string} text
   * @param {?string} code
   * @param {?Known} known
   * @returns {Reason}
   */
  function made(line, text, code = null, known = null) {
    const pattern = every(has("missing", text) ? "token_of_missing" : "token");
    const tokens = Array.from(text.matchAll(pattern), (token) => token[1] ?? token[2]);
    const words = tokens.filter(Boolean).slice(0, limits.words);
    const key = known ? `#${known.id}` : words.join(" ") || text;
    return { line: line.number, key, words, code, known, vague: false };
  }

  /** Null if the log has no text. `line` counts from the end. @param {string} log */
  function reasonIn(log) {
    const lines = linesOf(log);
    for (const sign of rule.signs) {
      const line = find(sign, lines);
      if (!line) continue;
      return innermost(chainFrom(lines, lines.indexOf(line)).map((at) => reasonAt(lines, at)));
    }
    const last = lines.pop();
    return last ? made(last, last.text || last.whole) : null;
  }

  return { end, isTooLong, reasonIn };
})();
