from collections.abc import Sequence

import click

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.cli import options
from trainium_lookup.cli.check import gate_text, text
from trainium_lookup.cli.check.lists import models_in
from trainium_lookup.cli.check.markdown import as_markdown
from trainium_lookup.cli.check.spreadsheet import as_csv
from trainium_lookup.inputs.lists.model_list import Entry
from trainium_lookup.inputs.text_file import read_text
from trainium_lookup.present import command_json
from trainium_lookup.query import verdicts
from trainium_lookup.query.gate import Gate, gate_for
from trainium_lookup.query.own import with_own_results
from trainium_lookup.query.plan import Plan
from trainium_lookup.query.questions import answer_for_entry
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
@click.option("--all-stacks", is_flag=True, help="Also check on every stack, and name the best.")
@options.single(
    "--format", "form", type=click.Choice(["markdown", "csv"]), help="Print a migration plan."
)
@options.as_json
@options.stack
@options.source(options.own, options.max_age, *options.ASKED)
def check(
    source: SourceOptions,
    stack: StackOptions,
    *,
    models: Sequence[str],
    files: Sequence[str],
    columns: Sequence[str],
    baseline: str | None,
    all_stacks: bool,
    form: str | None,
    as_json: bool,
) -> bool:
    """Exit 0 only if every model passes. The stack is by default the newest."""
    if stack.env == "-" and "-" in files:
        raise Problem("Only one of --file and --env can read standard input.")
    if columns and not files:
        raise Problem("--column names a column of a table. Give the table with --file.")
    if form and as_json:
        raise Problem("Choose one of --format and --json.")
    named = [Entry(model) for model in models if model.strip()]
    texts = [read_text(name) for name in files]
    if not named and not texts:
        raise Problem("There are no models to check. Name some, or give a list with --file.")
    fields = (*VERDICTS, "error") if form else VERDICTS
    catalog = with_own_results(catalog_from(source, fields, with_listings=True), source.own_file)
    lists = [(each, models_in(each, catalog, columns)) for each in texts]
    entries = [*named, *(entry for _, each in lists for entry in each.entries)]
    skipped = [mention for _, each in lists for mention in each.skipped]
    plan, gate = _plan_for(catalog, entries, stack, baseline, suggest=not form)
    gate_lines = list(gate_text.as_lines(gate)) if gate else []
    if as_json:
        document = command_json.check(plan, skipped, all_stacks=all_stacks)
        console.answer_json(document | (command_json.gate(gate) if gate else {}))
    elif form == "markdown":
        console.answer(as_markdown(plan, skipped, gate_lines, all_stacks=all_stacks))
    else:
        closing = [*text.closing(plan, lists), *(text.on_every_stack(plan) if all_stacks else ())]
        if form == "csv":  # What has no place in the table must still be seen.
            console.answer_bytes(as_csv(plan, lists[0] if len(lists) == 1 and not named else None))
            console.note("\n".join([*closing, *gate_lines]))
        else:
            console.answer("\n".join([*text.verdicts(plan), *closing, *gate_lines]))
    return not gate.worse if gate else all(each.verdict.passed for each in plan.answers)


def _plan_for(
    catalog: Catalog,
    entries: Sequence[Entry],
    stack: StackOptions,
    baseline: str | None,
    *,
    suggest: bool,
) -> tuple[Plan, Gate | None]:
    queries = [entry.text for entry in entries]
    stacks = verdicts.stacks_for(catalog, queries, stack)
    found = verdicts.check(catalog, queries, stacks)
    found = verdicts.with_near_names(catalog, found) if suggest else found
    gate = None if baseline is None else gate_for(catalog, found, stacks, baseline, stack.library)
    pairs = zip(gate.verdicts if gate else found, entries, strict=True)
    return Plan(
        catalog, [answer_for_entry(catalog, each, entry.base) for each, entry in pairs]
    ), gate
