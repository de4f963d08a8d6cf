"""Turn the rows of one file into results.

A *field* is one fact of a result, and the file's *layout* says which column gives each. A row's
*stack* is its compiler and library version, and its *target* is the hardware that it ran on.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain
from typing import Any

from msgspec.structs import replace

from trainium_lookup import limits
from trainium_lookup.read import fields, software, values
from trainium_lookup.read.layout import Layout
from trainium_lookup.read.parquet import DataFile
from trainium_lookup.read.row_stacks import RowStack, StackCells, StackParts, find_stacks
from trainium_lookup.records import Result, RowWithoutStack, Versions

_NO_MODEL = "no usable model id"
_NO_STACK = "no compiler, library or library version"
_UNREADABLE_TARGET = "a target that cannot be read"
# In a file with more unused columns than this, a row's `extra` leaves out its empty cells.
_MOST_UNUSED_COLUMNS = 50


@dataclass(slots=True)
class RowNotes:
    """What is to be reported about the rows of one file."""

    # How many rows name no model, by the reason that is printed.
    skipped: Counter[str] = field(default_factory=Counter)
    # The rows whose stack or hardware is unknown, by the reason that is printed.
    rows_without_stack: dict[str, list[RowWithoutStack]] = field(default_factory=dict)
    # The models whose rows took a part of their stack from the file's other rows.
    filled_in: list[str] = field(default_factory=list)
    # The cells that could not be read, by column and then by row.
    unreadable: dict[str, dict[int, Any]] = field(default_factory=dict)
    # What was read from the rows' scripts, because no column gave it.
    has_packages_from_scripts: bool = False
    versions_from_scripts: set[str] = field(default_factory=set)


class RowReader:
    """Reads the `wanted` fields of one file, and leaves the rest as None.

    Among `wanted`, "extra" stands for all the columns that give no field.
    """

    def __init__(self, file: DataFile, layout: Layout, wanted: Collection[str]) -> None:
        self._file = file
        self._layout = layout
        self._wanted = set(wanted)
        # If no column has the versions, they come from the scripts, which must then be read too.
        if not layout.has_versions:
            self._wanted.add("run_py")
        self.notes = RowNotes()

    def results(self, labels: Mapping[str, str]) -> list[Result]:
        """Return a result for each usable row, and put the other rows in `notes`.

        `labels` is the user's setting that gives labels their statuses.
        """
        status_of = cache(partial(fields.classify, labels=labels))
        row_stacks = self._row_stacks()
        fields_of_stack = {*StackParts._fields, "versions"}
        cells = {
            name: self._read_field(name) for name in fields.BY_NAME if name not in fields_of_stack
        }
        # This comes last, because it gathers the cells that no field could read.
        extras = self._extras()
        results = []
        for row, row_stack in enumerate(row_stacks):
            model_id, label = cells["model_id"][row], cells["result"][row]
            if not model_id:
                self.notes.skipped[_NO_MODEL] += 1
                continue
            if row_stack.stack is None or self._is_target_unknown(cells["target"][row], row):
                row_without_stack = RowWithoutStack(
                    model_id=model_id,
                    status=status_of(label),
                    label=label,
                    file=self._file.name,
                    tested_at=cells["tested_at"][row],
                    task=cells["task"][row],
                    **row_stack.parts._asdict(),
                )
                why = _UNREADABLE_TARGET if row_stack.stack else _NO_STACK
                self.notes.rows_without_stack.setdefault(why, []).append(row_without_stack)
                continue
            if row_stack.is_filled_in:
                self.notes.filled_in.append(model_id)
            result = Result(
                model_id=model_id,
                stack=row_stack.stack,
                status=status_of(label),
                label=label,
                versions=row_stack.versions,
                extra=extras[row],
                target=cells["target"][row],
                task=cells["task"][row],
                selected=cells["selected"][row],
                neuron_cores=cells["neuron_cores"][row],
                wall_time_s=cells["wall_time_s"][row],
                hbm_peak_gb=cells["hbm_peak_gb"][row],
                tested_at=cells["tested_at"][row],
                error=cells["error"][row],
                exclusion=cells["exclusion"][row],
                packages=cells["packages"][row],
                script=cells["run_py"][row],
            )
            results.append(self._completed_from_script(result))
        return results

    def _row_stacks(self) -> list[RowStack]:
        """Find the stack and the versions of each row."""
        stack_columns = [self._read_field(name) for name in StackParts._fields]
        rows = list(zip(*stack_columns, *self._read_version_columns(), strict=True))
        cells_by_row = {row: _stack_cells(*row) for row in set(rows)}
        stacks = find_stacks(cells_by_row.values())
        return [stacks[cells_by_row[row]] for row in rows]

    def _completed_from_script(self, result: Result) -> Result:
        """Add the packages and versions that no column gives, from the script's opening comment.

        A script never decides a row's stack, so every command puts the row on the same one.
        """
        if result.script is None:
            return result
        comment = software.opening_comment(result.script)
        if result.packages is None and comment.packages is not None and "packages" in self._wanted:
            result = replace(result, packages=comment.packages)
            self.notes.has_packages_from_scripts = True
        known = dict(result.versions)
        added = {name: version for name, version in comment.versions if name not in known}
        if added:
            result = replace(result, versions=(*result.versions, *added.items()))
            self.notes.versions_from_scripts.update(added)
        return result

    def _is_target_unknown(self, target: str | None, row: int) -> bool:
        """Tell whether a row's target says "unknown" or cannot be read. An empty one is trn2."""
        if target is not None:
            return not fields.has_real_value(target)
        chosen = self._layout.field_columns.get("target")
        return chosen is not None and row in self.notes.unreadable.get(chosen.column, ())

    def _read_field(self, name: str) -> list[Any]:
        """Return each row's value of a field."""
        chosen = self._layout.field_columns.get(name)
        if chosen is None or name not in self._wanted:
            return [None] * self._file.rows
        definition = fields.BY_NAME[name]
        if definition.read is values.error_or_reason:
            return self._read_column(
                chosen.column, lambda cell: self._for_display(values.error_or_reason(cell))
            )
        return self._read_column(chosen.column, definition.reader(chosen.unit))

    def _read_column(self, column: str, read: Callable[[Any], Any]) -> list[Any]:
        """Apply `read` to each cell of a column. A blank or an unreadable cell gives None."""
        cells = self._file.cells(column)
        converted: list[Any] = []
        unreadable = {}
        for index, cell in enumerate(cells.distinct):
            try:
                value = None if values.is_blank(cell) else read(cell)
            except values.Unreadable:
                value = None
                unreadable[index] = self._for_display(cell)
            converted.append(None if value == "" else value)
        if unreadable:
            self.notes.unreadable.setdefault(column, {}).update(
                (row, unreadable[index])
                for row, index in enumerate(cells.indices)
                if index in unreadable
            )
        return [converted[index] for index in cells.indices]

    def _read_version_columns(self) -> list[list[Versions | None]]:
        """Read every column that holds the version of one package, or of several."""
        columns = [
            self._read_column(column, partial(_version_of, package))
            for column, package in self._layout.version_columns.items()
        ]
        if chosen := self._layout.field_columns.get("versions"):
            columns.append(self._read_column(chosen.column, _versions_in))
        return columns

    def _extras(self) -> list[Mapping[str, Any]]:
        """Return each row's unused and unreadable cells. Rows with none share one mapping."""
        file = self._file
        unused = self._layout.unused if "extra" in self._wanted else []
        # A row starts with None in each unused column, unless there are too many of those.
        empty: dict[str, Any] = {}
        if len(unused) <= _MOST_UNUSED_COLUMNS:
            empty = dict.fromkeys(unused)
        extras: dict[int, dict[str, Any]] = {}
        for column, cells in chain(self._filled_cells(unused), self.notes.unreadable.items()):
            file.totals.extra_cells += len(cells)
            limits.enforce(
                file.totals.extra_cells, limits.EXTRA_CELLS, file.name, "cells in unused columns"
            )
            for row, cell in cells.items():
                if row not in extras:
                    extras[row] = empty.copy()
                extras[row][column] = cell
        return [extras.get(row, empty) for row in range(file.rows)]

    def _filled_cells(self, columns: list[str]) -> Iterator[tuple[str, dict[int, Any]]]:
        """Yield each column that is not empty, with its values by row."""
        for column in columns:
            cells = self._file.cells(column)
            if not cells.is_empty:
                shown = cells.map(partial(self._without_used_members, column))
                yield column, {row: cell for row, cell in enumerate(shown) if cell is not None}

    def _without_used_members(self, column: str, cell: Any) -> Any:
        """Return a cell as it is shown, without the members of a struct that give a field."""
        if isinstance(cell, dict):
            used = {chosen.column for chosen in self._layout.field_columns.values()}
            cell = {key: value for key, value in cell.items() if f"{column}.{key}" not in used}
        return self._for_display(cell)

    def _for_display(self, cell: Any) -> Any:
        """Return a cell as JSON can hold it, with any huge text cut."""
        return values.cut_long_texts(values.as_json(cell), self._file.name)


def _stack_cells(
    neuronx_cc: str | None,
    library: str | None,
    library_version: str | None,
    *versions: Versions | None,
) -> StackCells:
    """Gather a row's three cells for the stack, and its cell from each column of versions."""
    joined = tuple(pair for cell in versions if cell for pair in cell)
    return StackCells(StackParts(neuronx_cc, library, library_version), joined)


def _version_of(package: str, cell: Any) -> Versions:
    """Read a cell that holds the version of one package."""
    return ((package, values.short_text(cell)),)


def _versions_in(cell: Any) -> Versions:
    """Read a cell that holds the versions of several packages."""
    written = software.versions(cell)
    by_package = {fields.package_name(name): version for name, version in written.items()}
    return tuple(by_package.items())
