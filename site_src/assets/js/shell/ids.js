/**
 * Read model ids, and find their pages. names/ids.py and present/urls.py have the same rules, and
 * tests run one table of cases through both languages.
 */
Lookup.ids = (() => {
  const ID = /^(?!.*(?:--|\.\.))(?:[\w.-]{1,96}\/)?[\w.-]{1,96}$/;
  const HUB_URL =
    /^(?:(?:https?:\/\/)?(?:www\.)?(?:huggingface\.co|hf\.co)\/|hf:\/\/)(?:models\/)?([^?#:]*).*$/i;
  const REPO_TABS = ["tree", "blob", "resolve", "raw", "commit", "commits", "discussions"];
  const NOT_MODELS = ["datasets", "spaces", "collections", "buckets", "docs", "blog", "papers"];
  const WRAPPING = /^[ \t\r\n"'`<>“”‘’«»]+|[ \t\r\n"'`<>“”‘’«»]+$/g;
  const CACHE_FOLDER = /(?:^|[/\\])models--([\w.-]+)(?:[/\\]|$)/;
  /** @type {RegExp[]} */
  const SAME_WEIGHTS = Lookup.data.words.sameWeights.map(
    (/** @type {string} */ form) => new RegExp(form, "i"),
  );
  const TAG = /(?:@[\w./-]*|:[\w.-]+)+$/;
  const MANGLED = /^(?:(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?|index\.html?|\..*|.*\.)$/;

  /** Undo what word processors and chat programs do to a name. @param {string} text */
  const normalized = (text) =>
    text
      .normalize("NFKC")
      .replace(/[\u2010-\u2015\u2212]/g, "-")
      .replace(/[\u00ad\u200b-\u200f\u2060\ufeff]/g, "");

  /** The same, without the quotes around it. @param {string} text */
  const tidy = (text) => normalized(text).replace(WRAPPING, "");

  /** The id in what someone pasted, be it an id or a Hub URL. @param {string} pasted */
  function parse(pasted) {
    let text = tidy(pasted);
    const url = HUB_URL.exec(text);
    if (url) {
      const parts = url[1].replace(/^\/+|\/+$/g, "").split("/");
      if (NOT_MODELS.includes(parts[0])) return null;
      const ownerless =
        parts.length > 2 && REPO_TABS.includes(parts[1]) && !REPO_TABS.includes(parts[2]);
      text = parts.slice(0, ownerless ? 1 : 2).join("/");
    }
    text = text.replace(/\/$/, "");
    return ID.test(text) ? text : null;
  }

  /** The id in a path of the Hub client's cache. @param {string} text */
  function inCachePath(text) {
    const folder = CACHE_FOLDER.exec(text);
    return folder && parse(folder[1].replaceAll("--", "/"));
  }

  /**
   * The id in a name as tools decorate it, and whether the name is known to be those weights.
   * @param {string} text
   * @param {(id: string) => unknown} knows  whether the dataset has a model of this id
   * @returns {?{id: string, keepsWeights: boolean}}
   */
  function plain(text, knows) {
    if (knows(text)) return { id: text, keepsWeights: true };
    const name = tidy(text).replaceAll("\\", "/");
    const same = SAME_WEIGHTS.flatMap((form) => form.exec(name)?.[1] ?? [])
      .map((id) => (name.includes("models--") ? id.replaceAll("--", "/") : id))
      .filter((id) => ID.test(id));
    const known = same.find((id) => knows(id));
    if (known) return { id: known, keepsWeights: true };
    const parts = name.split(/[/@:]/);
    const pairs = parts.slice(1).map((part, at) => `${parts[at]}/${part}`);
    const inside = [inCachePath(name), ...pairs, parts[0]].find((id) => id && knows(id));
    if (!inside && same.length) return { id: same[0], keepsWeights: true };
    const id = inside ?? inCachePath(name) ?? parse(name) ?? parse(name.replace(TAG, ""));
    return id ? { id, keepsWeights: false } : null;
  }

  /**
   * The id of the very model that a name stands for.
   * @param {string} text @param {(id: string) => unknown} knows
   */
  function namedBy(text, knows) {
    const found = plain(text, knows);
    return found?.keepsWeights ? found.id : null;
  }

  /** What stands for a model under models/ and api/v1/models/. @param {string} id */
  function path(id) {
    const parts = id.toLowerCase().split("/");
    const safe = parts.map((part) => (MANGLED.test(part) ? `~${part}~` : part));
    return (parts.length === 1 ? "~/" : "") + safe.join("/");
  }

  /** The address of a model's page, or of its result. @param {string} id @param {string} stack */
  const page = (id, stack = "") =>
    Lookup.url(stack ? "result" : "model", { model: path(id), stack });

  return { normalized, tidy, parse, inCachePath, plain, namedBy, path, page };
})();
