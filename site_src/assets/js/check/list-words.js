/**
 * What words are, wherever in a list they stand. The twin of inputs/list_words.py.
 *
 * @requires as-in-python
 * @requires ids
 * @typedef {{patterns: Record<string, string>, separators: string[], cell: string, sample: number}} ListRules
 * @typedef {"names" | "labels" | "ids" | "net" | "spared" | "comment"} Role
 * @typedef {{key: string, parent?: ListRecord, indent?: number, base?: string, place?: number[]}} ListRecord
 * @typedef {{text: string, line: number, role: Role, record: ListRecord, key?: string}} ListValue
 * @typedef {{text: string, look: "model" | "id" | "other" | "name", identity: string}} ListWord
 * @typedef {ReturnType<typeof Lookup.listWords>} ListWords
 */

/** @param {ListRules} rules @param {Map<string, unknown>} models  by their id in lower case */
Lookup.listWords = (rules, models) => {
  /** @param {string} flags @returns {Record<string, RegExp>} */
  const compiled = (flags) =>
    Object.fromEntries(
      Object.entries(rules.patterns).map(([k, v]) => [k, Lookup.asInPython.pattern(v, flags)]),
    );
  const [one, every] = [compiled("i"), compiled("gi")];

  const knows = (/** @type {string} */ id) => models.has(id.toLowerCase());
  const nameOf = (/** @type {string} */ id) => id.slice(id.lastIndexOf("/") + 1);
  const familyOf = (/** @type {string} */ id) => one.family.exec(nameOf(id))?.[0].toLowerCase();
  const unwrapped = (/** @type {string} */ text) => text.replace(every.wrapping, "");
  const splitComment = (/** @type {string} */ text) => one.comment.exec(text)?.slice(1) ?? [text];
  const known = new Set([...models.keys()].map(nameOf));
  const families = new Set([...known].map(familyOf).filter((each) => each && each !== "model"));
  const hasFamily = (/** @type {string} */ name) => families.has(familyOf(name));

  /** @param {string | undefined} title @param {string[]} kinds */
  const titled = (title = "", ...kinds) =>
    kinds.some((kind) => one[kind].test(title.replace(every.not_in_title, "")));

  /** @param {string} text */
  const tidied = (text) =>
    Lookup.ids.normalized(
      text.replace(every.escaped, (_, mark, hex) =>
        hex ? decodeURIComponent(`%${hex}`) : mark || ", ",
      ),
    );

  /** @param {string} text */
  const isTitle = (text) =>
    !(
      one.digit.test(text) ||
      (hasFamily(text) && !titled(text, "says_model")) ||
      within(text).length
    );

  /** @param {string} text */
  const isId = (text) => knows(text) || one.only_id.test(text);

  /** @param {string} name */
  function identity(name) {
    if (isId(name)) return name.toLowerCase();
    const [found] = within(name);
    return found?.text === name ? found.identity : name;
  }

  /** @param {string} word */
  function wholeNames(word) {
    const parts = word.toLowerCase().split(one.in_word);
    return parts.filter((part) => known.has(part) && one.digit.test(part));
  }

  /** @param {string} text */
  function ids(text) {
    const isSure = (/** @type {string} */ id) =>
      !one.two_words.test(id) || unwrapped(text).startsWith(id);
    return within(text)
      .filter((word) => word.look === "model" || (word.look === "id" && isSure(word.text)))
      .map((word) => word.text);
  }

  /** @param {string} text */
  function names(text) {
    const found = isId(text) ? [text] : ids(text);
    if (found[0] === text || (found.length && one.sentence.test(text))) return found;
    const pieces = unwrapped(text).replace(every.aside, "").split(one.between_names);
    const beside = pieces.filter(
      (each) => pieces.length > 1 && !found.some((id) => each.includes(id)),
    );
    const others = (found.length ? beside : [text]).map(unwrapped);
    return [...found, ...others.filter((name) => !one.no_name.test(name))];
  }

  /** @param {string} text @returns {ListWord[]} */
  function within(text) {
    if (knows(text)) return [{ text, look: "model", identity: text.toLowerCase() }];
    return (text.match(every.word) ?? []).flatMap((written) => {
      const whole = written.replace(every.around_word, "");
      const [address, ...inner] = whole.split(one.in_address);
      return [...word(one.on_hub.test(address) ? whole : address), ...inner.flatMap(within)];
    });
  }

  /** @param {string} text @returns {ListWord[]} */
  function word(text) {
    const plain = knows(text) || /[^a-z\d]/i.test(text) ? Lookup.ids.plain(text, knows) : null;
    const identity = (plain?.keepsWeights ? plain.id : text).toLowerCase();
    const as = (/** @type {ListWord["look"]} */ look) => [{ text, look, identity }];
    const isOnHub = one.on_hub.test(text);
    if (one.other_repo.test(text)) return as("other");
    if (plain && (knows(plain.id) || (isOnHub && plain.id.includes("/")))) return as("model");
    if (isOnHub || one.id_like.test(text))
      return as(isOnHub || one.idiom.test(text) ? "other" : "id");
    return wholeNames(text).length ? as("name") : [];
  }

  const texts = { one, every, titled, tidied, unwrapped, splitComment, nameOf, familyOf };
  return { ...texts, knows, isId, identity, hasFamily, isTitle, wholeNames, ids, names, within };
};
