"""Write the Atom feed, which has an entry for each stack.

Its ids and dates come from the data alone, so a rebuild announces nothing new.
"""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.changes import ChangeKind, Comparison
from trainium_lookup.catalog.versions import NO_DATE
from trainium_lookup.present import urls, wording
from trainium_lookup.records import Stack
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.support.text import listed

# An entry names this many regressed models, and as many fixed ones. Its link leads to them all.
MOST_NAMES = 20


@dataclass(frozen=True, slots=True)
class FeedEntry:
    """What the feed says about one stack."""

    id: str
    stack: Stack
    updated: datetime
    summary: str


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write_feed, renderer)


def _write_feed(renderer: Renderer) -> None:
    catalog = renderer.catalog
    entries = [_entry(catalog, tested) for tested in catalog.by_stack.values()]
    updated = max(entry.updated for entry in entries)
    feed = renderer.render("feed.xml", id=_id(catalog, ""), updated=updated, entries=entries)
    renderer.file(urls.FEED, feed)


def _entry(catalog: Catalog, tested: StackResults) -> FeedEntry:
    """Describe one stack. If its rows have no date, the entry has that of its first pull."""
    stack = tested.stack
    comparisons = catalog.changes[stack]
    sentences = [wording.summary(catalog, tested), wording.changes_summary(comparisons)]
    for comparison in comparisons:
        sentences += _name_changed_models(comparison)
    updated = tested.tested_at or catalog.snapshot.history.stacks.get(stack.id) or NO_DATE
    return FeedEntry(_id(catalog, stack.id), stack, updated, " ".join(sentences))


def _name_changed_models(comparison: Comparison) -> Iterator[str]:
    """Yield a sentence for the regressed models and one for the fixed, most downloaded first."""
    for kind, title in ((ChangeKind.REGRESSED, "Regressed"), (ChangeKind.FIXED, "Fixed")):
        if model_ids := [change.model.id for change in comparison.changes[kind]]:
            yield f"{title} since {comparison.baseline}: {listed(model_ids, MOST_NAMES)}."


def _id(catalog: Catalog, name: str) -> str:
    """Make an id from the dataset's name, so that a site that moves announces nothing twice."""
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{catalog.snapshot.origin.id}/{name}").urn
