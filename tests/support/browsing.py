"""Move between pages in a browser test, and return only once the next page has loaded.

Use these in place of Playwright's own methods, which can act too early on a busy machine. Its
`click` can return while the next page is still loading, and its `go_back` may then fail. Its
`reload` asks the browser, which may not yet have heard that a script changed the address.
"""


def follow(link):
    """Click a link to another page, and wait until that page has run its scripts."""
    with link.page.expect_event("load"):
        link.click()


def go_back(page):
    """Return to the page before this one."""
    _navigate_with(page, "history.back()")


def reload(page):
    """Reload a page at the address that its scripts last gave it."""
    _navigate_with(page, "location.reload()")


def _navigate_with(page, script):
    """Run a script that leaves the page, and wait until the next page has loaded."""
    page.wait_for_load_state()  # Or this page's own load would be taken for the next one's.
    with page.expect_event("load"):
        # The timer lets `evaluate` return before the page is gone.
        page.evaluate(f"setTimeout(() => {script})")
