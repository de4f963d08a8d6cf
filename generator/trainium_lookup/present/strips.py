"""A model's results across stacks: which stacks a strip shows, and where each cell leads."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model
from trainium_lookup.present import urls
from trainium_lookup.records import Result, Stack, Status

LENGTH = 6
NEWER_SHOWN = 2


class Cell(NamedTuple):
    """A model's result on one stack, as a strip or a history table draws it.

    It holds no model id, so that models with the same results can share one drawing.
    """

    stack: Stack
    status: Status
    link: str | None = None
    label: str | None = None
    reason: str | None = None
    is_own: bool = False


def around(catalog: Catalog, stack: Stack) -> Sequence[Stack]:
    """List a stack of the dataset and its neighbours of the same library, newest first."""
    return _neighbours(stack, catalog.stacks)


def strip_cells(catalog: Catalog, page: str, model: Model, stack: Stack) -> tuple[Cell, ...]:
    """Make the cells of a model's strip around a stack, with links relative to `page`.

    An own result takes the place of the dataset's, as it does in the answer beside the strip.
    """
    stacks = [
        each for each in catalog.askable_stacks if each in catalog.by_stack or each in model.own
    ]
    return tuple(
        _cell(catalog, page, model, each, model.own.get(each) or model.results.get(each))
        for each in _neighbours(stack, stacks)
    )


def history_cells(
    catalog: Catalog, page: str, model: Model, stacks: Iterable[Stack]
) -> tuple[Cell, ...]:
    """Make a cell for the dataset's result on each stack, with links relative to `page`."""
    return tuple(_cell(catalog, page, model, stack, model.results.get(stack)) for stack in stacks)


def say_the_same(cells: Sequence[Cell]) -> bool:
    """Tell whether one line can stand for these cells: none has a page, and they read alike."""
    texts = {(cell.status, cell.label, cell.reason) for cell in cells}
    return len(texts) == 1 and not any(cell.link for cell in cells)


def link(catalog: Catalog, model: Model, stack: Stack) -> str:
    """Return the path of the page that tells how a model did on a stack.

    Without a page for that result, it is the model's page. That page may show a pass on another
    stack, so the link then has an anchor that reveals a notice about the stack that was meant.
    """
    result = model.results.get(stack)
    if result and catalog.has_page(result):
        return urls.result(model.id, stack)
    if stack == model.stack or not model.was_run:
        return urls.model(model.id)
    anchor = "excluded" if result else "no-result"
    return f"{urls.model(model.id)}#{anchor}"


def _neighbours(stack: Stack, stacks: Iterable[Stack]) -> Sequence[Stack]:
    """Cut `stacks`, which are newest first, down to a strip's length around `stack`."""
    same_library = [each for each in stacks if each.library == stack.library]
    position = same_library.index(stack) if stack in same_library else 0
    start = max(0, min(position - NEWER_SHOWN, len(same_library) - LENGTH))
    return same_library[start : start + LENGTH]


def _cell(catalog: Catalog, page: str, model: Model, stack: Stack, result: Result | None) -> Cell:
    if result is None:
        return Cell(stack, Status.UNTESTED)
    href = urls.between(page, urls.result(model.id, stack)) if catalog.has_page(result) else None
    return Cell(stack, result.status, href, result.label, result.exclusion, result.is_own)
