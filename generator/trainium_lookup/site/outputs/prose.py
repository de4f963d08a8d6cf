"""The pages that MkDocs rendered from Markdown, in the same shell as the rest."""

from collections.abc import Iterator
from functools import partial

from markupsafe import Markup

from trainium_lookup.site import card
from trainium_lookup.site.renderer import Job, ProsePage, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    for page in renderer.shell.prose:
        yield partial(_write, renderer, page)


def _write(renderer: Renderer, page: ProsePage) -> None:
    shows_card = page.meta.get("card", False)
    text = renderer.catalog.snapshot.card if shows_card else None
    renderer.page(
        page.path,
        "prose",
        page.title,
        page.meta.get("description", page.title),
        page.path,
        content=Markup(page.html),
        shows_card=shows_card,
        card=text and card.to_html(text),
        licence=text and card.licence_of(text),
    )
