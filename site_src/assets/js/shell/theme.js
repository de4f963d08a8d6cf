/** Light or dark: as the system says, unless the reader has chosen the other. */
(() => {
  const KEY = "trainium-lookup.scheme";
  const system = matchMedia("(prefers-color-scheme: dark)");
  const button = Lookup.element("button", { type: "button", class: "scheme" });
  let chosen = null;
  try {
    chosen = localStorage.getItem(KEY);
  } catch {
    // Storage can be blocked. A choice then lasts for this page only.
  }

  const isDark = () => (chosen ? chosen === "dark" : system.matches);

  function apply() {
    document.documentElement.dataset.scheme = isDark() ? "dark" : "light";
    document.body.dataset.mdColorScheme = isDark() ? "slate" : "default";
    button.title = `Switch to ${isDark() ? "light" : "dark"} mode`;
    button.setAttribute("aria-label", button.title);
  }

  button.addEventListener("click", () => {
    // Going back to what the system says is going back to following it.
    chosen = isDark() !== system.matches ? null : isDark() ? "light" : "dark";
    apply();
    try {
      if (chosen) localStorage.setItem(KEY, chosen);
      else localStorage.removeItem(KEY);
    } catch {
      // As above.
    }
  });
  system.addEventListener("change", apply);
  addEventListener("DOMContentLoaded", () => document.querySelector("header > div").append(button));
  apply();
})();
