import json
from pathlib import Path

import click

from trainium_lookup.cli import options
from trainium_lookup.cli.show import saving, text
from trainium_lookup.present import answers
from trainium_lookup.present.steps import Code, Step
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.query.subject import subject_named
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import MADE_UP_NOTICE


@click.command
@click.argument("model")
@click.option("--save", type=options.PATH, metavar="DIR", help="Write its run.py there.")
@options.as_json
@options.stack
@options.source(options.max_age, *options.ASKED)
def show(
    source: SourceOptions, stack: StackOptions, *, model: str, save: Path | None, as_json: bool
) -> bool:
    """Print a model's verdict and recipe. MODEL is an id, a URL or a checkpoint's folder."""
    if not model.strip():
        raise Problem("Name a model: its id, its URL, or a checkpoint’s folder.")
    catalog = catalog_from(source, with_listings=True)
    subject = subject_named(catalog, model, stack)
    verdict = subject.verdict
    getting = Step(("Get the script:",), ("repeat this command with ", Code("--save ."), "."))
    if save and (script := verdict.result and verdict.result.script_bytes):
        path = saving.save(script, save, "run.py")
        getting = Step(("Go to the script.",), ("It is saved in ", Code(str(path.parent)), "."))
    elif save and verdict.passed:
        raise Problem("The dataset gives no script for this result, so nothing was saved.")
    elif save:
        console.warn("This model has no script on this stack, so nothing was saved.")
    if as_json:
        console.answer(json.dumps(answers.show(catalog, subject), indent=2))
        return verdict.passed
    if catalog.sample:
        console.answer(MADE_UP_NOTICE)
    console.headline(text.headline(subject), text.COLOURS.get(verdict.status))
    console.answer("\n".join(text.body(catalog, subject, getting)).rstrip())
    return verdict.passed
