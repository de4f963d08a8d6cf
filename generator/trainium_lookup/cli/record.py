import os
from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path

import click

from trainium_lookup.catalog.versions import has_prefix, is_same, version_key
from trainium_lookup.causes.excerpt import excerpt_of
from trainium_lookup.cli import options
from trainium_lookup.inputs import own_values
from trainium_lookup.inputs.checkpoint import has_config
from trainium_lookup.inputs.environment import BACKEND, COMPILER, version_in
from trainium_lookup.inputs.log import read_log
from trainium_lookup.inputs.own_file import add_own
from trainium_lookup.inputs.own_results import OwnResult
from trainium_lookup.inputs.text_file import TextFile, read_text
from trainium_lookup.records import Stack, Status
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line, visible
from trainium_lookup.upstream import COMPILER_OF_SDK, LAST_XLA_BACKEND, METHOD_LIBRARY

_LONGEST_NOTE = 10_000


@click.command
@click.argument("model")
@options.single(
    "--own", metavar="FILE", type=options.PATH, required=True, help="The CSV to add to."
)
@options.single(
    "--result",
    type=click.Choice(["pass", "fail"], case_sensitive=False),
    required=True,
    help="What happened.",
)
@options.single("--env", metavar="F", help="The stack in this listing of versions; - for stdin.")
@options.single("--neuronx-cc", metavar="V", help="The compiler's whole version.")
@options.single("--library", metavar="NAME", default=[METHOD_LIBRARY], help="The library.")
@options.single("--library-version", metavar="V", help="The library's whole version.")
@options.single(
    "--cores",
    metavar="N",
    type=click.IntRange(1, own_values.MOST_CORES),
    help="The cores it ran on.",
)
@options.single("--base", metavar="MODEL", help="The model that it was made from.")
@options.single("--note", metavar="TEXT", help="Anything else. A site publishes it.")
@options.single("--log", metavar="F", help="A failure's log, of which one line is kept.")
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
    row = OwnResult(
        _model("MODEL", model),
        _stack(None if env is None else read_text(env), neuronx_cc, library, library_version),
        Status(result),
        result,
        neuron_cores=cores,
        tested_at=datetime.now(UTC).replace(microsecond=0),
        base_model=None if base is None else _model("--base", base),
        error=None if log is None else _error(log, Status(result)),
        note=_note(note or ""),
    )
    _report(row, own, add_own(own, row))


def _model(source: str, text: str) -> str:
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
    library = own_values.library("--library", library)
    compiler = _version(listing, COMPILER, "--neuronx-cc", neuronx_cc)
    if compiler in COMPILER_OF_SDK:
        console.warn(
            f"{compiler} looks like a Neuron SDK number. "
            f"That SDK has {COMPILER} {COMPILER_OF_SDK[compiler]}."
        )
    with suppress(Problem):
        backend = version_in(listing, BACKEND) if listing else None
        if backend and version_key(backend).release[:2] <= LAST_XLA_BACKEND:
            console.warn(
                f"{BACKEND} {one_line(backend)} is the older product, built on XLA, and not the "
                "one that the dataset tests. This row will still decide the model's status."
            )
    return Stack(
        compiler, library, _version(listing, library, "--library-version", library_version)
    )


def _version(listing: TextFile | None, package: str, option: str, given: str | None) -> str:
    """Nothing is assumed: a result that is filed under the wrong stack is a wrong verdict."""
    listed = None
    # The option settles what a listing leaves in doubt.
    with suppress(Problem) if given else nullcontext():
        listed = version_in(listing, package) if listing else None
    if listing and listed:
        if given and not (has_prefix(listed, given) or is_same(listed, given)):
            raise Problem(
                f"{listing.name} has {package} {one_line(listed)}, but {option} says "
                f"{one_line(given)}. Give only the one that the run used."
            )
        if not (given and is_same(listed, given) and len(given) > len(listed)):
            return own_values.version(f"{listing.name}: {package}", listed)
    if given is None:
        lack = f"{listing.name} names no version" if listing else "The result needs the version"
        raise Problem(
            f"{lack} of {package}.\n"
            f"Give it with {option}, or give what `pip list` prints on that machine with --env."
        )
    return own_values.version(option, given)


def _error(path: str, status: Status) -> str | None:
    line = None
    with suppress(Problem):  # A run that is killed early leaves an empty log.
        line = excerpt_of(read_log(path))
    if status is Status.PASS:
        if line:
            console.warn(
                f"You state a pass, so this error in the log is not kept: {one_line(line)}"
            )
        return None
    if line is None:
        console.warn("No error was found in the log, so nothing of it is kept.")
    return line


def _note(text: str) -> str | None:
    note = own_values.free_text(text)
    if len(note) > _LONGEST_NOTE:
        raise Problem(f"--note is over {_LONGEST_NOTE:,} characters. Shorten it.")
    if visible(note) != note:
        raise own_values.BadValue("--note", note, "has characters that are not text. Remove them.")
    return note or None


def _report(row: OwnResult, path: Path, earlier: list[OwnResult]) -> None:
    console.answer(f"Recorded your own result in {path}: {row.model_id}, {row.label}, {row.stack}.")
    if row.error:
        console.answer(f"Kept from the log: {row.error}")
    key = (row.model_id.lower(), row.stack)
    if same := [each for each in earlier if (each.model_id.lower(), each.stack) == key]:
        console.answer(f"It decides in place of the earlier result: {one_line(same[-1].label)}.")
