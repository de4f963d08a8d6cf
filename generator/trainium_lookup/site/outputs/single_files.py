"""The files that take no more than a line each."""

from collections.abc import Iterator
from dataclasses import replace

from trainium_lookup.present import urls, wording
from trainium_lookup.present.formats import instant
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.snapshot.zipped import to_zip


def jobs(renderer: Renderer) -> Iterator[Job]:
    catalog = renderer.catalog
    yield lambda: renderer.file(urls.LLMS, renderer.render("llms.txt"))
    # With the settings, whoever reads this file gets the verdicts that the pages give.
    carried = replace(catalog.snapshot, reading=catalog.settings.reading)
    yield lambda: renderer.file(urls.SNAPSHOT, to_zip(carried))
    # Without this, GitHub Pages drops the folder of an owner whose name starts with "_".
    yield lambda: renderer.file(".nojekyll", b"")
    # In every page, the pull's commit and date would change it each night.
    pull = {"words": wording.provenance(catalog), "at": instant(catalog.snapshot.origin.pulled_at)}
    yield lambda: renderer.script_data("pull", pull)
    yield lambda: renderer.page(
        urls.NOT_FOUND, "not-found", "Page not found", "This site has no such page."
    )
