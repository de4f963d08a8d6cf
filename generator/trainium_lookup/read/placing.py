"""Work out which stack a row belongs to."""

from collections.abc import Iterable
from dataclasses import dataclass

from trainium_lookup.read import fields
from trainium_lookup.records import Stack

Pairs = tuple[tuple[str, str], ...]
Parts = tuple[str | None, str | None, str | None]
Row = tuple[Parts, Pairs]


@dataclass(frozen=True, slots=True)
class Placement:
    """`parts` are those that the row itself gives: the compiler, the library and its version."""

    parts: Parts
    stack: Stack | None
    versions: Pairs
    is_borrowed: bool = False


def place(rows: Iterable[Row]) -> dict[Row, Placement]:
    """Place the rows of one file, each given as its three cells and its versions."""
    given = {row: _parts_given(*row) for row in set(rows)}
    held = set(given.values())
    # A file holds one stack, so a part on which its rows agree is that of them all.
    named = [{parts[index] for parts in held} - {None} for index in range(3)]
    agreed = [each.pop() if len(each) == 1 else None for each in named]
    placements = {}
    for row, parts in given.items():
        whole = tuple(own or usual for own, usual in zip(parts, agreed, strict=True))
        compiler, library, version = whole
        # Filling in must not make up a stack that no row names.
        if compiler and library and version and whole in held:
            tested = {"neuronx-cc": compiler, library: version}
            versions = tuple((tested | dict(row[1]) | tested).items())
            placements[row] = Placement(
                parts, Stack(compiler, library, version), versions, not all(parts)
            )
        else:
            placements[row] = Placement(parts, None, row[1])
    return placements


def _parts_given(cells: Parts, pairs: Pairs) -> Parts:
    """A row's own cells, completed from its versions where need be."""
    neuronx_cc, library, library_version = cells
    versions = {name: version for name, version in pairs if fields.is_stated(version)}
    named = [name for name in fields.LIBRARIES if name in versions]
    if not fields.is_stated(library):
        library = named[0] if len(named) == 1 else None
    return (
        neuronx_cc if fields.is_stated(neuronx_cc) else versions.get("neuronx-cc"),
        library,
        library_version if fields.is_stated(library_version) else versions.get(library or ""),
    )
