/**
 * Say which data this is, and that it is old if so. Only the reader's clock can tell that, since
 * a site may sit for months.
 *
 * @requires data/pull
 */
Lookup.load("data/pull").then(
  () => {
    const FRESH_DAYS = 14;
    /** @type {{words: string, at: ?string}} */
    const { words, at } = Lookup.data.pull;
    document.querySelector("[data-provenance]")?.replaceWith(words);
    const days = (Date.now() - Date.parse(at ?? "")) / 86_400_000;
    if (!(at && days > FRESH_DAYS)) return;
    const age = `This data was pulled ${Math.floor(days)} days ago, on ${at.slice(0, 10)}`;
    const notice = Lookup.element("p", {}, `${age}, and may be out of date.`);
    const notices = Lookup.element("aside", { class: "notices", "aria-label": "Age" }, notice);
    document.querySelector("header")?.after(notices);
  },
  () => {}, // The footer's link still leads to the same facts.
);
