"""Write every output."""

from functools import partial
from pathlib import Path

import jinja2
from markupsafe import Markup

from trainium_lookup.catalog.catalog import Catalog, Sweep
from trainium_lookup.catalog.model import Model
from trainium_lookup.errors import Problem
from trainium_lookup.site import api, card, urls, views
from trainium_lookup.site.badges import Badges
from trainium_lookup.site.check_page import write_check_page
from trainium_lookup.site.feed import write_feed
from trainium_lookup.site.model_pages import ModelPages
from trainium_lookup.site.renderer import Frame, Renderer
from trainium_lookup.site.search import write_search
from trainium_lookup.site.sharing import run_jobs
from trainium_lookup.site.sitemap import write_sitemap
from trainium_lookup.site.writer import Writer, Written
from trainium_lookup.snapshot.zipped import to_zip


def write_site(catalog: Catalog, frame: Frame, folder: Path) -> Written:
    writer = Writer(folder, sample=catalog.sample)
    renderer = Renderer(catalog, frame, writer)
    try:
        _write_outputs(renderer)
    except jinja2.TemplateSyntaxError as error:
        raise Problem(f"{error.filename}, line {error.lineno}: {error.message}") from error
    return Written(len(renderer.pages), writer.size)


def _write_outputs(renderer: Renderer) -> None:
    catalog = renderer.catalog
    model_pages, badges = ModelPages(renderer), Badges(renderer)

    def write_model(model: Model) -> None:
        model_pages.write(model)
        badges.write(model)
        api.write_model(renderer, model)

    def write_stack(sweep: Sweep) -> None:
        views.write_pinned_views(renderer, sweep)
        api.write_stack(renderer, sweep)

    singles = (views.write_views, write_search, write_check_page, write_feed, api.write_index)
    jobs = [
        *(partial(write, renderer) for write in (*singles, _write_prose)),
        *(partial(write_stack, sweep) for sweep in catalog.sweeps.values()),
        *(partial(write_model, model) for model in catalog.models.values()),
    ]
    run_jobs(jobs, renderer)
    renderer.page(urls.NOT_FOUND, "not-found", "Page not found", "This site has no such page.")
    write_sitemap(renderer)
    renderer.writer.file(urls.SNAPSHOT, to_zip(catalog.snapshot))
    # Without this, GitHub Pages drops the folder of an owner whose name starts with "_".
    renderer.writer.file(".nojekyll", b"")


def _write_prose(renderer: Renderer) -> None:
    text = renderer.catalog.snapshot.card
    for page in renderer.frame.prose:
        shows_card = page.meta.get("card", False)
        renderer.page(
            page.path,
            "prose",
            page.title,
            page.meta.get("description", page.title),
            page.path,
            content=Markup(page.html),
            shows_card=shows_card,
            card=card.to_html(text) if text and shows_card else None,
            licence=card.licence_of(text or ""),
        )
