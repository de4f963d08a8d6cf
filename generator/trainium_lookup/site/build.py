"""Build a site from a catalog, as a folder or a zip. Start reading here."""

from collections.abc import Callable
from pathlib import Path

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.settings import ConfigFile
from trainium_lookup.site.mirror import zip_at
from trainium_lookup.site.shell.run import shell_from
from trainium_lookup.site.whole_site import SiteSize, write_site
from trainium_lookup.site.writer import folder_at
from trainium_lookup.support import guard


def build(
    catalog: Catalog,
    config: ConfigFile,
    out: Path,
    site_url: str | None,
    *,
    as_mirror: bool,
    check: Callable[[], None],
) -> SiteSize:
    """Write the site of a catalog to the folder `out`, or with `as_mirror` to the zip `out`.

    `out` is replaced whole, or not at all. `check` raises if it must not be replaced, and is called
    both before and after the site is written.
    """
    destination = zip_at(out, check) if as_mirror else folder_at(out, check)
    # The shell is the HTML that every page has around its content. MkDocs renders it.
    with shell_from(config, site_url) as shell, destination as writer:
        written = write_site(catalog, shell, writer)
        # The marker file tells a later build which entries it may replace.
        marker = guard.marker_for(writer.top_names())
        writer.file(guard.MARKER, marker)
    return SiteSize(written.pages, written.size + len(marker))
