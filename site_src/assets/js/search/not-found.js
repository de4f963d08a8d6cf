/**
 * Send a reader from a missing page to the nearest one that exists, or else to a search.
 *
 * @requires ids
 * @requires spelling
 */
(async () => {
  /**
   * @typedef {{id: string, neuronx_cc: string, library: string, library_version: string}} StackJson
   * @typedef {{stack: string, status: string, page: string, run_py: ?string}} ResultJson
   * @typedef {{model_id: string, results: ResultJson[]}} ModelJson
   */

  const { ids, root } = Lookup;
  const { paths } = Lookup.data.map;
  // What a sentence or a Markdown link leaves at the end of an address.
  const PUNCTUATION = /[\s.,;:!?*'"`)\]}>”’»。，、）]+$/;

  /** @param {PathName} name */
  const fileOf = (name) => paths[name].split("/").pop();
  /** @param {PathName} name */
  const folderOf = (name) => paths[name].split("/")[0];
  /** A host may read + as a space. @param {string} text */
  const asSegment = (text) => text.toLowerCase().replace(/[+ ]/g, "_");

  /** @param {string} text */
  function decoded(text) {
    try {
      return decodeURIComponent(text);
    } catch {
      return text;
    }
  }

  /** @param {string} url */
  const jsonAt = (url) =>
    fetch(url)
      .then((reply) => (reply.ok ? reply.json() : null))
      .catch(() => null);

  /** @param {string} id @returns {Promise<?ModelJson>} */
  const modelJson = (id) => jsonAt(Lookup.url("modelJson", { model: ids.path(id) }));

  /** @type {StackJson[]} */
  const stacks = (await jsonAt(Lookup.url("index")))?.stacks ?? [];

  /** The stacks that a segment may mean, if any part is cut short. @param {string} segment */
  function stacksNamed(segment) {
    const named = asSegment(segment);
    if (stacks.some(({ id }) => id === named)) return [named];
    const [, compiler, ending] = /^(.*?)((?:-.*)?)$/s.exec(named) ?? [];
    // A library's version with all three numbers is whole: 5.1.1 is not 5.1.10.
    const end = /\d\.\d+\.\d+$/.test(ending) ? " " : "";
    const fitting = stacks.filter(({ id, neuronx_cc, library, library_version }) => {
      const hasCompiler = `${asSegment(neuronx_cc)}.`
        .replace("_", ".")
        .startsWith(`${compiler.replace("_", ".")}.`);
      const hasLibrary = `${asSegment(`-${library}-${library_version}`)} `.startsWith(ending + end);
      return named && (`${id} `.startsWith(named + end) || (hasCompiler && hasLibrary));
    });
    return fitting.map(({ id }) => id);
  }

  /** @param {ModelJson} model @param {string[]} rest  the segments after its id */
  function pageOf({ model_id, results }, [segment = "", file]) {
    const meant = stacksNamed(segment);
    const own = results.filter(({ stack }) => meant.includes(stack));
    // Two builds can share a version, and the result of one says nothing of the other.
    if (meant.length === 1 && own.length) {
      const [{ status, page, run_py }] = own;
      if (file === fileOf("runPy") && run_py) return root + run_py + location.hash;
      // The page of a row that was not run only forwards to the model's.
      return (status === "excluded" ? ids.page(model_id) : root + page) + location.hash;
    }
    const namesAStack = meant.length > 0 || /^\d+\.\d|^~/.test(segment);
    return ids.page(model_id) + (namesAStack && !own.length ? "#no-result" : location.hash);
  }

  /** The model whose id the segments start with, or hold after a stray one. @param {string[]} parts */
  async function byId(parts) {
    const spans = [
      [0, 2],
      [0, 1],
      [1, 3],
      [2, 4],
      [3, 5],
    ].filter(([, end]) => end <= parts.length);
    for (const [start, end] of spans) {
      const names = parts.slice(start, end).map((part) => part.replace(/^~(.+)~$/, "$1"));
      const name = names.join("/").replace(/^~\//, "");
      const id = ids.parse(name.replace(/\.json$/i, ""));
      const model = id && (await modelJson(id));
      if (model && /\.json$/i.test(name)) return Lookup.url("modelJson", { model: ids.path(id) });
      if (model) return pageOf(model, parts.slice(end));
    }
    return null;
  }

  /**
   * The model that search finds by its whole name, unless another of that name has another status.
   * @param {string} typed @param {string[]} rest
   */
  async function byName(typed, rest) {
    await Lookup.load("search").catch(() => {});
    const wholes = Lookup.search?.find(typed).wholes ?? [];
    const models = await Promise.all(wholes.map(({ id }) => modelJson(id)));
    const meant = stacksNamed(rest[0] ?? "");
    const verdicts = wholes.map(({ outcome, older }, at) => {
      const asked = models[at]?.results.filter(({ stack }) => meant.includes(stack)) ?? [];
      return [outcome, older, ...asked].map((each) => each?.status).join();
    });
    return models[0] && new Set(verdicts).size === 1 ? pageOf(models[0], rest) : null;
  }

  /** A page keeps its state in the query and the fragment. @param {string} path */
  async function existing(path) {
    const { ok } = await fetch(root + path, { method: "HEAD" });
    return ok ? root + path + location.search + location.hash : null;
  }

  /** A cause's page, or else the list of causes, filtered. @param {string} name  an id or a code */
  async function cause(name) {
    const id = name
      .toLowerCase()
      .replace(/[^a-z\d]+/g, "-")
      .replace(/^-|-$/g, "");
    const q = name.replace(/-[\da-f]{10}$/, "");
    const page = await existing(paths.cause.replace("{cause}", id));
    return page ?? `${Lookup.url("errors")}?${new URLSearchParams({ q })}`;
  }

  /** The view that was asked for, or else the closest one above it. @param {string[]} parts */
  async function view(parts) {
    const segments = parts.slice(0, 6).map((part) => {
      const meant = stacksNamed(part);
      return meant.length === 1 ? meant[0] : asSegment(part);
    });
    for (let length = segments.length; length > 0; length--) {
      const folder = segments.slice(0, length).join("/");
      const ranking = paths.ranking.replace(/^[^/]+\/[^/]+/, () => folder);
      for (const path of [`${folder}/${paths.home}`, ranking]) {
        const page = await existing(path);
        if (page) return page;
      }
    }
    return Lookup.url("home");
  }

  /** The segments that count, without the folder of models and all before it. @param {string} path */
  function segmentsOf(path) {
    const models = folderOf("model");
    const parts = path
      .replace(/(^|\/)index\.html?$/i, "")
      .replace(/^(?:.*\/)?(?:(?:www\.)?(?:huggingface|hf)\.co|hf:)\//i, `${models}/`)
      .split("/")
      .filter(Boolean);
    const isFolder = (/** @type {string} */ part) =>
      Lookup.spelling.isSlip(part.toLowerCase(), models);
    let start = parts.findIndex(isFolder) + 1;
    while (start && parts[start]?.toLowerCase() === models) start++;
    return { parts: parts.slice(start), isModel: start > 0 };
  }

  /** @param {string} path  from the site's root */
  async function nearest(path) {
    const { parts, isModel } = segmentsOf(path.replace(PUNCTUATION, ""));
    if (!parts.length) return Lookup.url(isModel ? "search" : "home");
    const folder = isModel ? "" : parts[0].toLowerCase().replace(/\.html?$/, "");
    if (folder === folderOf("errors") && parts[1]) return cause(parts[1]);
    if (folder === folderOf("stacks") || folder === folderOf("ranking")) return view(parts);
    const isOneWord = parts.length === 1 && /^[a-z]+$/.test(folder);
    const section = isOneWord && (await existing(`${folder}/${paths.home}`));
    if (section) return section;

    // An id may itself end in a dot, so the address is first tried as it came.
    const page =
      (path.endsWith(".") && (await byId(segmentsOf(path).parts))) || (await byId(parts));
    if (page) return page;
    const names = parts.filter((part) => part !== "~");
    const hasOwner = names[1] && names[1] !== fileOf("badge") && !stacksNamed(names[1]).length;
    const length = hasOwner ? 2 : 1;
    const q = names
      .slice(0, length)
      .join("/")
      .replace(/~|\.(?:html?|json)$/g, "");
    const search = `${Lookup.url("search")}?${new URLSearchParams({ q, lost: "1" })}`;
    return (await byName(q, names.slice(length))) ?? search;
  }

  // A relative link that was meant to be absolute doubles the site's own folder.
  const top = new URL(root).pathname;
  const doubled = top + top.slice(1);
  const next = await nearest(decoded(location.pathname.replace(doubled, top).slice(top.length)));
  // A page that is listed but missing would otherwise send the reader to itself for ever.
  if (new URL(next).pathname !== location.pathname) location.replace(next);
})();
