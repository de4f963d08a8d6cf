"""Work out the figures that come from download counts.

The counts change every night. A model's page must not use them, or it would change every night too.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.model_names import owner_of
from trainium_lookup.records import Status, status_of


@dataclass(frozen=True, slots=True)
class DownloadShare:
    """How many of the downloads of the Hub's top models go to models that pass."""

    model_count: int
    passing_downloads: int
    all_downloads: int


def downloads_of(models: Iterable[Model]) -> int:
    """Add up the models' downloads, counting an unknown number as none."""
    return sum(model.downloads or 0 for model in models)


def passing_share(catalog: Catalog, tested: StackResults) -> DownloadShare | None:
    """Work out the passing models' share of the downloads of the Hub's top models.

    The top models are the most downloaded for the stack's tasks, whether or not they were run.
    Return None where no downloads are known, and for a partial stack, which has run too few models
    to be judged.
    """
    rankings = filter(None, (catalog.ranking(task, "downloads") for task in tested.tasks))
    ranked = {catalog.models[name.lower()] for each in rankings for name in each.model_ids}
    passing = (each for each in ranked if status_of(each.results.get(tested.stack)) is Status.PASS)
    total = downloads_of(ranked)
    if not total or tested.stack in catalog.partial:
        return None
    return DownloadShare(len(ranked), downloads_of(passing), total)


def examples(catalog: Catalog, count: int) -> list[Model]:
    """Pick popular models to suggest on the home page, each from a different publisher."""
    overview = catalog.by_stack[catalog.overview_stack]
    # Both of its lists have the most downloaded model first.
    by_owner: dict[str, Model] = {}
    for model in overview.selected or overview.models:
        by_owner.setdefault(owner_of(model.id), model)
    return list(by_owner.values())[:count]
