"""Which lines of a list are headers, and which their rows. list-layout.js is the browser's twin."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from trainium_lookup.inputs.list_cells import (
    Likelihood,
    Role,
    Word,
    role_of,
    squashed,
    uncommented,
    words_in,
)
from trainium_lookup.inputs.list_patterns import CELL, PATTERNS, SEPARATORS
from trainium_lookup.names.ids import Knows, normalized


@dataclass(frozen=True, slots=True)
class Line:
    """A line, or several that a quoted cell holds together, with "\\r" between them."""

    number: int
    text: str

    @property
    def is_comment(self) -> bool:
        return bool(PATTERNS.comment_line.search(self.text))

    def split(self, separator: str) -> list[str]:
        text = PATTERNS.outer_pipes.sub("", self.text)
        cells = []
        for found in re.finditer(f"({CELL})({separator}|$)", text, re.S):
            cells.append(found[1].strip())
            if not found[2]:
                break
        return cells


@dataclass(frozen=True, slots=True)
class Section:
    """A header and the lines down to the next. The lines above the first have no header."""

    header: Line | None = None
    separator: str = ""
    titles: Sequence[str] = ()
    lines: list[Line] = field(default_factory=list)


def sections(text: str, knows: Knows) -> list[Section]:
    lines = list(_lines(text))
    found = [Section()]
    for line, below in zip(lines, [*lines[1:], Line(0, "")], strict=False):
        if PATTERNS.rule.search(line.text):
            continue
        if headed := _headed_by(line, below, found[-1], knows):
            found.append(headed)
        else:
            found[-1].lines.append(line)
    return found


def separator_of(line: Line) -> str:
    """The one that gives the most cells. Spaces count only where no other does."""
    *marks, spaces = SEPARATORS
    best = max(marks, key=lambda mark: len(line.split(mark)))
    return best if len(line.split(best)) > 1 else spaces


def _lines(text: str) -> Iterator[Line]:
    text = re.sub(r"\r\n?", "\n", normalized(text))
    text = PATTERNS.escape.sub(r"\1", PATTERNS.odd_space.sub(" ", text))
    text = PATTERNS.string.sub(_without_escaped_breaks, text)
    text = PATTERNS.long_run.sub(r"\1", text)
    number = 1
    for line in PATTERNS.quoted.sub(_held_together, text).split("\n"):
        if line.strip():
            yield Line(number, line.rstrip(" "))
        number += 1 + line.count("\r")


def _without_escaped_breaks(string: re.Match[str]) -> str:
    """The letter of an escape would otherwise stick to the id after it."""
    return PATTERNS.escaped_break.sub(lambda found: found[1] or ", ", string[0])


def _held_together(quoted: re.Match[str]) -> str:
    """Two stray quotes must not make one cell of the rows between them."""
    first, rest = quoted[0][0], quoted[0][1:]
    return first + (rest if PATTERNS.swallowed_row.search(rest) else rest.replace("\n", "\r"))


def _headed_by(line: Line, below: Line, above: Section, knows: Knows) -> Section | None:
    """A header has no id, and shows itself by a title, by a rule under it, or by coming first."""
    ids = _ids(line, knows)
    if line.is_comment or any(word.likelihood is Likelihood.SURE for word in ids):
        return None
    separator = separator_of(line)
    titles = line.split(separator)
    filled = [title for title in titles if title]
    ruled = bool(PATTERNS.rule.search(below.text))
    if len(filled) < 2:
        if ids or not _is_heading(uncommented("".join(filled)), ruled=ruled):
            return None
        # The title of a group of rows leaves the columns as they were.
        goes_on = above.titles and len(below.split(above.separator)) == len(above.titles)
        return Section(line, above.separator, above.titles if goes_on else ())

    section = Section(line, separator, titles)
    is_first = not (above.lines and _ids(above.lines[-1], knows))
    # "Cost/Month" may be a title, but not where a row of models could stand.
    wordy = all(PATTERNS.plain_words.search(each.text) and each.text != titles[0] for each in ids)
    if titles == above.titles or (ruled and wordy):
        return section
    if not wordy or PATTERNS.code.search(line.text) or any(map(PATTERNS.sized.search, titles)):
        return None
    digitless = [title for title in filled if not PATTERNS.digit.search(title)]
    only_words = digitless == filled and not ids
    if any(PATTERNS.heading.search(squashed(title)) for title in digitless):
        return section if is_first or only_words else None
    next_row = below.split(separator)
    tops_rows = len(titles) == len(next_row) and not set(filled) & set(next_row)
    telling = only_words or any(role_of(title) is not Role.OTHER for title in digitless)
    is_top = is_first and len(above.titles) < 2
    return section if is_top and tops_rows and telling and _ids(below, knows) else None


def _is_heading(text: str, *, ruled: bool) -> bool:
    # "base_model:" is a key, which says more of what follows than a heading would.
    is_key = text.endswith(":") and role_of(text) is Role.RELATIVE
    if is_key or PATTERNS.digit.search(text) or PATTERNS.code.search(text):
        return False
    return ruled or bool(PATTERNS.heading.search(squashed(text)))


def _ids(line: Line, knows: Knows) -> list[Word]:
    return [word for word in words_in(line.text, knows) if word.likelihood]
