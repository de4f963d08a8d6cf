"""Open one Parquet file, and read it a column at a time within the limits.

pandas.read_parquet is not used: over a folder it drops columns that only later files have,
turns integers with gaps into floats, and fails on a column that is all null in one file.

In Parquet's own terms, a file is cut into *row groups*, a nested column is stored as flat *leaf*
columns, and a *chunk* is one leaf's part of one row group.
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
from trainium_lookup.read.arrays import KeyPath
from trainium_lookup.read.cells import Cells, to_cells
from trainium_lookup.records import MADE_UP_KEY
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line

# Under these keys of the footer, writers only repeat the columns' names and types.
_SCHEMA_KEYS = (b"ARROW:schema", b"pandas", b"huggingface", b"org.apache.spark")
# How many converted columns of a file are cached. It is more than a usual file has.
_COLUMNS_IN_MEMORY = 40
# A partition is a folder such as target=trn2/. This is what writers name that of a null value.
_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"
# Delta-encoded text is unpacked in full as it is read, so its size is checked after this many rows.
_ROWS_IN_DELTA_BATCH = 128


@dataclass(slots=True)
class Totals:
    """How much the files of one dataset hold so far, for comparing with the limits."""

    rows: int = 0
    declared_bytes: int = 0
    unpacked_bytes: int = 0
    extra_cells: int = 0


class DataFile:
    """One of the dataset's Parquet files.

    `path` is its path in the snapshot, and `name` is that path made safe to print. `columns`
    includes the partitions in the path, such as `target` in `target=trn2/`. `members` maps the
    dotted name of each member of a struct to its own key. `footer` is the file's own metadata.
    """

    def __init__(self, path: str, content: bytes, totals: Totals) -> None:
        self.path = path
        self.name = one_line(path, 200)
        self.totals = totals
        self._unpacked_sizes: dict[str, int] = {}
        self._cached_cells = lru_cache(_COLUMNS_IN_MEMORY)(self._read_cells)
        with self._errors_as_problems():
            metadata = pq.read_metadata(pa.BufferReader(content))
            self._check_declared_size(metadata)
            # Text stays dictionary-encoded, so that a long cell on a million rows is held once.
            self._file = pq.ParquetFile(
                pa.BufferReader(content),
                metadata=metadata,
                read_dictionary=_dictionary_leaves(metadata),
                page_checksum_verification=True,
            )
            self._schema = self._file.schema_arrow
            self._stored_schema = metadata.schema.to_arrow_schema()
            self._batch_sizes = [_batch_size(group) for group in _row_groups(metadata)]
        self._partitions = _partitions(path, self._schema.names)
        self.columns: list[str] = [*self._schema.names, *self._partitions]
        self.members = _struct_members(self._schema)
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
        """Return the type of each column and each member of a struct, as the file stores it."""
        stored = {
            each.name: str(each.type)
            for column in self._stored_schema
            for each in (column, *column.flatten())
        }
        return stored | dict.fromkeys(self._partitions, "a folder's name")

    def has(self, column: str) -> bool:
        """Tell whether the file has a column, or values at a dotted path inside one."""
        if column in self.columns or column in self.members:
            return True
        is_inside = any(column.startswith(f"{each}.") for each in self.columns)
        return is_inside and bool(self.cells(column).examples())

    def cells(self, column: str) -> Cells:
        """Read a column, or the values at a dotted path into its structs, maps or JSON text."""
        if column in self.columns:
            return self._cached_cells(column)
        # A column's own name may have dots too, so the longest name that fits is the parent.
        parent = max((each for each in self.columns if column.startswith(f"{each}.")), key=len)
        rest = column.removeprefix(f"{parent}.")
        # The key of a struct's member is never split, since it may have dots as well.
        keys = [rest] if column in self.members else rest.split(".")
        parents = self._cached_cells(parent)
        return Cells([_value_at(cell, keys) for cell in parents.distinct], parents.indices)

    def search(self, column: str, pattern: str) -> Iterator[tuple[KeyPath, str]]:
        """Yield the texts and keys of a column that contain `pattern`, each with the path to it."""
        with self._errors_as_problems():
            for chunk in self._read_array(column).chunks:
                yield from arrays.texts_matching(chunk, pattern, (column,))

    def release(self) -> None:
        """Free the cells that were read, so that only one file's are in memory at a time."""
        self._cached_cells.cache_clear()
        pa.default_memory_pool().release_unused()

    def _read_cells(self, column: str) -> Cells:
        with self._errors_as_problems():
            return to_cells(self._read_array(column), self.name)

    def _read_array(self, column: str) -> Any:
        """Read a column in batches, and refuse it at the batch that passes the limit on size."""
        if column in self._partitions:
            value = pa.scalar(self._partitions[column], pa.string())
            return pa.chunked_array([pa.repeat(value, self.rows).dictionary_encode()])
        source = f"{self.name} (column {one_line(column)})"
        # A column that is read twice counts towards the limit only once.
        bytes_of_other_columns = self.totals.unpacked_bytes - self._unpacked_sizes.get(column, 0)
        chunks, size = [], 0
        for group, rows in enumerate(self._batch_sizes):
            for batch in self._file.iter_batches(rows, [group], [column], use_threads=False):
                chunks.append(batch.column(column))
                size += arrays.unpacked_bytes(chunks[-1])
                limits.enforce(
                    bytes_of_other_columns + size, limits.UNPACKED_BYTES, source, "bytes unpacked"
                )
        self._unpacked_sizes[column] = size
        self.totals.unpacked_bytes = bytes_of_other_columns + size
        return pa.chunked_array(chunks, self._schema.field(column).type)

    def _check_declared_size(self, metadata: Any) -> None:
        """Refuse a file whose footer already shows it to be too large."""
        totals = self.totals
        totals.rows += metadata.num_rows
        limits.enforce(totals.rows, limits.ROWS, self.name, "rows")
        limits.enforce(metadata.num_columns, limits.COLUMNS, self.name, "columns")
        leaves = [metadata.schema.column(number) for number in range(metadata.num_columns)]
        # Empty cells take memory only while their own column is read. So each leaf is held to the
        # limit with its empty cells, and the whole dataset is held to it without them.
        bytes_while_read = Counter[int]()
        for number, chunk in _chunks(metadata):
            # The footer gives a width only for fixed-length bytes. Other values count as four.
            width = leaves[number].length or 4
            bytes_while_read[number] += chunk.num_values * width
            filled = chunk.num_values - _count_empty_cells(leaves[number], chunk)
            totals.declared_bytes += max(chunk.total_uncompressed_size, filled * width)
            most = max(totals.declared_bytes, bytes_while_read[number])
            limits.enforce(most, limits.UNPACKED_BYTES, self.name, "bytes unpacked")

    @contextmanager
    def _errors_as_problems(self) -> Iterator[None]:
        """Turn whatever pyarrow raises on a damaged file into a message that names the file."""
        try:
            yield
        except (pa.ArrowException, OSError, ValueError, OverflowError, KeyError) as error:
            raise Problem(
                f"{self.name} is not a readable Parquet file: {one_line(str(error), 200)}\n"
                "Get the file again. If it is the Hub's own, pin an older commit with --revision."
            ) from error


def _partitions(path: str, stored_columns: Sequence[str]) -> dict[str, str | None]:
    """Return the columns that stand only in the names of a file's folders, with their values."""
    return {
        column: None if value == _NULL_PARTITION else unquote(value)
        for column, value in re.findall(r"([^/=]+)=([^/]*)/", path)
        if column not in stored_columns
    }


def _struct_members(schema: Any) -> dict[str, str]:
    """Map a dotted name such as `metrics.duration` to the member's own key, `duration`."""
    structs = [column for column in schema if pa.types.is_struct(column.type)]
    members = {
        f"{column.name}.{member.name}": member.name for column in structs for member in column.type
    }
    return {dotted: key for dotted, key in members.items() if dotted not in schema.names}


def _value_at(cell: Any, keys: Sequence[str]) -> Any:
    """Follow `keys` into a cell, and return None if any of them is missing."""
    for key in keys:
        cell = values.parse_structure_if_valid(cell)
        # An Arrow map comes as a list of (key, value) tuples.
        is_map = isinstance(cell, list) and all(isinstance(item, tuple) for item in cell)
        if is_map:
            cell = {pair[0]: pair[1] for pair in cell if len(pair) == 2}
        if not isinstance(cell, dict):
            return None
        cell = cell.get(key)
    return cell


def _row_groups(metadata: Any) -> list[Any]:
    return [metadata.row_group(number) for number in range(metadata.num_row_groups)]


def _chunks(metadata: Any) -> Iterator[tuple[int, Any]]:
    """Yield the footer's record of every chunk, with the number of its leaf."""
    for group in _row_groups(metadata):
        for number in range(group.num_columns):
            yield number, group.column(number)


def _count_empty_cells(leaf: Any, chunk: Any) -> int:
    """Count the cells of a chunk that the footer says are empty.

    Return 0 for a leaf inside a list, because even an empty item of a list takes memory.
    """
    if leaf.max_repetition_level:
        return 0
    if str(leaf.logical_type) == "Null":
        return int(chunk.num_values)
    if not chunk.is_stats_set:
        return 0
    return chunk.statistics.null_count or 0


def _batch_size(group: Any) -> int:
    """Return how many rows to read at once: few, if their text will be written out in full."""
    if any(_is_delta_text(group.column(number)) for number in range(group.num_columns)):
        return _ROWS_IN_DELTA_BATCH
    return max(int(group.num_rows), 1)


def _is_delta_text(chunk: Any) -> bool:
    """Tell whether a chunk has the encoding DELTA_BYTE_ARRAY or DELTA_LENGTH_BYTE_ARRAY."""
    return any(name.startswith("DELTA") and "BYTE" in name for name in chunk.encodings)


def _dictionary_leaves(metadata: Any) -> list[int]:
    """List the leaves that pyarrow can read as a dictionary: all but delta-encoded text."""
    delta = {number for number, chunk in _chunks(metadata) if _is_delta_text(chunk)}
    return [number for number in range(metadata.num_columns) if number not in delta]
