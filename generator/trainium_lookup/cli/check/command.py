"""The `check` command: read the lists, make a plan, and print it in the form asked for."""

from collections.abc import Sequence

import click

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.cli import options
from trainium_lookup.cli.check import gate_text, text
from trainium_lookup.cli.check.lists import models_in
from trainium_lookup.cli.check.markdown import as_markdown
from trainium_lookup.cli.check.spreadsheet import plan_as_csv
from trainium_lookup.inputs.lists.model_list import Entry
from trainium_lookup.inputs.saved_check import names_a_file, read_saved_check
from trainium_lookup.inputs.text_file import read_text
from trainium_lookup.present import command_json
from trainium_lookup.query import fleet, verdicts
from trainium_lookup.query.gate import SavedGate, StackGate, against_file, against_stack
from trainium_lookup.query.own import with_own_results
from trainium_lookup.query.plan import Plan
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.records import VERDICT_FIELDS, Stack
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
@options.single_value(
    "--baseline",
    metavar="FILE|STACK",
    help="Fail only on a pass lost since a saved check --json, or since a stack.",
)
@click.option("--best-stack", is_flag=True, help="Check on the stack that runs the most models.")
@click.option("--all-stacks", is_flag=True, help="Also check on every stack, and name the best.")
@options.single_value(
    "--format",
    "plan_format",
    type=click.Choice(["markdown", "csv"]),
    help="Print a migration plan.",
)
@options.as_json
@options.stack
@options.source(options.own, options.max_age, *options.QUESTION_SOURCES)
def check(
    source: SourceOptions,
    stack: StackOptions,
    *,
    models: Sequence[str],
    files: Sequence[str],
    columns: Sequence[str],
    baseline: str | None,
    best_stack: bool,
    all_stacks: bool,
    plan_format: str | None,
    as_json: bool,
) -> bool:
    """Check a list of models, and exit 0 only if every one passes."""
    if stack.env == "-" and "-" in files:
        raise Problem("Only one of --file and --env can read standard input.")
    if columns and not files:
        raise Problem("--column names a column of a table. Give the table with --file.")
    if plan_format and as_json:
        raise Problem("Choose one of --format and --json.")
    arguments = [Entry(model) for model in models if model.strip()]
    text_files = [read_text(name) for name in files]
    if not arguments and not text_files:
        raise Problem("There are no models to check. Name some, or give a list with --file.")
    saved = read_saved_check(baseline) if baseline and names_a_file(baseline) else None
    # Only a plan gives the causes of failures, so the errors are read only for a plan.
    fields = (*VERDICT_FIELDS, "error") if plan_format else VERDICT_FIELDS
    catalog = with_own_results(catalog_from(source, fields, with_listings=True), source.own_file)
    lists = [(file, models_in(file, catalog, columns)) for file in text_files]
    entries = [*arguments, *(entry for _, found in lists for entry in found.entries)]
    skipped = [item for _, found in lists for item in found.skipped]

    plan, stacks = _plan_for(catalog, entries, stack, on_best=best_stack, suggest=not plan_format)
    gate: SavedGate | StackGate | None = None
    if baseline and saved:
        gate = against_file(catalog, plan.entries, stacks, baseline, saved)
    elif baseline is not None:
        gate, compared = against_stack(catalog, plan.entries, stacks, baseline, stack.library)
        plan = Plan(catalog, compared, plan.allowed)
    gate_report = gate_text.report(catalog, gate) if gate else None

    if as_json:
        document = command_json.check(plan, skipped, all_stacks=all_stacks, best_stack=best_stack)
        if gate:
            document |= command_json.gate(gate)
        console.answer_json(document)
    elif plan_format == "markdown":
        console.answer(as_markdown(plan, skipped, gate_report))
    else:
        summary = list(text.summary(plan, lists))
        if all_stacks:
            summary += text.on_every_stack(plan)
        if all_stacks or best_stack:
            summary.append(text.best_stack(plan))
        if gate_report:
            summary += gate_text.as_lines(gate_report)
        if plan_format == "csv":
            only_list = lists[0][1] if len(lists) == 1 and not arguments else None
            console.answer_bytes(plan_as_csv(plan, only_list))
            # The summary has no place in the table, and must still be seen.
            console.note("\n".join(summary))
        else:
            console.answer("\n".join([*text.verdicts(plan), *summary]))
    if gate:
        return not gate.lost_passes
    return all(each.verdict.passed for each in plan.entries)


def _plan_for(
    catalog: Catalog,
    entries: Sequence[Entry],
    stack: StackOptions,
    *,
    on_best: bool,
    suggest: bool,
) -> tuple[Plan, Sequence[Stack]]:
    """Make the plan, and return it with the stacks that were asked for or found to be the best."""
    stacks = verdicts.stacks_for(catalog, [entry.text for entry in entries], stack)
    listed = fleet.look_up(catalog, entries, stacks, suggest=suggest)
    if not on_best:
        return Plan(catalog, listed, catalog.askable_stacks), stacks
    plan = Plan(catalog, listed, stack.with_own_stacks(catalog, stacks))
    return plan.on_best(), plan.best.stacks
