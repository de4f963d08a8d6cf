"""Measure and search Arrow arrays of any type, without converting them to Python.

A file of a few kilobytes can hold one long text on a million rows. Arrow keeps that as one text and
a million indices, and so do these functions.
"""

import re
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

# The keys that lead to a value: its column, and then the members of structs. None stands for a
# step that has no name, such as that into a list.
KeyPath = tuple[str | None, ...]


def unpacked_bytes(array: Any) -> int:
    """Return the size that an array would have with every repeated value written out."""
    return sum(_leaf_bytes(leaf, is_in_list=None in path) for path, leaf in _leaves(array, ()))


def texts_matching(array: Any, pattern: str, start: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    """Yield the distinct texts and keys, at any depth, that contain `pattern` in any case.

    Each comes with the path to it, which begins with `start`.
    """
    for path, leaf in _leaves(array, start):
        if leaf.null_count == len(leaf):
            continue
        for depth, key in enumerate(path, 1):
            if key and re.search(pattern, key, re.IGNORECASE):
                # A matching key is written as it would start a line of data. It is not itself a
                # value at that path, so the path gets a last step with no name.
                yield (*path[:depth], None), f"{key}: …"
        if pa.types.is_dictionary(leaf.type):
            leaf = leaf.dictionary.take(pc.unique(leaf.indices))
        # The name of every type of text or bytes has one of these words, as in large_string.
        if "string" in str(leaf.type) or "binary" in str(leaf.type):
            raw = leaf.cast(pa.large_binary())
            found = raw.filter(pc.match_substring_regex(raw, pattern, ignore_case=True))
            for text in pc.unique(found).to_pylist():
                yield path, text.decode("utf-8", "replace")


def _leaves(array: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    """Yield the flat arrays that a nested one is made of, each with the path to it."""
    array_type = array.type
    if isinstance(array_type, pa.BaseExtensionType):
        yield from _leaves(array.storage, path)
    elif pa.types.is_struct(array_type):
        for member, child in zip(array_type, array.flatten(), strict=True):
            yield from _leaves(child, (*path, member.name))
    elif pa.types.is_nested(array_type):
        yield from _leaves(array.values, (*path, None))
    else:
        yield path, array


def _leaf_bytes(leaf: Any, *, is_in_list: bool) -> int:
    """Return the size that a flat array would have with every repeated value written out."""
    is_encoded = pa.types.is_dictionary(leaf.type)
    try:
        lengths = pc.binary_length(leaf.dictionary if is_encoded else leaf)
    except pa.ArrowNotImplementedError:
        # It is not text, so all its values have one size. Empty cells take no room once they are
        # read, but the empty items of a list do.
        value_count = len(leaf) if is_in_list else len(leaf) - leaf.null_count
        return int(leaf.nbytes * value_count // max(len(leaf), 1))
    if is_encoded:
        lengths = lengths.take(leaf.indices)
    return pc.sum(lengths).as_py() or 0
