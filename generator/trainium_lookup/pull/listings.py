"""The Hub's rankings and the cache bucket's folders. A site can do without either."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import partial

from huggingface_hub import BucketFolder, HfApi, ModelInfo

from trainium_lookup.ids import is_model_id
from trainium_lookup.pull.files import now
from trainium_lookup.pull.transport import Fault, Silence, attempt, connect
from trainium_lookup.records import Result
from trainium_lookup.snapshot.contents import (
    ORDERS,
    Caches,
    HubModel,
    Listings,
    Order,
    Parent,
    Ranking,
)
from trainium_lookup.support import console
from trainium_lookup.support.text import one_line
from trainium_lookup.upstream import CACHE_BUCKET

# More than the Hub has, and few enough to stay inside its rate limit.
MOST_TASKS = 100
OVERALL_SIZE = 1000


def pull_listings(results: Sequence[Result], size: int, stored: Listings) -> Listings:
    """Fresh listings. Where the Hub fails, the `stored` ones stay, with their own dates."""
    hub = connect()
    lister = _Lister(hub, stored.models)
    earlier = {(ranking.task, ranking.order): ranking for ranking in stored.rankings}
    wanted = [(task, order) for task in _tasks(results, lister) for order in ORDERS]
    rankings = []
    for task, order in console.progress(wanted, "Rankings"):
        try:
            rankings.append(Ranking(task, order, now(), lister.top(task, order, size)))
        except Fault as fault:
            kept = earlier.get((task, order))
            rankings += [kept] if kept else []
            what = f"the {order} ranking of {one_line(task)}"
            _warn(what, fault, kept.pulled_at if kept else None)
    return Listings(tuple(lister.models.values()), tuple(rankings), _caches(hub, stored.caches))


class _Lister:
    """Lists models, and remembers the latest that the Hub said of each."""

    def __init__(self, hub: HfApi, known: Iterable[HubModel]) -> None:
        self._hub = hub
        self._dead: Fault | None = None
        self.models = {model.id.lower(): model for model in known}

    def top(self, task: str, order: Order, size: int) -> tuple[str, ...]:
        models = self.fetch(task, order, size)
        self.models |= models
        return tuple(model.id for model in models.values())

    def fetch(self, task: str | None, order: Order, size: int) -> dict[str, HubModel]:
        if self._dead:
            raise self._dead
        try:
            return attempt(partial(self._list, task, order, size))
        except Fault as fault:
            if isinstance(fault, Silence) or fault.status == 429:
                self._dead = fault  # Asking again for each task would only make it worse.
            raise

    def _list(self, task: str | None, order: Order, size: int) -> dict[str, HubModel]:
        listing = self._hub.list_models(
            pipeline_tag=task,
            sort="trending_score" if order == "trending" else "downloads",
            expand=["pipeline_tag", "downloads", "gated", "tags"],
            limit=3 * size,  # Pages can repeat a model, and the client's limit counts repeats.
        )
        models: dict[str, HubModel] = {}
        for info in listing:
            if is_model_id(info.id):
                models.setdefault(info.id.lower(), _hub_model(info))
            if len(models) == size:
                break
        if not models:
            raise Fault("it lists no models", status=404)
        return models


def _tasks(results: Sequence[Result], lister: _Lister) -> list[str]:
    """The tasks in the data. For rows that name none, the Hub's overall rankings tell."""
    tasks = Counter(result.task for result in results if result.task)
    taskless = {result.model_id.lower() for result in results if not result.task}
    for order in ORDERS if taskless else ():
        try:
            overall = lister.fetch(None, order, OVERALL_SIZE)
        except Fault as fault:
            _warn(f"the overall {order} ranking, which tells the models' tasks", fault, None)
        else:
            lister.models |= {key: model for key, model in overall.items() if key in taskless}
    tasks.update(each.task for key, each in lister.models.items() if key in taskless and each.task)
    return [task for task, _ in tasks.most_common(MOST_TASKS)]


def _hub_model(info: ModelInfo) -> HubModel:
    return HubModel(
        info.id,
        task=info.pipeline_tag if isinstance(info.pipeline_tag, str) else None,
        downloads=info.downloads if type(info.downloads) is int else None,
        gated=None if info.gated is None else bool(info.gated),
        parents=_parents(info.tags or ()),
    )


def _parents(tags: Iterable[str]) -> tuple[Parent, ...]:
    """Each parent is tagged twice: `base_model:<id>` and `base_model:<relation>:<id>`."""
    parents: dict[str, Parent] = {}
    for tag in tags:
        kind, _, rest = tag.partition(":")
        relation, _, parent = rest.rpartition(":")
        known = parent.lower() in parents
        if kind == "base_model" and is_model_id(parent) and (relation or not known):
            parents[parent.lower()] = Parent(parent, relation or None)
    return tuple(parents.values())


def _caches(hub: HfApi, stored: Caches | None) -> Caches | None:
    def folders() -> tuple[str, ...]:
        # Without recursive=False, the client lists every file in the bucket.
        entries = hub.list_bucket_tree(CACHE_BUCKET, recursive=False)
        names = {each.path.strip("/") for each in entries if isinstance(each, BucketFolder)}
        return tuple(sorted(names))

    try:
        return Caches(now(), attempt(folders))
    except Fault as fault:
        _warn("the NEFF cache bucket", fault, stored.pulled_at if stored else None)
        return stored


def _warn(what: str, fault: Fault, stored_at: datetime | None) -> None:
    instead = (
        f"Using the one stored on {stored_at:%Y-%m-%d}" if stored_at else "Going on without it"
    )
    console.warn(f"The Hub did not list {what}: {fault}. {instead}.")
