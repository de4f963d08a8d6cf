"""Lay out a model's results across stacks: which stacks are shown, and where each cell links.

A strip is a short row of coloured cells, one for each stack around the one that a page is about.
The history is the table on a model's page, which has every stack.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model
from trainium_lookup.present import urls
from trainium_lookup.records import Result, Stack, Status

CELLS_PER_STRIP = 6
NEWER_STACKS_SHOWN = 2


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


def stacks_around(catalog: Catalog, stack: Stack) -> Sequence[Stack]:
    """List a stack of the dataset and its neighbours of the same library, newest first."""
    return _neighbours(stack, catalog.stacks)


def strip_cells(catalog: Catalog, page: str, model: Model, stack: Stack) -> tuple[Cell, ...]:
    """Make the cells of a model's strip around a stack, with links relative to `page`.

    An own result, which the site's team recorded, takes the place of the dataset's result, as it
    does in the answer beside the strip.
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


def result_or_model_path(catalog: Catalog, model: Model, stack: Stack) -> str:
    """Return the path of the page that tells how a model did on a stack.

    If that result has no page, this is the model's page, which may show a pass on another stack. So
    the path then ends in an anchor, which reveals a notice about the stack that was asked for.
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
    # Near the oldest stack, more of the newer ones are shown, so that the strip is still full.
    latest_start = len(same_library) - CELLS_PER_STRIP
    start = max(0, min(position - NEWER_STACKS_SHOWN, latest_start))
    return same_library[start : start + CELLS_PER_STRIP]


def _cell(catalog: Catalog, page: str, model: Model, stack: Stack, result: Result | None) -> Cell:
    if result is None:
        return Cell(stack, Status.UNTESTED)
    href = urls.between(page, urls.result(model.id, stack)) if catalog.has_page(result) else None
    return Cell(stack, result.status, href, result.label, result.exclusion, result.is_own)
