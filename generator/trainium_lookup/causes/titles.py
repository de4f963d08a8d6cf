"""Make a cause's title from the text that its errors have in common."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from trainium_lookup.causes.reasons import Reason
from trainium_lookup.support.text import one_line

_LONGEST = 200
# A title is never cut inside a number or a path, so each of those is one piece.
_PIECE = re.compile(r"_|[\w/\\~-]+(?:[.,:+@][\w/\\~-]+)*|.")
_BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_AROUND_ELLIPSIS = re.compile(r"[(\[{<]*…[)\]}>]*")
# Patterns and their replacements, which make a raw message read as a title.
_TIDYING = (
    (re.compile(r"^\[(\w+)\]:? *(?=.)"), r"\1: "),
    (re.compile(r"^COMPILATION FAILED"), "Compilation failed"),
    (re.compile(r"^NRT EXECUTION FAILED"), "Execution failed"),
    (re.compile(r"^Error message: {2,}"), "Internal compiler error: "),
    (re.compile(r" *={3,} *| {2,}"), " "),
    (re.compile(r"^… *(?=[A-Z])|[ .:;]+$"), ""),
)


def title_of(reasons: Sequence[Reason]) -> str:
    """Make a title for the reasons of one cause, with an ellipsis wherever they differ."""
    first = reasons[0]
    if first.known:
        return first.known.title
    gaps = [_shared(set(each)) for each in zip(*(reason.gaps for reason in reasons), strict=True)]
    title = "".join(gap + word for gap, word in zip(gaps, (*first.words, ""), strict=True))
    if title.count('"') % 2:  # The quote that opened the message went with its wrapper.
        title = title.removesuffix('"')
    for pattern, replacement in _TIDYING:
        title = pattern.sub(replacement, title) or title
    return one_line(title, _LONGEST)


def _shared(gaps: set[str]) -> str:
    """Merge some texts into their common start and end, with an ellipsis between."""
    if len(gaps) == 1 or not any(each.isalnum() for gap in gaps for each in gap):
        return min(gaps, key=lambda gap: (len(gap), gap))
    pieces = [_PIECE.findall(gap) for gap in gaps]
    start = _common_start(pieces)
    end = _common_start(each[len(start) :][::-1] for each in pieces)
    shared = f"{''.join(start)}…{''.join(reversed(end))}"
    balanced = all(shared.count(left) == shared.count(right) for left, right in _BRACKETS.items())
    return shared if balanced else _AROUND_ELLIPSIS.sub("…", shared)


def _common_start(lists: Iterable[list[str]]) -> list[str]:
    """Return the pieces that all the lists start with."""
    columns = zip(*lists, strict=False)
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
