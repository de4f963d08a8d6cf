"""Read a list of models as people save it. site_src/assets/js/model-list.js is its twin."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trainium_lookup.ids import parse_model_id
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed

_SEPARATORS = "\t,;|"
# The names of a model column, the surest first. The last count only beside other columns.
_HEADERS = (
    re.compile(r"(hf|hub|huggingface)?(model|repo|repository)(repo)?ids?|(hf|hub|huggingface)id"),
    re.compile(r"(hf|hub|huggingface)?(models?|repo|repository)"),
    re.compile(r"(hf|hub|huggingface|model|repo)(model)?(name|url|link|path)(orpath)?|checkpoint"),
    re.compile(r"id|name|url"),
)


class _Header(NamedTuple):
    line: int
    separator: str
    column: int


def parse(text: str) -> list[str]:
    """The entries of a plain list, or of a table's model column.

    A model that is dropped could turn a failure into a pass, so a line in doubt is kept.
    """
    lines = re.split(r"\r\n|\r|\n", text.replace("\ufeff", "").replace("\x1a", ""))
    try:
        header = _find_header(lines)
        entries = _from_table(lines, header) if header else _from_list(lines)
    except csv.Error as error:
        raise Problem(f"The list of models cannot be read as a table: {error}.") from error
    return [entry for entry in entries if re.search(r"\w", entry)]


def _from_list(lines: Sequence[str]) -> list[str]:
    entries: list[str] = []
    for line in lines:
        if not _is_heading(line):
            entries += _entries(line)
        elif not any(map(parse_model_id, entries)):
            entries = []  # They were a title.
    return entries


def _from_table(lines: Sequence[str], header: _Header) -> list[str]:
    entries = [entry for line in lines[: header.line] for entry in _only_ids(line)]
    titles, *rows = _rows("\n".join(lines[header.line :]), header.separator)
    for row in rows:
        if len(row) <= header.column:
            entries += _only_ids(",".join(row))
        elif row != titles:
            entries += _cell_entries(row[header.column])
    return entries


def _find_header(lines: Sequence[str]) -> _Header | None:
    """The last line above the models that names several columns, one of them for the model."""
    found = None
    for number, line in enumerate(lines):
        separator = _separator_of(line)
        column = _model_column(_rows(line, separator)[0])
        if found and (
            any(map(_has_owner, _entries(line))) or (column is None and _is_row(line, found))
        ):
            break
        if column is not None:
            found = _Header(number, separator, column)
    return found


def _separator_of(line: str) -> str:
    return max(_SEPARATORS, key=lambda each: len(_rows(line, each)[0]))


def _model_column(cells: Sequence[str]) -> int | None:
    names = [_squashed(cell) for cell in cells]
    # "#" alone is no comment, but a common name for a column of row numbers.
    if sum(bool(cell.strip()) for cell in cells) < 2 or re.match(r"\s*(#.|//)", cells[0]):
        return None
    for pattern in _HEADERS:
        columns = [index for index, name in enumerate(names) if pattern.fullmatch(name)]
        if len(columns) > 1:
            rivals = listed(cells[index] for index in columns)
            raise Problem(f"The list has more than one model column: {rivals}. Keep one.")
        if columns:
            return columns[0]
    return None


def _is_row(line: str, header: _Header) -> bool:
    row = _rows(line, header.separator)[0]
    return len(row) > max(header.column, 1) and parse_model_id(row[header.column]) is not None


def _is_heading(line: str) -> bool:
    words = _uncommented(line)
    named = any(pattern.fullmatch(_squashed(words)) for pattern in _HEADERS[:-1])
    return named and not re.search(r"\d", words)


def _squashed(cell: str) -> str:
    return "" if "/" in cell else re.sub("[^a-z]", "", cell.lower())


def _has_owner(entry: str) -> bool:
    return "/" in (parse_model_id(entry) or "")


def _only_ids(line: str) -> list[str]:
    """A line's entries if all are ids. A title may have a slash, but it has other words too."""
    entries = list(_entries(line))
    return entries if all(map(_has_owner, entries)) else []


def _cell_entries(cell: str) -> list[str]:
    return _only_ids(cell.replace("\n", " ")) or [_uncommented(cell)]


def _entries(line: str) -> Iterator[str]:
    for cell in re.split(f"[{_SEPARATORS}]", _uncommented(line)):
        entry = re.sub(r"^([-*•]|\d+[.)])\s+", "", cell.strip().strip("\"'"))
        words = entry.split()
        yield from words if all("/" in word for word in words) else [entry]


def _rows(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = [row or [""] for row in reader] or [[""]]
    # An unclosed quote would swallow every row after it.
    if "\n" in text and any("\n" in cell for cell in rows[-1]) and text.count('"') % 2:
        raise csv.Error("a quote is never closed")
    return rows


def _uncommented(text: str) -> str:
    return re.sub(r"(^|\s)(#|//).*", "", text).strip()
