"""Make a title for a group of errors that have one cause, from the text that they have in common.

All of them have the same words. They differ only in the gaps between those words, which hold
numbers, paths and the like. So "size 32" and "size 64" give the title "size …".
"""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from trainium_lookup.causes.reasons import Reason
from trainium_lookup.support.text import one_line

_LONGEST_TITLE = 200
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
    gaps_by_position = zip(*(reason.gaps for reason in reasons), strict=True)
    gaps = [_merged(set(variants)) for variants in gaps_by_position]
    title = "".join(gap + word for gap, word in zip(gaps, (*first.words, ""), strict=True))
    # Of `error message="…"`, only the closing quote is left.
    if title.count('"') % 2 == 1:
        title = title.removesuffix('"')
    for pattern, replacement in _TIDYING:
        title = pattern.sub(replacement, title) or title
    return one_line(title, _LONGEST_TITLE)


def _merged(gaps: set[str]) -> str:
    """Merge some texts into their common start and end, with an ellipsis between."""
    is_only_punctuation = not any(character.isalnum() for gap in gaps for character in gap)
    if len(gaps) == 1 or is_only_punctuation:
        return min(gaps, key=lambda gap: (len(gap), gap))
    pieces = [_PIECE.findall(gap) for gap in gaps]
    start = _common_start(pieces)
    end_backwards = _common_start(each[len(start) :][::-1] for each in pieces)
    shared = f"{''.join(start)}…{''.join(reversed(end_backwards))}"
    # A bracket whose partner was in the part that differs is dropped too.
    balanced = all(shared.count(left) == shared.count(right) for left, right in _BRACKETS.items())
    return shared if balanced else _AROUND_ELLIPSIS.sub("…", shared)


def _common_start(lists: Iterable[list[str]]) -> list[str]:
    """Return the pieces that all the lists start with."""
    columns = zip(*lists, strict=False)
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
