/**
 * Decide which of a text's values are models. This follows the rule of inputs/lists/judge.py, which
 * gives its reasons, but only for plain lists and tables.
 *
 * @requires list-words
 * @typedef {"model" | "nearModels" | "cell" | "setting" | "prose" | "unsure" | "ignored" |
 *   "comment"} Place  as in inputs/lists/values.py
 * @typedef {{text: string, line: number, place: Place, key?: string, row?: ListRow,
 *   mayBeLabel?: boolean}} ListValue
 * @typedef {ListValue & {key: string, names: string[]}} Finding  a value and its entries
 */

/**
 * Group items by a key. Browsers from before 2024 have no function of their own for this.
 * @template Item, Key @param {Item[]} items @param {(item: Item) => Key} keyOf
 */
Lookup.groupedBy = (items, keyOf) => {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
};

/** @param {ListValue[]} values @param {ListWords} words */
Lookup.judgeList = (values, words) => {
  const { says, looksLike, unwrapped } = words;
  /** @param {WrittenId[]} ids */
  const texts = (ids) => ids.map((each) => each.text);

  /** @param {string} name */
  function identity(name) {
    const [id] = words.ids(name);
    return id?.text === name ? id.identity : name.toLowerCase();
  }

  /** @param {string} text @param {string[]} parts */
  function without(text, parts) {
    const longestFirst = [...parts].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((rest, part) => rest.replaceAll(part, " "), text);
  }

  /** @param {string} name */
  const isNoModel = (name) =>
    (looksLike(name, "other_repository") && !looksLike(name, "on_hub")) ||
    looksLike(name, "placeholder", "total", "date");

  /** Return the ids in a model's place, and each other name there. @param {string} text */
  function everyName(text) {
    const ids = texts(words.likelyIds(text));
    let others = [text];
    if (ids.length) {
      const bare = unwrapped(text).replace(words.every.remark, "");
      const pieces = bare.split(words.first.name_separator);
      const hasOthers = pieces.length > 1 && !looksLike(text, "sentence");
      others = hasOthers ? pieces.filter((piece) => !ids.some((id) => piece.includes(id))) : [];
    }
    return [...ids, ...others.map(unwrapped).filter((name) => !isNoModel(name))];
  }

  /**
   * Return the entries of a text in this place, under this title.
   * @param {string} text @param {Place} place @param {string} key
   */
  function namesIn(text, place, key) {
    if (place === "comment" || place === "ignored") return [];
    if (place === "model") return everyName(text);
    if (place === "nearModels") return texts(words.likelyIds(text));
    const pieces = place === "cell" ? text.split(words.first.name_separator) : [];
    const whole = pieces.map((piece) => words.wholeId(piece)?.text);
    const ids = words.ids(text);
    const counts = (/** @type {WrittenId} */ id) => id.typical || says(key, "second_model");
    return texts(ids.filter((id) => id.certain || (counts(id) && whole.includes(id.text))));
  }

  /** Drop each name with no id that stands in the row of an id. @param {Finding[]} findings */
  function dropLabels(findings) {
    const firstModels = findings.filter(({ key }) => !says(key, "second_model"));
    const withId = firstModels.filter((each) => each.names.length && words.likelyIds(each.text)[0]);
    const rowsWithId = new Set(withId.map(({ row }) => row));
    for (const each of firstModels) {
      if (!each.mayBeLabel || !rowsWithId.has(each.row)) continue;
      if (!words.likelyIds(each.text).length && !looksLike(each.text, "folder")) each.names = [];
    }
  }

  /** Read the ignored cells of rows that have no entry. @param {Finding[]} findings */
  function readLoneCells(findings) {
    const rowsWithEntry = new Set(findings.filter(({ names }) => names[0]).map(({ row }) => row));
    for (const each of findings) {
      if (each.place !== "ignored" || rowsWithEntry.has(each.row)) continue;
      each.place = says(each.key, "base", "path") ? "model" : "cell";
      each.names = namesIn(each.text, each.place, each.key);
    }
  }

  /** Add each known model that is named without its owner. @param {Finding[]} findings */
  function addDatasetNames(findings) {
    const names = findings.flatMap((each) => each.names);
    const listed = new Set(names.map((name) => words.datasetNameIn(identity(name))));
    for (const each of findings) {
      if (["comment", "ignored", "prose"].includes(each.place)) continue;
      for (const word of words.datasetNames(without(each.text, each.names))) {
        const isNew = !listed.has(words.datasetNameIn(word));
        if (isNew && !looksLike(word, "not_an_id", "other_repository")) each.names.push(word);
      }
    }
  }

  /** Make an entry of each name. A link's label and its address are one. @param {Finding[]} findings */
  function entriesOf(findings) {
    const ignored = findings.filter(({ place, text }) => place === "ignored" && text);
    const ignoredByRow = Lookup.groupedBy(ignored, ({ row }) => row);
    /** @param {ListRow | undefined} row @param {TitleKind} kind */
    const stated = (row, kind) =>
      ignoredByRow.get(row)?.find(({ key }) => says(key, kind))?.text ?? null;

    /** @type {Map<string, ListEntry>} */
    const entries = new Map();
    for (const { names, line, row } of findings) {
      for (const text of names) {
        const same = `${line} ${identity(text)}`;
        if (entries.has(same)) continue;
        const [base, path] = [stated(row, "base"), stated(row, "path")];
        entries.set(same, { text, line, base, path, row: row ?? null });
      }
    }
    return [...entries.values()];
  }

  /** Whether a value with no entry could be a model. @param {Finding} value @param {string} text */
  function isDoubtful({ place, key }, text) {
    if (isNoModel(text)) return false;
    if (place === "unsure") return true;
    if (place === "model") return words.couldBeModel(text) || !says(key, "identifier");
    if (place === "nearModels" && words.mentionsFamily(text)) return true;
    if (place === "cell" && says(key, "team_column")) return false;
    return text.split(/\s+/).length <= 4 && words.couldBeModel(text);
  }

  /** Return the parts of a value that are no entries, but could be models. @param {Finding} value */
  function leftOut(value) {
    const { text, place, names } = value;
    const unread = without(text, names);
    let ids = texts(
      words.ids(unread).filter((id) => id.certain || id.text.split("/").length === 2),
    );
    const whole = words.wholeId(unread);
    if (!ids.length && whole) ids = [whole.text];
    const rest = unwrapped(without(unread, ids));
    if (["comment", "ignored", "prose", "setting"].includes(place)) {
      return [...ids, ...words.datasetNames(rest)];
    }
    if (!names.length && !ids.length && isDoubtful(value, rest)) return [rest];
    const modelLike = words.modelLikeNames(rest);
    if (!modelLike.length && place === "model" && !looksLike(text, "sentence")) {
      return [...ids, ...words.compoundWords(rest)];
    }
    return [...ids, ...modelLike];
  }

  /**
   * Return what could be a model but is no entry, unless it only repeats an entry.
   * @param {Finding[]} findings @param {ListEntry[]} entries
   */
  function skippedIn(findings, entries) {
    /** @param {string} text */
    const squeezed = (text) => text.toLowerCase().replace(/[\s._-]/g, "");
    const identities = entries.map(({ text }) => identity(text));
    const listed = new Set(identities.flatMap((id) => [id, id.slice(id.lastIndexOf("/") + 1)]));
    const used = new Set(entries.flatMap(({ base, path }) => [base, path]));
    const byRow = Lookup.groupedBy(findings, ({ row }) => row);
    /** @param {ListRow | undefined} row */
    const idsOf = (row) => squeezed((byRow.get(row) ?? []).flatMap(({ names }) => names).join(""));

    /** @type {Map<string, SkippedText>} */
    const skipped = new Map();
    for (const value of findings) {
      if (says(value.key, "base", "path") && used.has(value.text)) continue;
      for (const text of leftOut(value)) {
        const isOwnLabel = value.mayBeLabel && idsOf(value.row).includes(squeezed(text));
        if (listed.has(identity(text)) || isOwnLabel) continue;
        skipped.set(`${value.line} ${text}`, { text, line: value.line });
      }
    }
    return [...skipped.values()];
  }

  /** @type {Finding[]} */
  const findings = values.map((value) => {
    const text = words.tidied(value.text);
    const key = value.key ?? "";
    return { ...value, text, key, names: namesIn(text, value.place, key) };
  });
  /** @param {Finding} value */
  const addressLast = (value) => Number(value.text.includes("://"));
  findings.sort((a, b) => a.line - b.line || addressLast(a) - addressLast(b));
  dropLabels(findings);
  readLoneCells(findings);
  addDatasetNames(findings);
  const entries = entriesOf(findings);
  return { entries, skipped: skippedIn(findings, entries) };
};
