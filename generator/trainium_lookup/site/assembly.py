"""Write every output."""

from pathlib import Path

import jinja2

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.site.assets import require_assets
from trainium_lookup.site.outputs import (
    all_models,
    api,
    badges,
    check_page,
    errors,
    feed,
    host_files,
    llms,
    model_pages,
    not_found,
    prose,
    provenance,
    result_pages,
    search,
    shell_script,
    views,
)
from trainium_lookup.site.outputs.sitemap import write_sitemap
from trainium_lookup.site.renderer import Frame, Renderer
from trainium_lookup.site.spool import Spool
from trainium_lookup.site.two_processes import run_jobs
from trainium_lookup.site.writer import Writer, Written
from trainium_lookup.support.errors import Problem

OUTPUTS = (
    views,
    search,
    check_page,
    errors,
    prose,
    not_found,
    feed,
    shell_script,
    provenance,
    llms,
    host_files,
    all_models,
    model_pages,
    result_pages,
    badges,
    api,
)


def write_site(catalog: Catalog, frame: Frame, folder: Path, spool: Spool | None) -> Written:
    writer = Writer(folder, spool, sample=catalog.sample)
    renderer = Renderer(catalog, frame, writer)
    try:
        run_jobs([job for output in OUTPUTS for job in output.jobs(renderer)], renderer)
        write_sitemap(renderer)  # Last, as it lists the pages of all the others.
    except jinja2.TemplateSyntaxError as error:
        raise Problem(f"{error.filename}, line {error.lineno}: {error.message}") from error
    require_assets(writer, renderer.pages)
    return Written(len(renderer.pages), writer.size)
