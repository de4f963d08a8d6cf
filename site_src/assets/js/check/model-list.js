/**
 * Read a list of models in any format. The twin of inputs/model_list.py, which gives the reasons.
 *
 * @requires list-tables
 * @requires list-lines
 * @typedef {{text: string, line: number, base: ?string, place: ?number[]}} ListEntry
 * @typedef {{entries: ListEntry[], passedOver: {text: string, line: number}[], tables: ListTable[]}} ModelList
 */

/**
 * @param {ListRules} rules
 * @param {Map<string, unknown>} models  by their id in lower case
 * @returns {(text: string) => ModelList}
 */
Lookup.listReader = (rules, models) => {
  const words = Lookup.listWords(rules, models);
  const { tablesIn, tableValues } = Lookup.listTables(rules, words);
  const { titled, within, familyOf, unwrapped } = words;

  /** @param {ListValue} value @param {Role} role */
  function namesIn({ text }, role) {
    if (role === "net")
      return within(text).flatMap((word) => (word.look === "model" ? word.text : []));
    if (role === "names" || role === "labels") return words.names(text);
    return role === "ids" ? words.ids(text) : [];
  }

  /** The records that hold these values, however deep. @param {ListValue[]} values */
  function around(values) {
    const records = new Set(values.map(({ record }) => record));
    for (const { parent } of records) if (parent) records.add(parent);
    return records;
  }

  /** @param {ListValue[]} named  the values that have names */
  function labelsAmong(named) {
    const firsts = named.filter(({ key }) => !titled(key, "second"));
    const withId = around(firsts.filter(({ text }) => words.ids(text).length));
    const bare = firsts.filter(({ text }) => !words.ids(text).length && !words.one.path.test(text));
    return new Set(bare.filter(({ role, record }) => role === "labels" && withId.has(record)));
  }

  /** @param {ListValue[]} values */
  function judged(values) {
    const named = new Map(values.map((value) => [value, namesIn(value, value.role)]));
    const withNames = values.filter((value) => named.get(value)?.length);
    const withEntry = around(withNames);
    const labels = labelsAmong(withNames);
    const keyed = values.filter(({ role, key }) => role === "net" && key);
    const maps = new Set(keyed.flatMap((v) => (words.knows(unwrapped(v.text)) ? v.record : [])));
    for (const value of values) {
      const { text, role, record, key } = value;
      if (role === "spared" && !withEntry.has(record)) {
        named.set(value, namesIn(value, titled(key, "base") ? "names" : "net"));
      } else if (role === "net" && maps.has(record) && key && !titled(key, "setting")) {
        if (words.isId(unwrapped(text))) named.set(value, [unwrapped(text)]);
      } else if (labels.has(value)) named.set(value, []);
    }

    const listed = new Set([...named.values()].flat().map(words.identity).map(words.nameOf));
    const families = new Set([...listed].map(familyOf));
    /** @type {Omit<ModelList, "tables">} */
    const { entries, passedOver } = { entries: [], passedOver: [] };
    const seen = new Map();
    for (const [value, names] of named) {
      const { role, record, line } = value;
      const isSpared = role === "comment" || (role === "spared" && withEntry.has(record));
      const taken = new Set(names.flatMap(within).map((word) => word.text));
      for (const { text, look } of within(value.text).filter((word) => !taken.has(word.text))) {
        const isNew = words.wholeNames(text).some((name) => !listed.has(name));
        if (isNew && !isSpared && look !== "other") names.push(text);
        else if (isNew || look !== "name") passedOver.push({ text, line });
      }
      const isOther =
        labels.has(value) && words.hasFamily(value.text) && !families.has(familyOf(value.text));
      if (isOther && !within(value.text).length) passedOver.push({ text: value.text, line });
      const own = seen.get(record) ?? seen.set(record, new Set()).get(record);
      for (const text of names) {
        const same = `${line} ${words.identity(text)}`;
        if (!own.has(same))
          entries.push({ text, line, base: record.base ?? null, place: record.place ?? null });
        own.add(same);
      }
    }
    return { entries, passedOver };
  }

  return (text) => {
    const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
    const tables = tablesIn(lines);
    const rest = new Map(lines.map((line, at) => [at + 1, words.tidied(line)]));
    const rows = tables.flatMap(({ header, rows }) => (header ? [header, ...rows] : rows));
    for (const row of rows) {
      for (let number = row.line; number <= row.lastLine; number++) rest.delete(number);
    }
    const headerLine = rows[0] && !lines[rows[0].line - 1].includes("|") ? rows[0].line : 0;
    const values = [
      ...Lookup.lineValues(rest, words, tables.length > 0, headerLine),
      ...tables.flatMap((table, index) => [...tableValues(table, index)]),
    ];
    const isAddress = (/** @type {ListValue} */ value) => Number(value.text.includes("://"));
    values.sort((a, b) => a.line - b.line || isAddress(a) - isAddress(b));
    return { ...judged(values), tables };
  };
};
