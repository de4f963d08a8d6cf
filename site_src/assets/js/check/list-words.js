/**
 * Find the ids and the names of models in a piece of text. This follows the rules of
 * inputs/lists/name_finder.py, with the patterns of inputs/lists/vocabulary.py.
 *
 * @requires ids
 * @typedef {{text: string, identity: string, certain: boolean, typical: boolean}} WrittenId
 * @typedef {ReturnType<typeof Lookup.listWords>} ListWords
 */

/** @param {ListRules} rules @param {Map<string, unknown>} models  by their id in lower case */
Lookup.listWords = (rules, models) => {
  /** @template {string} Name @param {Record<Name, string>} sources @param {string} flags */
  function compiled(sources, flags) {
    const pairs = Object.entries(sources).map(([name, text]) => [name, new RegExp(text, flags)]);
    return /** @type {Record<Name, RegExp>} */ (Object.fromEntries(pairs));
  }
  const titles = compiled(rules.titles, "i");
  const first = compiled(rules.shapes, "i");
  const every = compiled(rules.shapes, "gi");

  /** Whether a title is of one of these kinds. @param {string} title @param {TitleKind[]} kinds */
  function says(title, ...kinds) {
    const letters = title.replace(every.not_letter, "");
    return kinds.some((kind) => titles[kind].test(letters));
  }

  /** Whether a text has one of these shapes. @param {string} text @param {ShapeName[]} shapes */
  const looksLike = (text, ...shapes) => shapes.some((shape) => first[shape].test(text));

  /** Take off the bullet, quotes, brackets and emphasis around a text. @param {string} text */
  const unwrapped = (text) => text.replace(every.outer_markup, "");

  /** Split a line or a cell into its text and the comment after it. @param {string} line */
  function splitComment(line) {
    const parts = first.comment_at_end.exec(line);
    return parts ? [parts[1], parts[2]] : [line, ""];
  }

  /** @param {string} text */
  const hasDigit = (text) => /\d/.test(text);
  /** @param {string} id */
  const knows = (id) => models.has(id.toLowerCase());
  /** @param {string} name */
  const familyOf = (name) => first.family.exec(name)?.[0].toLowerCase() ?? "";

  const names = new Set([...models.keys()].map((id) => id.slice(id.lastIndexOf("/") + 1)));
  const families = new Set([...names].map(familyOf));
  for (const word of rules.commonWords) families.delete(word);

  /** @param {string} text */
  const wordsOf = (text) =>
    (text.match(every.word) ?? []).map((word) => word.replace(every.word_edges, ""));

  /** @param {string} word @returns {WrittenId[]} the word as an id, or nothing */
  function asId(word) {
    if (looksLike(word, "other_repository")) return [];
    const plain = Lookup.ids.plain(word, knows);
    const identity = (plain?.keepsWeights ? plain.id : word).toLowerCase();
    if (plain && (knows(plain.id) || (looksLike(word, "on_hub") && plain.id.includes("/")))) {
      return [{ text: word, identity, certain: true, typical: true }];
    }
    if (!looksLike(word, "owner_and_name") || looksLike(word, "not_an_id")) return [];
    const typical = looksLike(plain?.id ?? word, "typical_name");
    return [{ text: word, identity, certain: false, typical }];
  }

  /** @type {Map<string, WrittenId[]>} */
  const idsByText = new Map();

  /**
   * Return everything in a text that is an id or is written like one.
   * @param {string} text @returns {WrittenId[]}
   */
  function ids(text) {
    if (knows(text)) return [{ text, identity: text.toLowerCase(), certain: true, typical: true }];
    const found =
      idsByText.get(text) ??
      wordsOf(text).flatMap((word) => {
        // A redirect holds its model behind an address of its own.
        const [address, ...inner] = word.split(first.address_separator);
        return [...asId(looksLike(address, "on_hub") ? word : address), ...inner.flatMap(ids)];
      });
    idsByText.set(text, found);
    return found;
  }

  /** Undo escapes, and replace a link by its label and any model it leads to. @param {string} text */
  function tidied(text) {
    const unescaped = text.replace(
      every.escape,
      (_, character, code) => character ?? String.fromCharCode(Number.parseInt(code, 16)),
    );
    return Lookup.ids
      .normalized(unescaped)
      .replace(every.link, (_, label, target) => {
        const linked = ids(target).filter((each) => each.certain);
        return [label, ...linked.map((each) => each.text)].join(" ");
      })
      .trim();
  }

  /**
   * Return the ids in a text that are likely to name models. A word that only has the shape of an
   * id, such as "ML/Ops", counts if the text starts with it or holds nothing but ids.
   * @param {string} text
   */
  function likelyIds(text) {
    const found = ids(text);
    const bare = unwrapped(text);
    if (bare.split(/\s+/).join(" ") === found.map((each) => each.text).join(" ")) return found;
    return found.filter((each) => each.certain || each.typical || bare.startsWith(each.text));
  }

  /** Return the id that is all of a text, apart from quotes and a remark. @param {string} text */
  function wholeId(text) {
    const bare = unwrapped(unwrapped(text).replace(every.remark, ""));
    return ids(text).find((each) => each.text === bare);
  }

  /** @param {string} text */
  const startsWithId = (text) => ids(text).some((each) => unwrapped(text).startsWith(each.text));

  /** Return the name of a known model that is a part of a word. @param {string} word */
  const datasetNameIn = (word) =>
    word
      .toLowerCase()
      .split(/[/\\:@]/)
      .find((part) => names.has(part) && hasDigit(part));

  /** Return the words that hold a known model's name with no owner. @param {string} text */
  const datasetNames = (text) => wordsOf(text).filter(datasetNameIn);

  /** Return the words that have a hyphen, an underscore or a digit. @param {string} text */
  const compoundWords = (text) => wordsOf(text).filter((word) => looksLike(word, "compound_word"));

  /** Return what is written as models' names are, such as "Llama 3 8B". @param {string} text */
  const modelLikeNames = (text) => [
    ...(text.match(every.name_with_size) ?? []),
    ...compoundWords(text.replace(every.name_with_size, "")).filter(
      (word) => looksLike(word, "model_suffix") || (families.has(familyOf(word)) && hasDigit(word)),
    ),
  ];

  /** Whether a sentence has a known family's name with a capital. @param {string} text */
  const mentionsFamily = (text) =>
    (text.match(/[A-Z][A-Za-z]+/g) ?? []).some((word) => families.has(word.toLowerCase()));

  /** Whether a whole cell or heading could be the name of a model. @param {string} text */
  const couldBeModel = (text) =>
    looksLike(text, "compound_word") ||
    families.has(familyOf(text)) ||
    modelLikeNames(text).length > 0;

  /** Whether a text has only the words of a title, such as "Model ID". @param {string} text */
  const isPlainTitle = (text) =>
    !/\d|^[./~]/.test(text) && says(text, "identifier", "base", "stage");

  /** Whether a text is known to be a title, such as "LLM in use". @param {string} text */
  function isTitle(text) {
    if (!text.includes(" ")) return !text.includes("-") && isPlainTitle(text);
    if (hasDigit(text.replace(every.year_or_quarter, ""))) return false;
    return isPlainTitle(text) || looksLike(text, "model_word");
  }

  return {
    first,
    every,
    says,
    looksLike,
    unwrapped,
    splitComment,
    knows,
    ids,
    tidied,
    likelyIds,
    wholeId,
    startsWithId,
    datasetNameIn,
    datasetNames,
    compoundWords,
    modelLikeNames,
    mentionsFamily,
    couldBeModel,
    isPlainTitle,
    isTitle,
  };
};
