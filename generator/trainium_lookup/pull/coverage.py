"""Get the facts of the dataset's models that no ranking holds, within a budget of calls."""

from collections.abc import Sequence
from functools import partial

from trainium_lookup.pull.lister import Lister
from trainium_lookup.pull.transport import Fault
from trainium_lookup.records import Result
from trainium_lookup.support import console
from trainium_lookup.support.text import counted

# With the rankings of a few tasks, these stay well inside the Hub's 500 calls in 5 minutes.
MOST_PAGES = 80
MOST_MODELS_OF_A_TASK = 25_000
MOST_SINGLE_CALLS = 100

_NOT_ON_HUB = (401, 403, 404, 410, 451)


def cover(lister: Lister, results: Sequence[Result], tasks: Sequence[str]) -> None:
    """A failure costs only facts, so it is a warning."""
    if not lister.has_facts:
        return
    faults = []
    for step in (partial(_page_on, tasks=tasks), _ask_singly):
        try:
            step(lister, results)
        except Fault as fault:
            faults.append(fault)
    missing = {result.model_id.lower() for result in results} - lister.fresh
    if faults and missing:
        console.warn(
            f"The Hub did not give the facts of {counted(len(missing), 'model')}: {faults[0]}. "
            "Stored ones are kept."
        )


def _page_on(lister: Lister, results: Sequence[Result], tasks: Sequence[str]) -> None:
    """Go down each task's downloads in turn, for as long as a missing model could be there."""
    named = {result.model_id.lower(): result.task for result in results if result.task}
    wanted = {result.model_id.lower() for result in results}
    turns = [(task, lister.rest_of(task, "downloads"), 0) for task in tasks]
    budget = MOST_PAGES
    while turns and budget:
        task, rest, listed = turns.pop(0)
        could_be_there = any(named.get(key, task) == task for key in wanted - lister.fresh)
        if could_be_there and listed < MOST_MODELS_OF_A_TASK:
            page = next(rest, None)
            if page is not None:
                budget -= 1
                turns.append((task, rest, listed + len(page)))


def _ask_singly(lister: Lister, results: Sequence[Result]) -> None:
    """Those with no stored facts come first, so that later pulls get to the rest."""
    run = {result.model_id.lower(): result.model_id for result in results if result.ran}
    described = {key for key, model in lister.models.items() if model.facts.custom_code is not None}
    missing = sorted((key for key in run if key not in lister.fresh), key=described.__contains__)
    for key in console.progress(missing[:MOST_SINGLE_CALLS], "Facts"):
        try:
            lister.ask_about(run[key])
        except Fault as fault:
            if fault.status not in _NOT_ON_HUB:
                raise
