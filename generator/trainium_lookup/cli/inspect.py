import click

from trainium_lookup.cli import options
from trainium_lookup.sources import cautions
from trainium_lookup.sources.loading import catalog_of, read_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.text import MADE_UP_NOTICE


@click.command
@options.source(options.strict, *options.ANYWHERE)
def inspect(source: SourceOptions) -> None:
    """Print how the dataset's columns and labels are read."""
    snapshot, dataset = read_from(source)
    console.answer(f"{MADE_UP_NOTICE}\n\n" * dataset.made_up + str(dataset.report))
    dataset.require_usable()
    if source.strict:
        cautions.report_guesses(dataset, strict=True)
    catalog_of(source, snapshot, dataset, quiet=False)
