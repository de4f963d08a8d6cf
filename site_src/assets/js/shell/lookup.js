/**
 * What the other scripts share. They are classic scripts on one global, and data comes as
 * scripts too, because modules, fetch and workers all fail under file://.
 *
 * @typedef {Node | string | number | null | undefined | false} Child
 */
var Lookup = {};

/** The address of the site's top folder. */
Lookup.root = new URL("../", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;

/** What Python wrote for the scripts. Each part is added when its file loads. See data.d.ts. */
Lookup.data = /** @type {SiteData} */ ({});

/**
 * The address of one of the paths that urls.py lists for scripts.
 * @param {PathName} name
 * @param {Record<string, string>} parts  what stands for {model} and the like
 */
Lookup.url = (name, parts = {}) =>
  Lookup.root + Lookup.data.map.paths[name].replace(/\{(\w+)\}/g, (_, part) => parts[part]);

/** Load a script after what it requires, each file once. */
Lookup.load = (() => {
  /** @type {Map<string, Promise<unknown>>} */
  const loading = new Map();

  /** @param {string} path */
  function add(path) {
    const src = Lookup.root + path;
    const isOnPage = [...document.scripts].some((script) => script.src === src);
    if (!loading.has(path) && !isOnPage) {
      const script = Object.assign(document.createElement("script"), { src, async: false });
      const loaded = new Promise((resolve, reject) => {
        script.onload = resolve;
        script.onerror = () => {
          loading.delete(path);
          script.remove();
          reject(new Error(`${path} did not load`));
        };
      });
      loading.set(path, loaded);
      document.head.append(script);
    }
    return loading.get(path);
  }

  /** @param {string} name */
  return async (name) => {
    const paths = Lookup.data.map.scripts[name];
    // The script itself waits, so that it never runs without its data.
    await Promise.all(paths.slice(0, -1).map(add));
    await Promise.all(paths.slice(-1).map(add));
  };
})();

/**
 * Make an element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
Lookup.element = (tag, attributes = {}, ...children) => {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) if (child) made.append(child instanceof Node ? child : `${child}`);
  return made;
};

/**
 * An element that the page's template always has.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 */
Lookup.find = (selector, kind) => {
  const found = document.querySelector(selector);
  if (found instanceof kind) return found;
  throw new TypeError(`The page has no ${selector}`);
};

/** @param {string} word */
Lookup.capitalized = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {string} name */
Lookup.status = (name) =>
  Lookup.element("span", { class: `status ${name}` }, Lookup.capitalized(name));

/** @param {number} count @param {string} noun */
Lookup.counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The facts that are there, with a dot between each two. @param {Child[]} facts */
Lookup.dotted = (facts) =>
  facts.filter(Boolean).flatMap((fact, at) => (at ? [" · ", fact] : [fact]));

/** Keep state in the address without adding to the history. @param {string} url */
Lookup.remember = (url) => {
  try {
    history.replaceState(history.state, "", url);
  } catch {
    // Browsers refuse when it is called too often. The next call catches up.
  }
};
