"""Fetch what the Hub lists besides the dataset. A site can do without any of it.

That is the *rankings*, which are each task's trending and most downloaded models; the models'
*facts*, such as architecture and size; and the folders of the NEFF cache, a bucket on the Hub that
holds models already compiled for Trainium.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from trainium_lookup.pull.files import now
from trainium_lookup.pull.lister import Lister
from trainium_lookup.pull.missing_facts import fetch_missing_facts
from trainium_lookup.pull.pages import fetch_pages
from trainium_lookup.pull.transport import FailedRequest, Hub
from trainium_lookup.records import Result
from trainium_lookup.snapshot.contents import ORDERS, CacheListing, Listings, Ranking
from trainium_lookup.support import console
from trainium_lookup.support.text import one_line
from trainium_lookup.upstream import CACHE_BUCKET

# This is more tasks than the Hub has, and few enough to stay inside its rate limit.
MOST_TASKS = 100
# This many models are listed across all tasks, to learn the task of a model whose rows name none.
OVERALL_RANKING_SIZE = 1000


def pull_listings(hub: Hub, results: Sequence[Result], size: int, stored: Listings) -> Listings:
    """Fetch each task's rankings of `size` models, the cache folders and the models' facts.

    Where the Hub fails, the `stored` listings stay, with their own dates.
    """
    lister = Lister(hub, stored.models, {result.model_id.lower() for result in results})
    tasks = _tasks(results, lister)
    earlier = {(ranking.task, ranking.order): ranking for ranking in stored.rankings}
    wanted = [(task, order) for task in tasks for order in ORDERS]
    rankings = []
    for task, order in console.progress(wanted, "Rankings"):
        try:
            rankings.append(Ranking(task, order, now(), lister.rank(task, order, size)))
        except FailedRequest as failure:
            stored_at = None
            if stored_ranking := earlier.get((task, order)):
                rankings.append(stored_ranking)
                stored_at = stored_ranking.pulled_at
            _warn_not_listed(f"the {order} ranking of {one_line(task)}", failure, stored_at)
    caches = _caches(hub, stored.caches)
    # This comes last, because it is the likeliest to meet the rate limit.
    fetch_missing_facts(lister, results, tasks)
    return Listings(tuple(lister.models.values()), tuple(rankings), caches)


def _tasks(results: Sequence[Result], lister: Lister) -> list[str]:
    """List the tasks of the rows, commonest first.

    If a row names no task, its model's is looked up in the Hub's rankings of all tasks.
    """
    tasks = Counter(result.task for result in results if result.task)
    ids_without_task = {result.model_id.lower() for result in results if not result.task}
    if ids_without_task:
        for order in ORDERS:
            try:
                # The ranking is not kept. Fetching it adds its models to `lister.models`.
                lister.top(None, order, OVERALL_RANKING_SIZE)
            except FailedRequest as failure:
                _warn_not_listed(
                    f"the overall {order} ranking, which tells the models' tasks", failure, None
                )
    for key, model in lister.models.items():
        if key in ids_without_task and model.task:
            tasks[model.task] += 1
    return [task for task, _ in tasks.most_common(MOST_TASKS)]


def _caches(hub: Hub, stored: CacheListing | None) -> CacheListing | None:
    """List the folders of the NEFF cache bucket, or return the `stored` ones if that fails."""
    try:
        # Without recursive=False, the Hub lists every file in the bucket.
        listing = fetch_pages(hub, f"buckets/{CACHE_BUCKET}/tree", {"recursive": False})
        entries = [entry for page in listing for entry in page]
    except FailedRequest as failure:
        _warn_not_listed("the NEFF cache bucket", failure, stored.pulled_at if stored else None)
        return stored
    paths = [entry.get("path") for entry in entries if entry.get("type") == "directory"]
    names = {path.strip("/") for path in paths if isinstance(path, str) and path.isprintable()}
    return CacheListing(now(), tuple(sorted(names)))


def _warn_not_listed(what: str, failure: FailedRequest, stored_at: datetime | None) -> None:
    """Warn that a listing failed. `stored_at` is the date of the one used instead, if any."""
    instead = (
        f"Using the one stored on {stored_at:%Y-%m-%d}" if stored_at else "Going on without it"
    )
    console.warn(f"The Hub did not list {what}: {failure}. {instead}.")
