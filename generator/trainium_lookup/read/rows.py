"""Turn the rows of one file into results."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import chain, repeat
from typing import Any

from msgspec.structs import astuple

from trainium_lookup import limits
from trainium_lookup.read import cutting, fields, software, values
from trainium_lookup.read.labels import classify
from trainium_lookup.read.layout import Layout
from trainium_lookup.read.parquet import Table
from trainium_lookup.read.placing import Pairs, place
from trainium_lookup.records import Result, Unplaced

# The fields that go into a Result as they are read, in its order.
_DETAILS = (
    "target",
    "task",
    "selected",
    "neuron_cores",
    "wall_time_s",
    "hbm_peak_gb",
    "tested_at",
    "error",
    "exclusion",
    "packages",
    "run_py",
)
_NO_STACK = "no compiler, library or library version"
_UNREADABLE_TARGET = "a target that cannot be read"
# With more unused columns than this, a row's `extra` leaves out its empty cells.
_WIDE = 50
_is_stated = lru_cache(fields.is_stated)


@dataclass(slots=True)
class Losses:
    """What a file held that could not be used as it was.

    `borrowed` are the models whose rows took their stack from the file's other rows.
    """

    borrowed: list[str] = field(default_factory=list)
    unplaced: dict[str, list[Unplaced]] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    unreadable: dict[str, dict[int, Any]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Kept:
    """A cell that could not be read, on its way to `extra`."""

    value: Any


class RowReader:
    """Reads the `wanted` fields. "extra" stands for the columns that feed no field."""

    def __init__(self, table: Table, layout: Layout, wanted: Collection[str]) -> None:
        self._table, self._layout, self._wanted = table, layout, wanted
        self.losses = Losses()

    def results(self, labels: Mapping[str, str]) -> list[Result]:
        status_of = cache(lambda label: classify(label, labels))
        named = (self._field(name) for name in ("neuronx_cc", "library", "library_version"))
        software_cells = list(zip(zip(*named, strict=True), self._versions(), strict=True))
        ids, row_labels = self._field("model_id"), self._field("result")
        placements = list(map(place(software_cells).__getitem__, software_cells))
        details = [self._field(name) for name in _DETAILS]
        rows = map(
            Result,
            ids,
            [each.stack for each in placements],
            map(status_of, row_labels),
            row_labels,
            [each.versions for each in placements],
            self._extras(),  # Last, because it gathers the cells that the others could not read.
            *details,
        )
        results = []
        for index, (row, placement) in enumerate(zip(rows, placements, strict=True)):
            if not row.model_id:
                self.losses.skipped["no usable model id"] += 1
            elif placement.stack is None or self._lacks_its_target(row.target, index):
                why = _UNREADABLE_TARGET if placement.stack else _NO_STACK
                parts = astuple(placement.stack)[:3] if placement.stack else placement.parts
                neuronx_cc, library, version = parts
                found = (row.model_id, row.status, row.label, self._table.name)
                self.losses.unplaced.setdefault(why, []).append(
                    Unplaced(*found, neuronx_cc, library, version, row.tested_at, row.task)
                )
            else:
                if placement.is_borrowed:
                    self.losses.borrowed.append(row.model_id)
                results.append(row)
        return results

    def _lacks_its_target(self, target: str | None, index: int) -> bool:
        """Whether its cell says `unknown`, or cannot be read. An empty one means trn2."""
        if target is not None:
            return not _is_stated(target)
        source = self._layout.feeders.get("target")
        return source is not None and index in self.losses.unreadable.get(source.column, ())

    def _field(self, name: str) -> list[Any]:
        source = self._layout.feeders.get(name)
        if source is None or name not in self._wanted:
            return [None] * self._table.rows
        wanted = fields.BY_NAME[name]
        scale = [wanted.units[source.unit]] if source.unit else []
        if wanted.read is values.message:
            return self._column(source.column, lambda cell: self._shown(values.message(cell)))
        return self._column(source.column, lambda cell: wanted.read(cell, *scale))

    def _column(self, column: str, read: Callable[[Any], Any]) -> list[Any]:
        def convert(cell: Any) -> Any:
            try:
                found = None if values.is_blank(cell) else read(cell)
            except values.Unreadable:
                return _Kept(self._shown(cell))
            return None if found == "" else found

        cells = self._table.cells(column).map(convert)
        for index, cell in enumerate(cells) if _Kept in map(type, cells) else ():
            if type(cell) is _Kept:
                self.losses.unreadable.setdefault(column, {})[index] = cell.value
                cells[index] = None
        return cells

    def _versions(self) -> Iterable[Pairs]:
        """For each row, pairs of a name and a version, from however many columns."""
        columns = [
            self._column(column, lambda cell, name=name: ((name, values.name(cell)),))  # type: ignore[misc]
            for column, name in self._layout.version_columns.items()
        ]
        if source := self._layout.feeders.get("versions"):
            columns.append(self._column(source.column, _components))
        if not columns:
            return repeat((), self._table.rows)
        join = cache(lambda *cells: tuple(pair for cell in cells for pair in cell or ()))
        return map(join, *columns)

    def _extras(self) -> list[Mapping[str, Any]]:
        """Rows with nothing of their own share one mapping."""
        table = self._table
        unused = self._layout.unused if "extra" in self._wanted else []
        empty: dict[str, Any] = dict.fromkeys(unused) if len(unused) <= _WIDE else {}
        own: dict[int, dict[str, Any]] = defaultdict(empty.copy)
        filled = ((each, table.cells(each).filled(partial(self._rest, each))) for each in unused)
        for column, cells in chain(filled, self.losses.unreadable.items()):
            table.budget.extra_cells += len(cells)
            limits.enforce(
                table.budget.extra_cells, limits.EXTRA_CELLS, table.name, "cells in unused columns"
            )
            for index, cell in cells.items():
                own[index][column] = cell
        return [own.get(index, empty) for index in range(table.rows)]

    def _rest(self, column: str, cell: Any) -> Any:
        """A cell, without the members of it that feed a field."""
        if isinstance(cell, dict):
            used = {source.column for source in self._layout.feeders.values()}
            cell = {key: value for key, value in cell.items() if f"{column}.{key}" not in used}
        return self._shown(cell)

    def _shown(self, cell: Any) -> Any:
        return cutting.cut(values.as_json(cell), self._table.name)


def _components(cell: Any) -> Pairs:
    written = software.versions(cell).items()
    return tuple({fields.component_name(name): version for name, version in written}.items())
