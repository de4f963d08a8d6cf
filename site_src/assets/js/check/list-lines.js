/**
 * Tell which lines of a plain list, or around Markdown's tables, are a place for a model. The
 * command follows the same rules in inputs/lists/plain_list.py and markdown.py.
 *
 * @requires list-judge
 * @typedef {Map<number, string>} NumberedLines
 */

/** @param {ListWords} words */
Lookup.listLines = (words) => {
  const { says, looksLike } = words;

  /** @param {string} line */
  const textAndComment = (line) =>
    looksLike(line, "comment_line") ? ["", line] : words.splitComment(line);

  /**
   * Whether a line is a title. Further down, "Our legal model" is a model and no title.
   * @param {string} line @param {string} name @param {boolean} isFirst
   */
  function isTitle(line, name, isFirst) {
    if (looksLike(line, "bullet") || !words.isTitle(name)) return false;
    if (words.isPlainTitle(name)) return !words.knows(name);
    return !words.likelyIds(name).length && (isFirst || says(name, "many_models"));
  }

  /**
   * Whether a line is only a link, under a heading that is not about models.
   * @param {string} line @param {string} heading
   */
  function isLinkToElsewhere(line, heading) {
    const item = line.replace(words.first.bullet, "").trim();
    const isLink = words.first.link.exec(item)?.[0] === item;
    return isLink && heading !== "" && !looksLike(heading, "model_word");
  }

  /** Return the value and the comment of each line of a list. @param {NumberedLines} lines */
  function listValues(lines) {
    /** @type {ListValue[]} */
    const values = [];
    let [isFirst, heading] = [true, ""];
    for (const [line, written] of lines) {
      const [text, comment] = textAndComment(written);
      if (comment) values.push({ text: comment, line, place: "comment" });
      if (written.startsWith("##") || looksLike(text, "heading")) heading = written;
      if (!text.trim()) continue;
      const name = words.unwrapped(words.tidied(text));
      const isUnderlined = looksLike(lines.get(line + 1) ?? "", "horizontal_rule");
      if (isTitle(text, name, isFirst)) {
        const place = says(name, "many_models") ? "prose" : "nearModels";
        if (!words.isPlainTitle(name)) values.push({ text: name, line, place });
      } else if (
        looksLike(name, "heading", "sentence") ||
        looksLike(text, "heading") ||
        (isUnderlined && isFirst && !words.couldBeModel(name)) ||
        isLinkToElsewhere(text, heading)
      ) {
        values.push({ text: name.replace(/:+$/, ""), line, place: "nearModels" });
      } else values.push({ text, line, place: "model" });
      isFirst = false;
    }
    return values;
  }

  /** @param {string} line */
  const listsAnId = (line) =>
    words.startsWithId(line) || (looksLike(line, "bullet") && words.likelyIds(line).length > 0);

  /**
   * Return the values of the lines around tables. A paragraph that lists an id is a plain list.
   * @param {NumberedLines} lines @returns {ListValue[]}
   */
  function proseValues(lines) {
    /** @type {[number, string][][]} */
    const paragraphs = [[]];
    for (const [number, line] of lines) {
      if (line.trim()) paragraphs[paragraphs.length - 1].push([number, line]);
      else paragraphs.push([]);
    }
    return paragraphs.flatMap((paragraph) => {
      if (paragraph.some(([, line]) => listsAnId(words.tidied(line)))) {
        return listValues(new Map(paragraph));
      }
      return paragraph.flatMap(([line, written]) => {
        const [text, comment] = textAndComment(written);
        return [
          { text, line, place: "nearModels" },
          { text: comment, line, place: "comment" },
        ];
      });
    });
  }

  return { listValues, proseValues };
};
