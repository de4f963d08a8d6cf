"""Write the pages that MkDocs rendered from Markdown, with the same frame as the other pages."""

import re
from collections.abc import Iterator
from functools import partial

from markupsafe import Markup

from trainium_lookup.catalog.popularity import examples
from trainium_lookup.present import urls
from trainium_lookup.site import card
from trainium_lookup.site.renderer import Job, ProsePage, Renderer

# A page has this where the id of one of the site's models should stand.
_EXAMPLE_SLOT = "<code data-example-model></code>"
# Inline code that has a slash, such as <code>api/v1/index.json, up to its closing tag.
_SLASH_IN_CODE = re.compile(r"(?<!<pre>)<code>[^<]*/[^<]*(?=</code>)")


def jobs(renderer: Renderer) -> Iterator[Job]:
    for page in renderer.shell.prose:
        yield partial(_write_page, renderer, page)


def _content(renderer: Renderer, page: ProsePage) -> Markup:
    """Return a page's HTML with a real model as its example, and line breaks allowed in paths."""
    example = "".join(model.id for model in examples(renderer.catalog, 1))
    html = page.html.replace(_EXAMPLE_SLOT, Markup("<code>{}</code>").format(example))
    return Markup(_SLASH_IN_CODE.sub(lambda code: code[0].replace("/", "/<wbr>"), html))


def _write_page(renderer: Renderer, page: ProsePage) -> None:
    """Write a page. If its front matter has `card: true`, the dataset's card follows it."""
    shows_card = page.meta.get("card", False)
    card_text = renderer.catalog.snapshot.card if shows_card else None
    # Our home page has its own search box, so the header omits its box under that tab. A team's
    # page that replaces ours has no box, so it gets no tab.
    tab = "" if page.path == urls.HOME else page.path
    renderer.page(
        page.path,
        "prose",
        page.title,
        page.meta.get("description", page.title),
        tab,
        content=_content(renderer, page),
        shows_card=shows_card,
        card=card.to_html(card_text) if card_text else None,
        licence=card.licence_of(card_text) if card_text else None,
    )
