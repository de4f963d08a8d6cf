"""The site's stylesheets as one, which spares every page several links and requests."""

import re
from collections.abc import Mapping
from pathlib import Path

from trainium_lookup.present import urls

_LINK = re.compile(r'<link rel="stylesheet" href="(?P<root>[^"/]*/)(assets/css/[\w-]+\.css)">\s*')
_LINKS = re.compile(f"(?:{_LINK.pattern})+")


def joined(html: str, files: Mapping[str, Path]) -> tuple[str, bytes]:
    """The shell with one link in place of its run of ours, and what that link must load."""
    if not (run := _LINKS.search(html)) or urls.STYLES in files:
        return html, b""
    paths = [path for _, path in _LINK.findall(run[0])]
    sheets = [files[path].read_bytes() for path in paths if path in files]
    # A team's sheet may be missing, which is reported later, or have a rule that must come first.
    if len(sheets) < len(paths) or any(b"@import" in sheet for sheet in sheets):
        return html, b""
    link = f'<link rel="stylesheet" href="{run["root"]}{urls.STYLES}">\n'
    return html.replace(run[0], link), b"\n".join(
        each.removeprefix(b"\xef\xbb\xbf") for each in sheets
    )
