"""The `explain` command."""

import sys

import click

from trainium_lookup.cli import options
from trainium_lookup.cli.explain.text import as_text
from trainium_lookup.inputs.log import is_blank, read_log
from trainium_lookup.present import causes
from trainium_lookup.present.stack_names import names_of
from trainium_lookup.query.explain import explanation_of
from trainium_lookup.records import VERDICTS
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem


@click.command
@click.argument("file", default="-")
@options.as_json
@options.source(*options.ASKED)
def explain(source: SourceOptions, *, file: str, as_json: bool) -> bool:
    """Tell how a run ended, and find its error among the dataset's failures.

    FILE is the run's log. Without it, the log is read from standard input.
    """
    if file == "-" and sys.stdin.isatty():
        console.note("Paste the log, then press Ctrl+D on a line of its own.")
    log = read_log(file)
    if is_blank(log):
        raise Problem(
            f"{'Standard input' if file == '-' else file} is empty, so there is nothing to explain."
            "\nName a log file, or pipe the output with its errors: "
            "python3 run.py 2>&1 | trainium-lookup explain"
        )
    catalog = catalog_from(source, (*VERDICTS, "error"))
    found = explanation_of(catalog.causes, log)
    if found.truncated:
        console.warn(causes.TRUNCATED)
    if as_json:
        console.answer_json(causes.explanation_json(found, sample=catalog.sample))
    else:
        console.answer(as_text(found, names_of(catalog), sample=catalog.sample))
    return found.cause is not None
