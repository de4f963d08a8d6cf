"""A model across stacks: which ones a strip shows, and where a cell leads."""

from collections.abc import Sequence

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model
from trainium_lookup.present import urls
from trainium_lookup.records import Stack

LENGTH = 6


def of_library(catalog: Catalog, library: str) -> list[Stack]:
    """Oldest first, as time runs on a chart."""
    return [stack for stack in reversed(catalog.stacks) if stack.library == library]


def around(catalog: Catalog, stack: Stack) -> Sequence[Stack]:
    """This stack among its neighbours, of which at most two are newer unless it is very old."""
    stacks = of_library(catalog, stack.library)
    return stacks[: max(stacks.index(stack) + 3, LENGTH)][-LENGTH:]


def link(catalog: Catalog, model: Model, stack: Stack) -> str:
    """The page that tells of this model on this stack, and not of a pass on another."""
    result = model.results.get(stack)
    if stack == model.stack and not (result and result.ran):
        return urls.model(model.id)
    if result and catalog.has_page(result):
        return urls.result(model.id, stack)
    if not model.was_run:
        return urls.model(model.id)
    return f"{urls.model(model.id)}#{'excluded' if result else 'no-result'}"
