"""Join the site's stylesheets into one, which spares every page several links and requests."""

import codecs
import re
from collections.abc import Mapping
from pathlib import Path

from trainium_lookup.present import urls

_LINK = re.compile(r'<link rel="stylesheet" href="(?P<root>[^"/]*/)(assets/css/[\w-]+\.css)">\s*')
_LINKS = re.compile(f"(?:{_LINK.pattern})+")


def joined(html: str, files: Mapping[str, Path]) -> tuple[str, bytes]:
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
