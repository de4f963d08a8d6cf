/** Model ids and their pages. The twin of ids.py and urls.py: tests hold both to one table. */
Lookup.ids = (() => {
  const ID = /^(?!.*(?:--|\.\.))(?:[\w.-]{1,96}\/)?[\w.-]{1,96}$/;
  const HUB_URL =
    /^(?:(?:https?:\/\/)?(?:www\.)?(?:huggingface\.co|hf\.co)\/|hf:\/\/)(?:models\/)?([^?#:]*).*$/i;
  const REPO_TABS = ["tree", "blob", "resolve", "raw", "commit", "commits", "discussions"];
  const NOT_MODELS = ["datasets", "spaces", "collections", "buckets", "docs", "blog", "papers"];
  const WRAPPING = /^[ \t\r\n"'`<>“”‘’«»]+|[ \t\r\n"'`<>“”‘’«»]+$/g;
  const CACHE_FOLDER = /(?:^|[/\\])models--([\w.-]+)(?:[/\\]|$)/;
  const AROUND = /^git@(?:hf|huggingface)\.co:|(?:\.git\/?|@[\w./-]+)$|(\/[\w.-]+):[\w.-]+$/g;
  const { quantization, conversions } = Lookup.data.words;
  const OTHER_WEIGHTS = new RegExp(["\\d", quantization, ...conversions].join("|"), "i");
  const TAGGED = new RegExp(
    String.raw`^([^?#]*/[\w.@:-]+?):(?=[\w.-]*[a-z])(?=[\w.-]*(?:${OTHER_WEIGHTS.source}))[\w.-]+(?![\w.-]|/\w)`,
    "i",
  );
  const RELATIVE_PATH = /^(?!(?:dataset|space)s?\/)\w[\w-]*(?:\/[\w.-]+){2,}$/;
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

  /** `owner/name` for `owner/name:Q4_K_M`, and any other text as it is. @param {string} text */
  const withoutWeightsTag = (text) => TAGGED.exec(text)?.[1] ?? text;

  /**
   * The id that one name stands for, in any of the ways in which tools write it.
   * @param {string} pasted
   * @param {(id: string) => unknown} knows  whether the dataset has a model of this id
   */
  function namedBy(pasted, knows) {
    const text = tidy(pasted);
    if (withoutWeightsTag(text) !== text) return null;
    const name = text.replace(AROUND, "$1");
    const readings = [parse(text)];
    if (RELATIVE_PATH.test(name)) {
      const parts = name.split("/");
      const head = parts.slice(0, 2).join("/");
      if (!knows(head)) readings.push(parts.slice(-2).join("/"));
      else if (!OTHER_WEIGHTS.test(parts.slice(2).join("/"))) readings.push(head);
    }
    return readings.find((each) => each && knows(each)) ?? inCachePath(text) ?? parse(name);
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

  return { normalized, tidy, parse, inCachePath, withoutWeightsTag, namedBy, path, page };
})();
