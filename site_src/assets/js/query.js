/**
 * Make sense of what someone typed, before any name is looked at.
 *
 * @requires ids
 * @typedef {{text: string, glued: boolean}} Token  `glued`: written with no gap before it
 * @typedef {{id: string, isUrl: boolean, tokens: Token[], tasks: string[]}} Query
 */
Lookup.query = (() => {
  // Words, versions (3.5) and sizes (8b). site/search.py must split a name in the same way.
  const TOKEN = /\d+(?:\.\d+)*(?:[kmbt](?![a-z]))?|\p{L}+/gu;
  const HUB_URL = /\b(?:huggingface\.co|hf\.co)\/[\w./-]*\w/;
  const LOOKALIKES = "АВЕКМНОРСТХУІЅЈаеорсхуіѕјԛԝӏмтквΑΒΕΖΗΙΚΜΝΟΡΤΥΧοναικρυıɡ×";
  const LOOKED_LIKE = "abekmhopctxyisjaeopcxyisjqwlmtkbabezhikmnoptyxovaikpuigx";
  // A task's own name counts too, so no task depends on being listed here.
  const TASK_WORDS = new Map([
    ["text-generation", ["llm", "llms", "text gen"]],
    ["image-text-to-text", ["vlm", "vlms", "vision language", "vision", "multimodal"]],
    ["text-to-image", ["t2i"]],
    ["automatic-speech-recognition", ["asr", "speech recognition"]],
    ["text-to-speech", ["tts"]],
  ]);
  const LONGEST = 250;

  /** @param {string} text  in lower case @returns {Token[]} */
  function tokensOf(text) {
    const tokens = [];
    for (let found, end = -1; (found = TOKEN.exec(text)); end = TOKEN.lastIndex) {
      tokens.push({ text: found[0], glued: found.index === end });
    }
    return tokens;
  }

  const tokenize = (text) => tokensOf(text.toLowerCase()).map((token) => token.text);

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

  /** "3. 1" is a version, and "8 b" a size. */
  const closeGaps = (text) =>
    text.replace(/(\d) *\. *(?=\d)/g, "$1.").replace(/(\d) +([bm])\b/g, "$1$2");

  /** Take out the words for a task. They must stand alone: "-Vision-" is part of a name. */
  function takeTasks(text, known) {
    const words = known.flatMap((task) =>
      [task, ...(TASK_WORDS.get(task) ?? [])].map((word) => ({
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
  function parse(typed, knownTasks = []) {
    const folded = withoutOllama(fold(typed));
    const url = HUB_URL.test(folded) && Lookup.ids.parse(HUB_URL.exec(folded)[0]);
    const id = url || (Lookup.ids.parse(folded) ?? folded);
    const { tasks, rest } = takeTasks(id, knownTasks.filter(Boolean));
    return { id, isUrl: Boolean(url), tokens: tokensOf(closeGaps(rest)), tasks };
  }

  /** What else a query that finds nothing may have meant. @param {Query} query @returns {Query[]} */
  function rereadings({ id }) {
    const ownerless = id.replace(/^.*\//, "");
    // A digit in the place of a letter, as in "g3mma", becomes just another wrong letter.
    const lettered = id.replace(/(?<![\d.])\d(?=[a-z]{2})/, "x");
    return [ownerless, lettered].filter((text) => text !== id).map((text) => parse(text));
  }

  return { tokensOf, tokenize, parse, rereadings };
})();
