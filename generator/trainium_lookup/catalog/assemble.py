"""Make the catalog from a snapshot and the results that were read from it.

The *catalog* has every model with its status on each *stack*, which is a compiler and library
version that were tested together. The *snapshot* has the dataset's files and what the Hub said
about the models. Where a model has several rows for one stack, a *decision* says which counts.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from msgspec.structs import replace

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.deciding import Decision, decide, mark_if_disputed
from trainium_lookup.catalog.model import Model, default_stack
from trainium_lookup.catalog.recipe import neff_cache_for
from trainium_lookup.catalog.versions import NO_DATE, newest_first
from trainium_lookup.records import Result, RowWithoutStack, Stack
from trainium_lookup.settings import Settings
from trainium_lookup.snapshot.contents import HubModel, Snapshot

# The home page opens on this library, if the dataset has it.
PREFERRED_LIBRARY = "transformers"


@dataclass
class _GatheredRows:
    """All that the dataset and the Hub say about one model."""

    on_hub: HubModel
    task: str | None = None
    decisions: dict[Stack, Decision] = field(default_factory=dict)
    other_targets: list[Result] = field(default_factory=list)
    rows_without_stack: Sequence[RowWithoutStack] = ()


def assemble(
    snapshot: Snapshot,
    results: Sequence[Result],
    rows_without_stack: Sequence[RowWithoutStack] = (),
    settings: Settings | None = None,
) -> Catalog:
    """Group the results by model and by stack, and decide each model's status."""
    dates = _test_dates(results)
    ordering = newest_first(dates)
    stacks = ordering.stacks
    gathered = _gather_all(snapshot, results, rows_without_stack, stacks)
    partial_stacks = _partial_stacks(gathered, stacks)

    # A model that could belong to several libraries goes to the first of these.
    stacks_by_library: dict[str, list[Stack]] = defaultdict(list)
    for stack in sorted(stacks, key=lambda stack: stack.library != PREFERRED_LIBRARY):
        stacks_by_library[stack.library].append(stack)
    libraries = list(stacks_by_library)
    task_libraries = _libraries_by_task(gathered)
    models = []
    for each in gathered:
        library = _library_of(each, libraries, task_libraries)
        models.append(_make_model(each, library, stacks_by_library, partial_stacks))
    models.sort(key=lambda model: -(model.downloads or 0))

    by_stack = {
        stack: StackResults(
            stack,
            [model for model in models if stack in model.results],
            dates[stack],
            neff_cache_for(stack.neuronx_cc, snapshot.listings.caches),
        )
        for stack in stacks
    }
    return Catalog(
        snapshot=snapshot,
        by_stack=by_stack,
        models={model.id.lower(): model for model in models},
        overview_stack=default_stack(stacks_by_library[libraries[0]], partial_stacks, results={}),
        settings=settings or Settings(),
        guessed_orders=ordering.guesses,
        complete_before=partial_stacks,
        askable_stacks=stacks,
    )


def _test_dates(results: Sequence[Result]) -> dict[Stack, datetime | None]:
    """Return the stacks that were tried on Trainium2, each with its latest test date."""
    dates: dict[Stack, datetime | None] = {}
    for result in results:
        latest = dates.get(result.stack) or NO_DATE
        if result.is_for_trn2 and (result.tested_at or NO_DATE) >= latest:
            dates[result.stack] = result.tested_at
    return dates


def _gather_all(
    snapshot: Snapshot,
    results: Sequence[Result],
    rows_without_stack: Sequence[RowWithoutStack],
    stacks: Sequence[Stack],
) -> list[_GatheredRows]:
    """Collect the rows of every model that gets a page, including those that have none."""
    rows: dict[str, list[Result]] = defaultdict(list)
    for result in results:
        rows[result.model_id.lower()].append(result)
    hub = _models_on_hub(snapshot)
    stackless_rows: dict[str, list[RowWithoutStack]] = defaultdict(list)
    for row in rows_without_stack:
        stackless_rows[row.model_id.lower()].append(row)
        hub.setdefault(row.model_id.lower(), HubModel(row.model_id))
    return [
        _gather(rows.get(key, []), stackless_rows.get(key, []), hub.get(key), stacks)
        for key in rows | hub
    ]


def _models_on_hub(snapshot: Snapshot) -> dict[str, HubModel]:
    """Return the models that are listed or ranked now, or that ever had a page, by lowercase id."""
    ranked = (name for ranking in snapshot.listings.rankings for name in ranking.model_ids)
    named = {name.lower(): HubModel(name) for name in (*snapshot.history.model_ids, *ranked)}
    return named | {model.id.lower(): model for model in snapshot.listings.models}


def _gather(
    rows: Sequence[Result],
    rows_without_stack: Sequence[RowWithoutStack],
    on_hub: HubModel | None,
    stacks: Sequence[Stack],
) -> _GatheredRows:
    """Sort one model's rows by stack, and choose the row that decides on each."""
    on_hub = on_hub or HubModel(rows[0].model_id)
    task = _newest_task(rows, stacks) or on_hub.task
    gathered = _GatheredRows(on_hub, task, rows_without_stack=rows_without_stack)
    by_stack: dict[Stack, list[Result]] = defaultdict(list)
    for row in rows:
        if gathered.task and not row.task:
            row = replace(row, task=gathered.task)
        if row.is_for_trn2:
            by_stack[row.stack].append(row)
        else:
            gathered.other_targets.append(row)
    gathered.decisions = {stack: decide(by_stack[stack]) for stack in stacks if stack in by_stack}
    return gathered


def _newest_task(rows: Sequence[Result], stacks: Sequence[Stack]) -> str | None:
    """Return the task that a model's rows name on the newest stack on which they name one."""
    # The rows are reversed, so that the first row of each stack is the one that stays.
    tasks = {row.stack: row.task for row in reversed(rows) if row.task}
    # A row for other hardware may be on a stack that is not among `stacks`.
    return next((tasks[stack] for stack in (*stacks, *tasks) if stack in tasks), None)


def _partial_stacks(
    gathered: Iterable[_GatheredRows], stacks: Sequence[Stack]
) -> dict[Stack, Stack]:
    """Map each partial stack to the newest complete one before it.

    A stack is partial if it ran under half as many models as the one before it in its library.
    """
    runs = Counter[Stack]()
    for each in gathered:
        for stack, decision in each.decisions.items():
            if decision.result.ran:
                runs[stack] += 1
    partial_stacks: dict[Stack, Stack] = {}
    previous: dict[str, Stack] = {}
    for stack in reversed(stacks):
        before = previous.get(stack.library)
        if before and runs[stack] < runs[before] / 2:
            partial_stacks[stack] = partial_stacks.get(before, before)
        previous[stack.library] = stack
    return partial_stacks


def _libraries_by_task(gathered: Iterable[_GatheredRows]) -> dict[str | None, set[str]]:
    """Return the libraries that have a row for each task."""
    libraries: dict[str | None, set[str]] = defaultdict(set)
    for each in gathered:
        for stack, decision in each.decisions.items():
            for row in (decision.result, *decision.other_tasks):
                if row.task:
                    libraries[row.task].add(stack.library)
    return libraries


def _library_of(
    gathered: _GatheredRows, libraries: Sequence[str], task_libraries: Mapping[str | None, set[str]]
) -> str:
    """Choose a model's library: one that ran it, else one that lists it, else one with its task."""
    decisions = gathered.decisions
    fitting = (
        {stack.library for stack, decision in decisions.items() if decision.result.ran}
        or {stack.library for stack in decisions}
        or task_libraries.get(gathered.task)
        or libraries
    )
    return next(library for library in libraries if library in fitting)


def _make_model(
    gathered: _GatheredRows,
    library: str,
    stacks_by_library: Mapping[str, Sequence[Stack]],
    partial_stacks: Collection[Stack],
) -> Model:
    """Make a model of `library` from its rows. Each library's stacks are given newest first."""
    on_hub, decisions = gathered.on_hub, gathered.decisions
    results = {stack: decision.result for stack, decision in decisions.items()}
    newest = {
        name: default_stack(stacks, partial_stacks, results)
        for name, stacks in stacks_by_library.items()
    }
    if gathered.rows_without_stack:
        results = {
            stack: mark_if_disputed(
                result, gathered.rows_without_stack, is_newest=stack == newest[stack.library]
            )
            for stack, result in results.items()
        }
    rows = [*results.values(), *gathered.other_targets]
    return Model(
        id=rows[0].model_id if rows else on_hub.id,
        stack=newest[library],
        task=gathered.task,
        downloads=on_hub.downloads,
        gated=on_hub.gated,
        parents=tuple(each for each in on_hub.parents if each.id.lower() != on_hub.id.lower()),
        facts=on_hub.facts,
        results=results,
        effective_results=results,
        multi_row_decisions={
            stack: Decision(results[stack], decision.other_tasks, decision.superseded)
            for stack, decision in decisions.items()
            if decision.other_tasks or decision.superseded
        },
        other_targets=gathered.other_targets,
        rows_without_stack=gathered.rows_without_stack,
    )
