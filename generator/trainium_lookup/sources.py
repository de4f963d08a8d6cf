"""Get the data from wherever the source options point, and keep the stored snapshot."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from trainium_lookup import console, swap
from trainium_lookup.errors import Problem
from trainium_lookup.read.dataset import EVERYTHING, Dataset, read
from trainium_lookup.settings import Settings
from trainium_lookup.snapshot import folders, memory
from trainium_lookup.snapshot.contents import Listings, Snapshot


@dataclass(frozen=True, slots=True)
class Source:
    """The source options. With none of `path`, `offline` and `sample`, the source is the Hub."""

    settings: Settings
    stored: Path
    config: Path | None = None
    path: Path | None = None
    offline: bool = False
    sample: bool = False
    revision: str | None = None
    strict: bool = False

    @property
    def is_hub(self) -> bool:
        return not (self.path or self.offline or self.sample)


def fetch(source: Source, at_hand: Collection[Snapshot] = ()) -> Snapshot:
    """The source's files, unread. This stores nothing and asks the Hub for no rankings."""
    if source.sample:
        return folders.load(folders.SAMPLE)
    if source.offline:
        return folders.load(source.stored)
    if source.path:
        return folders.load_any(source.path)
    from trainium_lookup.pull.files import pull_dataset

    return pull_dataset(source.revision, at_hand or _stored_if_sound(source))


def load(
    source: Source, wanted: Collection[str] = EVERYTHING, at_hand: Collection[Snapshot] = ()
) -> tuple[Snapshot, Dataset]:
    """Fetch and read, and say what had to be guessed."""
    snapshot = fetch(source, at_hand)
    dataset = read(snapshot, source.settings, wanted)
    dataset.require_usable()
    if not snapshot.sample:  # It has an unknown label on purpose.
        report_doubts(dataset, strict=source.strict)
    if not snapshot.history.stacks:  # Bare files, whose site's snapshot.zip a pull may follow.
        snapshot = memory.remembering(snapshot, dataset.results, ())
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


def pull(
    source: Source, *, allow_removed: bool, restore: str | None = None
) -> tuple[Snapshot, Dataset]:
    """Replace the stored snapshot, but only with one that has been read whole."""
    with swap.replacing(source.stored) as folder:
        earlier = _earlier(source, restore)
        snapshot, dataset = load(source, at_hand=earlier)
        if not allow_removed:
            protected = [each for each in earlier if snapshot.sample or not each.sample]
            memory.refuse_lost_stacks(dataset.results, protected)
        # Made-up models must never live on in a real site.
        earlier = [each for each in earlier if each.sample == snapshot.sample]
        if source.is_hub:
            from trainium_lookup.pull.listings import pull_listings

            stored = earlier[-1].listings if earlier else Listings()
            listings = pull_listings(dataset.results, source.settings.ranking_size, stored)
            snapshot = replace(snapshot, listings=listings)
        snapshot = memory.remembering(snapshot, dataset.results, earlier)
        folders.save(snapshot, folder)
    return snapshot, dataset


def _earlier(source: Source, restore: str | None) -> list[Snapshot]:
    """The snapshots that a pull follows on from, oldest first."""
    found = [folders.load_to_replace(source.stored)]
    if restore:
        from trainium_lookup.pull.published import pull_published

        found.append(pull_published(restore))
    return sorted(filter(None, found), key=_pull_time)


def _pull_time(snapshot: Snapshot) -> float:
    return snapshot.origin.pulled_at.timestamp() if snapshot.origin.pulled_at else 0


def _stored_if_sound(source: Source) -> list[Snapshot]:
    try:
        return [folders.load(source.stored)]
    except Problem:
        return []  # It would only have saved some downloads.
