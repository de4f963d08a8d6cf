from pathlib import Path

import click

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.cli import options
from trainium_lookup.cli.show import saving, text, trial
from trainium_lookup.present import answers
from trainium_lookup.present.steps import Code, Step
from trainium_lookup.query.own import with_own_results
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.query.subject import Subject, subject_named
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import MADE_UP_NOTICE


@click.command
@click.argument("model")
@click.option("--save", type=options.PATH, metavar="DIR", help="Write its run.py or try.py there.")
@options.as_json
@options.stack
@options.source(options.own, options.max_age, *options.ASKED)
def show(
    source: SourceOptions, stack: StackOptions, *, model: str, save: Path | None, as_json: bool
) -> bool:
    """Print a model's verdict and recipe. MODEL is an id, a URL or a checkpoint's folder."""
    if not model.strip():
        raise Problem("Name a model: its id, its URL, or a checkpoint’s folder.")
    catalog = with_own_results(catalog_from(source, with_listings=True), source.own_file)
    subject = subject_named(catalog, model, stack)
    verdict = subject.verdict
    getting = Step(("Get the script:",), ("repeat this command with ", Code("--save ."), "."))
    if save and (path := _save(catalog, subject, save)):
        getting = Step(("Go to the script.",), ("It is saved as ", Code(str(path)), "."))
    if as_json:
        console.answer_json(answers.show(catalog, subject))
        return verdict.passed
    if catalog.sample:
        console.answer(MADE_UP_NOTICE)
    console.headline(text.headline(subject), text.COLOURS.get(verdict.status))
    console.answer("\n".join(text.body(catalog, subject, getting)).rstrip())
    return verdict.passed


def _save(catalog: Catalog, subject: Subject, folder: Path) -> Path | None:
    verdict = subject.verdict
    result = verdict.model.results.get(verdict.stack) if verdict.model else None
    if result and (script := result.script_bytes):
        return saving.save(script, folder, "run.py")
    if verdict.passed and verdict.source == "dataset":
        raise Problem("The dataset gives no script for this result, so nothing was saved.")
    return trial.save(catalog, subject, folder)
