"""Measure a built site in a real browser."""

import gzip
import random
import statistics
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, Response, sync_playwright

from tools.chromium import launch
from trainium_lookup.cli.build.server import SiteServer

# From the input event to the end of the frame that shows its result.
_KEYSTROKES = """async ([selector, queries]) => {
  const input = document.querySelector(selector), times = [];
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  input.focus();
  for (const query of queries) {
    for (let length = 0; length <= query.length; length++) {
      await new Promise(requestAnimationFrame);
      const started = performance.now();
      input.value = query.slice(0, length);
      input.dispatchEvent(new Event("input"));
      await new Promise((done) => setTimeout(done));
      times.push(performance.now() - started);
      await painted();
    }
  }
  return times;
}"""
_FIRST_SEARCH = """async (query) => {
  const input = document.querySelector(".finder input"), started = performance.now();
  input.value = query;
  input.focus();
  while (!document.querySelector(".hit")) await new Promise((done) => setTimeout(done));
  document.body.offsetHeight;
  return performance.now() - started;
}"""


@contextmanager
def visit(
    site: Path, path: str, seen: list[Response] | None = None, before: str = ""
) -> Iterator[Page]:
    """Open a page over HTTP, with an empty cache. `before` is a script that runs before its own."""
    with SiteServer(site, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = launch(playwright)
        if browser is None:
            raise SystemExit("No Chrome or Chromium was found. Install one, or set CHROMIUM.")
        page = browser.new_page()
        if seen is not None:
            page.on("response", lambda response: seen.append(response))
        if before:
            page.add_init_script(before)
        page.goto(server.url + path)
        page.wait_for_load_state("networkidle")
        yield page
        browser.close()
        server.shutdown()


def queries_for(model_ids: Sequence[str]) -> list[str]:
    """Names as people type them: whole, with spaces, and with one letter wrong."""
    names = [each.rpartition("/")[2][:24] for each in random.Random(1).sample(model_ids, 30)]
    spaced = [name.lower().replace("-", " ") for name in names[10:20]]
    return [*names[:10], *spaced, *(f"{name[:2]}x{name[3:]}" for name in names[20:])]


def first_visit_bytes(site: Path, path: str) -> int:
    seen: list[Response] = []
    with visit(site, path, seen):
        if any("/data/search" in response.url or "lunr" in response.url for response in seen):
            raise SystemExit(f"{path} loaded the search index.")
        return sum(len(gzip.compress(response.body(), 6)) for response in seen)


def opening_ms(site: Path, path: str) -> float:
    """From the request to the end of the frame that has the table's first rows."""
    drawn = """addEventListener("DOMContentLoaded", () =>
      requestAnimationFrame(() => setTimeout(() => { window.drawnAt = performance.now(); })))"""
    times = []
    for _ in range(3):
        with visit(site, path, before=drawn) as page:
            page.wait_for_selector("tbody a")
            times.append(float(page.evaluate("drawnAt")))
    return statistics.median(times)


def first_search_ms(site: Path, query: str) -> float:
    times = []
    for _ in range(3):
        with visit(site, "index.html") as page:
            times.append(float(page.evaluate(_FIRST_SEARCH, query)))
    return statistics.median(times)


def search_keystroke_ms(site: Path, queries: Sequence[str]) -> float:
    with visit(site, "index.html") as page:
        page.evaluate(_FIRST_SEARCH, queries[0])
        return _percentile_95(page.evaluate(_KEYSTROKES, [".finder input", queries]))


def filter_keystroke_ms(site: Path, path: str, queries: Sequence[str]) -> tuple[float, float]:
    """The 95th percentile, and the slowest."""
    with visit(site, path) as page:
        times = page.evaluate(_KEYSTROKES, [".filters input", queries])
        return _percentile_95(times), max(times)


def _percentile_95(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]
