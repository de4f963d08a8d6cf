"""The pull's commit and date, in one small file. In every page, they would change it each night."""

from collections.abc import Iterator
from functools import partial

from trainium_lookup.present import wording
from trainium_lookup.present.formats import instant
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    catalog = renderer.catalog
    data = {"words": wording.provenance(catalog), "at": instant(catalog.snapshot.origin.pulled_at)}
    yield partial(renderer.writer.script_data, "pull", data)
