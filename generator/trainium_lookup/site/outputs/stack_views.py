"""Write the views of each stack: its selected models, the Hub's rankings, changes and failures.

Each stack has these pages under its own path, where they are said to be pinned to it. The home page
and the rankings at the top of the site are not pinned: they show the newest complete stack. So an
argument `pin` is the stack in a page's path, or None for a page that is not pinned.

A partial stack has run far fewer models than the one before it. Any other is complete.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.popularity import examples, passing_share
from trainium_lookup.present import urls, wording
from trainium_lookup.present.stack_names import names_of
from trainium_lookup.records import Stack, Status, status_of
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.snapshot.contents import ORDERS, Order
from trainium_lookup.support.text import counted

_EXAMPLE_COUNT = 4
_RANKING_NAMES = {"trending": "Trending", "downloads": "Most downloaded"}


@dataclass(frozen=True, slots=True)
class CompilerChoice:
    """A compiler in the menu of compilers, and the stack that choosing it leads to.

    `others` describes that compiler's other stacks, by id. If the reader has visited one of those,
    pickers.js points the link at it instead.
    """

    stack: Stack
    description: str
    others: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Pickers:
    """The two menus, of compilers and of library versions, that lead to other stacks.

    `path_on` returns the path of the page's own view on another stack.
    """

    compilers: Sequence[CompilerChoice]
    libraries: Sequence[Stack]
    path_on: Callable[[Stack], str]


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write_unpinned_views, renderer)
    for tested in renderer.catalog.by_stack.values():
        yield partial(_write_pinned_views, renderer, tested)


def _write_unpinned_views(renderer: Renderer) -> None:
    """Write the home page, and each task's rankings on its newest complete stack."""
    catalog = renderer.catalog
    _write_selected(renderer, catalog.by_stack[catalog.overview_stack], pin=None)
    for task, stacks in catalog.stacks_of_task.items():
        complete = [stack for stack in stacks if stack not in catalog.partial]
        newest = (complete or stacks)[0]
        for order in ORDERS:
            _write_ranking(renderer, catalog.by_stack[newest], task, order, pin=None)


def _write_pinned_views(renderer: Renderer, tested: StackResults) -> None:
    _write_selected(renderer, tested, pin=tested.stack)
    for task in tested.tasks:
        for order in ORDERS:
            _write_ranking(renderer, tested, task, order, pin=tested.stack)
    _write_changes(renderer, tested)
    _write_failures(renderer, tested)


def _write_selected(renderer: Renderer, tested: StackResults, pin: Stack | None) -> None:
    """Write the list of the models that the dataset selected. Unpinned, it is the home page."""
    catalog, stack = renderer.catalog, tested.stack
    title = "Does my model run on AWS Trainium?"
    if pin:
        title = f"Selected models with {_exact_name(catalog, pin)}"
    renderer.page(
        urls.selected(pin),
        "selected",
        title,
        _description(wording.summary(catalog, tested), pin),
        urls.MODELS if pin else urls.HOME,
        share=passing_share(catalog, tested),
        examples=examples(catalog, _EXAMPLE_COUNT),
        counts=Counter(model.results[stack].status for model in tested.selected),
        other_libraries=[
            catalog.by_stack[other]
            for other in catalog.newest_complete.values()
            if other.library != stack.library
        ],
        **_view_context(catalog, tested, pin, catalog.stacks, urls.selected),
    )


def _write_ranking(
    renderer: Renderer, tested: StackResults, task: str, order: Order, pin: Stack | None
) -> None:
    """Write the Hub's ranking of a task's models, with their results on one stack."""
    catalog, stack = renderer.catalog, tested.stack
    ranking = catalog.ranking(task, order)
    models = [catalog.models[name.lower()] for name in ranking.model_ids] if ranking else []
    name = f"{_RANKING_NAMES[order]} {task} models"
    stack_name = _exact_name(catalog, stack)

    def path_on(other: Stack) -> str:
        """Return this ranking's path on another stack, or the nearest view that the stack has."""
        tasks = catalog.by_stack[other].tasks
        if task in tasks:
            return urls.ranking(task, order, other)
        if tasks and other.library != stack.library:
            return urls.ranking(tasks[0], order, other)
        return urls.selected(other)

    renderer.page(
        urls.ranking(task, order, pin),
        "ranking",
        f"{name} with {stack_name}" if pin else name,
        _description(f"{name} on the Hub, and how each did on Trainium2 with {stack_name}.", pin),
        urls.MODELS,
        name=name,
        order=order,
        task=task,
        task_pins=_task_pins(catalog, pin),
        ranking=ranking,
        models=models,
        counts=Counter(status_of(model.results.get(stack)) for model in models),
        **_view_context(catalog, tested, pin, catalog.stacks_of_task[task], path_on),
    )


def _description(summary: str, pin: Stack | None) -> str:
    """Return a page's description, which says so if the page moves on to each newer stack."""
    return summary if pin else f"{summary} That is the newest complete stack."


def _write_changes(renderer: Renderer, tested: StackResults) -> None:
    """Write the page of the verdicts that differ between a stack and those before it."""
    catalog, stack = renderer.catalog, tested.stack
    comparisons = catalog.changes[stack]
    stack_name = _exact_name(catalog, stack)
    renderer.page(
        urls.changes(stack),
        "changes",
        f"Changes in {stack_name}",
        f"What changed with {stack_name}. {wording.changes_summary(comparisons)}",
        urls.STACKS,
        comparisons=comparisons,
        **_view_context(catalog, tested, stack, catalog.stacks, urls.changes),
    )


def _write_failures(renderer: Renderer, tested: StackResults) -> None:
    """Write the page of a stack's failures, grouped by their cause."""
    catalog, stack = renderer.catalog, tested.stack
    failures = counted(tested.counts[Status.FAIL], "failure")
    groups = counted(len(catalog.causes.on(stack)), "group")
    stack_name = _exact_name(catalog, stack)
    renderer.page(
        urls.failures(stack),
        "failures",
        f"Failures with {stack_name}",
        f"{failures} with {stack_name}, in {groups} by cause.",
        urls.ERRORS,
        **_view_context(catalog, tested, stack, catalog.stacks, urls.failures),
    )


def _exact_name(catalog: Catalog, stack: Stack) -> str:
    """Name a stack by its full versions, and say so if it is partial."""
    return f"{stack}{names_of(catalog).partial_mark(stack)}"


def _task_pins(catalog: Catalog, pin: Stack | None) -> dict[str, Stack | None]:
    """Choose, for every task of the site, the stack that a link to its ranking is pinned to.

    The link stays on the reader's stack if that tested the task. Failing that, it goes to a
    complete stack with the same compiler that did. Failing that too, it is not pinned.
    """
    if pin is None:
        return dict.fromkeys(catalog.stacks_of_task)
    pins: dict[str, Stack | None] = {}
    for task, stacks in catalog.stacks_of_task.items():
        same_compiler = (
            stack
            for stack in stacks
            if stack.neuronx_cc == pin.neuronx_cc and stack not in catalog.partial
        )
        pins[task] = pin if pin in stacks else next(same_compiler, None)
    return pins


def _view_context(
    catalog: Catalog,
    tested: StackResults,
    pin: Stack | None,
    stacks_with_view: Sequence[Stack],
    path_on: Callable[[Stack], str],
) -> dict[str, Any]:
    """Gather the values that partials/view.html needs to draw the pickers and the notices."""
    stack = tested.stack
    same_library = [each for each in stacks_with_view if each.library == stack.library]
    same_compiler = [each for each in same_library if each.neuronx_cc == stack.neuronx_cc]
    pickers = Pickers(
        compilers=_compiler_choices(catalog, stack, same_library),
        libraries=same_compiler + _other_library_choices(catalog, stack),
        path_on=path_on,
    )
    return {"tested": tested, "stack": stack, "pin": pin, "pickers": pickers}


def _compiler_choices(
    catalog: Catalog, current: Stack, stacks: Sequence[Stack]
) -> list[CompilerChoice]:
    """Offer each compiler of `stacks`, with the current library version where it has that."""

    def preference(stack: Stack) -> tuple[bool, bool]:
        """Rank first by keeping the library version, and then by being complete."""
        return stack.library_version == current.library_version, stack not in catalog.partial

    def describe(stack: Stack) -> str:
        mark = names_of(catalog).partial_mark(stack)
        return f"with {stack.library} {stack.library_version}{mark}"

    by_compiler: dict[str, list[Stack]] = {}
    for stack in stacks:
        by_compiler.setdefault(stack.neuronx_cc, []).append(stack)
    choices = []
    for group in by_compiler.values():
        chosen = max(group, key=preference)
        others = {stack.id: describe(stack) for stack in group if stack != chosen}
        choices.append(CompilerChoice(chosen, describe(chosen), others))
    return choices


def _other_library_choices(catalog: Catalog, current: Stack) -> list[Stack]:
    """Offer each other library on the current compiler, or else on its newest complete stack."""
    choices = []
    for library, newest in catalog.newest_complete.items():
        if library != current.library:
            same_compiler = [
                stack
                for stack in catalog.stacks
                if stack.library == library and stack.neuronx_cc == current.neuronx_cc
            ]
            choices += same_compiler or [newest]
    return choices
