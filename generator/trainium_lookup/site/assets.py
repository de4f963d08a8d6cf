"""Join a site's stylesheets, and check that it has every file that its pages load."""

import codecs
import html
import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from trainium_lookup.present import urls
from trainium_lookup.site.writer import Writer
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

# A link to one of our stylesheets, such as href="@@root@@/assets/css/base.css".
_STYLESHEET_LINK = re.compile(
    r'<link rel="stylesheet" href="(?P<root>[^"/]*/)(assets/css/[\w-]+\.css)">\s*'
)
_ADJACENT_LINKS = re.compile(f"(?:{_STYLESHEET_LINK.pattern})+")
# The address of each file that a page loads. A comment matches too, so that its tags are skipped.
_LOADED_FILE = re.compile(
    r"<!--.*?-->|<(?:link\b[^>]*\shref|(?:script|img|source|video|audio)\b[^>]*\ssrc)="
    r"""(["'])(.*?)\1""",
    re.IGNORECASE | re.DOTALL,
)


def check_assets_exist(site: Writer, pages: Mapping[str, str]) -> None:
    """Refuse a site in which a page loads a file that is missing.

    `pages` gives the name of each page's template, by the page's path. Pages of one template load
    the same files, so only one of them is read. Pages from Markdown differ, so all are read.
    """
    prose = {path for path, template in pages.items() if template == "prose"}
    one_of_each_template = {template: path for path, template in pages.items()}
    for page in sorted(prose.union(one_of_each_template.values()) - {urls.NOT_FOUND}):
        markup = (site.read(page) or b"").decode(errors="replace")
        for path in _paths_loaded_by(page, markup):
            if site.read(path) is None:
                raise Problem(
                    f"The page {page} refers to {one_line(path)}, which the site does not have.\n"
                    "Put that file in docs_dir, or correct the page or the config."
                )


def _paths_loaded_by(page: str, markup: str) -> Iterator[str]:
    """Yield the path, from the site's root, of each file that a page loads by a relative link."""
    for _quote, address in _LOADED_FILE.findall(markup):
        url = urlsplit(html.unescape(address))
        # An address that starts with a slash may belong to another site on the same host.
        if url.scheme or url.netloc or not url.path or url.path.startswith("/"):
            continue
        yield posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(url.path)))


def with_joined_styles(html: str, files: Mapping[str, Path]) -> tuple[str, bytes]:
    """Replace the links to our stylesheets in `html` by one. Return the HTML and the joined sheet.

    If the sheets cannot be joined, the HTML is unchanged and the joined sheet is empty.
    """
    links = _ADJACENT_LINKS.search(html)
    if not links or urls.STYLES in files:
        return html, b""
    paths = [path for _, path in _STYLESHEET_LINK.findall(links[0])]
    sheets = [files[path].read_bytes() for path in paths if path in files]
    # A user's sheet may be missing, which `check_assets_exist` reports later. A sheet with an
    # @import must stay apart, because that rule works only at the top of a file.
    if len(sheets) < len(paths) or any(b"@import" in sheet for sheet in sheets):
        return html, b""
    link = f'<link rel="stylesheet" href="{links["root"]}{urls.STYLES}">\n'
    content = b"\n".join(sheet.removeprefix(codecs.BOM_UTF8) for sheet in sheets)
    return html.replace(links[0], link), content
