"""Define the `record` command, which adds a run of the user's own to a CSV.

The user states whether the run passed. Its stack, which is its versions of the compiler and of a
library, comes from options or from a listing such as `pip list` prints.
"""

import difflib
import os
from datetime import UTC, datetime
from pathlib import Path

import click

from trainium_lookup.catalog.versions import has_prefix, is_same, version_key
from trainium_lookup.causes.excerpt import excerpt_of
from trainium_lookup.causes.outcomes import GENERATED, MATCH, TOKENS_DIFFER
from trainium_lookup.causes.reasons import is_too_long, line_at
from trainium_lookup.causes.runs import Run, read_run
from trainium_lookup.cli import options
from trainium_lookup.inputs.checkpoints.folder import has_config
from trainium_lookup.inputs.environment import BACKEND, COMPILER, version_in
from trainium_lookup.inputs.log import is_blank, read_log
from trainium_lookup.inputs.own_results import values as own_values
from trainium_lookup.inputs.own_results.appending import add_own
from trainium_lookup.inputs.own_results.rows import OwnResult
from trainium_lookup.inputs.text_file import TextFile, read_text
from trainium_lookup.present import causes
from trainium_lookup.records import Stack, Status
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.secrets import masked
from trainium_lookup.support.text import one_line, visible
from trainium_lookup.upstream import COMPILER_OF_SDK, LAST_XLA_BACKEND, MAIN_LIBRARY

_LONGEST_NOTE = 10_000


@click.command
@click.argument("model")
@options.single_value(
    "--own", metavar="FILE", type=options.PATH, required=True, help="The CSV to add to."
)
@options.single_value(
    "--result",
    type=click.Choice(["pass", "fail"], case_sensitive=False),
    required=True,
    help="What happened.",
)
@options.single_value(
    "--env", metavar="F", help="A file with what `pip list` printed; - for stdin."
)
@options.single_value("--neuronx-cc", metavar="V", help="The compiler's whole version.")
@options.single_value("--library", metavar="NAME", default=[MAIN_LIBRARY], help="The library.")
@options.single_value("--library-version", metavar="V", help="The library's whole version.")
@options.single_value(
    "--cores",
    metavar="N",
    type=click.IntRange(1, own_values.MOST_CORES),
    help="The cores it ran on.",
)
@options.single_value("--base", metavar="MODEL", help="The model that it was made from.")
@options.single_value("--note", metavar="TEXT", help="Anything else. A site publishes it.")
@options.single_value(
    "--log",
    metavar="F",
    help="The run's log. It must not contradict a pass. For a failure, one line of it is kept.",
)
def record(
    *,
    model: str,
    own: Path,
    result: str,
    env: str | None,
    neuronx_cc: str | None,
    library: str,
    library_version: str | None,
    cores: int | None,
    base: str | None,
    note: str | None,
    log: str | None,
) -> None:
    """Add a run of your own to a CSV. MODEL is a Hub id, or a name like one."""
    if env == log == "-":
        raise click.UsageError("Only one of --env and --log can be standard input.")
    if str(own) == "-":
        raise click.UsageError("--own must name a file.")
    listing = None if env is None else read_text(env)
    row = OwnResult(
        _model("MODEL", model),
        _stack(listing, neuronx_cc, library, library_version),
        Status(result),
        result,
        neuron_cores=cores,
        tested_at=datetime.now(UTC).replace(microsecond=0),
        base_model=None if base is None else _model("--base", base),
        error=None if log is None else _error_to_store(log, Status(result), cores),
        note=_note(note or ""),
    )
    earlier = add_own(own, row)
    _report(row, own, earlier)
    # A library that the machine's own listing names is spelled correctly.
    if not _version_if_clear(listing, row.stack.library):
        _warn_of_new_library(row.stack.library, own, earlier)


def _model(source: str, text: str) -> str:
    """Read a model's id, and refuse a path. `source` names the argument, for error messages."""
    is_folder = os.path.isdir(text) and has_config(Path(text))
    if is_folder or text.startswith((".", "/", "~")) or "\\" in text:
        raise own_values.BadValue(
            source,
            text,
            "is a path, which means nothing on another machine.\nGive the model's Hub id, or make "
            "up a name of that form that no folder here has, such as our-team/bot.",
        )
    return own_values.model_id(source, text)


def _stack(
    listing: TextFile | None, neuronx_cc: str | None, library: str, library_version: str | None
) -> Stack:
    """Work out the run's stack from the options and the listing of versions that --env gave."""
    library = own_values.library("--library", library)
    compiler = _version(listing, COMPILER, "--neuronx-cc", neuronx_cc)
    if compiler in COMPILER_OF_SDK:
        console.warn(
            f"{compiler} looks like a Neuron SDK number. "
            f"That SDK has {COMPILER} {COMPILER_OF_SDK[compiler]}."
        )
    backend = _version_if_clear(listing, BACKEND)
    if backend and version_key(backend).release[:2] <= LAST_XLA_BACKEND:
        console.warn(
            f"{BACKEND} {one_line(backend)} is the older product, built on XLA, and not the "
            "one that the dataset tests. This row will still decide the model's status."
        )
    return Stack(
        compiler, library, _version(listing, library, "--library-version", library_version)
    )


def _version_if_clear(listing: TextFile | None, package: str) -> str | None:
    """Return a package's version in a listing, or None if that lacks it or leaves it in doubt."""
    try:
        return version_in(listing, package) if listing else None
    except Problem:
        return None


def _version(listing: TextFile | None, package: str, option: str, given: str | None) -> str:
    """Return a package's version from the listing or from its option, whichever is more exact.

    There is no default, since a result that is filed under the wrong stack is a wrong verdict.
    """
    if given is None:
        listed = version_in(listing, package) if listing else None
        if listing and listed:
            return own_values.version(f"{listing.name}: {package}", listed)
        fault = f"The result needs the version of {package}."
        if listing:
            fault = f"{listing.name} names no version of {package}."
        raise Problem(
            f"{fault}\n"
            f"Give it with {option}, or give what `pip list` prints on that machine with --env."
        )
    listed = _version_if_clear(listing, package)
    if not (listing and listed):
        return own_values.version(option, given)
    if is_same(listed, given) and len(given) > len(listed):
        return own_values.version(option, given)  # The option adds the hash of the build.
    if not (has_prefix(listed, given) or is_same(listed, given)):
        raise Problem(
            f"{listing.name} has {package} {one_line(listed)}, but {option} says "
            f"{one_line(given)}. Give only the one that the run used."
        )
    return own_values.version(f"{listing.name}: {package}", listed)


def _error_to_store(path: str, status: Status, cores: int | None) -> str | None:
    """Check the stated result against its log, and return the line to store with a failure."""
    log = read_log(path)
    if is_too_long(log):
        console.warn(causes.TRUNCATED)
    run = read_run(log)
    if status is Status.FAIL:
        return _error_of_failure(log, run)
    _refuse_contradicted_pass(log, run)
    _warn_of_doubtful_pass(log, run, cores)
    return None


def _refuse_contradicted_pass(log: str, run: Run) -> None:
    """Raise a `Problem` if the log rules out a pass."""
    if run.failure_line is None:
        return
    says = "the run failed"
    if run.outcome is TOKENS_DIFFER:
        says = "the run's tokens differ from the CPU's"
    advice = "Record it with --result fail, or give the log of the run that passed."
    if run.count > 1:
        advice = f"The log holds {run.count} runs. Give only the part for the run that you record."
    raise Problem(
        f"No pass was recorded, because the log says that {says}:\n"
        f"  {_quoted_line(log, run.failure_line)}\n{advice}"
    )


def _warn_of_doubtful_pass(log: str, run: Run, cores: int | None) -> None:
    """Warn if the log does not rule out a pass, but does not show one either."""
    # The tokens are compared with the CPU's only on one core.
    is_complete = run.outcome is MATCH or (run.outcome is GENERATED and cores not in (None, 1))
    if is_blank(log):
        console.warn("The log is empty, so it does not show that the run passed.")
    elif run.outcome and not is_complete:
        console.warn(f"{run.outcome.title}. {run.outcome.meaning}")
    if run.reason and run.reason.is_error:
        line = _quoted_line(log, run.reason.line)
        console.warn(f"You state a pass, so this error in the log is not kept: {line}")


def _error_of_failure(log: str, run: Run) -> str | None:
    """Return the log's error. Warn if it has none, or if the machine seems to be at fault."""
    if mistake := run.setup_mistake:
        console.warn(
            f"{causes.SETUP_MISTAKE}:\n  {mistake.title}.\n{mistake.advice}\n"
            "This row still counts against the model, until you record a later run on this stack."
        )
    elif run.outcome and run.outcome.went_well and run.failure_line is None:
        console.warn(f"You state a failure, but the log shows none. {run.outcome.title}.")
    if run.reason and run.reason.is_error:
        return excerpt_of(log, run.reason)
    console.warn("No error was found in the log, so nothing of it is kept.")
    return None


def _quoted_line(log: str, number: int) -> str:
    """Return a line of the log that is short and safe enough to print."""
    return one_line(masked(line_at(log, number)), 300)


def _note(text: str) -> str | None:
    """Clean the text of --note, and refuse one that a CSV could not hold as it is."""
    note = own_values.free_text(text)
    if len(note) > _LONGEST_NOTE:
        raise Problem(f"--note is over {_LONGEST_NOTE:,} characters. Shorten it.")
    if visible(note) != note:
        raise own_values.BadValue("--note", note, "has characters that are not text. Remove them.")
    return note or None


def _warn_of_new_library(library: str, path: Path, earlier: list[OwnResult]) -> None:
    """Warn of a library that we have not seen before, since it may be misspelled."""
    seen = sorted({MAIN_LIBRARY, *(each.stack.library for each in earlier)})
    if library in seen:
        return
    close = difflib.get_close_matches(library, seen, n=1)
    hint = f"Did you mean {close[0]}? If so," if close else "If it is misspelled,"
    console.warn(
        f"No other row of {path} has the library {library}, and a result counts only for its own "
        f"library. {hint} correct the last row of the file."
    )


def _report(row: OwnResult, path: Path, earlier: list[OwnResult]) -> None:
    """Say what was recorded, and whether it replaces an earlier result."""
    console.answer(f"Recorded your own result in {path}: {row.model_id}, {row.label}, {row.stack}.")
    if row.error:
        console.answer(f"Kept from the log: {row.error}")
    replaced = [
        each
        for each in earlier
        if each.model_id.lower() == row.model_id.lower()
        and is_same(each.stack.neuronx_cc, row.stack.neuronx_cc)
        and each.stack.library == row.stack.library
        and is_same(each.stack.library_version, row.stack.library_version)
    ]
    if replaced:
        console.answer(f"It counts in place of the earlier result: {one_line(replaced[-1].label)}.")
