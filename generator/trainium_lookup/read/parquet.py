"""One Parquet file, read a column at a time and within the limits.

pandas.read_parquet is not used: over a folder it drops columns that only later files have,
turns integers with gaps into floats, and fails on a column that is all null in one file.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from trainium_lookup import limits
from trainium_lookup.read import arrays, values
from trainium_lookup.read.arrays import Cells, Place
from trainium_lookup.records import MADE_UP_KEY as MADE_UP_KEY
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line

# What writers keep in the footer about the columns themselves.
_SCHEMA_KEYS = (b"ARROW:schema", b"pandas", b"huggingface", b"org.apache.spark")
_COLUMNS_IN_MEMORY = 40
_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


@dataclass(slots=True)
class Budget:
    """What the files of one dataset have used of the limits so far."""

    rows: int = 0
    declared_bytes: int = 0
    unpacked_bytes: int = 0
    extra_cells: int = 0


class Table:
    def __init__(self, name: str, content: bytes, budget: Budget) -> None:
        self.path, self.name = name, one_line(name, 200)
        self.budget = budget
        self._sizes: dict[str, int] = {}
        self._own_cells = lru_cache(_COLUMNS_IN_MEMORY)(self._read_cells)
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
            self._schema = schema = self._file.schema_arrow
            self._stored = metadata.schema.to_arrow_schema()
            self._batch_sizes = [_batch_size(group) for group in _groups(metadata)]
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
        footer = metadata.metadata or {}
        self.made_up = MADE_UP_KEY in footer
        self.footer = {
            values.text(key): values.text(text)
            for key, text in footer.items()
            if not key.startswith(_SCHEMA_KEYS)
        }
        if repeated := [column for column, count in Counter(self.columns).items() if count > 1]:
            raise Problem(f"{self.name} has two columns called {listed(repeated)}. Rename one.")

    def types(self) -> dict[str, str]:
        """Of each column and each member of a struct, as the file stores it."""
        columns = [each for column in self._stored for each in (column, *column.flatten())]
        stored = {column.name: str(column.type) for column in columns}
        return stored | dict.fromkeys(self._constants, "a folder's name")

    def has(self, column: str) -> bool:
        """Whether `cells` can give it: a dotted name may lead into structs, maps and JSON text."""
        if column in self.columns or column in self.members:
            return True
        is_inside = any(column.startswith(f"{each}.") for each in self.columns)
        return is_inside and bool(self.cells(column).examples())

    def cells(self, column: str) -> Cells:
        if column in self.columns:
            return self._own_cells(column)
        parent = max((each for each in self.columns if column.startswith(f"{each}.")), key=len)
        rest = column.removeprefix(f"{parent}.")
        keys = [rest] if column in self.members else rest.split(".")
        whole = self._own_cells(parent)
        return Cells([_member(cell, keys) for cell in whole.distinct], whole.indices)

    def texts(self, column: str, pattern: str) -> Iterator[tuple[Place, str]]:
        """Search a whole column, however long its cells, without converting it."""
        with self._reading():
            for chunk in self._read(column).chunks:
                yield from arrays.texts_matching(chunk, pattern, (column,))

    def release(self) -> None:
        """Let go of the cells, so that only one file's are in memory at a time."""
        self._own_cells.cache_clear()
        pa.default_memory_pool().release_unused()

    def _read_cells(self, column: str) -> Cells:
        with self._reading():
            return arrays.to_cells(self._read(column), self.name)

    def _read(self, column: str) -> Any:
        """Read in batches, to stop at the one that passes a limit."""
        if column in self._constants:
            value = self._constants[column]
            only = pa.array([None if value == _NULL_PARTITION else value], pa.string())
            return pa.chunked_array([pa.repeat(only[0], self.rows).dictionary_encode()])
        source = f"{self.name} (column {one_line(column)})"
        budget, chunks = self.budget, []
        budget.unpacked_bytes -= self._sizes.get(column, 0)  # A second reading counts once.
        before = budget.unpacked_bytes
        for group, rows in enumerate(self._batch_sizes):
            for batch in self._file.iter_batches(rows, [group], [column], use_threads=False):
                chunks.append(batch.column(column))
                budget.unpacked_bytes += arrays.unpacked_bytes(chunks[-1])
                limits.enforce(
                    budget.unpacked_bytes, limits.UNPACKED_BYTES, source, "bytes unpacked"
                )
        self._sizes[column] = budget.unpacked_bytes - before
        return pa.chunked_array(chunks, self._schema.field(column).type)

    def _check_declared(self, metadata: Any) -> None:
        """Refuse from the footer alone whatever it already shows to be too large."""
        budget = self.budget
        budget.rows += metadata.num_rows
        limits.enforce(budget.rows, limits.ROWS, self.name, "rows")
        limits.enforce(metadata.num_columns, limits.COLUMNS, self.name, "columns")
        leaves = [metadata.schema.column(leaf) for leaf in range(metadata.num_columns)]
        while_read = Counter[int]()
        for leaf, chunk in _chunks(metadata):
            width = leaves[leaf].length or 4
            # Empty cells take room only while their own column is read.
            while_read[leaf] += chunk.num_values * width
            kept = chunk.num_values - _empty_cells(leaves[leaf], chunk)
            budget.declared_bytes += max(chunk.total_uncompressed_size, kept * width)
            most = max(budget.declared_bytes, while_read[leaf])
            limits.enforce(most, limits.UNPACKED_BYTES, self.name, "bytes unpacked")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (pa.ArrowException, OSError, ValueError, OverflowError, KeyError) as error:
            raise Problem(
                f"{self.name} is not a readable Parquet file: {one_line(str(error), 200)}\n"
                "Get the file again. If it is the Hub's own, pin an older commit with --revision."
            ) from error


def _member(cell: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        cell = values.decoded_if_possible(cell)
        if isinstance(cell, list) and all(isinstance(item, tuple) for item in cell):
            cell = {pair[0]: pair[1] for pair in cell if len(pair) == 2}
        cell = cell.get(key) if isinstance(cell, dict) else None
    return cell


def _groups(metadata: Any) -> Iterator[Any]:
    return map(metadata.row_group, range(metadata.num_row_groups))


def _chunks(metadata: Any) -> Iterator[tuple[int, Any]]:
    for group in _groups(metadata):
        for leaf in range(group.num_columns):
            yield leaf, group.column(leaf)


def _empty_cells(leaf: Any, chunk: Any) -> int:
    if leaf.max_repetition_level:
        return 0
    if str(leaf.logical_type) == "Null":
        return int(chunk.num_values)
    return (chunk.statistics.null_count or 0) if chunk.is_stats_set else 0


def _batch_size(group: Any) -> int:
    delta = any(_is_delta(group.column(leaf)) for leaf in range(group.num_columns))
    return 128 if delta else max(group.num_rows, 1)


def _is_delta(chunk: Any) -> bool:
    return any(name.startswith("DELTA") and "BYTE" in name for name in chunk.encodings)


def _dictionary_leaves(metadata: Any) -> list[int]:
    """pyarrow cannot read delta-encoded text as a dictionary."""
    delta = {leaf for leaf, chunk in _chunks(metadata) if _is_delta(chunk)}
    return [leaf for leaf in range(metadata.num_columns) if leaf not in delta]
