"""Read a table whose cells are separated by a character, as in CSV, or lined up with spaces."""

import csv
import re
from collections.abc import Sequence
from itertools import chain

from trainium_lookup.inputs.lists.model_list import Row
from trainium_lookup.inputs.lists.name_finder import NameFinder, split_comment
from trainium_lookup.inputs.lists.table import ALIGNED, TOP_LINES, is_model_title, positions_of
from trainium_lookup.inputs.lists.vocabulary import looks_like
from trainium_lookup.support.errors import Problem

# Of two that fit a text equally well, the earlier one is used.
SEPARATORS = ("\t", "|", ";", ",", ALIGNED)


def separator_of(
    lines: Sequence[str], finder: NameFinder, columns: Sequence[str] = ()
) -> str | None:
    """Return the separator that makes a table of these lines, or None if they are no table.

    `columns` are titles that the user says the table has.
    """
    top = _top_lines(lines)
    if top and looks_like(top[0], "opens_array"):
        return None
    by_use = sorted(SEPARATORS, key=lambda each: _count_lines_split_by(each, top), reverse=True)
    for separator in by_use:
        rows = [_rough_cells(line, separator) for line in top]
        if columns and any(positions_of(columns, cells) for cells in rows):
            return separator
        if not columns and any(_is_header(cells, finder) for cells in rows):
            return separator

    # With no header, a separator has to be in most of the lines.
    commonest = by_use[0]
    if _count_lines_split_by(commonest, top) <= len(top) / 2:
        return None
    if commonest in (",", ";") and _is_list_of_names(top, commonest, finder):
        return None
    return commonest


def has_header(lines: Sequence[str], finder: NameFinder) -> bool:
    """Whether one of the first lines is a table's header, with a title that says model."""
    top = _top_lines(lines)
    return any(_is_header(_rough_cells(line, each), finder) for line in top for each in SEPARATORS)


def separated_rows(lines: Sequence[str], separator: str) -> list[Row]:
    """Split lines into rows. A comment is a row of one cell, and a blank line has none."""
    csv.field_size_limit(2**31 - 1)  # A cell may hold a whole log.
    rows = []
    number = 1
    remaining = (f"{line}\n" for line in lines)
    for first in remaining:
        line = first.removesuffix("\n")
        line_count = 1
        if looks_like(line, "comment_line"):
            rows.append(Row(number, (line,)))
        elif not line.strip(" ") or looks_like(line, "horizontal_rule"):
            rows.append(Row(number, ()))
        elif separator == ALIGNED:
            text, comment = split_comment(line)
            *cells, last = re.split("  +", text.strip())
            rows.append(Row(number, (*cells, last + comment)))
        else:
            # Each row gets a new reader, so that `csv` never sees a comment, whose quotes need not
            # be closed. If a quoted cell spans lines, the reader takes them from `remaining`.
            reader = csv.reader(
                chain([first], remaining), delimiter=separator, skipinitialspace=True, strict=True
            )
            try:
                rows.append(Row(number, tuple(next(reader))))
            except csv.Error as error:
                raise Problem(
                    f"The row on line {number} has a quote that is not closed at the end of its "
                    f"cell ({error}). Close the quote or remove it."
                ) from error
            line_count = reader.line_num
        number += line_count
    while rows and not rows[-1].cells:
        rows.pop()
    return rows


def _is_list_of_names(lines: Sequence[str], separator: str, finder: NameFinder) -> bool:
    """Whether lines are names with commas or semicolons between them, and not rows of a table."""
    if len(lines) == 1:
        return not any(looks_like(cell, "date") for cell in _rough_cells(lines[0], separator))
    widths = {len(_rough_cells(line, separator)) for line in lines}
    return len(widths) > 1 and all(finder.starts_with_id(line) for line in lines)


def _top_lines(lines: Sequence[str]) -> list[str]:
    """Return those of the first lines that have text, without their comments."""
    return [
        split_comment(line)[0]
        for line in lines[:TOP_LINES]
        if line.strip() and not looks_like(line, "comment_line", "horizontal_rule")
    ]


def _rough_cells(line: str, separator: str) -> list[str]:
    """Split a line well enough to count its filled cells, without regard to quotes."""
    # A separator inside round brackets belongs to a remark.
    line = re.sub(r"\([^()]*\)", lambda remark: remark[0].replace(separator, " "), line)
    cells = line.split(separator)
    return [cell.strip().strip('"') for cell in cells if cell.strip()]


def _count_lines_split_by(separator: str, lines: Sequence[str]) -> int:
    return sum(1 for line in lines if len(_rough_cells(line, separator)) > 1)


def _is_header(cells: Sequence[str], finder: NameFinder) -> bool:
    """Whether some cells have a title that says model, and no id."""
    if len(cells) < 2 or looks_like(" ".join(cells), "sentence"):
        return False
    has_id = any(each.certain or each.typical for cell in cells for each in finder.ids(cell))
    return not has_id and any(is_model_title(cell, finder) for cell in cells)
