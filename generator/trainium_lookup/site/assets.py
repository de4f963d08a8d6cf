"""A site in which a page lacks a style, a script or an image must not be published."""

import posixpath
from collections.abc import Mapping
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from trainium_lookup.present import urls
from trainium_lookup.site.writer import Writer
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line


def require_assets(site: Writer, pages: Mapping[str, str]) -> None:
    """Look at each prose page, and at one page of every other template: its pages load the same."""
    samples = {path if template == "prose" else template: path for path, template in pages.items()}
    for page in sorted(set(samples.values()) - {urls.NOT_FOUND}):
        parser = _References()
        parser.feed((site.read(page) or b"").decode(errors="replace"))
        for url in map(urlsplit, parser.found):
            # An address from the host's root may be of another site on that host.
            if url.scheme or url.netloc or url.path[:1] in ("", "/"):
                continue
            path = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(url.path)))
            if site.read(path) is None:
                raise Problem(
                    f"The page {page} refers to {one_line(path)}, which the site does not have.\n"
                    "Put that file in docs_dir, or correct the page or the config."
                )


class _References(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        loading = "href" if tag == "link" else "src"
        self.found += [value for name, value in attrs if name == loading and value]
