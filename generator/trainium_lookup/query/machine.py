"""Find the tested stack that has a machine's versions. A version that is only near never matches.

The versions come from a *listing*, such as the output of `pip list`.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from trainium_lookup.catalog.versions import build_of, has_prefix, is_prefix, is_same, version_key
from trainium_lookup.inputs.environment import BACKEND, COMPILER, version_or_prefix_in
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.records import Result, Stack
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line

# The build of one of AWS's releases, as in "2.28.7631.0+8f7b0cf5".
_HASH = re.compile("[0-9a-f]{7,}")


def stack_in(
    listing: TextFile, stacks: Sequence[Stack], library: str, given_version: str | None
) -> list[Stack]:
    """Return the tested stack of `library` that a machine's listing of versions describes.

    If the listing lacks the library and the user has a `given_version` for it, return all the
    stacks with the machine's compiler, newest first, for the caller to choose from.
    """
    compiler = version_or_prefix_in(listing, COMPILER)
    if compiler is None:
        raise Problem(
            f"{listing.name} names no version of the {COMPILER} compiler.\n"
            f"Give what `pip list` or `{COMPILER} --version` prints on the Trainium machine."
        )
    of_library = [stack for stack in stacks if stack.library == library]
    found = _with_version(
        of_library, COMPILER, compiler, lambda stack: stack.neuronx_cc, f" with {one_line(library)}"
    )
    if version := version_or_prefix_in(listing, library):
        rest_of_stack = f" with {COMPILER} {one_line(compiler)}"
        return _with_version(
            found, library, version, lambda stack: stack.library_version, rest_of_stack
        )
    if given_version is not None:
        return found
    console.warn(
        f"{listing.name} does not list {library}, so the newest tested one is assumed: "
        f"{one_line(found[0].library_version)}."
    )
    return found[:1]


def as_tested(machine: Stack, tested: Sequence[Stack]) -> Stack:
    """Write a machine's versions as the `tested` stacks do, such as with the compiler's hash.

    A version stays as it is unless exactly one tested version matches it.
    """

    def tested_spelling(package: str, version: str, versions: Iterable[str]) -> str:
        same = {each for each in versions if _is_tested_version(package, version, each)}
        return same.pop() if len(same) == 1 else version

    of_library = (each.library_version for each in tested if each.library == machine.library)
    return Stack(
        tested_spelling(COMPILER, machine.neuronx_cc, (each.neuronx_cc for each in tested)),
        machine.library,
        tested_spelling(machine.library, machine.library_version, of_library),
    )


def may_be_same(stack: Stack, other: Stack) -> bool:
    """Tell whether two stacks are the same, but for a compiler's hash that one of them omits."""
    return (
        stack.library == other.library
        and stack.library_version == other.library_version
        and _is_tested_version(COMPILER, stack.neuronx_cc, other.neuronx_cc)
    )


def warn_of_another_backend(listing: TextFile, results: Iterable[Result]) -> None:
    """Warn if a machine's torch-neuronx is not the tested one.

    That package is no part of a stack's name, so this is no reason to refuse.
    """
    versions = {each for result in results for name, each in result.versions if name == BACKEND}
    if not versions:
        return
    try:
        installed = version_or_prefix_in(listing, BACKEND)
    except Problem:
        installed = "of no single version"
    if installed and not any(_is_tested_version(BACKEND, installed, each) for each in versions):
        console.warn(
            f"{listing.name} has {BACKEND} {one_line(installed)}, but the tests used "
            f"{listed(sorted(versions))}, so the results may not hold there. Older versions "
            f"of {BACKEND} are another product, built on XLA, on which these scripts do not run."
        )


def _is_tested_version(package: str, installed: str, tested: str) -> bool:
    """Tell whether the version of a package that a machine has installed is the tested one."""
    if is_prefix(installed):
        return has_prefix(tested, installed)
    if not is_same(installed, tested):
        return False
    builds = {build_of(installed), build_of(tested)}
    if len(builds) == 1:
        return True
    # One side names a build and the other does not. AWS's releases end in a hash, which either
    # side may omit. Any other suffix marks a patched copy.
    (build,) = builds - {""}
    return package in (COMPILER, BACKEND) and _HASH.fullmatch(build) is not None


def _with_version(
    stacks: Sequence[Stack],
    package: str,
    version: str,
    version_of: Callable[[Stack], str],
    rest_of_stack: str,
) -> list[Stack]:
    """Keep the stacks with this version of a package, or fail and name the nearest ones.

    `rest_of_stack` is for that message, as in " with transformers".
    """
    tested = list(dict.fromkeys(map(version_of, stacks)))
    if version in tested:
        same = [version]
    else:
        same = [each for each in tested if _is_tested_version(package, version, each)]
    if len(same) == 1:
        return [stack for stack in stacks if version_of(stack) == same[0]]
    if same:
        fault, nearest = "may be any of several tested builds", same
    else:
        fault, nearest = f"was never tested{rest_of_stack}", _nearest(version, tested)
    option = "--neuronx-cc" if package == COMPILER else "--library-version"
    raise Problem(
        f"{package} {one_line(version)} {fault}.\n"
        f"The nearest tested: {listed(nearest)}. Ask with {option} in place of --env."
    )


def _nearest(version: str, tested: Sequence[str]) -> list[str]:
    """Return the next tested version above a version and the next below, if there are such."""
    oldest_first = sorted(tested, key=version_key)
    above = [each for each in oldest_first if version_key(each) >= version_key(version)]
    below = [each for each in oldest_first if version_key(each) < version_key(version)]
    return [*above[:1], *below[-1:]]
