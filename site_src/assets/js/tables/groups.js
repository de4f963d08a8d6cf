/** Open a folded group when a link leads to it, and again when the reader comes Back to it. */
(() => {
  const groups = [...document.querySelectorAll("details")].filter((each) =>
    each.matches(".group[id]"),
  );

  function openLinkedGroup() {
    const linked = groups.find(({ id }) => `#${id}` === location.hash);
    if (linked) linked.open = true;
  }
  addEventListener("hashchange", openLinkedGroup);
  // A link to where the address already points changes nothing, but must still open its group.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.href === location.href) openLinkedGroup();
  });

  function saveOpenGroups() {
    const openGroups = groups.filter(({ open }) => open).map(({ id }) => id);
    history.replaceState({ ...history.state, openGroups }, "");
  }

  /** @type {string[] | undefined} */
  const openBefore = history.state?.openGroups;
  for (const group of groups) {
    if (openBefore) group.open = openBefore.includes(group.id);
    group.addEventListener("toggle", saveOpenGroups);
  }
  openLinkedGroup();
})();
