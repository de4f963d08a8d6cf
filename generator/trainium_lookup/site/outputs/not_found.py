"""The page that a host serves for a missing one."""

from collections.abc import Iterator
from functools import partial

from trainium_lookup.present import urls
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(
        renderer.page, urls.NOT_FOUND, "not-found", "Page not found", "This site has no such page."
    )
