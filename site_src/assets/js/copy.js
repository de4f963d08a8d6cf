/** A copy button on each block of code. */
(() => {
  /** @param {string} text @returns {Promise<boolean>} whether it was copied */
  async function copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      // navigator.clipboard is missing on plain HTTP, and can be refused anywhere.
      const fill = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", fill);
      const copied = document.execCommand("copy");
      document.removeEventListener("copy", fill);
      return copied;
    }
  }

  // A site built without its URL learns it from where it is served.
  if (Lookup.root.startsWith("http")) {
    for (const gap of document.querySelectorAll("[data-site-url]")) gap.textContent = Lookup.root;
  }

  for (const code of document.querySelectorAll("pre.copy > code, .prose pre > code")) {
    const attributes = { type: "button", class: "copier", "aria-live": "polite" };
    const button = Lookup.element("button", attributes, "Copy");
    button.addEventListener("click", async () => {
      const copied = await copy(code.textContent);
      if (!copied) getSelection().selectAllChildren(code);
      button.textContent = copied ? "Copied" : "Press Ctrl+C";
      setTimeout(() => (button.textContent = "Copy"), 2000);
    });
    const block = Lookup.element("div", { class: "copyable" }, button);
    code.parentElement.replaceWith(block);
    block.append(code.parentElement);
  }
})();
