"""The `pull` command: store a snapshot, and tell what changed since the one that it replaces."""

import time
from collections.abc import Iterator, Sequence

import click

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.cli import options
from trainium_lookup.cli.terminal import summarize
from trainium_lookup.query.since_last_pull import ChangedVerdict, Effect, changed_verdicts
from trainium_lookup.records import Stack
from trainium_lookup.snapshot.contents import Snapshot
from trainium_lookup.sources.loading import earlier_catalog, pull_and_store
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import counted, one_line, size

# With the lines around them, these fill a terminal of 24 lines.
MOST_STACKS = 4
MOST_LINES_OF_MODELS = 14

_HEADINGS = {
    Effect.REGRESSED: "Regressed",
    Effect.LOST_PASS: "Lost a pass",
    Effect.GAINED_PASS: "Gained a pass",
    Effect.OTHER: "Other changes",
}

_restore = click.option(
    "--restore",
    metavar="PATH|URL",
    callback=options.path_or_url,
    help="Keep the models and stacks of a published site, if there is one, or of a snapshot.zip.",
)


@click.command
@options.source(_restore, options.strict, options.allow_removed, *options.PULL_SOURCES)
def pull(source: SourceOptions) -> None:
    """Store a snapshot of the dataset and the Hub's rankings, and tell what changed."""
    started = time.perf_counter()
    catalog, replaced = pull_and_store(source)
    figures = (
        counted(sum(len(model.rows) for model in catalog.models.values()), "row"),
        counted(len(catalog.snapshot.listings.rankings), "ranking"),
        size(sum(map(len, catalog.snapshot.files.values()))),
    )
    summarize(f"Stored {source.snapshot_folder}", catalog, started, *figures)
    for line in _what_changed(source, replaced, catalog):
        console.answer(line)


def _what_changed(
    source: SourceOptions, replaced: Snapshot | None, after: Catalog
) -> Iterator[str]:
    """Yield the lines that compare a pull with the snapshot that it replaced."""
    if replaced is None:
        yield "This is the first pull. The next one will tell what changed."
        yield f"Newest stack: {_describe_stack(after, after.overview_stack)}"
        return
    before = _catalog_if_readable(source, replaced)
    if before is None:
        yield "The last snapshot cannot be read in full, so what changed is not known."
        return
    new_stacks = [stack for stack in after.stacks if stack not in before.by_stack]
    for stack in new_stacks[:MOST_STACKS]:
        yield f"New stack: {_describe_stack(after, stack)}"
    if len(new_stacks) > MOST_STACKS:
        yield f"… and {counted(len(new_stacks) - MOST_STACKS, 'more new stack')}."
    if changes := changed_verdicts(before, after):
        yield _count_changes(changes)
        yield from _list_changes(changes)
    elif new_stacks:
        yield "No verdict changed since the last pull."
    else:
        yield "No stack is new, and no verdict changed since the last pull."


def _catalog_if_readable(source: SourceOptions, snapshot: Snapshot) -> Catalog | None:
    """Read a replaced snapshot. Return None if it is damaged, or today's settings do not fit it."""
    try:
        catalog = earlier_catalog(source, snapshot)
    except Problem:
        return None
    lost_stacks = set(snapshot.history.stacks) - {stack.id for stack in catalog.stacks}
    return None if lost_stacks else catalog


def _describe_stack(catalog: Catalog, stack: Stack) -> str:
    """Name a stack, with the number of models that it ran."""
    run = f"{counted(catalog.by_stack[stack].run_count, 'model')} run"
    if stack in catalog.partial:
        run = f"partial: only {run}"
    return f"{one_line(str(stack))} ({run})"


def _count_changes(changes: Sequence[ChangedVerdict]) -> str:
    lost = sum(each.effect in (Effect.REGRESSED, Effect.LOST_PASS) for each in changes)
    gained = sum(each.effect is Effect.GAINED_PASS for each in changes)
    return (
        f"The verdict changed for {counted(len(changes), 'model')}: "
        f"{lost:,} lost a pass, and {gained:,} gained one."
    )


def _list_changes(changes: Sequence[ChangedVerdict]) -> list[str]:
    """List as many models as fit, under a heading for each effect and stack."""
    lines: list[str] = []
    last_heading = None
    for number, change in enumerate(changes):
        if len(lines) >= MOST_LINES_OF_MODELS:
            lines.append(f"… and {counted(len(changes) - number, 'more model')}.")
            break
        heading = f"{_HEADINGS[change.effect]} with {one_line(str(change.stack))}:"
        if heading != last_heading:
            lines.append(heading)
            last_heading = heading
        lines.append(f"  {change.model_id}: {change.before} -> {change.after}")
    return lines
