"""Turn the rows of one file into results."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import astuple, dataclass, field
from functools import cache, partial
from itertools import chain, repeat
from typing import Any

from trainium_lookup import limits
from trainium_lookup.read import cutting, fields, software, values
from trainium_lookup.read.labels import classify
from trainium_lookup.read.layout import Layout
from trainium_lookup.read.parquet import Table
from trainium_lookup.read.placing import Pairs, place
from trainium_lookup.records import Result, Unplaced

# The fields that go into a Result as they are read.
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
        rows = zip(
            self._field("model_id"),
            self._field("result"),
            map(place(software_cells).__getitem__, software_cells),
            zip(*map(self._field, _DETAILS), strict=True),
            self._extras(),  # Last, because it gathers the cells that the others could not read.
            strict=True,
        )
        results = []
        for index, (model_id, label, placement, cells, extra) in enumerate(rows):
            details, status = dict(zip(_DETAILS, cells, strict=True)), status_of(label)
            if model_id is None:
                self.losses.skipped["no usable model id"] += 1
            elif placement.stack is None or self._lacks_its_target(details["target"], index):
                why = _UNREADABLE_TARGET if placement.stack else _NO_STACK
                stack = placement.stack
                parts = astuple(stack)[:3] if stack else placement.parts
                self.losses.unplaced.setdefault(why, []).append(
                    Unplaced(
                        model_id,
                        status,
                        label,
                        self._table.name,
                        neuronx_cc=parts[0],
                        library=parts[1],
                        library_version=parts[2],
                        task=details["task"],
                        tested_at=details["tested_at"],
                    )
                )
            else:
                if placement.is_borrowed:
                    self.losses.borrowed.append(model_id)
                results.append(
                    Result(
                        model_id=model_id,
                        stack=placement.stack,
                        status=status,
                        label=label,
                        versions=placement.versions,
                        extra=extra,
                        **details,
                    )
                )
        return results

    def _lacks_its_target(self, target: str | None, index: int) -> bool:
        """Whether its cell says `unknown`, or cannot be read. An empty one means trn2."""
        if target is not None:
            return not fields.is_stated(target)
        source = self._layout.feeders.get("target")
        return source is not None and index in self.losses.unreadable.get(source.column, ())

    def _field(self, name: str) -> Iterable[Any]:
        source = self._layout.feeders.get(name)
        if source is None or name not in self._wanted:
            return repeat(None, self._table.rows)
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
        for index, cell in enumerate(cells):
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
