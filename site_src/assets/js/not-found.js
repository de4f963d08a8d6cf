/** Send a reader from a missing page to the nearest one that exists, or else to a search. @requires ids */
(async () => {
  const { ids, root } = Lookup;

  function decoded(text) {
    try {
      return decodeURIComponent(text);
    } catch {
      return text;
    }
  }

  async function modelJson(id) {
    const reply = await fetch(Lookup.url("modelJson", { model: ids.path(id) }));
    return reply.ok ? reply.json().catch(() => null) : null;
  }

  const { paths } = Lookup.data.map;
  const fileOf = (name) => paths[name].split("/").pop();
  const folderOf = (name) => paths[name].split("/")[0];
  const asStack = (text) => text.toLowerCase().replace(/[+ ]/g, "_");

  /** @param {string[]} parts  the segments after models/ */
  async function modelPage(parts) {
    for (const length of [2, 1]) {
      const names = parts.slice(0, length).map((part) => part.replace(/^~(.+)~$/, "$1"));
      const id = names.length === length && ids.parse(names.join("/").replace(/^~\//, ""));
      const model = id && (await modelJson(id));
      if (!model) continue;
      const [stack, file] = parts.slice(length);
      if (!stack || stack === fileOf("badge")) return ids.page(id) + location.hash;
      const result = model.results.find((each) => each.stack === asStack(stack));
      if (result)
        return root + ((file === fileOf("runPy") && result.run_py) || result.page) + location.hash;
      return `${ids.page(id)}#no-result`;
    }
    return null;
  }

  async function exists(path) {
    return (await fetch(root + path, { method: "HEAD" })).ok;
  }

  /** The view that was asked for, or else the closest one above it. */
  async function view(parts) {
    const folders = parts.map((_, cut) =>
      parts
        .slice(0, parts.length - cut)
        .map(asStack)
        .join("/"),
    );
    for (const folder of folders.slice(0, 6)) {
      for (const path of [`${folder}/${paths.home}`, paths.ranking.replace(/^[^/]+\/[^/]+/, folder)]) {
        if (await exists(path)) return root + path;
      }
    }
    return Lookup.url("home");
  }

  const asked = decoded(location.pathname.slice(new URL(root).pathname.length));
  const parts = asked
    .replace(/(^|\/)index\.html?$/i, "")
    .split("/")
    .filter(Boolean);
  const names = parts[0]?.toLowerCase() === folderOf("model") ? parts.slice(1) : parts;
  const isView = ["stacks", "ranking"].map(folderOf).includes(parts[0]?.toLowerCase());
  const page = isView ? await view(parts) : await modelPage(names);
  const q = names
    .slice(0, 2)
    .join("/")
    .replace(/~\/|~|\.html?$/g, "");
  const next = page ?? `${Lookup.url("search")}?${new URLSearchParams({ q, lost: 1 })}`;
  // A page that is listed but missing would otherwise send the reader to itself for ever.
  if (new URL(next).pathname !== location.pathname) location.replace(next);
})();
