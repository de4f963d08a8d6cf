"""Write the pages that MkDocs rendered from Markdown, with the same frame as the other pages."""

import re
from collections.abc import Iterator
from functools import partial

from markupsafe import Markup

from trainium_lookup.catalog.popularity import examples
from trainium_lookup.present import urls
from trainium_lookup.site import card
from trainium_lookup.site.renderer import Job, ProsePage, Renderer

_EXAMPLE = "<code data-example-model></code>"
_SLASH_IN_CODE = re.compile(r"(?<!<pre>)<code>[^<]*/[^<]*(?=</code>)")


def jobs(renderer: Renderer) -> Iterator[Job]:
    for page in renderer.shell.prose:
        yield partial(_write, renderer, page)


def _content(renderer: Renderer, page: ProsePage) -> Markup:
    """Return a page's HTML with a real model as its example, and line breaks allowed in paths."""
    example = "".join(model.id for model in examples(renderer.catalog, 1))
    html = page.html.replace(_EXAMPLE, Markup("<code>{}</code>").format(example))
    return Markup(_SLASH_IN_CODE.sub(lambda code: code[0].replace("/", "/<wbr>"), html))


def _write(renderer: Renderer, page: ProsePage) -> None:
    shows_card = page.meta.get("card", False)
    text = renderer.catalog.snapshot.card if shows_card else None
    # A page at the home page's path gets no tab, since under that tab the header has no search box.
    tab = "" if page.path == urls.HOME else page.path
    renderer.page(
        page.path,
        "prose",
        page.title,
        page.meta.get("description", page.title),
        tab,
        content=_content(renderer, page),
        shows_card=shows_card,
        card=text and card.to_html(text),
        licence=text and card.licence_of(text),
    )
