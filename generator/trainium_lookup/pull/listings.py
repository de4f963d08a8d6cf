"""Fetch the Hub's rankings and the cache bucket's folders. A site can do without either."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from trainium_lookup.pull.coverage import fetch_missing_facts
from trainium_lookup.pull.files import now
from trainium_lookup.pull.lister import Lister
from trainium_lookup.pull.pages import pages
from trainium_lookup.pull.transport import Fault, Hub
from trainium_lookup.records import Result
from trainium_lookup.snapshot.contents import ORDERS, Caches, Listings, Ranking
from trainium_lookup.support import console
from trainium_lookup.support.text import one_line
from trainium_lookup.upstream import CACHE_BUCKET

# This is more tasks than the Hub has, and few enough to stay inside its rate limit.
MOST_TASKS = 100
OVERALL_SIZE = 1000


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
        except Fault as fault:
            kept = earlier.get((task, order))
            if kept:
                rankings.append(kept)
            what = f"the {order} ranking of {one_line(task)}"
            _warn(what, fault, kept.pulled_at if kept else None)
    caches = _caches(hub, stored.caches)
    # This comes last, because it is the likeliest to meet the rate limit.
    fetch_missing_facts(lister, results, tasks)
    return Listings(tuple(lister.models.values()), tuple(rankings), caches)


def _tasks(results: Sequence[Result], lister: Lister) -> list[str]:
    """List the tasks of the rows, commonest first.

    If a row names no task, its model's is looked up in the Hub's rankings of all tasks.
    """
    tasks = Counter(result.task for result in results if result.task)
    taskless = {result.model_id.lower() for result in results if not result.task}
    if taskless:
        for order in ORDERS:
            try:
                lister.top(None, order, OVERALL_SIZE)
            except Fault as fault:
                _warn(f"the overall {order} ranking, which tells the models' tasks", fault, None)
    tasks.update(each.task for key, each in lister.models.items() if key in taskless and each.task)
    return [task for task, _ in tasks.most_common(MOST_TASKS)]


def _caches(hub: Hub, stored: Caches | None) -> Caches | None:
    """List the folders of the NEFF cache bucket, or return the `stored` ones if that fails."""
    # Without recursive=False, the Hub lists every file in the bucket.
    listing = pages(hub, f"buckets/{CACHE_BUCKET}/tree", {"recursive": False})
    try:
        paths = [
            each.get("path") for page in listing for each in page if each.get("type") == "directory"
        ]
    except Fault as fault:
        _warn("the NEFF cache bucket", fault, stored.pulled_at if stored else None)
        return stored
    names = {path.strip("/") for path in paths if isinstance(path, str) and path.isprintable()}
    return Caches(now(), tuple(sorted(names)))


def _warn(what: str, fault: Fault, stored_at: datetime | None) -> None:
    instead = (
        f"Using the one stored on {stored_at:%Y-%m-%d}" if stored_at else "Going on without it"
    )
    console.warn(f"The Hub did not list {what}: {fault}. {instead}.")
