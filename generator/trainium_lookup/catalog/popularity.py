"""What download counts add. They change every night, so no page of a model may use them."""

from collections.abc import Iterable
from dataclasses import dataclass

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.lineage import owner_of
from trainium_lookup.catalog.model import Model
from trainium_lookup.records import Status, status_of


@dataclass(frozen=True, slots=True)
class Share:
    """Of the `total` downloads of the `ranked` models, those of the ones that pass."""

    ranked: int
    passing: int
    total: int


def downloads_of(models: Iterable[Model]) -> int:
    return sum(model.downloads or 0 for model in models)


def passing_share(catalog: Catalog, tested: StackResults) -> Share | None:
    """Among the Hub's most downloaded models for this stack's tasks, run or not."""
    rankings = filter(None, (catalog.ranking(task, "downloads") for task in tested.tasks))
    ranked = {catalog.models[name.lower()] for each in rankings for name in each.model_ids}
    passing = (each for each in ranked if status_of(each.results.get(tested.stack)) is Status.PASS)
    total = downloads_of(ranked)
    if not total or tested.stack in catalog.partial:
        return None
    return Share(len(ranked), downloads_of(passing), total)


def examples(catalog: Catalog, count: int) -> list[Model]:
    """Well-known models of the data, each from another owner."""
    home = catalog.by_stack[catalog.home]
    by_owner: dict[str, Model] = {}
    for model in home.selected or home.models:
        by_owner.setdefault(owner_of(model.id), model)
    return list(by_owner.values())[:count]
