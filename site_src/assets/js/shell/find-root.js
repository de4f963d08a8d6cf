/** Find the site's top folder from wherever a host serves the 404 page, and load the rest. */
(async ({ root: builtRoot = "/", page, index, shell }) => {
  const path = location.pathname;

  async function findRoot() {
    const folders = [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index + 1));
    if (!location.protocol.startsWith("http")) return folders.pop();
    const likely = folders.filter((at) => /^(models?|stacks|tasks)\//i.test(path.slice(at.length)));
    const known = builtRoot === "/" ? [] : [builtRoot];
    for (const folder of new Set([...known, ...likely, ...folders.slice(0, 8).reverse()])) {
      const reply = fetch(location.origin + folder + index).then((each) => each.json());
      if ((await reply.catch(() => null))?.stacks) return folder;
    }
  }

  await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed, { once: true }));
  const folder = await findRoot();
  if (!folder) return;
  const root = `${location.protocol}//${location.host}${folder}`;
  if (folder !== builtRoot) {
    for (const name of ["href", "action"]) {
      for (const each of document.querySelectorAll(`[${name}^="/"]`)) {
        each.setAttribute(name, root + each.getAttribute(name)?.slice(builtRoot.length));
      }
    }
    const script = Object.assign(document.createElement("script"), { src: root + shell });
    await new Promise((onload) => document.head.append(Object.assign(script, { onload })));
    // The shell waits for this event, which it came too late for.
    dispatchEvent(new Event("DOMContentLoaded"));
  }
  if (!path.endsWith(`/${page}`)) Lookup.load("not-found");
})(document.currentScript?.dataset ?? {});
