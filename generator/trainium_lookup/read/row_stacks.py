"""Work out which stack each row of a file belongs to.

A stack is what a test ran with: a version of the compiler neuronx-cc, a library such as
transformers, and that library's version.
"""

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
class RowStack:
    """The stack of a row, which is None if it is unknown, and all of the row's versions.

    `parts` are those of the stack or, without one, those that the row gives. `is_filled_in` says
    that a part came from the file's other rows.
    """

    parts: StackParts
    stack: Stack | None
    versions: Versions
    is_filled_in: bool = False


def find_stacks(rows: Iterable[StackCells]) -> dict[StackCells, RowStack]:
    """Find the stack of each distinct row of one file.

    A file usually holds one stack. So a row that lacks a part takes the one on which the other rows
    agree, unless that would make up a stack that no row names.
    """
    parts_by_row = {row: _parts_given(row) for row in set(rows)}
    parts_in_file = set(parts_by_row.values())
    agreed = StackParts(
        _single_value(parts.neuronx_cc for parts in parts_in_file),
        _single_value(parts.library for parts in parts_in_file),
        _single_value(parts.library_version for parts in parts_in_file),
    )
    stacks = {}
    for row, parts in parts_by_row.items():
        compiler = parts.neuronx_cc or agreed.neuronx_cc
        library = parts.library or agreed.library
        version = parts.library_version or agreed.library_version
        completed = StackParts(compiler, library, version)
        if compiler and library and version and completed in parts_in_file:
            stack = Stack(compiler, library, version)
            versions = _with_stack_first(row.versions, stack)
            stacks[row] = RowStack(completed, stack, versions, is_filled_in=not all(parts))
        else:
            stacks[row] = RowStack(parts, None, row.versions)
    return stacks


def _parts_given(row: StackCells) -> StackParts:
    """Return the parts of the stack that a row gives, in their columns or among its versions."""
    neuronx_cc, library, library_version = row.parts
    versions = {name: version for name, version in row.versions if fields.has_real_value(version)}
    if not fields.has_real_value(neuronx_cc):
        neuronx_cc = versions.get("neuronx-cc")
    if not fields.has_real_value(library):
        library = _single_value(name for name in fields.LIBRARIES if name in versions)
    if not fields.has_real_value(library_version):
        library_version = versions.get(library) if library else None
    return StackParts(neuronx_cc, library, library_version)


def _single_value(values: Iterable[str | None]) -> str | None:
    """Return the one distinct value besides None, or None if there are more or fewer."""
    distinct = set(values) - {None}
    return distinct.pop() if len(distinct) == 1 else None


def _with_stack_first(versions: Versions, stack: Stack) -> Versions:
    """List the versions of the stack's compiler and library, and then those of other packages."""
    of_stack = {"neuronx-cc": stack.neuronx_cc, stack.library: stack.library_version}
    others = {name: version for name, version in versions if name not in of_stack}
    return (*of_stack.items(), *others.items())
