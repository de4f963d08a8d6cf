"""The stack of a machine, from any listing of its versions. It is never rounded to a tested one."""

from collections.abc import Callable, Sequence

from trainium_lookup.catalog.versions import is_same, version_key
from trainium_lookup.inputs.environment import COMPILER, version_in
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.records import Stack
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line


def stack_in(
    listing: TextFile, stacks: Sequence[Stack], library: str, given_version: str | None
) -> list[Stack]:
    """The tested stacks of `library` that the machine has, newest first.

    That is one, unless the listing leaves the library out.
    """
    compiler = version_in(listing, COMPILER)
    if compiler is None:
        raise Problem(
            f"{listing.name} names no version of the {COMPILER} compiler.\n"
            f"Give what `pip list` or `{COMPILER} --version` prints on the Trainium machine."
        )
    own = [stack for stack in stacks if stack.library == library]
    found = _tested(
        own, COMPILER, compiler, lambda stack: stack.neuronx_cc, f" with {one_line(library)}"
    )
    if version := version_in(listing, library):
        beside = f" with {COMPILER} {one_line(compiler)}"
        return _tested(found, library, version, lambda stack: stack.library_version, beside)
    if given_version is None:
        console.warn(
            f"{listing.name} does not list {library}, so the newest tested one is assumed."
        )
    return found


def _tested(
    stacks: Sequence[Stack],
    package: str,
    version: str,
    version_of: Callable[[Stack], str],
    beside: str,
) -> list[Stack]:
    tested = list(dict.fromkeys(map(version_of, stacks)))
    same = [version] if version in tested else [each for each in tested if is_same(each, version)]
    if len(same) == 1:
        return [stack for stack in stacks if version_of(stack) == same[0]]
    own = version_key(version)
    above = [each for each in tested if version_key(each) >= own]
    below = [each for each in tested if version_key(each) < own]
    nearest = same or [*sorted(above, key=version_key)[:1], *sorted(below, key=version_key)[-1:]]
    fault = "may be any of several tested builds" if same else f"was never tested{beside}"
    option = "--neuronx-cc" if package == COMPILER else "--library-version"
    raise Problem(
        f"{package} {one_line(version)} {fault}.\n"
        f"The nearest tested: {listed(nearest)}. Ask with {option} in place of --env."
    )
