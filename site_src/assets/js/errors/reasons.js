/**
 * The innermost reason in a log. The twin of reasons.py, whose patterns come as data.
 *
 * @requires data/errors
 * @typedef {{id: string, title: string, pattern: string}} Known
 * @typedef {{pattern: string, level: string, take_last: boolean, may_be_vague: boolean,
 *   is_error: boolean}} Sign
 * @typedef {{number: number, whole: string, text: string, aside: boolean, relayed?: string}} LogLine
 *
 * @typedef {object} Reason
 * @property {number} line
 * @property {string} key
 * @property {string[]} words
 * @property {?string} code
 * @property {?Known} known
 * @property {boolean} vague
 * @property {boolean} isError
 */
Lookup.reasons = (() => {
  /**
   * @type {{
   *   patterns: Record<string, string>,
   *   signs: Sign[],
   *   known: Known[],
   *   limits: {characters: number, lines: number, line_end: number, words: number, relays: number},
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

  /** @param {string} text */
  const hasQuietLevel = (text) => Boolean(patterns.level.exec(text)?.[1]);

  /** @param {string} line */
  function bothEnds(line) {
    const most = limits.line_end;
    return line.length > 2 * most ? `${line.slice(0, most)} … ${line.slice(-most)}` : line;
  }

  /** A pattern for the prefix of a frame, unless it is one that hides nothing. @param {string} line */
  function relayOf(line) {
    const prefix = patterns.relay.exec(line)?.[1];
    if (!prefix || (has("frame", without("prefix", line)) && !hasQuietLevel(prefix))) return "";
    return prefix.replace(every("relay_part"), (part, varying, spaces, mark) => {
      if (varying) return "\\w+";
      if (spaces) return " +";
      return mark ? `\\${mark}` : part;
    });
  }

  /** The prefixes before a traceback's frame and before some other line. @param {string[]} lines */
  function relaysIn(lines) {
    const shapes = lines.filter((line) => line.includes('File "')).map(relayOf);
    return [...new Set(shapes.filter(Boolean))]
      .slice(0, limits.relays)
      .map((shape) => new RegExp(`^${shape}`))
      .filter((relay) => lines.some((line) => relay.test(line) && !has("relay", line)));
  }

  /** @param {string} log @returns {LogLine[]} */
  function linesOf(log) {
    const cleaned = end(log).replace(every("space"), " ").replace(every("noise"), "");
    const raw = cleaned.split("\n").slice(-limits.lines);
    const wholes = raw.map((line) => bothEnds(line.trim()));
    const relays = relaysIn(wholes);
    const lines = [];
    let [afterFrame, ignoring] = [false, false];
    for (const [at, line] of raw.entries()) {
      const whole = wholes[at];
      if (!whole) continue;
      const relay = relays.find((each) => each.test(whole));
      const relayed = relay && whole.replace(relay, "");
      const text = without("prefix", relayed ?? whole);
      const [frame, raised] = [has("frame", text), has("exception", text)];
      ignoring ||= has("ignored", text);
      const isSource = afterFrame && !raised && has("indented", line);
      const aside = ignoring || frame || isSource || has("echo", text);
      lines.push({ number: at - raw.length, whole, text, aside, relayed });
      afterFrame = frame;
      ignoring &&= !raised;
    }
    return lines;
  }

  /** @param {LogLine} line */
  const isQuiet = (line) => hasQuietLevel(line.whole);

  /** @param {string} name @param {LogLine[]} lines */
  const anyHas = (name, lines) =>
    lines.some((line) => !line.aside && has(name, line.text) && !isQuiet(line));

  /** They count only where the exception itself is missing. @param {LogLine[]} lines */
  function withoutRecaps(lines) {
    const rest = lines.filter((line) => !has("recap", line.whole));
    return rest.length < lines.length && anyHas("exception", rest) ? rest : lines;
  }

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
    const allWell = every("all_well");
    /** @param {string} whole @param {string} text */
    const fits = (whole, text) => level.test(whole) && pattern.test(text);
    return (sign.take_last ? [...lines].reverse() : lines).find(
      (line) =>
        !line.aside &&
        fits(line.whole, line.text) &&
        (!sign.is_error || fits(line.whole.replace(allWell, ""), line.text.replace(allWell, ""))) &&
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
    const isHttp = has("http", text);
    const tokens = Array.from(
      text.matchAll(pattern),
      ([token, telling, word]) =>
        telling ?? word ?? (isHttp && has("http_status", token) ? token : ""),
    );
    const words = tokens.filter(Boolean).slice(0, limits.words);
    const key = known ? `#${known.id}` : words.join(" ") || text;
    return { line: line.number, key, words, code, known, vague: false, isError: true };
  }

  /** @param {LogLine[]} lines @returns {Reason} */
  function decided(lines) {
    for (const sign of rule.signs) {
      const line = find(sign, lines);
      if (!line) continue;
      const chain = chainFrom(lines, lines.indexOf(line)).map((at) => reasonAt(lines, at));
      return { ...innermost(chain), isError: sign.is_error || anyHas("mishap", lines) };
    }
    const last = lines[lines.length - 1];
    const isCutTraceback = lines.some((line) => has("frame", line.text));
    return { ...made(last, last.text || last.whole), isError: isCutTraceback };
  }

  /** Null if the log has no text. `line` counts from the end. @param {string} log */
  function reasonIn(log) {
    const lines = withoutRecaps(linesOf(log));
    if (!lines.length) return null;
    const reason = decided(lines);
    const relayed = lines.flatMap((line) => (line.relayed ? { ...line, whole: line.relayed } : []));
    const own = lines.filter((line) => !line.relayed);
    if (!relayed.length || (!reason.vague && anyHas("own_failure", own))) return reason;
    const inner = decided(relayed);
    return inner.isError && !inner.vague ? inner : reason;
  }

  return { end, isTooLong, reasonIn, mostCharacters: limits.characters };
})();
