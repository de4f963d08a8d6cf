"""The `explain` command, and what it prints."""

import sys
from collections.abc import Iterator, Sequence

import click

from trainium_lookup.catalog.failures import Cause
from trainium_lookup.causes.known import docs_url_of_code
from trainium_lookup.cli import options
from trainium_lookup.inputs.log import is_blank, read_log
from trainium_lookup.present import causes
from trainium_lookup.present.logs import shortened
from trainium_lookup.present.stack_names import StackNames, names_of
from trainium_lookup.query.explain import Explanation, explanation_of
from trainium_lookup.records import VERDICT_FIELDS, Result
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import MADE_UP_NOTICE, counted, one_line

_MOST_MODELS = 10


@click.command
@click.argument("file", default="-")
@options.as_json
@options.source(*options.QUESTION_SOURCES)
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
    catalog = catalog_from(source, (*VERDICT_FIELDS, "error"))
    found = explanation_of(catalog.causes, log)
    if found.truncated:
        console.warn(causes.TRUNCATED)
    if as_json:
        console.answer_json(causes.explanation_json(found, sample=catalog.sample))
    else:
        console.answer(as_text(found, names_of(catalog), sample=catalog.sample))
    return found.cause is not None


def as_text(found: Explanation, names: StackNames, *, sample: bool) -> str:
    """Write an explanation for the terminal: how the run ended, and then its error's cause."""
    lines = [MADE_UP_NOTICE] if sample else []
    if found.several_runs:
        lines += [causes.SEVERAL_RUNS, ""]
    lines += _how_the_run_ended(found)
    if found.line:
        lines += ["The line that gives the error:", f"  {shortened(found.line, 400)}", ""]
    lines += _known(found.cause, names) if found.cause else _unknown(found)
    return "\n".join(lines)


def _how_the_run_ended(found: Explanation) -> list[str]:
    """Return the lines on a fault of the machine, or else on what the test script reported."""
    if mistake := found.setup_mistake:
        return [f"{causes.SETUP_MISTAKE}:", f"  {mistake.title}.", mistake.advice, ""]
    if outcome := found.outcome:
        lines = [f"{outcome.title}.", outcome.meaning, ""]
        if outcome.went_well and found.line:
            lines.append(causes.ALSO_AN_ERROR)
        return lines
    return []


def _known(cause: Cause, names: StackNames) -> Iterator[str]:
    """Yield the lines for a cause that the dataset has, with the models that failed so."""
    yield f"{causes.KNOWN}:"
    yield f"  {one_line(cause.title, 200)}"
    yield causes.summary(cause)
    if cause.vague:
        yield causes.VAGUE
    if page := docs_url_of_code(cause.code):
        yield f"AWS on {cause.code}: {page}"
    for each in cause.affected[:_MOST_MODELS]:
        yield f"\n  {each.model.id}"
        yield f"    failed with {_stacks(each.failures, names)}"
        passes = each.model.passes
        yield f"    passed with {_stacks(passes, names)}" if passes else "    passed on no stack"
    more = len(cause.affected) - _MOST_MODELS
    if more > 0:
        yield f"\nAnd {counted(more, 'more model')}. --json lists every model and stack."


def _unknown(found: Explanation) -> Iterator[str]:
    """Yield the lines for a log whose error the dataset lacks, or that has no error."""
    if found.line is None:
        yield f"{causes.NO_ERROR}."
        if not (found.outcome and found.outcome.went_well):
            yield causes.NO_ERROR_HINT
    else:
        yield f"{causes.CODE_KNOWN if found.by_code else causes.UNKNOWN}."
    if found.similar:
        yield causes.CODE_CAUSES if found.by_code else causes.SIMILAR
    for cause in found.similar:
        yield f"  {one_line(cause.title, 200)}"
        yield f"    {causes.summary(cause)}"


def _stacks(results: Sequence[Result], names: StackNames) -> str:
    """Name the stack of the first result, which is the newest, and count the others."""
    newest, *older = results
    more = f", and on {counted(len(older), 'older stack')}" if older else ""
    return one_line(str(newest.stack), 200) + names.partial_mark(newest.stack) + more
