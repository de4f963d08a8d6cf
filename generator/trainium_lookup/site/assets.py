"""Join a site's stylesheets, and check that it has every file that its pages load."""

import codecs
import html
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from trainium_lookup.present import urls
from trainium_lookup.site.writer import Writer
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

_LINK = re.compile(r'<link rel="stylesheet" href="(?P<root>[^"/]*/)(assets/css/[\w-]+\.css)">\s*')
_LINKS = re.compile(f"(?:{_LINK.pattern})+")
# The address of each file that a page loads. A comment matches too, so that its tags are skipped.
_LOADED = re.compile(
    r"<!--.*?-->|<(?:link\b[^>]*\shref|(?:script|img|source|video|audio)\b[^>]*\ssrc)="
    r"""(["'])(.*?)\1""",
    re.IGNORECASE | re.DOTALL,
)


def require_assets(site: Writer, pages: Mapping[str, str]) -> None:
    """Refuse a site in which a page loads a file that is missing.

    `pages` gives the template of each path. The pages of one template load the same files, so one
    of them is read, but every prose page is.
    """
    prose = {path for path, template in pages.items() if template == "prose"}
    one_of_each_template = {template: path for path, template in pages.items()}
    for page in sorted(prose.union(one_of_each_template.values()) - {urls.NOT_FOUND}):
        markup = (site.read(page) or b"").decode(errors="replace")
        for url in (urlsplit(html.unescape(found)) for _, found in _LOADED.findall(markup)):
            # An address from the host's root may be of another site on that host.
            if url.scheme or url.netloc or not url.path or url.path.startswith("/"):
                continue
            path = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(url.path)))
            if site.read(path) is None:
                raise Problem(
                    f"The page {page} refers to {one_line(path)}, which the site does not have.\n"
                    "Put that file in docs_dir, or correct the page or the config."
                )


def with_joined_styles(html: str, files: Mapping[str, Path]) -> tuple[str, bytes]:
    """Replace the links to our stylesheets in `html` by one. Return the HTML and the joined sheet.

    If the sheets cannot be joined, the HTML is unchanged and the joined sheet is empty.
    """
    if not (run := _LINKS.search(html)) or urls.STYLES in files:
        return html, b""
    paths = [path for _, path in _LINK.findall(run[0])]
    sheets = [files[path].read_bytes() for path in paths if path in files]
    # A user's sheet may be missing, which is reported later. An @import works only at the top.
    if len(sheets) < len(paths) or any(b"@import" in sheet for sheet in sheets):
        return html, b""
    link = f'<link rel="stylesheet" href="{run["root"]}{urls.STYLES}">\n'
    content = b"\n".join(sheet.removeprefix(codecs.BOM_UTF8) for sheet in sheets)
    return html.replace(run[0], link), content
