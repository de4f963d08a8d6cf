"""Warn about doubtful, old or shrunken data, or refuse it, before an answer rests on it.

A *snapshot* is a copy of the dataset, and a *pull* replaces the stored one. A *stack* is a compiler
and library version that were tested together. The *sample* is made-up data.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.snapshot import history
from trainium_lookup.snapshot.contents import Snapshot
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed

if TYPE_CHECKING:
    from trainium_lookup.read.dataset import Dataset


def report_guesses(dataset: Dataset, *, strict: bool) -> None:
    """Warn of what the reader guessed or could not find. With `strict`, refuse the data."""
    _warn_or_refuse(
        "Some of the dataset had to be guessed, or was not found:",
        dataset.report.doubts(),
        'Run `trainium-lookup inspect`, and set "columns" or "labels" in mkdocs.yml.',
        strict=strict,
    )


def report_doubts(catalog: Catalog, *, strict: bool) -> None:
    """Warn if it is uncertain which stack is the newest, or if that one has run few models.

    With `strict`, refuse the data instead.
    """
    advice = "Wait for the dataset to change, or pin an older commit with --revision."
    _warn_or_refuse(
        "Some verdicts need care:",
        catalog.doubts,
        f"{advice} Without --strict, this is a warning." if strict else "",
        strict=strict,
    )


def check_age(snapshot: Snapshot, days: float) -> None:
    """Refuse a snapshot that was pulled more than `days` ago, or that has no date."""
    pulled_at = snapshot.origin.pulled_at
    if pulled_at is None:
        raise Problem(
            "The data has no date to say when it was pulled, so --max-age cannot be met.\n"
            "Use a snapshot that was pulled from the Hub, or leave out --max-age."
        )
    age = (datetime.now(UTC) - pulled_at) / timedelta(days=1)
    if age > days:
        raise Problem(
            f"The snapshot was pulled on {pulled_at:%Y-%m-%d}, {age:,.1f} days ago, which is over "
            f"--max-age {days:g}.\nPull a newer one, or have the site that it came from rebuilt."
        )


def warn_of_lost_stacks(dataset: Dataset, stored: Sequence[Snapshot]) -> None:
    """Warn if the Hub no longer has a stack that the stored snapshot has."""
    real = [each for each in stored if not each.sample]
    if lost := history.lost_stacks(dataset.results, real):
        console.warn(
            f"The Hub's data has lost stacks that the stored snapshot has: {listed(lost)}.\n"
            "This answer does without them. Pass --offline to use the stored snapshot."
        )


def check_losses(
    source: SourceOptions, new: Snapshot, dataset: Dataset, earlier: Sequence[Snapshot]
) -> None:
    """Refuse a pull that has lost stacks or many rows, unless --allow-removed is given.

    `earlier` are the snapshots that it follows on from, oldest first: the stored one, and the one
    that --restore names.
    """
    # This is imported here so that --help does not wait for pyarrow.
    from trainium_lookup.read.dataset import earlier_results

    # Real data may replace the sample, although it has none of the sample's stacks.
    protected = [each for each in earlier if new.sample or not each.sample]
    if not source.allow_removed:
        history.refuse_lost_stacks(dataset.results, protected)
    # If the Parquet files are unchanged, no row can be lost, and the old ones need not be read.
    if not protected or protected[-1].tables == new.tables:
        return
    try:
        before = earlier_results(protected[-1], dataset.settings)
    except Problem as error:
        cause = str(error).partition("\n")[0]
        console.warn(f"This pull's rows cannot be compared with the last one's. {cause}")
    else:
        history.check_lost_rows(dataset.results, before, allowed=source.allow_removed)


def _warn_or_refuse(heading: str, doubts: Sequence[str], advice: str, *, strict: bool) -> None:
    """Print any doubts as one warning or, with `strict`, raise them as an error."""
    if not doubts:
        return
    message = "\n".join([heading, *(f"  - {doubt}" for doubt in doubts), advice]).rstrip()
    if strict:
        raise Problem(message)
    console.warn(message)
