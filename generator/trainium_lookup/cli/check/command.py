import json
from collections.abc import Sequence

import click

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.cli import options
from trainium_lookup.cli.check import gate_text, text
from trainium_lookup.inputs.config_text import config_in
from trainium_lookup.inputs.model_list import NO_MODELS, ModelList, read_list
from trainium_lookup.inputs.text_file import TextFile, read_text
from trainium_lookup.present import answers
from trainium_lookup.query import verdicts
from trainium_lookup.query.gate import gate_for
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.records import VERDICTS
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem


@click.command
@click.argument("models", nargs=-1, metavar="[MODEL]...")
@click.option("--file", "files", multiple=True, metavar="F", help="A list or CSV; - for stdin.")
@click.option(
    "--column", "columns", multiple=True, metavar="NAME", help="Read only this column of the file."
)
@options.single("--baseline", metavar="STACK", help="Fail only on a pass lost since this stack.")
@options.as_json
@options.stack
@options.source(options.max_age, *options.ASKED)
def check(
    source: SourceOptions,
    stack: StackOptions,
    *,
    models: Sequence[str],
    files: Sequence[str],
    columns: Sequence[str],
    baseline: str | None,
    as_json: bool,
) -> bool:
    """Exit 0 only if every model passes. The stack is by default the newest."""
    if stack.env == "-" and "-" in files:
        raise Problem("Only one of --file and --env can read standard input.")
    if columns and not files:
        raise Problem("--column names a column of a table. Give the table with --file.")
    queries = [model for model in models if model.strip()]
    texts = [read_text(name) for name in files]
    if not queries and not texts:
        raise Problem("There are no models to check. Name some, or give a list with --file.")
    catalog = catalog_from(source, VERDICTS)
    lists = [(each.name, _listed_in(each, catalog, columns)) for each in texts]
    queries += [entry.text for _, each in lists for entry in each.entries]
    stacks = verdicts.stacks_for(catalog, queries, stack)
    found = verdicts.check(catalog, queries, stacks)
    gate = None if baseline is None else gate_for(catalog, found, stacks, baseline, stack.library)
    found = gate.verdicts if gate else found
    if as_json:
        passed_over = [mention for _, each in lists for mention in each.passed_over]
        document = answers.check(found, passed_over, sample=catalog.sample)
        console.answer(json.dumps(document | (answers.gate(gate) if gate else {}), indent=2))
    else:
        lines = text.as_text(found, dict(lists), sample=catalog.sample)
        console.answer("\n".join([lines, *(gate_text.as_lines(gate) if gate else ())]))
    return not gate.worse if gate else all(each.passed for each in found)


def _listed_in(file: TextFile, catalog: Catalog, columns: Sequence[str]) -> ModelList:
    if not columns and config_in(file.text):  # The base model that it names would pass for it.
        raise Problem(f"{file.name} is a checkpoint’s config. Give it to `trainium-lookup show`.")
    try:
        found = read_list(file.text, catalog.models, columns)
    except Problem as problem:
        raise Problem(f"{file.name}: {problem}") from problem
    if not found.entries:
        lines = [f"{file.name} {NO_MODELS}", *text.passed_over(file.name, found)]
        raise Problem("\n".join(lines))
    return found
