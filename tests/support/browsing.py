"""Helpers for the tests that drive a browser."""


def reload(page):
    """Reload a page at the address that its scripts last gave it.

    `page.reload()` asks the browser, which may not yet have heard of a change of the address.
    """
    with page.expect_event("load"):
        page.evaluate("setTimeout(() => location.reload())")
