"""Define the commands that write a site: `build`, `serve` and `mirror`.

A *mirror* is the site as one zip. A *pull* downloads the dataset and stores it as the *snapshot*.
*Own results* are the runs that the user's team recorded, which a site may show too.
"""

import io
import time
import zipfile
from functools import partial
from pathlib import Path

import click

from trainium_lookup import settings
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.cli import options
from trainium_lookup.cli.build.server import SiteServer
from trainium_lookup.cli.terminal import summarize
from trainium_lookup.limits import MB
from trainium_lookup.query.own import with_own_results_to_publish
from trainium_lookup.snapshot.format import OWN_RESULTS
from trainium_lookup.snapshot.zipped import ZIP_NAME
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console, guard
from trainium_lookup.support.text import counted, size

GITHUB_PAGES_BYTES = 1000 * MB

_SOURCE_OPTIONS = (options.own, options.strict, options.allow_removed, *options.ALL_SOURCES)
_out_folder_option = click.option(
    "--out", type=options.PATH, default="site", help="The folder to write."
)
_site_url_option = click.option(
    "--site-url", metavar="URL", callback=options.site_url, help="Where it will be hosted."
)


@click.command
@_out_folder_option
@_site_url_option
@options.source(*_SOURCE_OPTIONS)
def build(source: SourceOptions, *, out: Path, site_url: str | None) -> None:
    """Pull, then write the site."""
    _write_site(source, out, site_url, as_mirror=False)


@click.command
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, help="The port. 0 picks a free one."
)
@_out_folder_option
@_site_url_option
@options.source(*_SOURCE_OPTIONS)
def serve(source: SourceOptions, *, port: int, out: Path, site_url: str | None) -> None:
    """Build, then serve the site on 127.0.0.1."""
    # The port is taken first, so that a busy one does not cost a build.
    with SiteServer(out, port, site_url) as server:
        _write_site(source, out, site_url, as_mirror=False)
        console.answer(f"Serving {server.url} (Ctrl+C stops it)")
        server.serve_until_interrupted()


@click.command
@click.option("--out", type=options.PATH, default="trainium-lookup.zip", help="The zip to write.")
@_site_url_option
@options.source(*_SOURCE_OPTIONS)
def mirror(source: SourceOptions, *, out: Path, site_url: str | None) -> None:
    """Build, then write one zip that works with no network."""
    _write_site(source, out, site_url, as_mirror=True)


def _write_site(source: SourceOptions, out: Path, site_url: str | None, *, as_mirror: bool) -> None:
    """Get the data, write the site or the mirror to `out`, and say what was written."""
    from trainium_lookup.site import build  # Imported here, so that --help is quick.

    started = time.perf_counter()
    config = settings.load_config(source.config)
    check_output = guard.check_mirror_file if as_mirror else guard.check_site_folder
    check = partial(check_output, out, source.snapshot_folder, source.inputs)
    # The build checks again before it replaces `out`. Checking now spares a needless download.
    check()
    catalog = catalog_from(source, store=source.is_hub)
    catalog = with_own_results_to_publish(catalog, source.own_file)
    loses_own_results = not (catalog.own_results or source.own_file) and _has_own_results(out)
    written = build.build(catalog, config, out, site_url, as_mirror=as_mirror, check=check)
    if loses_own_results:
        console.warn(
            f"The earlier {out} had own results, and this one has none, as none were given.\n"
            "To have them again, repeat this command with --own and your file of them."
        )
    pages, site_size = counted(written.pages, "page"), size(written.size)
    if as_mirror:
        sizes = f"{size(out.stat().st_size)} ({site_size} unzipped)"
        summarize(f"Wrote {out}", catalog, started, pages, sizes)
        return
    if written.size > GITHUB_PAGES_BYTES:
        _warn_of_size(site_size, catalog)
    summarize(f"Built {out}", catalog, started, pages, site_size)


def _warn_of_size(site_size: str, catalog: Catalog) -> None:
    """Warn that a site is too large for GitHub Pages, and say what can still be done."""
    advice = (
        "Amazon S3 or your own web server, such as nginx, has no such limit: "
        "see docs/publishing.md."
    )
    if catalog.settings.result_pages == "all":
        setting = '"result_pages: runs"'
        advice = f"The setting {setting} leaves out the forwarding pages of rows not run. {advice}"
    console.warn(f"The site is {site_size}, over the 1 GB that GitHub Pages takes.\n{advice}")


def _has_own_results(out: Path) -> bool:
    """Tell whether the site or mirror that is now at `out` carries own results in its snapshot."""
    try:
        if out.is_dir():
            snapshot = (out / ZIP_NAME).read_bytes()
        else:
            snapshot = zipfile.Path(out, f"{guard.MIRROR_FOLDER}/{ZIP_NAME}").read_bytes()
        return zipfile.Path(io.BytesIO(snapshot), OWN_RESULTS).exists()
    except (OSError, zipfile.BadZipFile):
        return False
