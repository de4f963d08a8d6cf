"""Load the data from wherever the source options point, and keep the stored snapshot up to date.

Data takes three forms here. A *snapshot* has the dataset's files, with the Hub's *listings*: its
rankings, and its facts about the models. A *dataset* has the rows that were read from those files.
A *catalog* has every model with its verdicts, and is what commands and pages use.

The packages `pull` and `read` are imported where they are used. Otherwise an answer from local
files would wait for the Hub's client to load, and `--help` would wait for pyarrow too.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from trainium_lookup.catalog.assemble import assemble
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.records import VERDICT_FIELDS
from trainium_lookup.snapshot import folders, history
from trainium_lookup.snapshot.contents import Listings, Snapshot
from trainium_lookup.sources import cautions
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console, swap
from trainium_lookup.support.errors import Problem

if TYPE_CHECKING:
    from trainium_lookup.pull.transport import Hub
    from trainium_lookup.read.dataset import Dataset


def catalog_from(
    source: SourceOptions,
    wanted: Collection[str] | None = None,
    *,
    store: bool = False,
    with_listings: bool = False,
) -> Catalog:
    """Load the source's data, and make a catalog of it.

    Only the `wanted` fields are read, or all of them if it is None. With `store`, the data also
    replaces the stored snapshot. The Hub's listings of models, which give each model's facts, are
    fetched only with `store` or `with_listings`.
    """
    if store:
        catalog, _ = pull_and_store(source)
        return catalog
    fetched, dataset = read_from(source, wanted, with_listings=with_listings)
    snapshot = _validated(source, fetched, dataset)
    return assemble_and_report(source, snapshot, dataset, quiet=fetched.sample)


def read_from(
    source: SourceOptions, wanted: Collection[str] | None = None, *, with_listings: bool = False
) -> tuple[Snapshot, Dataset]:
    """Fetch the source's files and read their rows, without storing them or judging them usable."""
    if not source.is_hub:
        snapshot = _fetch_without_hub(source)
        if source.max_age is not None:
            cautions.check_age(snapshot, source.max_age)
        return snapshot, _read(source, snapshot, wanted)
    from trainium_lookup.pull.files import pull_dataset
    from trainium_lookup.pull.transport import Hub

    hub, stored = Hub(), _stored_if_readable(source)
    snapshot = pull_dataset(hub, source.revision, stored)
    dataset = _read(source, snapshot, wanted)
    cautions.warn_of_lost_stacks(dataset, stored)
    if with_listings:
        real = [each for each in stored if not each.sample]
        snapshot = _with_listings(hub, source, snapshot, dataset, real)
    return snapshot, dataset


def assemble_and_report(
    source: SourceOptions, snapshot: Snapshot, dataset: Dataset, *, quiet: bool
) -> Catalog:
    """Assemble a catalog, and report the verdicts that need care unless `quiet` is set."""
    catalog = assemble(snapshot, dataset.results, dataset.rows_without_stack, dataset.settings)
    if not quiet:
        cautions.report_doubts(catalog, strict=source.strict)
    return catalog


def pull_and_store(source: SourceOptions) -> tuple[Catalog, Snapshot | None]:
    """Fetch the source's data, and replace the stored snapshot once all of it has been read.

    Return the new catalog, and the newest snapshot that was replaced or restored, if there is one.
    """
    from trainium_lookup.pull.files import pull_dataset
    from trainium_lookup.pull.transport import Hub

    hub = Hub() if source.is_hub else None
    check = partial(folders.check_replaceable, source.snapshot_folder, source.inputs)
    with swap.replacing(source.snapshot_folder, folders.user_entries_in, check) as folder:
        earlier = _earlier_snapshots(source)
        fetched = pull_dataset(hub, source.revision, earlier) if hub else _fetch_without_hub(source)
        dataset = _read(source, fetched)
        snapshot = _validated(source, fetched, dataset)
        cautions.check_losses(source, snapshot, dataset, earlier)
        # The sample's made-up models must never be carried into real data, nor the reverse.
        earlier = [each for each in earlier if each.sample == snapshot.sample]
        if hub:
            snapshot = _with_listings(hub, source, snapshot, dataset, earlier)
        snapshot = history.with_history(snapshot, dataset.results, earlier)
        catalog = assemble_and_report(source, snapshot, dataset, quiet=fetched.sample)
        folders.save(snapshot, folder)
    previous = earlier[-1] if earlier else None
    return catalog, previous


def earlier_catalog(source: SourceOptions, snapshot: Snapshot) -> Catalog:
    """Read the verdicts of a snapshot that a pull replaced, without repeating its warnings."""
    dataset = _read(source, snapshot, VERDICT_FIELDS)
    dataset.require_usable()
    return assemble_and_report(source, snapshot, dataset, quiet=True)


def _fetch_without_hub(source: SourceOptions) -> Snapshot:
    """Load the files of a published site, a local path, the sample or the stored snapshot."""
    if source.url:
        from trainium_lookup.pull.published import read_published

        return read_published(source.url)
    if source.path:
        return folders.load_any(source.path)
    return folders.load(folders.SAMPLE if source.sample else source.snapshot_folder)


def _read(
    source: SourceOptions, snapshot: Snapshot, wanted: Collection[str] | None = None
) -> Dataset:
    """Read a snapshot's rows with the user's settings."""
    from trainium_lookup.read.dataset import read

    unread = folders.unread_tables_in(source.path) if source.path else ()
    return read(snapshot, source.settings, wanted, unread)


def _validated(source: SourceOptions, snapshot: Snapshot, dataset: Dataset) -> Snapshot:
    """Refuse unusable data, report the reader's guesses, and return the snapshot to go on with."""
    dataset.require_usable()
    # The sample has an unknown label on purpose, to show how one looks.
    if not snapshot.sample:
        cautions.report_guesses(dataset, strict=source.strict)
    # Plain Parquet files come with no list of their stacks and models. A later pull may start
    # from this site's snapshot.zip, and needs that list to tell whether stacks were lost.
    if not snapshot.history.stacks:
        snapshot = history.with_history(snapshot, dataset.results, ())
    return replace(snapshot, sample=dataset.made_up)


def _with_listings(
    hub: Hub, source: SourceOptions, new: Snapshot, dataset: Dataset, earlier: list[Snapshot]
) -> Snapshot:
    """Return the `new` snapshot with the Hub's rankings and its facts about the models."""
    from trainium_lookup.pull.listings import pull_listings

    stored = earlier[-1].listings if earlier else Listings()
    listings = pull_listings(hub, dataset.results, source.settings.ranking_size, stored)
    return replace(new, listings=listings)


def _earlier_snapshots(source: SourceOptions) -> list[Snapshot]:
    """Load the stored snapshot and the one that --restore names, oldest first."""
    found = [folders.load_to_replace(source.snapshot_folder)]
    if isinstance(source.restore, Path):
        published = folders.load_published(source.restore)
        if published is None:
            console.note(
                f"Nothing is published in {source.restore} yet, so this pull starts afresh."
            )
        found.append(published)
    elif source.restore:
        from trainium_lookup.pull.published import restore_published

        found.append(restore_published(source.restore))
    return sorted(filter(None, found), key=_pull_time)


def _pull_time(snapshot: Snapshot) -> float:
    return snapshot.origin.pulled_at.timestamp() if snapshot.origin.pulled_at else 0


def _stored_if_readable(source: SourceOptions) -> list[Snapshot]:
    """Load the stored snapshot as a list of one, or of none if it is missing or damaged."""
    try:
        return [folders.load(source.snapshot_folder)]
    except Problem:
        return []
