import time

from trainium_lookup.cli.summary import summarize
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support.text import counted, size


def run(source: SourceOptions) -> None:
    started = time.perf_counter()
    catalog = catalog_from(source, store=True)
    figures = (
        counted(sum(len(model.rows) for model in catalog.models.values()), "row"),
        counted(len(catalog.snapshot.listings.rankings), "ranking"),
        size(sum(map(len, catalog.snapshot.files.values()))),
    )
    summarize(f"Stored {source.stored}", catalog, started, *figures)
