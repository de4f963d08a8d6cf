/** Send a reader from a missing page to the nearest one that exists, or else to a search. */
(async () => {
  const { ids, root } = Lookup;

  function decoded(text) {
    try {
      return decodeURIComponent(text);
    } catch {
      return text;
    }
  }

  async function json(path) {
    const reply = await fetch(`${root}api/v1/${path}.json`);
    return reply.ok ? reply.json().catch(() => null) : null;
  }

  const asStack = (text) => text.toLowerCase().replace(/[+ ]/g, "_");

  /** @param {string[]} parts  the segments after models/ */
  async function modelPage(parts) {
    for (const length of [2, 1]) {
      const names = parts.slice(0, length).map((part) => part.replace(/^~(.+)~$/, "$1"));
      const id = names.length === length && ids.parse(names.join("/").replace(/^~\//, ""));
      const model = id && (await json(`models/${ids.path(id)}`));
      if (!model) continue;
      const [stack, file] = parts.slice(length);
      if (!stack || stack === "badge.svg") return ids.page(id) + location.hash;
      const result = model.results.find((each) => each.stack === asStack(stack));
      if (result)
        return root + ((file === "run.py" && result.run_py) || result.page) + location.hash;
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
      for (const path of [`${folder}/index.html`, `${folder}/trending/index.html`]) {
        if (await exists(path)) return root + path;
      }
    }
    return `${root}index.html`;
  }

  const asked = decoded(location.pathname.slice(new URL(root).pathname.length));
  const parts = asked
    .replace(/(^|\/)index\.html?$/i, "")
    .split("/")
    .filter(Boolean);
  const names = parts[0]?.toLowerCase() === "models" ? parts.slice(1) : parts;
  const isView = /^(stacks|tasks)$/i.test(parts[0]);
  const page = isView ? await view(parts) : await modelPage(names);
  const q = names
    .slice(0, 2)
    .join("/")
    .replace(/~\/|~|\.html?$/g, "");
  const next = page ?? `${root}search/index.html?${new URLSearchParams({ q, lost: 1 })}`;
  // A page that is listed but missing would otherwise send the reader to itself for ever.
  if (new URL(next).pathname !== location.pathname) location.replace(next);
})();
