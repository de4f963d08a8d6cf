"""The Atom feed: an entry for each stack, with ids and dates that come from the data alone."""

import uuid
from collections.abc import Iterator
from datetime import datetime
from functools import partial

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.versions import NEVER
from trainium_lookup.present import urls
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write, renderer)


def _write(renderer: Renderer) -> None:
    catalog = renderer.catalog
    entries = [
        (tested, _id(catalog, stack.id), _date(catalog, tested))
        for stack, tested in catalog.by_stack.items()
    ]
    updated = max(date for *_, date in entries)
    feed = renderer.render("feed.xml", id=_id(catalog, ""), updated=updated, entries=entries)
    renderer.file(urls.FEED, feed)


def _id(catalog: Catalog, name: str) -> str:
    """Not the site's URL, so that moving the site announces nothing twice."""
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{catalog.snapshot.origin.id}/{name}").urn


def _date(catalog: Catalog, tested: StackResults) -> datetime:
    return tested.tested_at or catalog.snapshot.history.stacks.get(tested.stack.id) or NEVER
