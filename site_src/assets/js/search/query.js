/**
 * Make sense of what someone typed, before any name is looked at.
 *
 * @requires ids
 *
 * @typedef {object} Query
 * @property {string} id  the id that was typed or pasted, in lower case, or else the whole text
 * @property {boolean} isUrl
 * @property {boolean} isClass  whether it named a class, such as LynxForCausalLM
 * @property {boolean} isTag  whether it is in Ollama's spelling
 * @property {boolean} keepsWeights  whether all that was taken off is known to keep the weights
 * @property {string[]} tasks
 * @property {string} words  what is left without wrappers and the words for a task
 * @property {string[]} tokens  of those words
 */
Lookup.query = (() => {
  // Words, versions (3.5) and sizes (8b). site/outputs/search.py must split a text in the same way.
  const TOKEN = /\d+(?:\.\d+)*(?:[kmbt](?![a-z]))?|\p{L}+/gu;
  const HUB_URL = /\b(?:(?:huggingface\.co|hf\.co)\/|hf:\/\/)[\w./@:%-]*\w/;
  // A class, with any module before it. The group is what it is named after.
  const CLASS =
    /\b(?:[a-z]\w*\.(?=[\w.]*[A-Z]))*(\w+?)(?:For[A-Z]\w+|(?:LMHead)?Model|Config|for(?:causal|conditional)\w+)\b/;
  const OLLAMA = /^ollama (?:run|pull) +|^(?:https?:\/\/)?ollama\.(?:com|ai)\/(?:library\/)?/;
  const BEDROCK = /^(\S*\.\S*)-v\d+:\d+(?::\w+)?$/;
  /** @type {{quantization: string, taskWords: Record<string, string[]>}} */
  const { quantization, taskWords } = Lookup.data.words;
  const BUILD = new RegExp(`[:-](?:${quantization}|fp16|bf16|latest|cloud)(?![a-z\\d])`, "g");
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

  /**
   * The name inside what tools put around it. An id is read by the rule of `check`.
   * @param {string} text @param {(id: string) => unknown} knows
   */
  function unwrap(text, knows) {
    const bare = text.replace(OLLAMA, "").replace(BEDROCK, "$1");
    const url = HUB_URL.exec(bare)?.[0];
    const isTag = !url && (OLLAMA.test(text) || /^[\w.-]+:[\w.-]*$/.test(bare));
    if (isTag) return { id: bare.replace(BUILD, ""), keepsWeights: false, isTag, isUrl: false };
    // A URL may stand in a sentence, and an id may end in a dot.
    const forms = [bare, url ?? ""].flatMap((form) => Lookup.ids.plain(form, knows) ?? []);
    const plain = forms.find(({ id }) => knows(id)) ?? (forms.length ? forms[0] : null);
    return { ...(plain ?? { id: bare, keepsWeights: true }), isTag, isUrl: Boolean(url && plain) };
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

  /**
   * @param {string} typed @param {string[]} knownTasks @param {(id: string) => unknown} knows
   * @returns {Query}
   */
  function parse(typed, knownTasks, knows) {
    const text = Lookup.ids.tidy(typed.slice(0, LONGEST));
    const name = unwrap(fold(text), knows);
    const classless = unwrap(fold(text.replace(CLASS, "$1")), knows).id;
    const { tasks, rest } = takeTasks(classless, knownTasks);
    const words = closeGaps(rest)
      .replace(/ models?$/, "")
      .trim();
    return { ...name, isClass: classless !== name.id, tasks, words, tokens: tokenize(words) };
  }

  return { tokenize, parse };
})();
