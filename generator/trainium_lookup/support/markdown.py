"""Write Markdown in which foreign text stays text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from trainium_lookup.support.text import one_line

# Markup, and what GitHub makes a link, a mention, a formula or an emoji of. Also for JavaScript.
MARKUP = r"[\\`*_\[\]<>|&~#@$]|:(?=[^ ])|\.(?=[A-Za-z]{2,}/)"
_LONGEST = 1000


@lru_cache(maxsize=4096)
def text(words: str) -> str:
    return re.sub(MARKUP, r"\\\g<0>", one_line(words, _LONGEST))


def code(words: str) -> str:
    """A name or an error. Nothing in a code span is markup, though a table still parts it at |."""
    if not (line := one_line(words, _LONGEST).strip(" ")):
        return ""
    if "`" not in line and "|" not in line:
        return f"`{line}`"
    fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
    space = " " * (len(fence) > 1)
    # A backslash before a pipe would undo its escape.
    line = re.sub(r"(\\*)\|", r"\1\1\\|", line)
    return f"{fence}{space}{line}{space}{fence}"


def table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (titles, ["---"] * len(titles), *rows))
