"""The views of a stack: Selected, the rankings, its changes and its failures."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.popularity import examples, passing_share
from trainium_lookup.present import urls, wording
from trainium_lookup.records import Stack, Status, status_of
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.snapshot.contents import ORDERS, Order
from trainium_lookup.support.text import counted


@dataclass(frozen=True, slots=True)
class Pickers:
    """The stacks one step away: other compilers, and other library versions on this compiler.

    Each of `compilers` has the other stacks of its compiler, as a label by id, for a reader who
    came from one of them. `has_newest` is whether this view exists on the library's newest stack.
    """

    compilers: Mapping[Stack, Mapping[str, str]]
    newest: Stack
    has_newest: bool
    libraries: Sequence[Stack]
    path_on: Callable[[Stack], str]


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write_following, renderer)
    for tested in renderer.catalog.by_stack.values():
        yield partial(_write_pinned, renderer, tested)


def _write_following(renderer: Renderer) -> None:
    """The views that follow the newest stack."""
    catalog = renderer.catalog
    _selected(renderer, catalog.by_stack[catalog.home], pin=None)
    for task, stacks in catalog.stacks_of_task.items():
        for order in ORDERS:
            _ranking(renderer, catalog.by_stack[stacks[0]], task, order, pin=None)


def _write_pinned(renderer: Renderer, tested: StackResults) -> None:
    stack = tested.stack
    _selected(renderer, tested, pin=stack)
    for task in tested.tasks:
        for order in ORDERS:
            _ranking(renderer, tested, task, order, pin=stack)
    comparisons = renderer.catalog.changes[stack]
    renderer.page(
        urls.changes(stack),
        "changes",
        f"Changes in {stack}",
        f"What changed with {stack}. {wording.changes_summary(comparisons)}",
        urls.STACKS,
        comparisons=comparisons,
        **_view(renderer.catalog, tested, stack, renderer.catalog.stacks, urls.changes),
    )
    failed = counted(tested.counts[Status.FAIL], "failure")
    groups = counted(len(renderer.catalog.causes.on(stack)), "group")
    renderer.page(
        urls.failures(stack),
        "failures",
        f"Failures with {stack}",
        f"{failed} with {stack}, in {groups} by cause.",
        urls.ERRORS,
        **_view(renderer.catalog, tested, stack, renderer.catalog.stacks, urls.failures),
    )


def _selected(renderer: Renderer, tested: StackResults, pin: Stack | None) -> None:
    summary = wording.summary(renderer.catalog, tested)
    renderer.page(
        urls.selected(pin),
        "selected",
        f"Selected models with {pin}" if pin else "Does my model run on AWS Trainium?",
        summary if pin else f"On the newest stack, {summary}",
        urls.MODELS if pin else urls.HOME,
        share=passing_share(renderer.catalog, tested),
        examples=examples(renderer.catalog, 4),
        counts=Counter(model.results[tested.stack].status for model in tested.selected),
        **_view(renderer.catalog, tested, pin, renderer.catalog.stacks, urls.selected),
    )


def _ranking(
    renderer: Renderer, tested: StackResults, task: str, order: Order, pin: Stack | None
) -> None:
    catalog = renderer.catalog
    ranking = catalog.ranking(task, order)
    models = [catalog.models[name.lower()] for name in ranking.model_ids] if ranking else []
    name = f"{'Trending' if order == 'trending' else 'Most downloaded'} {task} models"
    path_on = partial(urls.ranking, task, order)
    renderer.page(
        path_on(pin),
        "ranking",
        f"{name} with {pin}" if pin else name,
        f"{name} on the Hub, and how each did on Trainium2 with {pin or 'the newest stack'}.",
        urls.MODELS,
        name=name,
        order=order,
        task=task,
        ranking=ranking,
        models=models,
        counts=Counter(status_of(model.results.get(tested.stack)) for model in models),
        **_view(catalog, tested, pin, catalog.stacks_of_task[task], path_on),
    )


def _view(
    catalog: Catalog,
    tested: StackResults,
    pin: Stack | None,
    stacks: Sequence[Stack],
    path_on: Callable[[Stack], str],
) -> dict[str, Any]:
    """What the pickers of any view need. `stacks` are those that have the view."""
    stack = tested.stack

    def distance(other: Stack) -> tuple[bool, bool]:
        return other.library != stack.library, other.library_version != stack.library_version

    by_compiler: dict[str, list[Stack]] = {}
    for each in stacks:
        by_compiler.setdefault(each.neuronx_cc, []).append(each)
    nearest = [min(same, key=distance) for same in by_compiler.values()]
    newest = catalog.newest[stack.library]
    pickers = Pickers(
        compilers={
            near: {
                each.id: f"with {each.library} {each.library_version}"
                for each in by_compiler[near.neuronx_cc]
                if each != near
            }
            for near in nearest
        },
        newest=newest,
        has_newest=newest in stacks,
        libraries=sorted(by_compiler[stack.neuronx_cc], key=lambda each: distance(each)[0]),
        path_on=path_on,
    )
    return {"tested": tested, "stack": stack, "pin": pin, "pickers": pickers}
