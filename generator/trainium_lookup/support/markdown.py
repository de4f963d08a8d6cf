"""Write Markdown in which text from outside is never read as markup, and read front matter.

*Front matter* is the YAML between two lines of `---` at the top of a *card*, which is the README of
a model or a dataset on the Hub.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import yaml

from trainium_lookup.support.text import one_line

# What Markdown reads as markup, or GitHub as a link, a mention, a formula or an emoji.
# The Check page's script uses this pattern too, so it must be valid in JavaScript.
MARKUP = r"[\\`*_\[\]<>|&~#@$]|:(?=[^ ])|\.(?=[A-Za-z]{2,}/)"
FRONT_MATTER = re.compile(r"\A---\s*\n(.*?)\n---\s*$", re.DOTALL | re.MULTILINE)
# Longer text is cut to this many characters.
_LONGEST_LINE = 1000


def escaped(text: str) -> str:
    """Return `text` as one line, with all markup escaped."""
    return re.sub(MARKUP, r"\\\g<0>", one_line(text, _LONGEST_LINE))


def code(text: str) -> str:
    """Return `text` as a code span on one line, with each | escaped for use in a table."""
    line = one_line(text, _LONGEST_LINE).strip(" ")
    if not line:
        return ""
    # A span that holds backticks needs a longer run of them around it, and spaces in between.
    longest_run = max((len(run) for run in re.findall("`+", line)), default=0)
    fence = "`" * (longest_run + 1)
    space = " " if longest_run else ""
    # Backslashes before a pipe are doubled, or they would undo its escape.
    line = re.sub(r"(\\*)\|", r"\1\1\\|", line)
    return f"{fence}{space}{line}{space}{fence}"


def table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Join cells that are escaped already into a table."""
    rule = ["---"] * len(titles)
    return "\n".join(f"| {' | '.join(row)} |" for row in (titles, rule, *rows))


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
