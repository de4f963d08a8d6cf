"""Define `inspect`, which shows how the dataset's columns and labels were understood."""

import click

from trainium_lookup.cli import options
from trainium_lookup.sources import cautions
from trainium_lookup.sources.loading import assemble_and_report, read_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.text import MADE_UP_NOTICE


@click.command
@options.source(options.strict, *options.ALL_SOURCES)
def inspect(source: SourceOptions) -> None:
    """Print how the dataset is read, and a config that settles each guess."""
    # These are imported here so that --help does not wait for pyarrow.
    from trainium_lookup.read.dataset import WITH_EXAMPLES
    from trainium_lookup.read.proposal import proposed_config

    snapshot, dataset = read_from(source, WITH_EXAMPLES)
    if dataset.made_up:
        console.answer(f"{MADE_UP_NOTICE}\n")
    if dataset.settings.reading != source.settings.reading:
        console.answer("This snapshot includes its site's settings. Yours override them.\n")
    console.answer(str(dataset.report))
    if config := proposed_config(dataset.report, dataset.settings):
        console.answer(f"\n# Correct this, save it as my.yml, and pass --config my.yml.\n{config}")
    # The report is printed first, because it is most needed where the data is then refused.
    dataset.require_usable()
    if source.strict:
        cautions.report_guesses(dataset, strict=True)
    assemble_and_report(source, snapshot, dataset, quiet=False)
