import pytest
from playwright.sync_api import expect, sync_playwright

from support import sites
from tools.chromium import launch

# How long an action or an assertion waits for the page before it fails the test.
TIMEOUT_MS = 15_000
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright) or sites.without("Chrome or Chromium")


@pytest.fixture
def visit(browser):
    """Open a page under `root`. A request that leaves it, or any console output, fails the test."""
    contexts, complaints = [], []

    def open_page(root, path="index.html", *, expect_404=False, **options):
        root = root if isinstance(root, str) else f"{root.as_uri()}/"
        contexts.append(browser.new_context(offline=root.startswith("file:"), **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(TIMEOUT_MS)

        def on_console(message):
            if not (expect_404 and "404" in message.text):
                complaints.append(message.text)

        def on_request(request):
            if not (expect_404 or request.url.startswith((root, "data:"))):
                complaints.append(request.url)

        page.on("console", on_console)
        page.on("pageerror", complaints.append)
        page.on("request", on_request)
        page.goto(root + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture(params=["file", "http", "sub-path"])
def anywhere(request, sample_site):
    """Give the sample's address on a disk, at a server's root and under a path."""
    if request.param == "file":
        yield f"{sample_site.as_uri()}/"
    else:
        with sites.served(sample_site, "/a/b/" if request.param == "sub-path" else None) as url:
            yield url
