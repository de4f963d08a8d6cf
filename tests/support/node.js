/** Run built sites' scripts for node.py: a line of JSON in, a line of JSON out. */
const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");

const windows = [];

/** Just enough of a page for the shell to start, and for Lookup.load to add scripts. */
function open({ shell }) {
  const ignore = () => {};
  const element = () => ({ dataset: {}, setAttribute: ignore, addEventListener: ignore });
  const run = (src) => vm.runInContext(readFileSync(new URL(src), "utf8"), window, src);
  const document = {
    currentScript: { src: pathToFileURL(shell).href },
    documentElement: element(),
    body: element(),
    createElement: element,
    scripts: [],
    head: {
      append(script) {
        run(script.src);
        script.onload();
      },
    },
  };
  const window = vm.createContext({
    ...{ document, addEventListener: ignore, matchMedia: element },
    ...{ URL, URLSearchParams, TextDecoder, TextEncoder, structuredClone, setTimeout },
  });
  vm.runInContext("var window = globalThis, self = globalThis;", window);
  run(document.currentScript.src);
  return windows.push(window) - 1;
}

function evaluate({ window, expression, argument }) {
  const value = vm.runInContext(expression, windows[window]);
  // Parsed in the window, so that its arrays and objects are the window's own kinds.
  const { parse } = vm.runInContext("JSON", windows[window]);
  return typeof value === "function" ? value(parse(argument)) : value;
}

(async () => {
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    try {
      const value = await (request.shell ? open : evaluate)(request);
      console.log(JSON.stringify({ value }));
    } catch (error) {
      console.log(JSON.stringify({ error: String(error?.stack ?? error) }));
    }
  }
})();
