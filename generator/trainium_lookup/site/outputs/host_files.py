"""The files that no reader opens: the site's own data, and a word to its host."""

from collections.abc import Iterator
from functools import partial

from trainium_lookup.present import urls
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.snapshot.zipped import to_zip


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield lambda: renderer.writer.file(urls.SNAPSHOT, to_zip(renderer.catalog.snapshot))
    # Without this, GitHub Pages drops the folder of an owner whose name starts with "_".
    yield partial(renderer.writer.file, ".nojekyll", b"")
