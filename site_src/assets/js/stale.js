/** Say so when the data is old. Only the reader's clock can tell, since a site may sit for months. */
(() => {
  const FRESH_DAYS = 14;
  const notice = document.querySelector("[data-pulled-at]");
  const days = (Date.now() - Date.parse(notice?.dataset.pulledAt)) / 86_400_000;
  if (days > FRESH_DAYS) {
    notice.textContent =
      `This data was pulled ${Math.floor(days)} days ago, on ` +
      `${notice.dataset.pulledAt.slice(0, 10)}, and may be out of date.`;
    notice.hidden = false;
  }
})();
