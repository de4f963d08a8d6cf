"""One Parquet file, read a column at a time and within the limits.

pandas.read_parquet is not used: over a folder it drops columns that only later files have,
turns integers with gaps into floats, and fails on a column that is all null in one file.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from trainium_lookup import limits
from trainium_lookup.read.values import is_blank
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line

# The sample's files carry this key, so that one copied out on its own is still marked.
MADE_UP_KEY = b"trainium-lookup:made-up"
_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


@dataclass(slots=True)
class Budget:
    """What the files of one dataset have used of the limits so far."""

    rows: int = 0
    declared_bytes: int = 0
    unpacked_bytes: int = 0


@dataclass(frozen=True, slots=True)
class Cells:
    """A column as its distinct values and, for each row, an index into them."""

    distinct: list[Any]
    indices: Any

    def map(self, convert: Callable[[Any], Any]) -> list[Any]:
        """Convert each value once, so that rows with equal cells share one object."""
        converted = pd.Series([convert(value) for value in self.distinct], dtype=object)
        return converted.take(self.indices).tolist()

    def examples(self) -> list[Any]:
        return [value for value in self.distinct if not is_blank(value)][:50]


class Table:
    def __init__(self, name: str, content: bytes, budget: Budget) -> None:
        self.name = one_line(name, 200)
        self._budget = budget
        self._cells: dict[str, Cells] = {}
        with self._reading():
            metadata = pq.read_metadata(pa.BufferReader(content))
            self._check_declared(metadata)
            # Text stays dictionary-encoded, so that a long cell on a million rows is held once.
            self._file = pq.ParquetFile(
                pa.BufferReader(content),
                metadata=metadata,
                read_dictionary=_dictionary_leaves(metadata),
                page_checksum_verification=True,
            )
            schema = self._file.schema_arrow
        # A partitioned dataset keeps a column in its folders' names, as in target=trn2/.
        folders = re.findall(r"([^/=]+)=([^/]*)/", name)
        self._constants = {key: unquote(value) for key, value in folders if key not in schema.names}
        self.columns: list[str] = [*schema.names, *self._constants]
        # What a struct holds, by dotted name: the column, and the key in it.
        self.members: dict[str, tuple[str, str]] = {
            f"{column.name}.{member.name}": (column.name, member.name)
            for column in schema
            if pa.types.is_struct(column.type)
            for member in column.type
            if f"{column.name}.{member.name}" not in schema.names
        }
        self.rows: int = metadata.num_rows
        self.made_up = MADE_UP_KEY in (metadata.metadata or {})
        if repeated := [column for column, count in Counter(self.columns).items() if count > 1]:
            raise Problem(f"{self.name} has two columns called {listed(repeated)}. Rename one.")

    def cells(self, column: str) -> Cells:
        if column in self._constants:
            value = self._constants[column]
            return Cells([None if value == _NULL_PARTITION else value], [0] * self.rows)
        if column in self.members:
            parent, key = self.members[column]
            whole = self.cells(parent)
            return Cells([cell and cell[key] for cell in whole.distinct], whole.indices)
        if column not in self._cells:
            with self._reading():
                self._cells[column] = _to_cells(self._read(column))
        return self._cells[column]

    def release(self) -> None:
        """Let go of the cells, so that only one file's are in memory at a time."""
        self._cells.clear()

    def _read(self, column: str) -> Any:
        """Read in batches, to stop at the one that passes a limit."""
        source = f"{self.name} (column {one_line(column)})"
        chunks = []
        for group in range(self._file.num_row_groups):
            rows = self._batch_size(group)
            for batch in self._file.iter_batches(rows, [group], [column], use_threads=False):
                chunks.append(batch.column(column))
                self._budget.unpacked_bytes += _unpacked_bytes(chunks[-1], source)
                limits.enforce(
                    self._budget.unpacked_bytes, limits.UNPACKED_BYTES, source, "bytes unpacked"
                )
        return pa.chunked_array(chunks, self._file.schema_arrow.field(column).type)

    def _batch_size(self, group: int) -> int:
        chunks = self._file.metadata.row_group(group)
        delta = any(_is_delta(chunks.column(leaf)) for leaf in range(chunks.num_columns))
        return 128 if delta else max(chunks.num_rows, 1)

    def _check_declared(self, metadata: Any) -> None:
        """Refuse from the footer alone whatever it already shows to be too large."""
        budget = self._budget
        budget.rows += metadata.num_rows
        limits.enforce(budget.rows, limits.ROWS, self.name, "rows")
        limits.enforce(metadata.num_columns, limits.COLUMNS, self.name, "columns")
        for leaf, chunk in _chunks(metadata):
            width = metadata.schema.column(leaf).length or 4
            budget.declared_bytes += max(chunk.total_uncompressed_size, chunk.num_values * width)
            limits.enforce(
                budget.declared_bytes, limits.UNPACKED_BYTES, self.name, "bytes unpacked"
            )
            mean = chunk.total_uncompressed_size // max(chunk.num_values, 1)
            if mean > 2 * limits.CELL_BYTES:  # The size counts headers too, hence the margin.
                source = f"{self.name} (column {one_line(chunk.path_in_schema)})"
                limits.enforce(mean, limits.CELL_BYTES, source, "bytes in a cell")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (pa.ArrowException, OSError, ValueError, OverflowError, KeyError) as error:
            raise Problem(
                f"{self.name} is not a readable Parquet file: {one_line(str(error), 200)}\n"
                "Get the file again. If it is the Hub's own, pin an older commit with --revision."
            ) from error


def _chunks(metadata: Any) -> Iterator[tuple[int, Any]]:
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        for leaf in range(group.num_columns):
            yield leaf, group.column(leaf)


def _is_delta(chunk: Any) -> bool:
    return any(name.startswith("DELTA") and "BYTE" in name for name in chunk.encodings)


def _dictionary_leaves(metadata: Any) -> list[int]:
    """pyarrow cannot read delta-encoded text as a dictionary."""
    delta = {leaf for leaf, chunk in _chunks(metadata) if _is_delta(chunk)}
    return [leaf for leaf in range(metadata.num_columns) if leaf not in delta]


def _unpacked_bytes(array: Any, source: str) -> int:
    """The size of `array` with every cell written out. Refuses a cell over the limit."""
    kind = array.type
    if isinstance(kind, pa.BaseExtensionType):
        return _unpacked_bytes(array.storage, source)
    if pa.types.is_struct(kind):
        return sum(_unpacked_bytes(child, source) for child in array.flatten())
    if pa.types.is_nested(kind):
        if hasattr(array, "offsets") and len(array):
            longest = pc.max(pc.pairwise_diff(array.offsets)).as_py()
            limits.enforce(longest, limits.ITEMS_IN_CELL, source, "items in a cell")
        return _unpacked_bytes(array.values, source)
    encoded = pa.types.is_dictionary(kind)
    try:
        lengths = pc.binary_length(array.dictionary if encoded else array)
    except pa.ArrowNotImplementedError:
        return int(array.nbytes)
    limits.enforce(pc.max(lengths).as_py() or 0, limits.CELL_BYTES, source, "bytes in a cell")
    return int(pc.sum(lengths.take(array.indices) if encoded else lengths).as_py() or 0)


def _to_cells(column: Any) -> Cells:
    if pa.types.is_float32(column.type):
        # Through text, so that 12.3 does not come out as 12.300000190734863.
        column = column.cast(pa.string()).cast(pa.float64())
    try:
        encoded = column.dictionary_encode().combine_chunks()
    except pa.ArrowNotImplementedError:
        return _nested_cells(column)
    distinct = [*encoded.dictionary.to_pylist(), None]
    indices = encoded.indices.cast(pa.int64()).fill_null(len(distinct) - 1)
    return Cells(distinct, indices.to_numpy())


def _nested_cells(column: Any) -> Cells:
    cells = column.to_pylist()
    indices, _ = pd.factorize(pd.Series(map(repr, cells), dtype=object))
    return Cells(list(dict(zip(indices.tolist(), cells, strict=True)).values()), indices)
