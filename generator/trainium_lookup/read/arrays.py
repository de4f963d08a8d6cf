"""Measure, search and convert Arrow arrays of any type, without writing out what repeats."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from trainium_lookup import limits
from trainium_lookup.read import cutting
from trainium_lookup.read.values import is_blank

# The keys that lead to a value. None stands for a step into a list or to a key itself.
Place = tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class Cells:
    """A column as its distinct values and, for each row, an index into them."""

    distinct: list[Any]
    indices: Sequence[int]

    def map(self, convert: Callable[[Any], Any]) -> list[Any]:
        """Convert each value once, so that rows with equal cells share one object."""
        return list(map(list(map(convert, self.distinct)).__getitem__, self.indices))

    def filled(self, convert: Callable[[Any], Any]) -> dict[int, Any]:
        """`map` by row, without the rows for which it gives None."""
        if self.distinct == [None]:
            return {}
        return {row: cell for row, cell in enumerate(self.map(convert)) if cell is not None}

    def examples(self) -> list[Any]:
        return list(islice((value for value in self.distinct if not is_blank(value)), 50))


def to_cells(column: Any, file: str) -> Cells:
    if pa.types.is_float32(column.type):
        # Through text, so that 12.3 does not come out as 12.300000190734863.
        column = column.cast(pa.string()).cast(pa.float64())
    elif pa.types.is_timestamp(column.type):
        # In UTC with no zone, and no nanoseconds: for either, pyarrow would load pandas.
        unit = column.type.unit.replace("ns", "us")
        column = column.cast(pa.timestamp(unit), safe=False)
    if column.null_count == len(column):
        return Cells([None], bytes(len(column)))
    try:
        encoded = column.dictionary_encode().combine_chunks()
    except pa.ArrowNotImplementedError:
        return _nested_cells(column, file)
    distinct, indices = [*encoded.dictionary.to_pylist(), None], encoded.indices.to_pylist()
    if encoded.null_count:
        indices = [-1 if each is None else each for each in indices]
    return Cells(distinct, indices)


def unpacked_bytes(array: Any) -> int:
    """The size of `array` with every cell written out."""
    size = 0
    for place, leaf in _leaves(array, ()):
        encoded = pa.types.is_dictionary(leaf.type)
        try:
            lengths = pc.binary_length(leaf.dictionary if encoded else leaf)
        except pa.ArrowNotImplementedError:
            # An empty cell is not kept, but an empty item of a list is.
            kept = len(leaf) - (0 if None in place else leaf.null_count)
            size += leaf.nbytes * kept // max(len(leaf), 1)
        else:
            size += pc.sum(lengths.take(leaf.indices) if encoded else lengths).as_py() or 0
    return size


def texts_matching(array: Any, pattern: str, start: Place) -> Iterator[tuple[Place, str]]:
    """The distinct texts and keys, at any depth, in which `pattern` is found, in any case."""
    for place, leaf in _leaves(array, start):
        if leaf.null_count == len(leaf):
            continue
        for depth, key in enumerate(place, 1):
            if key and re.search(pattern, key, re.IGNORECASE):
                yield (*place[:depth], None), f"{key}: …"
        if pa.types.is_dictionary(leaf.type):
            leaf = leaf.dictionary.take(pc.unique(leaf.indices))
        if "string" in str(leaf.type) or "binary" in str(leaf.type):
            raw = leaf.cast(pa.large_binary())
            found = raw.filter(pc.match_substring_regex(raw, pattern, ignore_case=True))
            for text in pc.unique(found).to_pylist():
                yield place, text.decode("utf-8", "replace")


def _leaves(array: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    kind = array.type
    if isinstance(kind, pa.BaseExtensionType):
        yield from _leaves(array.storage, place)
    elif pa.types.is_struct(kind):
        for member, child in zip(kind, array.flatten(), strict=True):
            yield from _leaves(child, (*place, member.name))
    elif pa.types.is_nested(kind):
        yield from _leaves(array.values, (*place, None))
    else:
        yield place, array


def _nested_cells(column: Any, file: str) -> Cells:
    has_long = any(_longest_list(chunk) > limits.ITEMS_IN_CELL for chunk in column.chunks)
    cells = [_shortened(cell, file) for cell in column] if has_long else column.to_pylist()
    written = list(map(repr, cells))
    distinct = dict(zip(written, cells, strict=True))
    places = {each: place for place, each in enumerate(distinct)}
    return Cells(list(distinct.values()), [places[each] for each in written])


def _longest_list(array: Any) -> int:
    kind = array.type
    if isinstance(kind, pa.BaseExtensionType):
        return _longest_list(array.storage)
    if pa.types.is_struct(kind):
        return max(map(_longest_list, array.flatten()), default=0)
    if not pa.types.is_nested(kind):
        return 0
    if pa.types.is_fixed_size_list(kind):
        return max(int(kind.list_size), _longest_list(array.values))
    return max(pc.max(pc.pairwise_diff(array.offsets)).as_py() or 0, _longest_list(array.values))


def _shortened(cell: Any, file: str) -> Any:
    """A cell in Python. A long list is cut first, as its items would take many times the room."""
    if not cell.is_valid:
        return None
    if isinstance(cell, pa.ExtensionScalar):
        return _shortened(cell.value, file)
    if isinstance(cell, pa.StructScalar):
        return {key: _shortened(member, file) for key, member in cell.items()}
    if not isinstance(cell, pa.ListScalar):
        return cell.as_py()

    def in_python(items: Any) -> list[Any]:
        if not pa.types.is_nested(items.type):
            return list(items.to_pylist())
        return [_shortened(item, file) for item in items]

    items, kept = cell.values, cutting.ITEMS_AT_EACH_END
    if len(items) <= limits.ITEMS_IN_CELL:
        return in_python(items)
    gap = cutting.notice(len(items) - 2 * kept, "items", file)
    return [*in_python(items[:kept]), gap, *in_python(items[-kept:])]
