/**
 * Take the text of a file that is dropped anywhere on the page: one dropped beside its box would
 * take the page's place.
 *
 * @param {object} page
 * @param {number} page.mostMegabytes
 * @param {(text: string, name: string) => void} page.take
 * @param {(why: string) => void} page.refuse
 */
Lookup.onDroppedFile = ({ mostMegabytes, take, refuse }) => {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    if (others.length) return refuse("Drop one file at a time.");
    if (!file.size) return refuse(`${file.name} is empty.`);
    if (file.size > mostMegabytes * 1e6) {
      return refuse(`${file.name} is too large. This page reads at most ${mostMegabytes} MB.`);
    }
    // Unlike File.text(), it follows the byte order mark with which Windows saves UTF-16.
    const reader = new FileReader();
    reader.onload = () => take(String(reader.result), file.name);
    reader.onerror = () => refuse(`${file.name} could not be read.`);
    reader.readAsText(file);
  });
};
