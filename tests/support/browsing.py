"""Move between pages in a browser test, and return only once the next page has loaded.

Playwright's own `click` can return while the next page is still loading. Its `go_back` and `reload`
then ask the browser about a history that is still changing, which fails now and then on a busy
machine. So these helpers have the page itself move, as a reader's Back button would move it.
"""


def follow(link):
    """Click a link to another page, and wait until that page has run its scripts."""
    with link.page.expect_event("load"):
        link.click()


def go_back(page):
    """Return to the page before this one."""
    _move(page, "history.back()")


def reload(page):
    """Reload a page at the address that its scripts last gave it."""
    _move(page, "location.reload()")


def _move(page, script):
    page.wait_for_load_state()  # Or this page's own load would be taken for the next one's.
    with page.expect_event("load"):
        page.evaluate(f"setTimeout(() => {script})")
