/**
 * Every model of the site with its facts, most downloaded first.
 *
 * @requires data/models
 * @typedef {object} KnownModel
 * @property {string} id
 * @property {?number} parameters
 * @property {?number} downloads
 * @property {string} status
 * @property {?string} task
 * @property {?string} architecture
 * @property {?string} license
 * @property {?string} instance
 * @property {?string} size  the parameters, as they read
 * @property {string[]} blockers
 * @property {?string} [own]  what the site's operator recorded, in words
 */

/** @returns {KnownModel[]} */
Lookup.knownModels = () => {
  /** @type {{rows: [string, ?number, ?number, ...number[]][], words: (?string)[]}} */
  const { rows, words } = Lookup.data.models;
  return rows.map(([id, parameters, downloads, ...numbers]) => {
    const [status, task, architecture, license, instance, size, blockers, own] = numbers.map(
      (number) => words[number],
    );
    const facts = { parameters, downloads, task, architecture, license, instance, size, own };
    return { id, status: `${status}`, blockers: blockers?.split(" ") ?? [], ...facts };
  });
};
