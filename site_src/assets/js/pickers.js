/** Make the stack pickers close as menus do, and open a folded group when a link points at it. */
(() => {
  const open = () => document.querySelector(".picker[open]");

  document.addEventListener("click", ({ target }) => {
    if (!target.closest(".picker")) open()?.removeAttribute("open");
    const anchor = target.closest("a[href^='#']")?.hash.slice(1);
    const group = anchor && document.getElementById(anchor);
    if (group instanceof HTMLDetailsElement) group.open = true;
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !open()) return;
    open().querySelector("summary").focus();
    open().open = false;
  });
})();
