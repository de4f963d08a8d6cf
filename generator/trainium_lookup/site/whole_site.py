"""Write every file of a site, by running the jobs of each module in `outputs`."""

from dataclasses import dataclass

import jinja2

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.site.assets import check_assets_exist
from trainium_lookup.site.outputs import (
    all_models,
    api,
    badges,
    check_page,
    common_assets,
    errors,
    feed,
    model_pages,
    prose,
    relatives,
    result_pages,
    search,
    single_files,
    stack_views,
    stacks_page,
)
from trainium_lookup.site.outputs.single_files import write_sitemap
from trainium_lookup.site.renderer import Renderer, Shell
from trainium_lookup.site.two_processes import run_jobs
from trainium_lookup.site.writer import Writer
from trainium_lookup.support.errors import Problem

# Each of these modules has a function `jobs`, which yields the work of writing its files.
# Modules whose single jobs take long come first. Short jobs are left for the end, so that the two
# processes that share the work finish at about the same time.
OUTPUTS = (
    api,
    stack_views,
    stacks_page,
    search,
    check_page,
    errors,
    prose,
    feed,
    common_assets,
    single_files,
    all_models,
    model_pages,
    relatives,
    result_pages,
    badges,
)


@dataclass(frozen=True, slots=True)
class SiteSize:
    """How many pages a site has, and the size of all its files in bytes."""

    pages: int
    size: int


def write_site(catalog: Catalog, shell: Shell, writer: Writer) -> SiteSize:
    """Write all of a site's files, and count its pages and bytes.

    `shell` is the HTML around every page's content, with the theme's files.
    """
    renderer = Renderer(catalog, shell, writer)
    for path, source in shell.files.items():
        content = source.read_bytes()
        writer.file(path, content)
        renderer.size += len(content)
    try:
        run_jobs([job for output in OUTPUTS for job in output.jobs(renderer)], renderer)
        write_sitemap(renderer)  # Last, as it lists the pages of all the others.
    except jinja2.TemplateSyntaxError as error:
        raise Problem(f"{error.filename}, line {error.lineno}: {error.message}") from error
    check_assets_exist(writer, renderer.pages)
    return SiteSize(len(renderer.pages), renderer.size)
