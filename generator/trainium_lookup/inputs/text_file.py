"""Read a file that a user names as text, in whichever usual encoding it was saved."""

import sys
from dataclasses import dataclass
from pathlib import Path

import charset_normalizer

from trainium_lookup.support.errors import Problem

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


@dataclass(frozen=True, slots=True)
class TextFile:
    """A file's text, and the name that messages call it by."""

    name: str
    text: str


def read_text(path: str) -> TextFile:
    """Read a file, or standard input if the path is `-`, and refuse one that is not text."""
    content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    name = "Standard input" if path == "-" else path
    if (text := decoded(content)) is None:
        raise Problem(f"{name} is not a text file. Save it as plain text, such as CSV.")
    return TextFile(name, text)


def decoded(content: bytes) -> str | None:
    """Turn bytes into text. Return None if they are not text."""
    # With its usual threshold, the library refuses text that has more punctuation than prose has.
    matches = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=100)
    match = matches.best()
    # Its ranking can put Windows-1252 above a short text of valid UTF-8, which garbles an id.
    # So UTF-8 wins wherever it fits, unless zero bytes suggest UTF-16 or UTF-32.
    if b"\0" not in content:
        match = next((each for each in matches if each.encoding == "utf_8"), match)
    return None if match is None or "\0" in str(match) else str(match)
