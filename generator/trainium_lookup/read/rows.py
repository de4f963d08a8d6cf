"""Turn the rows of one file into results."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import repeat
from typing import Any

from trainium_lookup.read import fields, software, values
from trainium_lookup.read.labels import classify
from trainium_lookup.read.layout import Layout
from trainium_lookup.read.parquet import Table
from trainium_lookup.records import Result, Stack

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
Pairs = tuple[tuple[str, str], ...]
_NOTHING: Mapping[str, Any] = {}


@dataclass(slots=True)
class Losses:
    """What a file held that could not be used."""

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
        place = cache(_place)
        named = (self._field(name) for name in ("neuronx_cc", "library", "library_version"))
        rows = zip(
            self._field("model_id"),
            self._field("result"),
            zip(*named, self._versions(), strict=True),
            zip(*map(self._field, _DETAILS), strict=True),
            self._extras(),  # Last, because it gathers the cells that the others could not read.
            strict=True,
        )
        results = []
        for index, (model_id, label, software_cells, details, extra) in enumerate(rows):
            stack, versions = place(*software_cells)
            if model_id is None:
                self.losses.skipped["no usable model id"] += 1
            elif stack is None:
                self.losses.skipped["no compiler, library or library version"] += 1
            elif self._is_unreadable("target", index):
                self.losses.skipped["a target that cannot be read"] += 1
            else:
                results.append(
                    Result(
                        model_id=model_id,
                        stack=stack,
                        status=status_of(label),
                        label=label,
                        versions=versions,
                        extra=extra,
                        **dict(zip(_DETAILS, details, strict=True)),
                    )
                )
        return results

    def _is_unreadable(self, name: str, index: int) -> bool:
        source = self._layout.feeders.get(name)
        return source is not None and index in self.losses.unreadable.get(source.column, ())

    def _field(self, name: str) -> Iterable[Any]:
        source = self._layout.feeders.get(name)
        if source is None or name not in self._wanted:
            return repeat(None, self._table.rows)
        wanted = fields.BY_NAME[name]
        scale = [wanted.units[source.unit]] if source.unit else []
        return self._column(source.column, lambda cell: wanted.read(cell, *scale))

    def _column(self, column: str, read: Callable[[Any], Any]) -> list[Any]:
        def convert(cell: Any) -> Any:
            try:
                found = None if values.is_blank(cell) else read(cell)
            except values.Unreadable:
                return _Kept(values.plain(cell))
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
            pairs = self._column(source.column, lambda cell: (*software.versions(cell).items(),))
            columns.append(pairs)
        if not columns:
            return repeat((), self._table.rows)
        join = cache(lambda *cells: tuple(pair for cell in cells for pair in cell or ()))
        return map(join, *columns)

    def _extras(self) -> list[Mapping[str, Any]]:
        extras = [_NOTHING] * self._table.rows
        if "extra" in self._wanted and (unused := self._layout.unused):
            columns = [self._table.cells(each).map(partial(self._rest, each)) for each in unused]
            extras = [dict(zip(unused, row, strict=True)) for row in zip(*columns, strict=True)]
        for column, cells in self.losses.unreadable.items():
            for index, cell in cells.items():
                extras[index] = {**extras[index], column: cell}
        return extras

    def _rest(self, column: str, cell: Any) -> Any:
        """A cell, without the members of it that feed a field."""
        if isinstance(cell, dict):
            used = {source.column for source in self._layout.feeders.values()}
            cell = {key: value for key, value in cell.items() if f"{column}.{key}" not in used}
        return values.plain(cell)


def _place(
    neuronx_cc: str | None,
    library: str | None,
    library_version: str | None,
    pairs: Pairs,
) -> tuple[Stack | None, Pairs]:
    """A row's stack, completed from its versions where need be, and all of its versions."""
    versions = dict(pairs)
    if (
        library is None
        and len(named := [name for name in fields.LIBRARIES if name in versions]) == 1
    ):
        library = named[0]
    neuronx_cc = neuronx_cc or versions.get("neuronx-cc")
    library_version = library_version or versions.get(library or "")
    if not (neuronx_cc and library and library_version):
        return None, pairs
    own = {"neuronx-cc": neuronx_cc, library: library_version}
    return Stack(neuronx_cc, library, library_version), tuple((own | versions | own).items())
