/**
 * What the other scripts share. They are classic scripts on one global, and data comes as
 * scripts too, because modules, fetch and workers all fail under file://.
 *
 * @typedef {{status: string, note: string, cores: ?number, date: ?string}} Outcome
 */
window.Lookup = (() => {
  const root = new URL("../../", document.currentScript.src).href;
  const loading = new Map();

  /** Load files under assets/, each once and in order. @param {...string} names */
  function load(...names) {
    const added = (name) =>
      new Promise((onload, reject) => {
        const script = document.createElement("script");
        const onerror = () => {
          loading.delete(name);
          reject(new Error(`${name} did not load`));
        };
        Object.assign(script, { src: `${root}assets/${name}`, async: false, onload, onerror });
        document.head.append(script);
      });
    for (const name of names) if (!loading.has(name)) loading.set(name, added(name));
    return Promise.all(names.map((name) => loading.get(name)));
  }

  /**
   * Make an element. Strings among the children become text, never markup.
   * @param {string} tag
   * @param {Object<string, string>} attributes
   * @param {...(Node|string|null|false)} children
   */
  function element(tag, attributes = {}, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children.filter(Boolean));
    return made;
  }

  const capitalized = (word) => word[0].toUpperCase() + word.slice(1);
  const status = (name) => element("span", { class: `status ${name}` }, capitalized(name));
  const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

  /** The facts that are there, with a dot between each two. */
  const dotted = (facts) =>
    facts.filter(Boolean).flatMap((fact, at) => (at ? [" · ", fact] : [fact]));

  /** Keep state in the address without adding to the history. @param {string} url */
  function remember(url) {
    try {
      history.replaceState(null, "", url);
    } catch {
      // Browsers refuse when it is called too often. The next call catches up.
    }
  }

  return { root, load, element, capitalized, status, counted, dotted, remember };
})();
