"""Store each dataset of the benchmark as a snapshot, so that builds need no network.

A snapshot is a folder with the dataset's files and the Hub's rankings of models. The *sample* is
made-up data, which can be generated at any size.
"""

from dataclasses import replace
from pathlib import Path

from tools import make_sample
from trainium_lookup.catalog.assemble import assemble
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.read.dataset import read
from trainium_lookup.settings import Settings
from trainium_lookup.snapshot import folders
from trainium_lookup.snapshot.contents import ORDERS, CacheListing, Listings, Ranking, Snapshot

# The numbers of models and of stacks to which the sample is scaled if no dataset is given.
SAMPLE_SIZES = {"usual": (5000, 4), "large": (12_500, 16)}
_RANKING_SIZE = 1000


def store(name: str, given: Path | None, folder: Path) -> None:
    """Store the `given` dataset in `folder`, or else the sample at the size called `name`."""
    snapshot = folders.load_any(given) if given else make_sample.make(*SAMPLE_SIZES[name])
    if not snapshot.listings.rankings:
        snapshot = _with_rankings(snapshot)
    folders.save(snapshot, folder)


def catalog_of(snapshot: Snapshot) -> Catalog:
    """Read a snapshot with the default settings, and return its models and results."""
    return assemble(snapshot, read(snapshot, Settings()).results)


def _with_rankings(snapshot: Snapshot) -> Snapshot:
    """Rank the models in the data's own order. Without rankings, a build would do less work."""
    catalog, when = catalog_of(snapshot), make_sample.PULLED_AT
    rankings = []
    for task in catalog.stacks_of_task:
        model_ids = tuple(model.id for model in catalog.models.values() if model.task == task)
        rankings += [Ranking(task, order, when, model_ids[:_RANKING_SIZE]) for order in ORDERS]
    cache_folders = sorted({f"neuronxcc-{stack.neuronx_cc}" for stack in catalog.stacks})
    listings = Listings((), tuple(rankings), CacheListing(when, tuple(cache_folders)))
    return replace(snapshot, listings=listings)
