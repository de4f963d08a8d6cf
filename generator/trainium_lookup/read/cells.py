"""Convert an Arrow column to Python, holding each distinct value only once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pyarrow as pa

from trainium_lookup import limits
from trainium_lookup.read import values

_MOST_EXAMPLES = 50


@dataclass(frozen=True, slots=True)
class Cells:
    """A column, as its distinct values and each row's index into them."""

    distinct: list[Any]
    indices: Sequence[int]

    def map(self, convert: Callable[[Any], Any]) -> list[Any]:
        """Return `convert(cell)` for each row. Rows with equal cells share one object."""
        converted = [convert(value) for value in self.distinct]
        return [converted[index] for index in self.indices]

    @property
    def is_empty(self) -> bool:
        """Whether no row has a value."""
        return all(value is None for value in self.distinct)

    def examples(self) -> list[Any]:
        """Return the first few distinct values that are not blank."""
        filled = (value for value in self.distinct if not values.is_blank(value))
        return list(islice(filled, _MOST_EXAMPLES))


def to_cells(column: Any, file: str) -> Cells:
    """Convert a chunked array. `file` is named in the notice where a long list is cut."""
    if column.null_count == len(column):
        # Every row has the index 0. A file may have hundreds of empty columns, so the indices are
        # zero bytes, which take an eighth of the memory of a list.
        return Cells([None], bytes(len(column)))
    if pa.types.is_float32(column.type):
        # The cast goes through text, so that 12.3 does not come out as 12.300000190734863.
        column = column.cast(pa.string()).cast(pa.float64())
    elif pa.types.is_timestamp(column.type):
        # For a time zone or for nanoseconds, pyarrow would load pandas, which doubles the time that
        # `check` or `show` takes. The cast drops both, and leaves the time in UTC.
        unit = column.type.unit.replace("ns", "us")
        column = column.cast(pa.timestamp(unit), safe=False)
    try:
        encoded = column.dictionary_encode().combine_chunks()
    except pa.ArrowNotImplementedError:
        return _nested_cells(column, file)
    distinct = [*encoded.dictionary.to_pylist(), None]
    index_of_none = len(distinct) - 1
    indices = [index_of_none if index is None else index for index in encoded.indices.to_pylist()]
    return Cells(distinct, indices)


def _nested_cells(column: Any, file: str) -> Cells:
    """Convert a column of lists, structs or maps, whose distinct values Arrow cannot find."""
    distinct: list[Any] = []
    indices = []
    # Lists and dicts cannot be keys, so equal cells are recognised by their repr.
    index_of: dict[str, int] = {}
    # Most cells are empty, and skipping them is much faster than having Arrow hand each one over.
    for row, is_filled in enumerate(column.is_valid().to_pylist()):
        cell = _to_python(column[row], file) if is_filled else None
        index = index_of.setdefault(repr(cell), len(distinct))
        if index == len(distinct):
            distinct.append(cell)
        indices.append(index)
    return Cells(distinct, indices)


def _to_python(scalar: Any, file: str) -> Any:
    """Convert one cell. A long list is cut first, as its items take far more room in Python."""
    if not scalar.is_valid:
        return None
    if isinstance(scalar, pa.ExtensionScalar) and pa.types.is_nested(scalar.type.storage_type):
        return _to_python(scalar.value, file)
    if isinstance(scalar, pa.StructScalar):
        return {key: _to_python(member, file) for key, member in scalar.items()}
    if not isinstance(scalar, pa.ListScalar):
        return scalar.as_py()

    items, is_map = scalar.values, isinstance(scalar, pa.MapScalar)
    if len(items) <= limits.ITEMS_IN_CELL:
        return _items_to_python(items, file, is_map=is_map)
    kept = limits.ITEMS_KEPT_AT_EACH_END
    return [
        *_items_to_python(items[:kept], file, is_map=is_map),
        values.cut_notice(len(items) - 2 * kept, "items", file),
        *_items_to_python(items[-kept:], file, is_map=is_map),
    ]


def _items_to_python(items: Any, file: str, *, is_map: bool) -> list[Any]:
    """Convert the items of a list, or those of a map, which become pairs of key and value."""
    if is_map:
        return [(_to_python(pair[0], file), _to_python(pair[1], file)) for pair in items]
    if pa.types.is_nested(items.type):
        return [_to_python(item, file) for item in items]
    return list(items.to_pylist())
