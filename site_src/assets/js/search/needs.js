/**
 * Read a search for a kind of model, such as "small mit llm", as the filters of All models.
 *
 * @requires query
 *
 * @typedef {object} Need
 * @property {Record<string, string>} filters  as the address of All models gives them
 * @property {string} name  the words that are left, which may be a part of a name
 * @property {string[]} wishes  the words that no filter can answer, such as "fast"
 * @property {boolean} describes  whether it has words that no name would: a limit or a licence
 * @property {number} aspects  how many it gives of a task, a licence and a limit on the size
 *
 * @typedef {object} KnownToSite
 * @property {string[]} licenses  the commonest first
 * @property {string[]} instances
 * @property {(word: string) => boolean} isFamily
 * @property {(words: string) => boolean} opensAName
 * @property {(words: string) => boolean} isInAName
 */
Lookup.needs = (() => {
  const { status, atMost, atLeast, sizes, wishes, filler } = Lookup.data.words.needWords;
  const SIZE = "(\\d+(?:\\.\\d+)?) ?(b|m|billion|million)";
  const FILLER = new RegExp(` (?:${filler})(?= )`, "g");

  /** The words of a query that have not been understood yet. */
  class Words {
    /** @param {string} text */
    constructor(text) {
      this.text = ` ${text.replace(/[,?!]/g, " ")} `;
    }

    /** Remove the first whole words that match, and return the match. @param {string} pattern */
    take(pattern) {
      const found = new RegExp(` (?:${pattern}) `).exec(this.text);
      if (found) this.text = this.text.replace(found[0], " ");
      return found;
    }
  }

  /** Remove the words that say nothing of a model, such as "does" and "my". @param {string} text */
  const withoutFiller = (text) => ` ${text} `.replace(FILLER, "").trim();

  /** Write a size as a number of billions. @param {string} number @param {string} unit */
  function billions(number, unit, times = 1) {
    const value = (Number(number) * times) / (unit.startsWith("m") ? 1000 : 1);
    return `${Number(value.toPrecision(3))}`;
  }

  /** Take limits such as "under 3b", "70b+" and "7 to 13b". @param {Words} words */
  function takeLimits(words) {
    /** @type {Record<string, string>} */
    const limits = {};
    const range = words.take(`(?:between |from )?${SIZE}? ?(?:-|to|and) ?${SIZE}`);
    if (range) {
      const [, least, unitOfLeast, most, unit] = range;
      limits.min_size = billions(least, unitOfLeast ?? unit);
      limits.size = billions(most, unit);
    }
    const most = words.take(`(?:${atMost}) ?${SIZE}`);
    if (most) limits.size = billions(most[1], most[2]);
    const least = words.take(`(?:${atLeast}) ?${SIZE}`) ?? words.take(`${SIZE}\\+`);
    if (least) limits.min_size = billions(least[1], least[2]);
    return limits;
  }

  /**
   * Take a bare size. Names round theirs: an 8B model may have 7.6 or 8.5 billion parameters.
   * @param {Words} words @returns {Record<string, string>}
   */
  function takeRoughSize(words) {
    const found = words.take(SIZE);
    if (!found) return {};
    const [, number, unit] = found;
    return { min_size: billions(number, unit, 7 / 8), size: billions(number, unit, 9 / 8) };
  }

  /** Take a licence by its whole name, or else by its first word. @param {Words} words @param {KnownToSite} known */
  function takeLicense(words, { licenses, isFamily }) {
    for (const length of [Number.POSITIVE_INFINITY, 1]) {
      for (const license of licenses) {
        const parts = Lookup.query.tokenize(license).slice(0, length);
        if (!parts.length || !words.text.includes(` ${parts[0]}`)) continue;
        const said = parts.join("[ -]?").replace(/\.0$/, "(?:.0)?");
        // "gemma" alone means the models, so their licence needs the word "licence" after it.
        const isAmbiguous = ["other", "unknown"].includes(license) || isFamily(parts[0]);
        if (words.take(isAmbiguous ? `${said} licen[cs]ed?` : said)) return license;
      }
    }
    return null;
  }

  /**
   * Read a word such as "small", and return its limits and the other words. It is no size where it
   * is a part of a name, as in "tiny llama" and "mistral small".
   * @param {string} text @param {KnownToSite} known
   */
  function readSizeWord(text, { opensAName, isInAName }) {
    for (const { words: said, filters } of sizes) {
      const words = new Words(text);
      const found = words.take(said);
      if (!found) continue;
      const others = words.text.trim();
      const isName = found.index === 0 ? opensAName : isInAName;
      return others && isName(text) ? null : { filters, others };
    }
    return null;
  }

  /** @param {Query} query @param {KnownToSite} known @returns {Need} */
  function read(query, known) {
    const words = new Words(query.words);
    const limits = takeLimits(words);
    /** @type {Record<string, string>} */
    const filters = query.tasks.length ? { task: query.tasks[0] } : {};
    Object.assign(filters, limits, takeRoughSize(words));
    for (const [name, said] of Object.entries(status)) {
      if (words.take(said)) filters.status = name;
    }
    for (const instance of known.instances) {
      // "trn2.3xlarge" may come as "ml.trn2.3xlarge", "trn2 3xlarge" or "3xlarge".
      if (words.take(instance.replace(/^(.*)\./, "(?:(?:ml\\.)?$1[. ])?"))) {
        filters.instance = instance;
      }
    }
    const wished = [];
    for (let wish = words.take(wishes); wish; wish = words.take(wishes))
      wished.push(wish[0].trim());
    const license = takeLicense(words, known);
    if (license) filters.license = license;

    const left = withoutFiller(words.text.replace(/ +/g, " "));
    // "tiny" alone may be the start of a name that is still being typed.
    const sized = query.id.includes(" ") ? readSizeWord(left, known) : null;
    // A size in numbers wins over a size in words.
    if (sized && !filters.size && !filters.min_size) Object.assign(filters, sized.filters);
    const hasLimit = sized !== null || Object.keys(limits).length > 0;
    return {
      filters,
      name: sized ? sized.others : left,
      wishes: wished,
      describes: hasLimit || license !== null,
      aspects: [filters.task, license, hasLimit].filter(Boolean).length,
    };
  }

  return { read, withoutFiller };
})();
