"""Make the catalog from a snapshot and its results."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from msgspec.structs import replace

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.deciding import decide
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.recipe import neff_cache_for
from trainium_lookup.catalog.versions import NEVER, newest_first
from trainium_lookup.records import Result, Stack, Unplaced
from trainium_lookup.settings import Settings
from trainium_lookup.snapshot.contents import HubModel, Snapshot

HOME_LIBRARY = "transformers"


def assemble(
    snapshot: Snapshot,
    results: Sequence[Result],
    unplaced: Sequence[Unplaced] = (),
    settings: Settings | None = None,
) -> Catalog:
    dates = _test_dates(results)
    ordering = newest_first(dates)
    stacks = ordering.stacks
    # The newest stack of each library, with the home library first.
    newest: dict[str, Stack] = {}
    for stack in sorted(stacks, key=lambda stack: stack.library != HOME_LIBRARY):
        newest.setdefault(stack.library, stack)

    rows: dict[str, list[Result]] = {}
    for result in results:
        rows.setdefault(result.model_id.lower(), []).append(result)
    strays: dict[str, list[Unplaced]] = {}
    for row in unplaced:
        strays.setdefault(row.model_id.lower(), []).append(row)
    hub = _known_models(snapshot)
    hub |= {key: HubModel(found[0].model_id) for key, found in strays.items() if key not in hub}
    task_libraries = _task_libraries(results, hub)
    models = [
        _model(rows.get(key, []), strays.get(key, ()), hub.get(key), stacks, newest, task_libraries)
        for key in rows | hub
    ]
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
    home = next(iter(newest.values()))
    by_id = {model.id.lower(): model for model in models}
    return Catalog(snapshot, by_stack, by_id, home, settings or Settings(), ordering.guesses)


def _test_dates(results: Sequence[Result]) -> dict[Stack, datetime | None]:
    """The stacks that were tried on Trainium2, each with its latest test date."""
    dates: dict[Stack, datetime | None] = {}
    for result in results:
        if result.decides and (result.tested_at or NEVER) >= (dates.get(result.stack) or NEVER):
            dates[result.stack] = result.tested_at
    return dates


def _known_models(snapshot: Snapshot) -> dict[str, HubModel]:
    """Every model that has a page whether or not it has rows: ranked now, or ever paged."""
    ranked = (name for ranking in snapshot.listings.rankings for name in ranking.model_ids)
    listed = {model.id.lower(): model for model in snapshot.listings.models}
    names = {name.lower(): name for name in (*snapshot.history.model_ids, *ranked)}
    return {key: listed.get(key) or HubModel(name) for key, name in names.items()} | listed


def _task_libraries(results: Sequence[Result], hub: Mapping[str, HubModel]) -> dict[str, set[str]]:
    libraries: dict[str, set[str]] = {}
    for result in results:
        listed = None if result.task else hub.get(result.model_id.lower())
        if (task := listed.task if listed else result.task) and result.decides:
            libraries.setdefault(task, set()).add(result.stack.library)
    return libraries


def _task(rows: Sequence[Result], stacks: Sequence[Stack]) -> str | None:
    """The task that the newest stack names. A row that names none takes it."""
    tasks = {row.stack: row.task for row in reversed(rows) if row.task}
    return next(
        (tasks[stack] for stack in stacks if stack in tasks), next(iter(tasks.values()), None)
    )


def _model(
    rows: Sequence[Result],
    unplaced: Sequence[Unplaced],
    listed: HubModel | None,
    stacks: Sequence[Stack],
    newest: Mapping[str, Stack],
    task_libraries: Mapping[str, set[str]],
) -> Model:
    task = _task(rows, stacks) or (listed.task if listed else None)
    rows = [row if row.task or not task else replace(row, task=task) for row in rows]
    placed: dict[Stack, list[Result]] = {}
    other_targets: list[Result] = []
    for row in rows:
        (placed.setdefault(row.stack, []) if row.decides else other_targets).append(row)
    results = {stack: placed[stack][0] for stack in stacks if stack in placed}
    repeats = {
        stack: decide(placed[stack], unplaced, is_newest=stack == newest[stack.library])
        for stack in results
        if unplaced or len(placed[stack]) > 1
    }
    results |= {stack: decision.result for stack, decision in repeats.items()}
    named = [*results.values(), *other_targets]
    listed = listed or HubModel(named[0].model_id)
    # Its own library is one that ran it, else one that lists it, else one that has its task.
    libraries = (
        {stack.library for stack, result in results.items() if result.ran}
        or {stack.library for stack in results}
        or task_libraries.get(task or "", set(newest))
    )
    return Model(
        id=named[0].model_id if named else listed.id,
        task=task,
        downloads=listed.downloads,
        gated=listed.gated,
        parents=tuple(each for each in listed.parents if each.id.lower() != listed.id.lower()),
        facts=listed.facts,
        stack=next(stack for library, stack in newest.items() if library in libraries),
        results=results,
        repeats=repeats,
        other_targets=other_targets,
        unplaced=unplaced,
    )
