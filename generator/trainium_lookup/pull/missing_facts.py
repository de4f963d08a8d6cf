"""Fetch the facts of the dataset's models that are in no ranking, with a limited number of calls.

A model's *facts* are what the Hub says of it, such as its architecture and size. A *ranking* is the
start of the Hub's listing of one task's models, and comes with their facts.
"""

from collections.abc import Sequence

from trainium_lookup.pull.lister import Lister
from trainium_lookup.pull.transport import FailedRequest
from trainium_lookup.records import Result
from trainium_lookup.support import console
from trainium_lookup.support.text import counted

# With the rankings of a few tasks, these stay well inside the Hub's 500 calls in 5 minutes.
MOST_EXTRA_PAGES = 80
MOST_MODELS_OF_A_TASK = 25_000
MOST_SINGLE_CALLS = 100

# With these statuses the Hub says that a model is private, deleted or blocked.
_NOT_ON_HUB = (401, 403, 404, 410, 451)


def fetch_missing_facts(lister: Lister, results: Sequence[Result], tasks: Sequence[str]) -> None:
    """Fetch the facts of the models in `results` that the rankings did not give.

    A site can do without them, so a failed request is only a warning.
    """
    if not lister.hub_lists_facts:
        return
    failures = []
    try:
        _read_further_pages(lister, results, tasks)
    except FailedRequest as failure:
        failures.append(failure)
    try:
        _ask_one_by_one(lister, results)
    except FailedRequest as failure:
        failures.append(failure)
    missing = {result.model_id.lower() for result in results} - lister.freshly_listed
    if failures and missing:
        console.warn(
            f"The Hub did not give the facts of {counted(len(missing), 'model')}: {failures[0]}. "
            "Stored ones are kept."
        )


def _read_further_pages(lister: Lister, results: Sequence[Result], tasks: Sequence[str]) -> None:
    """Read on in each task's listing by downloads, for as long as a missing model could be there.

    The tasks take turns, a page at a time, so that they share the limit on pages.
    """
    task_of = {result.model_id.lower(): result.task for result in results if result.task}
    in_dataset = {result.model_id.lower() for result in results}
    queue = [(task, lister.pages_after_ranking(task, "downloads"), 0) for task in tasks]
    pages_left = MOST_EXTRA_PAGES
    while queue and pages_left:
        task, pages, models_read = queue.pop(0)
        # A model whose rows name no task could be in any task's listing.
        missing = in_dataset - lister.freshly_listed
        may_list_missing_model = any(task_of.get(each, task) == task for each in missing)
        if may_list_missing_model and models_read < MOST_MODELS_OF_A_TASK:
            page = next(pages, None)
            if page is not None:
                pages_left -= 1
                queue.append((task, pages, models_read + len(page)))


def _ask_one_by_one(lister: Lister, results: Sequence[Result]) -> None:
    """Request the facts of each model that was run and is still missing.

    Those with no stored facts come first, so that later pulls get to the rest.
    """
    ids_run = {result.model_id.lower(): result.model_id for result in results if result.ran}
    # `custom_code` is known for every model whose tags the Hub has ever sent.
    with_stored_facts = {
        key for key, model in lister.models.items() if model.facts.custom_code is not None
    }
    missing = [key for key in ids_run if key not in lister.freshly_listed]
    missing.sort(key=lambda key: key in with_stored_facts)
    for key in console.progress(missing[:MOST_SINGLE_CALLS], "Facts"):
        try:
            lister.ask_about(ids_run[key])
        except FailedRequest as failure:
            if failure.status not in _NOT_ON_HUB:
                raise
