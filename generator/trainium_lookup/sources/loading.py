"""Get the data from wherever the source options point, and keep the stored snapshot."""

from collections.abc import Collection
from dataclasses import replace

from trainium_lookup.catalog.assemble import assemble
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.read.dataset import EVERYTHING, Dataset, read
from trainium_lookup.snapshot import carry_over, folders
from trainium_lookup.snapshot.contents import Listings, Snapshot
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console, swap
from trainium_lookup.support.errors import Problem


def catalog_from(
    source: SourceOptions, wanted: Collection[str] = EVERYTHING, *, store: bool = False
) -> Catalog:
    """Read the `wanted` fields. With `store`, the data also replaces the stored snapshot."""
    snapshot, dataset = _pull(source) if store else _load(source, wanted)
    return assemble(snapshot, dataset.results, dataset.unplaced, source.settings)


def fetch(source: SourceOptions, at_hand: Collection[Snapshot] = ()) -> Snapshot:
    """The source's files, unread. This stores nothing and asks the Hub for no rankings."""
    if source.sample:
        return folders.load(folders.SAMPLE)
    if source.offline:
        return folders.load(source.stored)
    if source.path:
        return folders.load_any(source.path)
    from trainium_lookup.pull.files import pull_dataset

    return pull_dataset(source.revision, at_hand or _stored_if_sound(source))


def _load(
    source: SourceOptions, wanted: Collection[str] = EVERYTHING, at_hand: Collection[Snapshot] = ()
) -> tuple[Snapshot, Dataset]:
    """Fetch and read, and say what had to be guessed."""
    snapshot = fetch(source, at_hand)
    dataset = read(snapshot, source.settings, wanted)
    dataset.require_usable()
    if not snapshot.sample:  # It has an unknown label on purpose.
        report_doubts(dataset, strict=source.strict)
    if not snapshot.history.stacks:  # Bare files, whose site's snapshot.zip a pull may follow.
        snapshot = carry_over.remembering(snapshot, dataset.results, ())
    return replace(snapshot, sample=dataset.made_up), dataset


def report_doubts(dataset: Dataset, *, strict: bool) -> None:
    if doubts := dataset.report.doubts():
        message = (
            "Reading the dataset took guesses, or had to do without:\n"
            + "".join(f"  - {doubt}\n" for doubt in doubts)
            + 'Run `trainium-lookup inspect`, and set "columns" or "labels" in mkdocs.yml.'
        )
        if strict:
            raise Problem(message)
        console.warn(message)


def _pull(source: SourceOptions) -> tuple[Snapshot, Dataset]:
    """Replace the stored snapshot, but only with one that has been read whole."""
    with swap.replacing(source.stored) as folder:
        earlier = _earlier(source)
        snapshot, dataset = _load(source, at_hand=earlier)
        if not source.allow_removed:
            protected = [each for each in earlier if snapshot.sample or not each.sample]
            carry_over.refuse_lost_stacks(dataset.results, protected)
        # Made-up models must never live on in a real site.
        earlier = [each for each in earlier if each.sample == snapshot.sample]
        if source.is_hub:
            from trainium_lookup.pull.listings import pull_listings

            stored = earlier[-1].listings if earlier else Listings()
            listings = pull_listings(dataset.results, source.settings.ranking_size, stored)
            snapshot = replace(snapshot, listings=listings)
        snapshot = carry_over.remembering(snapshot, dataset.results, earlier)
        folders.save(snapshot, folder)
    return snapshot, dataset


def _earlier(source: SourceOptions) -> list[Snapshot]:
    """The snapshots that a pull follows on from, oldest first."""
    found = [folders.load_to_replace(source.stored)]
    if source.restore:
        from trainium_lookup.pull.published import pull_published

        found.append(pull_published(source.restore))
    return sorted(filter(None, found), key=_pull_time)


def _pull_time(snapshot: Snapshot) -> float:
    return snapshot.origin.pulled_at.timestamp() if snapshot.origin.pulled_at else 0


def _stored_if_sound(source: SourceOptions) -> list[Snapshot]:
    try:
        return [folders.load(source.stored)]
    except Problem:
        return []  # It would only have saved some downloads.
