import time
from pathlib import Path

from trainium_lookup.cli.summary import summarize
from trainium_lookup.publish import targets
from trainium_lookup.settings import Config
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import guard
from trainium_lookup.support.text import counted, size


def run(source: SourceOptions, config: Config, *, out: Path, site_url: str | None) -> None:
    started = time.perf_counter()
    guard.check_mirror_file(out, source.stored, source.path, config.path)
    catalog = catalog_from(source, store=source.is_hub)
    written = targets.to_mirror(catalog, out, config, site_url)
    sizes = f"{size(out.stat().st_size)} ({size(written.size)} unzipped)"
    summarize(f"Wrote {out}", catalog, started, counted(written.pages, "page"), sizes)
