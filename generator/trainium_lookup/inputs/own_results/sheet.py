"""Read the CSV in which a team records its runs: find its header, and the lines of each row.

People edit the file by hand and in spreadsheets, so it may have a title, comments, columns of their
own and any usual separator. The lines are kept as they are, so that a row can be added to them.
"""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed

REQUIRED = ("model_id", "result", "neuronx_cc", "library", "library_version")
COLUMNS = (*REQUIRED, "neuron_cores", "tested_at", "base_model", "error", "note")

_SEPARATORS = ",;\t|"
_MOST_LINES_ABOVE_HEADER = 50
# A comment starts with #. A spreadsheet's error value, such as #REF! or #N/A, is not one.
_COMMENT = re.compile(r"\s*#(?!N/A|[A-Z/0]+[!?]$)")
_COLUMN_BY_LETTERS = {column.replace("_", ""): column for column in COLUMNS}


@dataclass(frozen=True, slots=True)
class SheetRow:
    """A row's cells, and its first and last line. They differ if a quoted cell has line breaks."""

    line: int
    last_line: int
    cells: Sequence[str]

    @property
    def filled_cells(self) -> int:
        """Count the cells that are not blank."""
        return sum(bool(cell.strip()) for cell in self.cells)


@dataclass(frozen=True, slots=True)
class Sheet:
    """A file of own results, parsed.

    `lines` keep their line breaks. `columns` has None for each column that the team added.
    """

    lines: Sequence[str]
    separator: str
    header: SheetRow
    columns: Sequence[str | None]
    rows: Sequence[SheetRow]


class BadRow(Problem):
    """A row that cannot be read, with its file and line."""

    def __init__(self, file: TextFile, line: int, fault: str) -> None:
        super().__init__(f"{file.name}, line {line}: {fault}")


def sheet_of(file: TextFile) -> Sheet:
    """Parse a file of own results, and refuse one in which a row could be misread."""
    lines = io.StringIO(file.text, newline="").readlines()
    separator, header = _header(file, lines)
    columns = _columns(header.cells)
    if twice := [column for column in COLUMNS if columns.count(column) > 1]:
        raise BadRow(file, header.line, f"there is more than one column {twice[0]}. Rename one.")
    for line, text in enumerate(lines[: header.line - 1], 1):
        above = SheetRow(line, line, text.split(separator))
        if above.filled_cells >= len(REQUIRED) and not _is_comment(above, columns):
            raise BadRow(file, line, "this row stands above the header. Move it below.")
    rows = []
    for row in _rows(file, lines, header.last_line, separator):
        repeats_header = _columns(row.cells) == columns  # Two files may have been joined.
        if not row.filled_cells or repeats_header or _is_comment(row, columns):
            continue
        if any(cell.strip() for cell in row.cells[len(columns) :]):
            fault = f"it has more cells than the header. Quote each cell that holds {separator!r}."
            raise BadRow(file, row.line, fault)
        rows.append(row)
    return Sheet(lines, separator, header, columns, rows)


def as_line(cells: Sequence[str], separator: str = ",", end: str = "\n") -> str:
    """Write cells as one row of a CSV."""
    written = io.StringIO()
    # The writer's own line end has both characters, so it quotes a cell that holds either.
    csv.writer(written, delimiter=separator).writerow(cells)
    return written.getvalue().removesuffix("\r\n") + end


def _header(file: TextFile, lines: Sequence[str]) -> tuple[str, SheetRow]:
    """Find the first row that names the required columns, and return it after its separator."""
    fewest_missing: Sequence[str] = REQUIRED
    for start in range(min(len(lines), _MOST_LINES_ABOVE_HEADER)):
        for separator in _SEPARATORS:
            with suppress(BadRow):
                row = next(_rows(file, lines, start, separator))
                missing = [column for column in REQUIRED if column not in _columns(row.cells)]
                if not missing:
                    return separator, row
                fewest_missing = min(fewest_missing, missing, key=len)
    raise Problem(
        f"{file.name} has no column {listed(fewest_missing)}.\n"
        f"A file of own results starts with a header such as: {','.join(REQUIRED)}"
    )


def _rows(file: TextFile, lines: Sequence[str], start: int, separator: str) -> Iterator[SheetRow]:
    """Yield the rows that follow the first `start` lines."""
    # It is strict, since a quotation mark that is left open would swallow the rows below it.
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for cells in reader:
            yield SheetRow(line, start + reader.line_num, cells)
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise BadRow(file, line, f"it is not CSV ({error}). Check its quotation marks.") from None


def _columns(titles: Sequence[str]) -> list[str | None]:
    """Match titles to our columns, whatever their case and punctuation."""
    return [_COLUMN_BY_LETTERS.get(re.sub(r"[\W_]", "", title.lower())) for title in titles]


def _is_comment(row: SheetRow, columns: Sequence[str | None]) -> bool:
    """Tell whether a row is a comment.

    If the first column is the team's own, such as a ticket's number, a result can start with # too.
    """
    if row.line != row.last_line or not _COMMENT.match(row.cells[0]):
        return False
    return columns[0] in REQUIRED or row.filled_cells == 1
