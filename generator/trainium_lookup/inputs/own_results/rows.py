"""Turn the rows of a CSV into own results, and back. Those are the runs that a team recorded."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from trainium_lookup.inputs.own_results import values as own_values
from trainium_lookup.inputs.own_results.sheet import COLUMNS, REQUIRED, BadRow, as_line, sheet_of
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.records import Stack, Status
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.spreadsheet import as_cell, from_cell

T = TypeVar("T")

# What people, spreadsheets and pandas write in a cell that has no value.
_NOT_GIVEN = {"", "nan", "-", "–", "—", "n/a", "#n/a", "na", "none", "null"}


@dataclass(frozen=True, slots=True)
class OwnResult:
    """One run. `label` is the result as it was written, and `status` is pass, fail or other."""

    model_id: str
    stack: Stack
    status: Status
    label: str
    neuron_cores: int | None = None
    tested_at: datetime | None = None
    base_model: str | None = None
    error: str | None = None
    note: str | None = None


def read_own(file: TextFile) -> list[OwnResult]:
    """Read every result of a file, in the file's order."""
    if not file.text.strip():
        return []
    sheet, results = sheet_of(file), []
    for row in sheet.rows:
        cells = dict.fromkeys(COLUMNS, "")
        for column, cell in zip(sheet.columns, row.cells, strict=False):
            if column:
                cells[column] = from_cell(own_values.free_text(cell))
        try:
            results.append(_result(cells))
        except Problem as problem:
            raise BadRow(file, row.line, str(problem)) from None
    return results


def own_results_as_csv(rows: Iterable[OwnResult]) -> bytes:
    """Write results as a CSV with only our columns, since a site publishes it."""
    lines = (as_line(list(cells_of(row).values())) for row in rows)
    return "".join((as_line(COLUMNS), *lines)).encode()


def cells_of(row: OwnResult) -> dict[str, str]:
    """Return a result's cells by column, escaped so that no spreadsheet runs one as a formula."""
    values = {
        "model_id": row.model_id,
        "result": row.label,
        "neuronx_cc": row.stack.neuronx_cc,
        "library": row.stack.library,
        "library_version": row.stack.library_version,
        "neuron_cores": row.neuron_cores,
        "tested_at": row.tested_at.isoformat().replace("+00:00", "Z") if row.tested_at else None,
        "base_model": row.base_model,
        "error": row.error,
        "note": row.note,
    }
    return {column: as_cell(str(values[column] or "")) for column in COLUMNS}


def _result(cells: Mapping[str, str]) -> OwnResult:
    """Parse one row's cells, which are given by column."""

    def required(column: str, read: Callable[[str, str], T]) -> T:
        return read(column, cells[column])

    def optional(column: str, read: Callable[[str, str], T]) -> T | None:
        return None if _is_blank(cells[column]) else required(column, read)

    if blank := [column for column in REQUIRED if _is_blank(cells[column])]:
        raise Problem(f"it gives no {', '.join(blank)}. Fill in the row, or delete it.")
    return OwnResult(
        required("model_id", own_values.model_id),
        Stack(
            required("neuronx_cc", own_values.version),
            required("library", own_values.library),
            required("library_version", own_values.version),
        ),
        own_values.status(cells["result"]),
        cells["result"],
        optional("neuron_cores", own_values.cores),
        optional("tested_at", own_values.date_and_time),
        optional("base_model", own_values.model_id),
        cells["error"] or None,
        cells["note"] or None,
    )


def _is_blank(cell: str) -> bool:
    return cell.lower() in _NOT_GIVEN
