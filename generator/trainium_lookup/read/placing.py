"""Work out which stack each row of a file belongs to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from trainium_lookup.read import fields
from trainium_lookup.records import Stack, Versions


class StackParts(NamedTuple):
    """The three parts of a stack, any of which a row may lack."""

    neuronx_cc: str | None
    library: str | None
    library_version: str | None


class StackCells(NamedTuple):
    """What one row says about its software: its cells for the stack, and any other versions."""

    parts: StackParts
    versions: Versions


@dataclass(frozen=True, slots=True)
class Placement:
    """The stack of a row, which is None if it cannot be told.

    `parts` are those of the stack or, without one, those that the row gives. `is_filled_in` says
    that a part came from the file's other rows.
    """

    parts: StackParts
    stack: Stack | None
    versions: Versions
    is_filled_in: bool = False


def place(rows: Iterable[StackCells]) -> dict[StackCells, Placement]:
    """Find the stack of each distinct row of one file.

    A file holds one stack. So a row that lacks a part takes the one on which the other rows agree,
    unless that would make up a stack that no row names.
    """
    given = {row: _parts_given(row) for row in set(rows)}
    named = set(given.values())
    agreed = StackParts(
        _only(parts.neuronx_cc for parts in named),
        _only(parts.library for parts in named),
        _only(parts.library_version for parts in named),
    )
    placements = {}
    for row, parts in given.items():
        whole = StackParts(*(own or usual for own, usual in zip(parts, agreed, strict=True)))
        compiler, library, version = whole
        if compiler and library and version and whole in named:
            stack = Stack(compiler, library, version)
            versions = _with_stack_first(row.versions, stack)
            placements[row] = Placement(whole, stack, versions, is_filled_in=not all(parts))
        else:
            placements[row] = Placement(parts, None, row.versions)
    return placements


def _parts_given(row: StackCells) -> StackParts:
    """Return a row's own cells for the stack, with any gap filled from its other versions."""
    neuronx_cc, library, library_version = row.parts
    versions = {name: version for name, version in row.versions if fields.is_stated(version)}
    if not fields.is_stated(neuronx_cc):
        neuronx_cc = versions.get("neuronx-cc")
    if not fields.is_stated(library):
        library = _only(name for name in fields.LIBRARIES if name in versions)
    if not fields.is_stated(library_version):
        library_version = versions.get(library) if library else None
    return StackParts(neuronx_cc, library, library_version)


def _only(values: Iterable[str | None]) -> str | None:
    """Return the one distinct value besides None, or None if there are more or fewer."""
    distinct = set(values) - {None}
    return distinct.pop() if len(distinct) == 1 else None


def _with_stack_first(versions: Versions, stack: Stack) -> Versions:
    """List the stack's own two versions, and then those of every other package."""
    of_stack = {"neuronx-cc": stack.neuronx_cc, stack.library: stack.library_version}
    others = {name: version for name, version in versions if name not in of_stack}
    return (*of_stack.items(), *others.items())
