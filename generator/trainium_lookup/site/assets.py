"""A site in which a page lacks a style, a script or an image must not be published."""

import html
import posixpath
import re
from collections.abc import Mapping
from urllib.parse import unquote, urlsplit

from trainium_lookup.present import urls
from trainium_lookup.site.writer import Writer
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

_LOADED = re.compile(
    r"<!--.*?-->|<(?:link\b[^>]*\shref|(?:script|img|source|video|audio)\b[^>]*\ssrc)="
    r"""(["'])(.*?)\1""",
    re.IGNORECASE | re.DOTALL,
)


def require_assets(site: Writer, pages: Mapping[str, str]) -> None:
    """Look at each prose page, and at one page of every other template: its pages load the same."""
    samples = {path if template == "prose" else template: path for path, template in pages.items()}
    for page in sorted(set(samples.values()) - {urls.NOT_FOUND}):
        markup = (site.read(page) or b"").decode(errors="replace")
        for url in (urlsplit(html.unescape(found)) for _, found in _LOADED.findall(markup)):
            # An address from the host's root may be of another site on that host.
            if url.scheme or url.netloc or url.path[:1] in ("", "/"):
                continue
            path = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(url.path)))
            if site.read(path) is None:
                raise Problem(
                    f"The page {page} refers to {one_line(path)}, which the site does not have.\n"
                    "Put that file in docs_dir, or correct the page or the config."
                )
