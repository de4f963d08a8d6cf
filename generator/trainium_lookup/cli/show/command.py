"""Define the `show` command, which prints what one model's page says."""

from pathlib import Path

import click

from trainium_lookup.cli import options
from trainium_lookup.cli.show import saving, text
from trainium_lookup.present import command_json
from trainium_lookup.query.checkpoints import listed_base
from trainium_lookup.query.own import with_own_results
from trainium_lookup.query.questions import answer_for_argument
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import MADE_UP_NOTICE, one_line


@click.command
@click.argument("model")
@click.option("--save", type=options.PATH, metavar="DIR", help="Write its run.py or try.py there.")
@options.single_value("--base", metavar="MODEL", help="The model that a private one was made from.")
@options.as_json
@options.stack
@options.source(options.own, options.max_age, *options.QUESTION_SOURCES)
def show(
    source: SourceOptions,
    stack: StackOptions,
    *,
    model: str,
    save: Path | None,
    base: str | None,
    as_json: bool,
) -> bool:
    """Print a model's verdict and recipe. MODEL is an id, a URL or a checkpoint's folder."""
    if not model.strip():
        raise Problem("Name a model: its id, its URL, or a checkpoint’s folder.")
    catalog = with_own_results(catalog_from(source, with_listings=True), source.own_file)
    given_base = None if base is None else listed_base(catalog, base)
    if base is not None and given_base is None:
        raise Problem(f'--base "{one_line(base, 80)}" is not a model id, such as Qwen/Qwen3-8B.')
    answer = answer_for_argument(catalog, model, stack, base)
    used_bases = [each.declared.id.lower() for each in answer.profile.bases]
    if given_base and given_base.id.lower() not in used_bases:
        console.warn("--base is not used, as this model’s base or architecture is already known.")

    saved = saving.save_script(answer, save) if save else None
    if as_json:
        console.answer_json(command_json.show(answer))
    else:
        if catalog.sample:
            console.answer(MADE_UP_NOTICE)
        console.print_headline(text.headline(answer), text.COLOURS.get(answer.verdict.status))
        console.answer("\n".join(text.body(answer, saved, _source_options(source))).rstrip())
    return answer.verdict.passed


def _source_options(source: SourceOptions) -> list[str]:
    """Return the options with which a command that we print reads the same data as this one."""
    words = []
    if source.sample:
        words += ["--sample"]
    if source.offline:
        words += ["--offline", "--snapshot", str(source.snapshot_folder)]
    given = {
        "--from": source.url or source.path,
        "--revision": source.revision,
        "--config": source.config,
        "--own": source.own,
    }
    for option, value in given.items():
        if value:
            words += [option, str(value)]
    return words
