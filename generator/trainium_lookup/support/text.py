"""Make text from any source safe to show, and write amounts as people read them."""

import hashlib
import json
import re
from collections.abc import Iterable

# Control characters, the marks that reorder or split a line, and what XML or UTF-8 cannot hold.
_HIDDEN = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"
    "\ud800-\udfff\ufffe\uffff]"
)
_PLAIN_ASCII = bytes(range(0x20, 0x7F)) + b"\n"
# This stands in for a value that is not known.
DASH = "–"
MADE_UP_NOTICE = "Sample data: every model and result here is made up."


def visible(text: str) -> str:
    r"""Spell out hidden characters, as in `\x1b`. Tabs and line ends stay."""
    return _HIDDEN.sub(lambda match: ascii(match[0])[1:-1], text)


def visible_utf8(text: str) -> bytes:
    """Encode a page as UTF-8, with any hidden characters spelled out.

    Only the characters that are not plain ASCII are searched. A site has hundreds of megabytes of
    pages, and searching all of that would add seconds to a build.
    """
    encoded = text.encode("utf-8", "surrogatepass")
    not_plain = encoded.translate(None, delete=_PLAIN_ASCII).decode("utf-8", "surrogatepass")
    return visible(text).encode() if _HIDDEN.search(not_plain) else encoded


def one_line(text: str, width: int = 120) -> str:
    """Return `text` as one line of at most `width` characters, with hidden ones spelled out."""
    line = visible(text[: width + 1]).replace("\r", r"\r").replace("\n", r"\n").replace("\t", " ")
    return line if len(line) <= width else f"{line[: width - 1]}…"


def brief(text: str, width: int = 120) -> str:
    """Shorten prose to one line of at most `width` characters that ends on a whole word."""
    most_read = 20 * width  # A log can be huge, and only its start is shown.
    line = visible(" ".join(text[:most_read].split()))
    if len(line) <= width and len(text) <= most_read:
        return line
    whole_words = line[:width].rpartition(" ")[0]
    start = whole_words or line[: width - 1]
    return f"{start.rstrip(' ,;:.')}…"


def listed(items: Iterable[str], most: int = 40) -> str:
    """Join the first `most` items with commas, and count the rest."""
    names = [one_line(item) for item in items]
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def counted(count: int, noun: str) -> str:
    """Write a count with its noun: "1 row", "2,000 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float | None) -> str:
    """Write a time in its two largest units: "4.2 s", "12 min 5 s", "1 h 30 min"."""
    if seconds is None:
        return DASH
    if seconds < 9.95:  # Anything more would round to 10.0, which needs no decimal.
        return f"{round(seconds, 1):g} s"
    minutes, rest = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours} h {minutes} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def size(byte_count: float) -> str:
    """Write a size in decimal units: "1.5 MB"."""
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if byte_count >= scale:
            return f"{byte_count / scale:,.1f} {unit}"
    return f"{byte_count:.0f} B"


def hashed_slug(*parts: str) -> str:
    """Make a safe path segment of any text: a readable hint, then a hash that keeps it unique."""
    hint = "-".join(re.findall("[a-z0-9]+", " ".join(parts).lower()))[:48]
    return f"~{hint}~{hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]}"
