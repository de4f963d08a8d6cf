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
  const { titled, within, familyOf } = words;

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

  /** @param {ListValue[]} values */
  function judged(values) {
    const named = new Map(values.map((value) => [value, namesIn(value, value.role)]));
    const listed = values.filter((value) => named.get(value)?.length);
    const withEntry = around(listed);
    const withId = around(
      listed.filter(({ key, text }) => !titled(key, "second") && words.ids(text).length),
    );
    for (const value of values.filter(
      ({ role, record }) => role === "spared" && !withEntry.has(record),
    )) {
      named.set(value, namesIn(value, titled(value.key, "base") ? "names" : "net"));
      listed.push(value);
    }
    /** @type {Omit<ModelList, "tables">} */
    const { entries, passedOver } = { entries: [], passedOver: [] };
    const [seen, taken, listedNames, labels] = [new Map(), new Map(), new Set(), new Set()];

    /** @param {ListValue} value @param {string} text */
    function add(value, text) {
      const [found, { line, record }] = [within(text), value];
      const identity = found[0]?.text === text ? found[0].identity : text;
      if (!seen.has(record)) seen.set(record, new Set());
      if (!seen.get(record).has(`${line} ${identity}`)) {
        entries.push({ text, line, base: record.base ?? null, place: record.place ?? null });
      }
      seen.get(record).add(`${line} ${identity}`);
      taken.set(value, [...(taken.get(value) ?? []), ...found.map((word) => word.text)]);
      return identity;
    }

    listed.sort((a, b) => Number(a.text.includes("://")) - Number(b.text.includes("://")));
    for (const value of listed) {
      const { text, role, record, key } = value;
      const isLabel = role === "labels" && withId.has(record) && !words.ids(text).length;
      if (isLabel && !titled(key, "second") && !words.one.path.test(text)) labels.add(value);
      else
        for (const name of named.get(value) ?? []) listedNames.add(words.nameOf(add(value, name)));
    }
    for (const value of values) {
      const { role, record, line } = value;
      const isSpared = role === "comment" || (role === "spared" && withEntry.has(record));
      for (const { text, look } of within(value.text)) {
        if (taken.get(value)?.includes(text)) continue;
        const isNew = words.wholeNames(text).some((name) => !listedNames.has(name));
        if (isNew && !isSpared && look !== "other") add(value, text);
        else if (isNew || look !== "name") passedOver.push({ text, line });
      }
    }
    const families = new Set([...listedNames].map(familyOf));
    for (const { text, line } of labels) {
      const isOther = words.hasFamily(text) && !families.has(familyOf(text));
      if (isOther && !within(text).length) passedOver.push({ text, line });
    }
    for (const each of [entries, passedOver]) each.sort((a, b) => a.line - b.line);
    return { entries, passedOver };
  }

  return (text) => {
    const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
    const tables = tablesIn(lines);
    const rest = new Map(lines.map((line, at) => [at + 1, words.tidied(line)]));
    for (const row of tables.flatMap(({ header, rows }) => (header ? [header, ...rows] : rows))) {
      for (let number = row.line; number <= row.lastLine; number++) rest.delete(number);
    }
    const values = tables.flatMap((table, index) => [...tableValues(table, index)]);
    return { ...judged([...values, ...Lookup.lineValues(rest, words, tables.length > 0)]), tables };
  };
};
