"""Write Markdown in which foreign text is never read as markup, and read a card's front matter."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import yaml

from trainium_lookup.support.text import one_line

# What Markdown reads as markup, or GitHub as a link, a mention, a formula or an emoji.
# The Check page's script uses this pattern too, so it must be valid in JavaScript.
MARKUP = r"[\\`*_\[\]<>|&~#@$]|:(?=[^ ])|\.(?=[A-Za-z]{2,}/)"
FRONT_MATTER = re.compile(r"\A---\s*\n(.*?)\n---\s*$", re.DOTALL | re.MULTILINE)
_LONGEST = 1000


def escaped(words: str) -> str:
    """Return `words` as one line, with all markup escaped."""
    return re.sub(MARKUP, r"\\\g<0>", one_line(words, _LONGEST))


def code(words: str) -> str:
    """Return `words` as a code span on one line, with each | escaped for use in a table."""
    if not (line := one_line(words, _LONGEST).strip(" ")):
        return ""
    fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
    space = " " if "`" in line else ""
    # A backslash before a pipe would undo its escape.
    line = re.sub(r"(\\*)\|", r"\1\1\\|", line)
    return f"{fence}{space}{line}{space}{fence}"


def table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Join cells that are escaped already into a table."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (titles, ["---"] * len(titles), *rows))


def front_matter(card: str) -> dict[str, Any]:
    """Return a card's front matter, or nothing if it is missing or not valid.

    Every value is text, or a list or a mapping of such values.
    """
    found = FRONT_MATTER.match(card)
    try:
        values = yaml.load(found[1], yaml.BaseLoader) if found else None
    except (yaml.YAMLError, RecursionError):
        return {}
    return values if isinstance(values, dict) else {}
