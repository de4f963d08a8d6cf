/**
 * Read a list of models in any format. The twin of inputs/model_list.py, which gives the reasons.
 *
 * @requires list-layout
 * @requires list-siblings
 * @typedef {{entries: string[], passedOver: {text: string, line: number}[]}} ModelList
 * @typedef {{text: string, line: ListLine, listed: boolean, isRelative?: boolean}} Mention
 */

/**
 * @param {ListRules} rules
 * @param {(id: string) => unknown} knows
 * @returns {(text: string) => ModelList} a reader, which refuses a text with a RangeError
 */
Lookup.listReader = (rules, knows) => {
  const cells = Lookup.listCells(rules, knows);
  const { one, every, Likelihood, roleOf, isName, wordsIn, readCell } = cells;
  const { split, separatorOf, sections } = Lookup.listLayout(rules, cells);
  const siblings = Lookup.listSiblings(cells);

  /** @param {ListLine} line */
  const isComment = (line) => one.comment_line.test(line.text);

  /** @param {ListWord[]} words @param {ListLine} line @returns {Mention[]} */
  const aside = (words, line) => words.map(({ text }) => ({ text, line, listed: false }));

  /** @param {ListSection[]} parts @param {Mention[]} found */
  function freshSiblings(parts, found) {
    const untabled = parts.filter(({ titles }) => titles.length < 2);
    const all = untabled.flatMap(({ header, lines }) => (header ? [header, ...lines] : lines));
    const seen = new Set(found.map(({ line, text }) => `${line.number} ${text}`));
    return siblings(all).filter(({ line, text }) => !seen.has(`${line.number} ${text}`));
  }

  /** @param {ListSection} section @param {ListSection} following */
  function opening({ header, lines }, following) {
    const mentions = loose(lines);
    const hasModel = mentions.some(({ text, line, listed }) => {
      if (!listed) return false;
      if (one.bullet.test(line.text) || one.sized.test(text) || knows(text)) return true;
      if (following.titles.length < 2 && (header || !text.includes(" "))) return true;
      const isCapitalized = text[0] !== text[0].toLowerCase();
      const isTeam = one.plain_words.test(text) && isCapitalized && line.text.includes(` ${text}`);
      return !isTeam && wordsIn(text).some((word) => word.likelihood);
    });
    return hasModel ? mentions : lines.flatMap((line) => aside(wordsIn(line.text), line));
  }

  /** @param {ListSection} section @param {boolean} oddQuotes */
  function table({ lines, separator, titles }, oddQuotes) {
    /** @type {Map<ListLine, ListCell[]>} */
    const rows = new Map();
    for (const line of lines) {
      const written = split(line.text, separator);
      const mayBeOpen = oddQuotes && !line.text.includes("|");
      if (mayBeOpen && written.some((cell) => one.open_quote.test(cell))) {
        throw new RangeError(`${rules.openQuote} ${line.number}.`);
      }
      if (written.length > 1 && !isComment(line)) rows.set(line, written.map(readCell));
    }
    const roles = rolesOf(titles, [...rows.values()]);
    const inRows = [...rows].flatMap(([line, each]) => row(line, each, roles));
    return [...inRows, ...loose(lines.filter((line) => !rows.has(line)))];
  }

  /** @param {string[]} titles @param {ListCell[][]} rows @returns {Role[]} */
  function rolesOf(titles, rows) {
    const titled = titles.map(roleOf);
    const roles = titled.map((role, at) => {
      const holds = rows.some(
        (row) => row.length === titles.length && row[at].likelihood === Likelihood.SURE,
      );
      const vague = !titled.includes("model") && one.vague_title.test(cells.squashed(titles[at]));
      return role === "other" && (holds || vague) ? "model" : role;
    });
    if (roles.includes("model")) return roles;
    return roles.map((role) => (role === "relative" ? "model" : role));
  }

  /** @param {ListLine} line @param {ListCell[]} inRow @param {Role[]} roles */
  function row(line, inRow, roles) {
    const fits = inRow.length >= roles.length;
    const shifted = inRow.slice(roles.length).some((cell) => cell.text);
    const placed = inRow.map((cell, at) => ({ ...cell, role: roles[at] ?? "other" }));
    const own = placed.filter(({ role }) => role === "model");
    const hasId = own.some((cell) => cell.likelihood);
    const name = hasId ? undefined : own.find(isName)?.text;

    /** @param {ListWord} word @param {Role} role */
    function isListed({ text, likelihood }, role) {
      if (role === "model" || role === "second" || shifted || !(hasId || name))
        return likelihood > 0;
      if (role === "relative" || (role === "remark" && hasId && fits)) return false;
      const slipped = !fits && !one.plain_words.test(text);
      return (
        likelihood >= (slipped || (role === "other" && name) ? Likelihood.MAYBE : Likelihood.SURE)
      );
    }

    /** @type {Mention[]} */
    const mentions = [];
    const seen = new Set();
    let isLabel = false;
    placed.sort((a, b) => Number(a.text.includes("://")) - Number(b.text.includes("://")));
    for (const { text, words, role } of placed) {
      for (const word of words.filter(({ id }) => !seen.has(id))) {
        const listed = isListed(word, role);
        mentions.push({ text: word.text, line, listed });
        if (listed) seen.add(word.id);
        isLabel ||= listed && (role === "other" || (role === "remark" && word.text === text));
      }
    }
    if (name && (shifted || !isLabel)) mentions.push({ text: name, line, listed: true });
    return mentions;
  }

  /** @param {ListLine[]} lines */
  function loose(lines) {
    const codes = lines.map((line) => (isComment(line) ? "" : cells.uncommented(line.text)));
    const rows = codes.map((code) => split(code, separatorOf(code)).map(readCell));
    /** @type {Role} */
    let under = "other";
    return lines.flatMap((line, at) => {
      const [code, width] = [codes[at], rows[at].length];
      under = keyAbove(code, under);
      const isList = !one.no_name.test(withoutModelKey(code));
      const near = rows.slice(Math.max(at - 1, 0), at + 2);
      const alike = near.filter((each) => each.length === width && width > 1);
      const inTable = alike.length > 1 || one.columns.test(code);
      const withIds = rows[at].map((_, column) => alike.some((each) => each[column].likelihood));
      const isBeside = inTable && withIds.includes(true);
      const mentions = rows[at].flatMap((cell, column) =>
        looseCell(line, cell, under, isList && (!isBeside || withIds[column])),
      );
      const commented = isComment(line) ? wordsIn(line.text) : cells.commentedWords(line.text);
      return [...mentions, ...aside(commented, line)];
    });
  }

  /** @param {string} code @param {Role} soFar @returns {Role} */
  function keyAbove(code, soFar) {
    const key = one.leading_key.exec(code);
    if (key) return key[0] === code ? roleOf(key[1]) : "other";
    return !code || one.item.test(code) ? soFar : "other";
  }

  /**
   * @param {ListLine} line @param {ListCell} cell @param {Role} under @param {boolean} inList
   * @returns {Mention[]}
   */
  function looseCell(line, cell, under, inList) {
    const value = withoutModelKey(cell.text);
    const name = value.replace(every.wrapping, "");
    const isPlaced = value !== cell.text || (inList && under !== "relative" && under !== "remark");
    if (isPlaced && isName({ ...cell, text: name }) && !one.no_name.test(name)) {
      const others = cell.words.filter(({ text }) => text !== name);
      return [{ text: name, line, listed: true }, ...aside(others, line)];
    }
    return cell.words.map(({ text, likelihood, key }) =>
      likelihood && [under, key].includes("relative")
        ? { text, line, listed: false, isRelative: true }
        : {
            text,
            line,
            listed: likelihood >= (key === "remark" ? Likelihood.SURE : Likelihood.MAYBE),
          },
    );
  }

  /** @param {string} text */
  function withoutModelKey(text) {
    const key = one.leading_key.exec(text);
    return key && ["model", "second"].includes(roleOf(key[1])) ? text.slice(key[0].length) : text;
  }

  return (text) => {
    /** @type {Mention[]} */
    let mentions = [];
    const parts = sections(text);
    const oddQuotes = text.split('"').length % 2 === 0;
    for (const [at, section] of parts.entries()) {
      const { header, titles, lines } = section;
      const hasBegun = at === parts.length - 1 || mentions.some(({ listed }) => listed);
      const read = () => (hasBegun ? loose(lines) : opening(section, parts[at + 1]));
      mentions = mentions.concat(
        header ? aside(wordsIn(header.text), header) : [],
        titles.length > 1 ? table(section, oddQuotes) : read(),
      );
    }
    mentions = mentions.concat(freshSiblings(parts, mentions));
    mentions.sort((a, b) => a.line.number - b.line.number);
    const alone = !mentions.some(({ listed }) => listed);
    /** @type {ModelList} */
    const found = { entries: [], passedOver: [] };
    for (const { text, line, listed, isRelative } of mentions) {
      if (listed || (alone && isRelative)) found.entries.push(text);
      else {
        const breaks = line.text.split(text, 1)[0].split("\r").length - 1;
        found.passedOver.push({ text, line: line.number + breaks });
      }
    }
    return found;
  };
};
