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
    guard.check_site_folder(out, source.stored, source.path, config.path, config.docs_dir)
    catalog = catalog_from(source, store=source.is_hub)
    written = targets.to_folder(catalog, out, config, site_url)
    summarize(f"Built {out}", catalog, started, counted(written.pages, "page"), size(written.size))
