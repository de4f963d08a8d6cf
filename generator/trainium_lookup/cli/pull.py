import time

import click

from trainium_lookup.cli import options
from trainium_lookup.cli.summary import summarize
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support.text import counted, size

_restore = click.option(
    "--restore",
    metavar="PATH|URL",
    callback=options.path_or_url,
    help="Follow on from a published site's snapshot, if there is one, or a snapshot.zip.",
)


@click.command
@options.source(_restore, options.strict, options.allow_removed, *options.PULLABLE)
def pull(source: SourceOptions) -> None:
    """Store a snapshot of the dataset and the Hub's rankings."""
    started = time.perf_counter()
    catalog = catalog_from(source, store=True)
    figures = (
        counted(sum(len(model.rows) for model in catalog.models.values()), "row"),
        counted(len(catalog.snapshot.listings.rankings), "ranking"),
        size(sum(map(len, catalog.snapshot.files.values()))),
    )
    summarize(f"Stored {source.stored}", catalog, started, *figures)
