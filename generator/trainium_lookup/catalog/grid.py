"""Make the grid of results: every model that was run, on every stack of one library.

A stack is a version of the compiler together with a version of the library.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.model import Model
from trainium_lookup.records import Status, status_of

_NOT_RUN = (Status.EXCLUDED, Status.UNTESTED)


@dataclass(frozen=True, slots=True)
class GridRow:
    """A model, and its status in each column of the grid."""

    model: Model
    statuses: Sequence[Status]

    @property
    def has_changed(self) -> bool:
        """Tell whether two stacks that ran the model gave different results."""
        return len(set(self.statuses).difference(_NOT_RUN)) > 1

    @property
    def flips(self) -> bool:
        """Tell whether the model went from passing to failing and back, or the reverse."""
        decided = [each for each in self.statuses if each in (Status.PASS, Status.FAIL)]
        return sum(one is not other for one, other in pairwise(decided)) > 1


@dataclass(frozen=True, slots=True)
class Grid:
    """A column for each stack of a library, newest first, and a row for each model that was run."""

    library: str
    columns: Sequence[StackResults]
    rows: Sequence[GridRow]

    @property
    def ran_same_models(self) -> bool:
        """Tell whether every stack ran the same models."""
        return not any(status in _NOT_RUN for row in self.rows for status in row.statuses)


def grids_of(catalog: Catalog) -> list[Grid]:
    """Make a grid for each library, starting with the library of the home page."""
    libraries = dict.fromkeys(stack.library for stack in (catalog.overview_stack, *catalog.stacks))
    return [_grid(catalog, library) for library in libraries]


def _grid(catalog: Catalog, library: str) -> Grid:
    """Make the grid of one library, with the most downloaded model first."""
    stacks = [stack for stack in catalog.stacks if stack.library == library]
    rows = [
        GridRow(model, [status_of(model.results.get(stack)) for stack in stacks])
        for model in catalog.models.values()
        if any(each.ran and stack.library == library for stack, each in model.results.items())
    ]
    return Grid(library, [catalog.by_stack[stack] for stack in stacks], rows)
