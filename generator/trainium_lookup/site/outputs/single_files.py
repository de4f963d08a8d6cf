"""Write the small files of which a site has one, such as llms.txt, the 404 page and the sitemap."""

from collections.abc import Iterator
from dataclasses import replace

from trainium_lookup.present import urls, wording
from trainium_lookup.present.formats import instant
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.snapshot.zipped import to_zip

# The sitemap protocol allows this many addresses in one file.
MOST_URLS = 50_000


def jobs(renderer: Renderer) -> Iterator[Job]:
    """Yield the work of writing each of these files."""
    catalog = renderer.catalog
    yield lambda: renderer.file(urls.LLMS, renderer.render("llms.txt"))
    # snapshot.zip holds the settings with which the dataset was read, so that a command that reads
    # the zip gives the same verdicts as the pages.
    with_settings = replace(catalog.snapshot, reading=catalog.settings.reading)
    yield lambda: renderer.file(urls.SNAPSHOT, to_zip(with_settings))
    # Without this file, GitHub Pages drops the folder of an owner whose name starts with "_".
    yield lambda: renderer.file(".nojekyll", b"")
    # The dataset's commit and the date of its download go into one JavaScript file that all pages
    # load. Otherwise every page would change with each nightly download.
    pull = {"words": wording.provenance(catalog), "at": instant(catalog.snapshot.origin.pulled_at)}
    yield lambda: renderer.script_data("pull", pull)
    yield lambda: renderer.page(
        urls.NOT_FOUND, "not-found", "Page not found", "This site has no such page."
    )


def write_sitemap(renderer: Renderer) -> None:
    """Write the sitemap, split under an index once there are more pages than one may list.

    It lists the pages that have been written, so call it after all jobs are done.
    """

    def write(path: str, entries: list[str], *, index: bool = False) -> None:
        renderer.file(path, renderer.render("sitemap.xml", paths=entries, index=index))

    pages = sorted(path for path in renderer.pages if path != urls.NOT_FOUND)
    if len(pages) <= MOST_URLS:
        write(urls.SITEMAP, pages)
        return
    parts = []
    for number, start in enumerate(range(0, len(pages), MOST_URLS), start=1):
        parts.append(urls.sitemap_part(number))
        write(parts[-1], pages[start : start + MOST_URLS])
    write(urls.SITEMAP, parts, index=True)
