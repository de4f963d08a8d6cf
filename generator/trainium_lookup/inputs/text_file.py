"""A file that a user names, as text."""

import sys
from dataclasses import dataclass
from pathlib import Path

from trainium_lookup.support.errors import Problem

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


@dataclass(frozen=True, slots=True)
class TextFile:
    name: str
    text: str


def read_text(path: str) -> TextFile:
    """`-` is standard input."""
    content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    name = "Standard input" if path == "-" else path
    if (text := decoded(content)) is None:
        raise Problem(f"{name} is not a text file. Save it as plain text, such as CSV.")
    return TextFile(name, text)


def decoded(content: bytes) -> str | None:
    """None if it is not text."""
    import charset_normalizer  # Late: most questions name no file.

    # With its usual threshold, the library refuses text that has more marks than prose has.
    matches = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=100)
    # Its ranking can put Windows-1252 above a short text of valid UTF-8, which garbles an id.
    is_wide = b"\0" in content
    match = min(matches, key=lambda each: is_wide or each.encoding != "utf_8", default=None)
    return None if match is None or "\0" in str(match) else str(match)
