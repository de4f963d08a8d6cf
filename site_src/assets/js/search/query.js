/**
 * Make sense of what someone typed, before any name is looked at. docs/search.md has examples.
 *
 * @requires ids
 * @requires spelling
 *
 * @typedef {object} Query
 * @property {string} id  the id that was typed or pasted, in lower case, or else the whole text
 * @property {boolean} isUrl
 * @property {boolean} isClass  whether it named a class, such as LynxForCausalLM
 * @property {boolean} isQuantized  whether a quantization was named, and taken off with a wrapper
 * @property {string[]} tasks
 * @property {string} words  what is left without wrappers and the words for a task
 * @property {string[]} tokens  of those words
 * @property {Spelling} literal  with nothing taken out, since a name may hold any of it
 */
Lookup.query = (() => {
  // Words, versions (3.5) and sizes (8b). site/outputs/search.py must split a text in the same way.
  const TOKEN = /\d+(?:\.\d+)*(?:[kmbt](?![a-z]))?|\p{L}+/gu;
  const HUB_URL = /\b(?:(?:huggingface\.co|hf\.co)\/|hf:\/\/)[\w./-]*\w/;
  // A class, with any module before it. The group is what it is named after.
  const CLASS =
    /\b(?:[a-z]\w*\.(?=[\w.]*[A-Z]))*(\w+?)(?:For[A-Z]\w+|(?:LMHead)?Model|Config|for(?:causal|conditional)\w+)\b/;
  /** What tools put around a name, and what to keep of it. @type {[RegExp, string][]} */
  const WRAPPERS = [
    [/^.*\bmodels--([\w.-]+?)--([\w.-]+).*$/, "$1/$2"], // A folder of the Hub's cache.
    [/^([\w.-]+\/[\w.-]+)(?:@\S*|:[a-z]\S*)$/, "$1"], // A revision, or a router's provider.
    [/^ollama (?:run|pull) +|^(?:https?:\/\/)?ollama\.(?:com|ai)\/(?:library\/)?/, ""],
    [/[:@](?:latest|main|free)$/, ""],
    [/(?::|(:\S*)-)(?:i?q\d\w*|fp16|bf16)$/, "$1"], // Ollama's tag for a precision.
    [/^(\S*\.\S*)-v\d+:\d+(?::\w+)?$/, "$1"], // Bedrock's own version.
  ];
  /** @type {{quantization: string, taskWords: Record<string, string[]>}} */
  const { quantization, taskWords } = Lookup.data.words;
  const QUANTIZATION = new RegExp(`(?:\\b|_)(?:${quantization})(?![a-z\\d])`);
  const LOOKALIKES = "АВЕКМНОРСТХУІЅЈаеорсхуіѕјԛԝӏмтквΑΒΕΖΗΙΚΜΝΟΡΤΥΧοναικρυıɡ×";
  const LOOKED_LIKE = "abekmhopctxyisjaeopcxyisjqwlmtkbabezhikmnoptyxovaikpuigx";
  const TASK_WORDS = new Map(Object.entries(taskWords));
  const LONGEST = 400;

  /** @param {string} text @returns {string[]} */
  const tokenize = (text) => text.toLowerCase().match(TOKEN) ?? [];

  /** @param {string} letter */
  const lookedLike = (letter) => LOOKED_LIKE[LOOKALIKES.indexOf(letter)];

  /** @param {string} text */
  const fold = (text) =>
    text
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .replace(/\P{ASCII}/gu, (odd) => lookedLike(odd) ?? lookedLike(odd.toLowerCase()) ?? odd)
      .toLowerCase();

  /** The id in a Hub URL, be that the whole text or a part. @param {string} text */
  function idInUrl(text) {
    const url = HUB_URL.exec(text)?.[0];
    return url ? (Lookup.ids.parse(text) ?? Lookup.ids.parse(url)) : null;
  }

  /** @param {string} text */
  function unwrap(text) {
    const bare = WRAPPERS.reduce((rest, [wrapper, kept]) => rest.replace(wrapper, kept), text);
    return idInUrl(text) ?? Lookup.ids.parse(bare) ?? bare;
  }

  /** "3. 1" is a version, and "8 b" a size. @param {string} text */
  const closeGaps = (text) =>
    text.replace(/(\d) *\. *(?=\d)/g, "$1.").replace(/(\d) +([bm])\b/g, "$1$2");

  /**
   * Take out the words for a task. They must stand alone: "-Vision-" is part of a name.
   * @param {string} text @param {string[]} known
   */
  function takeTasks(text, known) {
    const words = known.flatMap((task) =>
      [task, ...(TASK_WORDS.get(task) ?? [])].map((word) => ({
        task,
        pattern: tokenize(word).join("[ _-]?").replaceAll(".", "\\."),
      })),
    );
    const tasks = [];
    let rest = text;
    for (const { task, pattern } of words.sort((a, b) => b.pattern.length - a.pattern.length)) {
      const word = new RegExp(`(?:^|[\\s("'])${pattern}(?: models?)?(?![^\\s)"',])`, "g");
      if (pattern && word.test(rest)) {
        tasks.push(task);
        rest = rest.replace(word, " ");
      }
    }
    return { tasks, rest };
  }

  /** @param {string} typed @param {(?string)[]} knownTasks @returns {Query} */
  function parse(typed, knownTasks = []) {
    const text = Lookup.ids.tidy(typed.slice(0, LONGEST));
    const id = unwrap(fold(text));
    const classless = unwrap(fold(text.replace(CLASS, "$1")));
    const known = knownTasks.flatMap((task) => task || []);
    const { tasks, rest } = takeTasks(classless, known);
    const words = closeGaps(rest).replace(/ models?$/, "");
    return {
      id,
      isUrl: idInUrl(fold(text)) !== null,
      isClass: classless !== id,
      isQuantized: QUANTIZATION.test(fold(text)) && !QUANTIZATION.test(id),
      tasks,
      words,
      tokens: tokenize(words),
      literal: Lookup.spelling.of(id),
    };
  }

  return { tokenize, parse };
})();
