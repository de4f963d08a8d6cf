"""Measure how many bytes a real browser downloads for a page."""

import gzip
import threading
from pathlib import Path

from playwright.sync_api import Response, sync_playwright

from tools.chromium import launch
from trainium_lookup.cli.build.server import SiteServer

_USUAL_GZIP_LEVEL = 6


def first_visit_bytes(site: Path, path: str) -> int:
    """Open a page over HTTP with an empty cache, and add up the gzipped size of each response."""
    responses: list[Response] = []
    with SiteServer(site, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = launch(playwright)
        if browser is None:
            raise SystemExit("No Chrome or Chromium was found. Install one, or set CHROMIUM.")
        page = browser.new_page()
        page.on("response", lambda response: responses.append(response))
        page.goto(server.url + path, wait_until="networkidle")
        if failed := [response.url for response in responses if not response.ok]:
            raise SystemExit(f"{path} could not load {', '.join(failed)}.")
        total = sum(len(gzip.compress(each.body(), _USUAL_GZIP_LEVEL)) for each in responses)
        browser.close()
        server.shutdown()
    return total
