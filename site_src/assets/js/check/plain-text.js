/** Make text from the dataset or a reader safe to show, as support/text.py does for the command. */
Lookup.plainText = (() => {
  const HIDDEN = /(?![\t\n\r])[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufffe\uffff]/gu;

  /** Spell out hidden characters. Tabs and line ends stay. @param {string} text */
  const visible = (text) =>
    text.replace(HIDDEN, (hidden) => {
      const hex = hidden.charCodeAt(0).toString(16);
      return hex.length > 2 ? `\\u${hex.padStart(4, "0")}` : `\\x${hex.padStart(2, "0")}`;
    });

  /** @param {string} text @param {number} width */
  function oneLine(text, width) {
    const line = visible(text)
      .replaceAll("\r", "\\r")
      .replaceAll("\n", "\\n")
      .replaceAll("\t", " ");
    const characters = line.length > width ? [...line] : [];
    return characters.length > width ? `${characters.slice(0, width - 1).join("")}…` : line;
  }

  /** @param {string} template @param {Record<string, unknown>} parts */
  const fill = (template, parts) => template.replace(/\{(\w+)\}/g, (_, name) => `${parts[name]}`);

  /** @param {number} count */
  const number = (count) => count.toLocaleString("en");

  return { visible, oneLine, fill, number };
})();
