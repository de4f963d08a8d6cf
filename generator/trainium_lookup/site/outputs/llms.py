"""llms.txt: what the site holds, and how a program reads it."""

from collections.abc import Iterator

from trainium_lookup.present import urls
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield lambda: renderer.writer.file(urls.LLMS, renderer.render("llms.txt"))
