/**
 * Match what people type against model names. Search and the table filter both use it.
 *
 * A name becomes a key: its words, versions and sizes between spaces, as in " qwen 3 0.6b ".
 * A query becomes regular expressions over such keys.
 *
 * @typedef {{id: string, task: ?string, key?: string}} Named
 * @typedef {{text: string, glued: boolean}} Token  `glued`: typed with no gap before it
 * @typedef {{id: string, tokens: Token[], tasks: string[], isEmpty: boolean}} Query
 */
Lookup.names = (() => {
  // site/search.py must split a name in the same way.
  const TOKEN = /\d+(?:\.\d+)*(?:[kmbt](?![a-z]))?|\p{L}+/gu;
  const LOOKALIKES = "АВЕКМНОРСТХУІЅЈаеорсхуіѕјԛԝӏмтквΑΒΕΖΗΙΚΜΝΟΡΤΥΧοναικρυıɡ×";
  const LOOKED_LIKE = "abekmhopctxyisjaeopcxyisjqwlmtkbabezhikmnoptyxovaikpuigx";
  // A task's own name counts too, so no task depends on being listed here.
  const TASK_WORDS = {
    "text-generation": ["llm", "llms", "text gen"],
    "image-text-to-text": ["vlm", "vlms", "vision language", "vision", "multimodal"],
    "text-to-image": ["t2i"],
    "automatic-speech-recognition": ["asr", "speech recognition"],
    "text-to-speech": ["tts"],
  };
  const LONGEST = 250;

  const isNumber = (token) => /^\d/.test(token?.text ?? "");
  const tokenize = (text) => text.toLowerCase().match(TOKEN) ?? [];

  /** An underscore between numbers stays, because it can stand for a dot or for a gap. */
  function keyOf(id) {
    const parts = id.includes("_") ? id.split(/(?<=\d)_(?=\d)/) : [id];
    return ` ${parts.map((part) => tokenize(part).join(" ")).join("_")} `;
  }

  const lookedLike = (letter) => LOOKED_LIKE[LOOKALIKES.indexOf(letter)];
  const fold = (text) =>
    Lookup.ids
      .tidy(text.slice(0, LONGEST))
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .replace(/[^\0-\x7f]/g, (odd) => lookedLike(odd) ?? lookedLike(odd.toLowerCase()) ?? odd)
      .toLowerCase();

  /** Drop what Ollama adds to a name: its command or address, and its default or quantized tag. */
  const withoutOllama = (text) =>
    text
      .replace(/^ollama (?:run|pull) +|^(?:https?:\/\/)?ollama\.(?:com|ai)\/(?:library\/)?/, "")
      .replace(/:latest$|(?:(?<=:)|(?<=:.*)-)(?:i?q\d\w*|fp16|bf16)$/, "");

  /** Take out the words for a task. They must stand alone: "-Vision-" is part of a name. */
  function takeTasks(text, known) {
    const words = known.flatMap((task) =>
      [task, ...(Object.hasOwn(TASK_WORDS, task) ? TASK_WORDS[task] : [])].map((word) => ({
        task,
        pattern: tokenize(word).join("[ _-]?").replaceAll(".", "\\."),
      })),
    );
    const tasks = [];
    for (const { task, pattern } of words.sort((a, b) => b.pattern.length - a.pattern.length)) {
      const word = new RegExp(`(?<![^\\s("'])${pattern}(?: models?)?(?![^\\s)"',])`, "g");
      if (pattern && word.test(text)) {
        tasks.push(task);
        text = text.replace(word, " ");
      }
    }
    return { tasks, rest: text };
  }

  /** @param {string} typed @param {(?string)[]} knownTasks @returns {Query} */
  function parse(typed, knownTasks) {
    const folded = withoutOllama(fold(typed));
    const id = Lookup.ids.parse(folded) ?? folded;
    const { tasks, rest } = takeTasks(id, knownTasks.filter(Boolean));
    const text = rest.replace(/(\d) *\. +(?=\d)|(\d) +\.(?=\d)/g, "$1$2.").replace(/(\d) +([bm])\b/g, "$1$2");
    const tokens = [...text.matchAll(TOKEN)].map((found) => ({
      text: found[0],
      glued: /[a-z\d]/.test(text[found.index - 1] ?? ""),
    }));
    return { id, tokens, tasks, isEmpty: !tokens.length && !tasks.length };
  }

  const spread = (letters) => [...letters].join(" ?");

  /** A whole word that is one wrong, missing, extra or swapped letter from `word`. */
  function misspelt(word, shortest) {
    const variants = [...word, ""].flatMap((letter, at) => {
      const [before, after] = [word.slice(0, at), word.slice(at + 1)];
      const swapped = before + after.slice(0, 1) + letter + after.slice(1);
      return [`${before}.${after}`, `${before}.${letter}${after}`, before + after, swapped];
    });
    const usable = new Set(variants.filter((variant) => variant.length >= shortest));
    const patterns = [...usable].map((variant) => (word.length > 5 ? spread(variant) : variant));
    return `(?<= )(?:${patterns.join("|").replaceAll(".", "[a-z]")})(?![a-z])`;
  }

  /** Numbers are never fuzzy. Only the separators in them are forgiven. */
  function number({ text, glued }, split) {
    const [, digits, unit] = /^([\d.]+)(.*)$/.exec(text);
    const parts = digits.split(".");
    const runs = split && glued ? parts.map((part) => [...part].join("[ ._]?")) : parts;
    if (unit) return `${runs.join("[._]")} ?${unit}`;
    return parts.length > 1 ? `(?:${runs.join("[._]")}|${parts.join(" ")}(?= ))` : runs[0];
  }

  /**
   * The tokens, adjacent and in order.
   * @param {Token[]} tokens
   * @param {{end?: string, split?: boolean, join?: boolean, word?: function(string): string}} options
   *   `end` is what may not follow a last, bare number. `split` lets "qwen25" mean 2.5,
   *   and `join` lets "1 5b" mean 1.5b.
   */
  function phrase(tokens, { end = "[\\d.a-z]", split = false, join = false, word = spread } = {}) {
    const parts = tokens.map((token, at) => {
      const [previous, next] = [tokens[at - 1], tokens[at + 1]];
      if (!isNumber(token)) return (previous ? " ?" : "") + word(token.text);
      const sized = /[a-z]$/.test(token.text);
      // "3 1" may mean 3.1, but "2 7b" is not 2.7b.
      const gap = sized && !join && previous?.text !== "0" ? "[ _]" : "[ _.]";
      const before = isNumber(previous) ? gap : `${previous ? " ?" : ""}(?<![\\d.])`;
      const after = next ? "" : `(?!${sized ? "[a-z]" : end})`;
      return before + number(token, split) + after;
    });
    return parts.join("");
  }

  /** Each token anywhere. A single letter keeps its number, as in "r1" and "v0.2". */
  function scattered(tokens, end, word) {
    const groups = [];
    for (const token of tokens) {
      const last = groups.at(-1);
      const joins = token.glued && isNumber(token) && /^\D$/.test(last?.at(-1).text);
      if (joins) last.push(token);
      else groups.push([token]);
    }
    const anywhere = (text) => `(?:(?<= )${word(text)}${text.length > 2 ? `|${text}` : ""})`;
    const patterns = groups.map((group) =>
      phrase(group, { word: anywhere, end: group === groups.at(-1) ? end : undefined }),
    );
    return `^${patterns.map((pattern) => `(?=.*${pattern})`).join("")}`;
  }

  /** The patterns for a query, best first, in three rounds. */
  function rounds({ tokens }) {
    const atStart = isNumber(tokens[0]) ? "" : "(?<= )";
    // The last number may be half typed: 3 on the way to 3.1, or 7 to 7b.
    const open = "\\d";
    // A short word that runs across a name's gaps from the middle of a word is an accident.
    const short = tokens.length === 1 && tokens[0].text.length < 6;
    const shortest = tokens.length > 1 ? 3 : 4;
    const nearly = (text) =>
      text.length < 3 || text.length > 24
        ? spread(text)
        : `(?:${spread(text)}|${misspelt(text, shortest)})`;
    return {
      exact: [
        atStart + phrase(tokens),
        atStart + phrase(tokens, { end: open }),
        phrase(tokens, { end: open, word: short ? String : spread }),
        scattered(tokens, open, spread),
      ],
      near: [
        atStart + phrase(tokens, { split: true }),
        atStart + phrase(tokens, { word: nearly }),
        scattered(tokens, open, nearly),
      ],
      // What is typed is there, but it cuts a number short or has lost a dot.
      lastResort: [atStart + phrase(tokens, { join: true, end: "$" })],
    };
  }

  /** Sort `entries` under the first pattern that each fits, keeping their order within each. */
  function sift(entries, patterns) {
    const tiers = patterns.map((pattern) => ({ pattern: new RegExp(pattern), found: [] }));
    for (const entry of entries) {
      entry.key ??= keyOf(entry.id);
      tiers.find(({ pattern }) => pattern.test(entry.key))?.found.push(entry);
    }
    return tiers.flatMap(({ found }) => found);
  }

  /**
   * The entries that match, best first. Among equals they keep their order.
   * @template {Named} T
   * @param {Query} query
   * @param {T[]} entries
   * @param {number} enough  with this many matches, no near ones are looked for
   * @returns {{matches: T[], near: T[]}}
   */
  function match(query, entries, enough = 1) {
    if (query.tasks.length) entries = entries.filter(({ task }) => query.tasks.includes(task));
    if (!query.tokens.length) return { matches: query.isEmpty ? [] : entries, near: [] };
    const patterns = rounds(query);
    const found = sift(entries, patterns.exact);
    const byId = found.filter(({ id }) => id.toLowerCase() === query.id);
    const byName = found.filter(({ id }) => id.toLowerCase().endsWith(`/${query.id}`));
    const matches = new Set([...byId, ...byName, ...found]);
    if (byId.length || byName.length || matches.size >= enough) {
      return { matches: [...matches], near: [] };
    }
    const rest = entries.filter((entry) => !matches.has(entry));
    const near = sift(rest, patterns.near);
    const nothing = !matches.size && !near.length;
    return { matches: [...matches], near: nothing ? sift(rest, patterns.lastResort) : near };
  }

  return { tokenize, parse, match };
})();
