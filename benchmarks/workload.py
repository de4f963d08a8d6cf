"""The snapshots that the benchmark builds."""

from dataclasses import replace
from pathlib import Path

from tools import make_sample
from trainium_lookup.catalog.assemble import assemble
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.read.dataset import read
from trainium_lookup.settings import Settings
from trainium_lookup.snapshot import folders
from trainium_lookup.snapshot.contents import ORDERS, Caches, Listings, Ranking, Snapshot

USUAL, LARGE = (5000, 4), (12_500, 16)


def prepare(given: Path | None, size: tuple[int, int], folder: Path) -> Catalog:
    """Store `given` as a snapshot in `folder`, or else the sample at that size."""
    snapshot = folders.load_any(given) if given else make_sample.make(*size)
    results = read(snapshot, Settings()).results
    if not snapshot.listings.rankings:
        snapshot = _with_listings(assemble(snapshot, results))
    folders.save(snapshot, folder)
    return assemble(snapshot, results)


def _with_listings(catalog: Catalog) -> Snapshot:
    """A bare folder has no rankings, and would build less. Its own order stands in for them."""
    when = make_sample.PULLED_AT
    rankings = [
        Ranking(task, order, when, tuple(ids[:1000]))
        for task in catalog.stacks_of_task
        for ids in [[model.id for model in catalog.models.values() if model.task == task]]
        for order in ORDERS
    ]
    caches = Caches(when, tuple({f"neuronxcc-{stack.neuronx_cc}" for stack in catalog.stacks}))
    return replace(catalog.snapshot, listings=Listings((), tuple(rankings), caches))
