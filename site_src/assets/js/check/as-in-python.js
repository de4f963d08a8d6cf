/** White space and patterns as Python has them, so that a list reads the same here as there. */
Lookup.asInPython = (() => {
  const SPACE = " \\t-\\r";
  /** @type {Record<string, string>} */
  const OUTSIDE_A_SET = { "\\s": `[${SPACE}]`, "\\S": `[^${SPACE}]`, ".": "[^\\n]" };

  /** As `re.compile` with `re.ASCII`. @param {string} source @param {string} flags */
  function pattern(source, flags) {
    const same = source.replace(/\[(?:\\.|[^\]\\])*\]|\\.|\./g, (token) =>
      token[0] === "["
        ? token.replace(/\\./g, (escaped) => (escaped === "\\s" ? SPACE : escaped))
        : (OUTSIDE_A_SET[token] ?? token),
    );
    return new RegExp(same, flags);
  }

  /** As `str.strip`. @param {string} text */
  const stripped = (text = "") => /\P{White_Space}(?:.*\P{White_Space})?/su.exec(text)?.[0] ?? "";

  return { pattern, stripped };
})();
