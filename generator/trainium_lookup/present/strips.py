"""A model across stacks: which ones a strip shows, and where a cell leads."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model
from trainium_lookup.present import urls
from trainium_lookup.records import Stack, Status

LENGTH = 6


@lru_cache(maxsize=1024)
def around(catalog: Catalog, stack: Stack) -> Sequence[Stack]:
    """This stack among its neighbours, of which at most two are newer unless it is very old."""
    stacks = catalog.stacks_of(stack.library)
    return stacks[: max(stacks.index(stack) + 3, LENGTH)][-LENGTH:]


class Cell(NamedTuple):
    """A model on one stack, without its name: many models have the same cells."""

    stack: Stack
    status: Status
    link: str | None = None
    label: str | None = None
    reason: str | None = None


def cells(catalog: Catalog, page: str, model: Model, stacks: Iterable[Stack]) -> tuple[Cell, ...]:
    """`page` is the model's, or that of one of its results."""

    def cell(stack: Stack) -> Cell:
        if (result := model.results.get(stack)) is None:
            return Cell(stack, Status.UNTESTED)
        link = (
            urls.between(page, urls.result(model.id, stack)) if catalog.has_page(result) else None
        )
        return Cell(stack, result.status, link, result.label, result.exclusion)

    return tuple(map(cell, stacks))


def link(catalog: Catalog, model: Model, stack: Stack) -> str:
    """The page that tells of this model on this stack, and not of a pass on another."""
    result = model.results.get(stack)
    if result and catalog.has_page(result):
        return urls.result(model.id, stack)
    if stack == model.stack or not model.was_run:
        return urls.model(model.id)
    return f"{urls.model(model.id)}#{'excluded' if result else 'no-result'}"
