"""Get the data from wherever the source options point, and keep the stored snapshot.

`pull` and `read` are imported late, so that no command waits for a library that it does not use.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from trainium_lookup.catalog.assemble import assemble
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.snapshot import carry_over, folders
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
    """Read the `wanted` fields. With `store`, the data also replaces the stored snapshot.

    The Hub is asked for its listings, which give the models' facts, only with either flag.
    """
    if store:
        return _pull(source)
    fetched, dataset = read_from(source, wanted, with_listings=with_listings)
    return catalog_of(source, _accept(source, fetched, dataset), dataset, quiet=fetched.sample)


def read_from(
    source: SourceOptions, wanted: Collection[str] | None = None, *, with_listings: bool = False
) -> tuple[Snapshot, Dataset]:
    """The source's rows, usable or not. This stores nothing."""
    if not source.is_hub:
        snapshot = _fetch(source)
        if source.max_age is not None:
            cautions.check_age(snapshot, source.max_age)
        return snapshot, _read(source, snapshot, wanted)
    from trainium_lookup.pull.files import pull_dataset
    from trainium_lookup.pull.transport import Hub

    hub, stored = Hub(), _stored_if_sound(source)
    snapshot = pull_dataset(hub, source.revision, stored)
    dataset = _read(source, snapshot, wanted)
    cautions.warn_of_lost_stacks(dataset, stored)
    if with_listings:
        real = [each for each in stored if not each.sample]
        snapshot = _with_listings(hub, source, snapshot, dataset, real)
    return snapshot, dataset


def catalog_of(
    source: SourceOptions, snapshot: Snapshot, dataset: Dataset, *, quiet: bool
) -> Catalog:
    """Assemble, and unless `quiet` say what is in doubt. The sample has doubts on purpose."""
    catalog = assemble(snapshot, dataset.results, dataset.unplaced, dataset.settings)
    if not quiet:
        cautions.report_doubts(catalog, strict=source.strict)
    return catalog


def _fetch(source: SourceOptions) -> Snapshot:
    """The files of any source but the Hub."""
    if source.url:
        from trainium_lookup.pull.published import read_published

        return read_published(source.url)
    if source.path:
        return folders.load_any(source.path)
    return folders.load(folders.SAMPLE if source.sample else source.stored)


def _read(
    source: SourceOptions, snapshot: Snapshot, wanted: Collection[str] | None = None
) -> Dataset:
    from trainium_lookup.read.dataset import read

    unread = folders.unread_in(source.path) if source.path else ()
    return read(snapshot, source.settings, wanted, unread)


def _accept(source: SourceOptions, snapshot: Snapshot, dataset: Dataset) -> Snapshot:
    """Refuse what cannot be used, say what had to be guessed, and note what the files hold."""
    dataset.require_usable()
    if not snapshot.sample:  # It has an unknown label on purpose.
        cautions.report_guesses(dataset, strict=source.strict)
    if not snapshot.history.stacks:  # Bare files, whose site's snapshot.zip a pull may follow.
        snapshot = carry_over.remembering(snapshot, dataset.results, ())
    return replace(snapshot, sample=dataset.made_up)


def _pull(source: SourceOptions) -> Catalog:
    """Replace the stored snapshot, but only with one that has been read and assembled whole."""
    from trainium_lookup.pull.files import pull_dataset
    from trainium_lookup.pull.transport import Hub

    hub = Hub() if source.is_hub else None
    check = partial(folders.check_replaceable, source.stored, source.inputs)
    with swap.replacing(source.stored, folders.foreign_in, check) as folder:
        earlier = _earlier(source)
        fetched = pull_dataset(hub, source.revision, earlier) if hub else _fetch(source)
        dataset = _read(source, fetched)
        snapshot = _accept(source, fetched, dataset)
        cautions.check_losses(source, snapshot, dataset, earlier)
        # Made-up models must never live on in a real site.
        earlier = [each for each in earlier if each.sample == snapshot.sample]
        if hub:
            snapshot = _with_listings(hub, source, snapshot, dataset, earlier)
        snapshot = carry_over.remembering(snapshot, dataset.results, earlier)
        catalog = catalog_of(source, snapshot, dataset, quiet=fetched.sample)
        folders.save(snapshot, folder)
    return catalog


def _with_listings(
    hub: Hub, source: SourceOptions, new: Snapshot, dataset: Dataset, earlier: list[Snapshot]
) -> Snapshot:
    from trainium_lookup.pull.listings import pull_listings

    stored = earlier[-1].listings if earlier else Listings()
    listings = pull_listings(hub, dataset.results, source.settings.ranking_size, stored)
    return replace(new, listings=listings)


def _earlier(source: SourceOptions) -> list[Snapshot]:
    """The snapshots that a pull follows on from, oldest first."""
    found = [folders.load_to_replace(source.stored)]
    if isinstance(source.restore, Path):
        found.append(folders.load_published(source.restore))
        if found[-1] is None:
            console.note(
                f"Nothing is published in {source.restore} yet, so this pull starts afresh."
            )
    elif source.restore:
        from trainium_lookup.pull.published import restore_published

        found.append(restore_published(source.restore))
    return sorted(filter(None, found), key=_pull_time)


def _pull_time(snapshot: Snapshot) -> float:
    return snapshot.origin.pulled_at.timestamp() if snapshot.origin.pulled_at else 0


def _stored_if_sound(source: SourceOptions) -> list[Snapshot]:
    try:
        return [folders.load(source.stored)]
    except Problem:
        return []  # The Hub can answer without it.
