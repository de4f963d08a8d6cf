"""Put a finished site in place, as a folder or a zip."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.limits import MB
from trainium_lookup.mkdocs_adapter.run import render
from trainium_lookup.settings import Config
from trainium_lookup.site.spool import Spool
from trainium_lookup.site.writer import Written
from trainium_lookup.support import archive, console, guard, swap
from trainium_lookup.support.files import files_in
from trainium_lookup.support.text import size

GITHUB_PAGES_BYTES = 1000 * MB


def to_folder(catalog: Catalog, out: Path, config: Config, site_url: str | None) -> Written:
    with swap.replacing(out, guard.foreign_in_site) as folder:
        written = _write(catalog, folder, config, site_url)
    if written.size > GITHUB_PAGES_BYTES:
        console.warn(
            f"The site is {size(written.size)}, over the 1 GB that GitHub Pages takes.\n"
            'The setting "result_pages: runs" leaves out the pages of rows that were not run. '
            "Amazon S3 or your own web server, such as nginx, has no such limit: "
            "see docs/publishing.md."
        )
    return written


def to_mirror(catalog: Catalog, out: Path, config: Config, site_url: str | None) -> Written:
    with swap.replacing(out) as target, ExitStack() as stack:
        folder, spool = target.with_suffix(".site"), Spool(target.with_suffix(".spool"), stack)
        written = _write(catalog, folder, config, site_url, spool)
        for name in files_in(folder):
            spool.add(name, (folder / name).read_bytes())
        entries = (
            (f"{guard.MIRROR_FOLDER}/{name}", spool[name])
            for name in console.progress(sorted(spool), "Zipping")
        )
        with target.open("wb") as file:
            archive.write_zip(file, entries, compress=True)
    return written


def _write(
    catalog: Catalog, folder: Path, config: Config, site_url: str | None, spool: Spool | None = None
) -> Written:
    written = render(catalog, folder, config, site_url, spool)
    return replace(written, size=written.size + guard.list_in_marker(folder, hidden=True))
