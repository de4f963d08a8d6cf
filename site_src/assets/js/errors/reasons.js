/**
 * Find the reason for a failure in a log. Python does the same in causes/reasons.py, which explains
 * each step and field, so change the two together. The patterns come from Python as data.
 *
 * @requires data/errors
 * @typedef {object} LogLine
 * @property {number} number  counted from the end, so the last line is -1
 * @property {string} whole
 * @property {string} text  the line without its prefix of ranks, times and loggers
 * @property {boolean} skipped  it is source code, a shell's command, or an ignored error
 * @property {string} [relayed]  what the program wrote, if a server passed the line on
 *
 * @typedef {object} Reason
 * @property {number} line
 * @property {string} key  equal for all reasons of one cause
 * @property {string[]} words
 * @property {?string} code
 * @property {?KnownCause} known
 * @property {boolean} vague
 * @property {boolean} isError
 */
Lookup.reasons = (() => {
  const { rule } = Lookup.data.errors;
  const { limits } = rule;
  const patterns = Object.fromEntries(
    Object.entries(rule.patterns).map(([name, source]) => [name, new RegExp(source)]),
  );

  /** Return the named pattern, set to find every match. @param {LogPatternName} name */
  const every = (name) => new RegExp(patterns[name], "g");
  /** @param {LogPatternName} name @param {string} text */
  const has = (name, text) => patterns[name].test(text);
  /** @param {LogPatternName} name @param {string} text */
  const without = (name, text) => text.replace(patterns[name], "");

  /** Remove colour codes, and make every line end a newline. @param {string} log */
  const withoutColours = (log) => log.replace(every("colour"), "").replace(every("line_end"), "\n");

  /** Return the part of a log that is read. @param {string} log */
  const end = (log) => withoutColours(log.slice(-limits.characters));

  /** @param {string} log */
  const isTooLong = (log) =>
    log.length > limits.characters || withoutColours(log).split("\n").length > limits.lines;

  /** @param {string} text */
  const hasHarmlessLevel = (text) => Boolean(patterns.level.exec(text)?.[1]);

  /** @param {string} line */
  function bothEnds(line) {
    const most = limits.kept_at_each_end;
    return line.length > 2 * most ? `${line.slice(0, most)} … ${line.slice(-most)}` : line;
  }

  /** Make a pattern for a server's prefix on a traceback's `File` line. @param {string} line */
  function relayOf(line) {
    const prefix = patterns.relay.exec(line)?.[1];
    if (!prefix || (has("frame", without("prefix", line)) && !hasHarmlessLevel(prefix))) return "";
    return prefix.replace(every("relay_part"), (part, varying, spaces, mark) => {
      if (varying) return "\\w+";
      if (spaces) return " +";
      return mark ? `\\${mark}` : part;
    });
  }

  /** Learn the prefixes that servers put on the lines they pass on. @param {string[]} lines */
  function relaysIn(lines) {
    const shapes = lines.filter((line) => line.includes('File "')).map(relayOf);
    return [...new Set(shapes.filter(Boolean))]
      .slice(0, limits.relays)
      .map((shape) => new RegExp(`^${shape}`))
      .filter((relay) => lines.some((line) => relay.test(line) && !has("relay", line)));
  }

  /** @param {string} log @returns {LogLine[]} */
  function linesOf(log) {
    const cleaned = end(log)
      .replace(every("space"), " ")
      .replace(every("noise"), "")
      .replace(every("model_text"), "$1");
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
      const skipped = ignoring || frame || isSource || has("shell", text);
      lines.push({ number: at - raw.length, whole, text, skipped, relayed });
      afterFrame = frame;
      ignoring &&= !raised;
    }
    return lines;
  }

  /** @param {LogLine} line */
  const isHarmless = (line) => hasHarmlessLevel(line.whole);

  /** @param {LogPatternName} name @param {LogLine[]} lines */
  const anyHas = (name, lines) =>
    lines.some((line) => !line.skipped && has(name, line.text) && !isHarmless(line));

  /** Drop pytest's copies of an exception that is itself there. @param {LogLine[]} lines */
  function withoutPytestSummary(lines) {
    const rest = lines.filter((line) => !has("pytest_summary", line.whole));
    return rest.length < lines.length && anyHas("exception", rest) ? rest : lines;
  }

  /** Return the quoted field that holds the error, or else the line. @param {string} text */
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
    const noFailure = every("no_failure");
    /** @param {string} whole @param {string} text */
    const fits = (whole, text) => level.test(whole) && pattern.test(text);
    return (sign.take_last ? [...lines].reverse() : lines).find(
      (line) =>
        !line.skipped &&
        fits(line.whole, line.text) &&
        (!sign.is_error ||
          fits(line.whole.replace(noFailure, ""), line.text.replace(noFailure, ""))) &&
        !isHarmless(line) &&
        (sign.may_be_vague || !has("vague", unwrapped(line))),
    );
  }

  /**
   * List a line's index, then that of each exception that Python calls its direct cause.
   * @param {LogLine[]} lines @param {number} at
   */
  function exceptionChain(lines, at) {
    const chain = [at];
    let linked = false;
    for (let above = at - 1; above >= 0; above--) {
      const line = lines[above];
      if (has("direct_cause", line.text)) linked = true;
      else if (linked && has("traceback", line.text)) break;
      else if (!line.skipped && has("raised", line.text) && !isHarmless(line)) {
        if (linked) chain.push(above);
        else if (line.text !== lines[chain[chain.length - 1]].text) break;
        linked = false;
      }
    }
    return chain;
  }

  /** @param {Reason[]} chain */
  const mostTelling = (chain) =>
    chain.filter(({ known, code }) => known || code).pop() ??
    chain.filter(({ vague }) => !vague).pop() ??
    chain[0];

  /** @param {LogLine[]} lines @param {number} at */
  function reasonAt(lines, at) {
    let text = unwrapped(lines[at]);
    let next = at + 1;
    while (lines[next]?.text === "") next++;
    const below = lines[next]?.text ?? "";
    if (has("continues", `${text}\n${below}`)) text = `${text} ${below}`;
    else if (text === "AssertionError") {
      const above = lines.slice(Math.max(at - 2, 0), at).reverse();
      const source = above.find((line) => has("assertion", line.text));
      if (source) text = `${text}: ${source.text}`;
    }
    const code = patterns.code.exec(text)?.[0].replace(/[[\]]/g, "") ?? null;
    const known = rule.known.find(({ pattern }) => new RegExp(pattern).test(code ?? text));
    const vague = !(code || known) && has("vague", text);
    return { ...reasonFrom(lines[at], without("advice", text) || text, code, known), vague };
  }

  /**
   * @param {LogLine} line
   * @param {string} text
   * @param {?string} code
   * @param {?KnownCause} known
   * @returns {Reason}
   */
  function reasonFrom(line, text, code = null, known = null) {
    const pattern = every(has("missing", text) ? "token_with_file_names" : "token");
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
  function decidingReason(lines) {
    for (const sign of rule.signs) {
      const line = find(sign, lines);
      if (!line) continue;
      const chain = exceptionChain(lines, lines.indexOf(line)).map((at) => reasonAt(lines, at));
      return { ...mostTelling(chain), isError: sign.is_error || anyHas("hint_of_error", lines) };
    }
    const last = lines[lines.length - 1];
    const isCutTraceback = lines.some((line) => has("frame", line.text));
    return { ...reasonFrom(last, last.text || last.whole), isError: isCutTraceback };
  }

  /** Tell whether any line reports an error of a kind that ends a run. @param {LogLine[]} lines */
  const hasFatalError = (lines) =>
    anyHas("traceback", lines) || rule.signs.some((sign) => sign.is_fatal && find(sign, lines));

  /** Find the reason that some lines give, or null if there are none. @param {LogLine[]} given */
  function reasonAmong(given) {
    const lines = withoutPytestSummary(given);
    if (!lines.length) return null;
    const reason = decidingReason(lines);
    const relayed = lines.flatMap((line) => (line.relayed ? { ...line, whole: line.relayed } : []));
    const own = lines.filter((line) => !line.relayed);
    if (!relayed.length || (!reason.vague && anyHas("own_failure", own))) return reason;
    const inner = decidingReason(relayed);
    return inner.isError && !inner.vague ? inner : reason;
  }

  return {
    end,
    has,
    hasFatalError,
    isHarmless,
    isTooLong,
    linesOf,
    reasonAmong,
    mostCharacters: limits.characters,
  };
})();
