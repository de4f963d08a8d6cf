/** A copy button on each block of code, and a download of the script that needs no server. */
(() => {
  const { element } = Lookup;

  /** @param {string} text @returns {Promise<boolean>} whether it was copied */
  async function copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      // navigator.clipboard is missing on plain HTTP, and can be refused anywhere.
      const fill = (/** @type {ClipboardEvent} */ event) => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", fill);
      const copied = document.execCommand("copy");
      document.removeEventListener("copy", fill);
      return copied;
    }
  }

  /** A block's own bytes. A script that a page cannot show as it is has them in base64. */
  const bytesOf = (/** @type {HTMLElement} */ code) =>
    code.dataset.script
      ? Uint8Array.from(atob(code.dataset.script), (byte) => byte.charCodeAt(0))
      : new TextEncoder().encode(code.textContent);

  for (const code of document.querySelectorAll("code")) {
    const block = code.parentElement;
    if (!block?.matches("pre.copy, .prose pre")) continue;
    const attributes = { type: "button", class: "copier", "aria-live": "polite" };
    const button = element("button", attributes, "Copy");
    button.addEventListener("click", async () => {
      const copied = await copy(new TextDecoder().decode(bytesOf(code)));
      if (!copied) getSelection()?.selectAllChildren(code);
      button.textContent = copied ? "Copied" : "Press Ctrl+C";
      setTimeout(() => button.replaceChildren("Copy"), 2000);
    });
    const wrapper = element("div", { class: "copyable" }, button);
    block.replaceWith(wrapper);
    wrapper.append(block);
  }

  const script = document.querySelector("[data-script]");
  const link = document.querySelector(".steps a[download]");
  if (location.protocol !== "file:") {
    // A site built without its URL learns it from where it is served.
    for (const gap of document.querySelectorAll("[data-site-url]")) gap.textContent = Lookup.root;
    document.querySelector("[data-needs-url]")?.removeAttribute("hidden");
  } else if (script instanceof HTMLElement && link instanceof HTMLAnchorElement) {
    // A browser opens a link to a file on its own disk, whatever the link asks for.
    link.download = link.pathname.replace(/.*\//, "");
    link.href = URL.createObjectURL(new Blob([bytesOf(script)], { type: "text/x-python" }));
  }
})();
