"""Match a machine's versions to the tested stacks. They are never rounded to a near one."""

import re
from collections.abc import Callable, Iterable, Sequence

from trainium_lookup.catalog.versions import build_of, has_prefix, is_prefix, is_same, version_key
from trainium_lookup.inputs.environment import BACKEND, COMPILER, version_or_prefix_in
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.records import Result, Stack
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line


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
    own = [stack for stack in stacks if stack.library == library]
    found = _tested(
        own, COMPILER, compiler, lambda stack: stack.neuronx_cc, f" with {one_line(library)}"
    )
    if version := version_or_prefix_in(listing, library):
        beside = f" with {COMPILER} {one_line(compiler)}"
        return _tested(found, library, version, lambda stack: stack.library_version, beside)
    if given_version is not None:
        return found
    console.warn(
        f"{listing.name} does not list {library}, so the newest tested one is assumed: "
        f"{one_line(found[0].library_version)}."
    )
    return found[:1]


def as_tested(own: Stack, tested: Sequence[Stack]) -> Stack:
    """Spell a machine's versions as the `tested` stacks do, wherever just one of theirs fits."""

    def spelt(package: str, version: str, versions: Iterable[str]) -> str:
        same = {each for each in versions if _fits(package, version, each)}
        return same.pop() if len(same) == 1 else version

    of_library = (each.library_version for each in tested if each.library == own.library)
    return Stack(
        spelt(COMPILER, own.neuronx_cc, (each.neuronx_cc for each in tested)),
        own.library,
        spelt(own.library, own.library_version, of_library),
    )


def may_be_same(stack: Stack, other: Stack) -> bool:
    """Tell whether two stacks are the same, but for a compiler's hash that one of them omits."""
    is_same_library = (stack.library, stack.library_version) == (
        other.library,
        other.library_version,
    )
    return is_same_library and _fits(COMPILER, stack.neuronx_cc, other.neuronx_cc)


def warn_of_another_backend(listing: TextFile, results: Iterable[Result]) -> None:
    """Warn if a machine's torch-neuronx is not the tested one.

    That package is no part of a stack's name, so this is no reason to refuse.
    """
    versions = {each for result in results for name, each in result.versions if name == BACKEND}
    if not versions:
        return
    try:
        own = version_or_prefix_in(listing, BACKEND)
    except Problem:
        own = "of no single version"
    if own and not any(_fits(BACKEND, own, each) for each in versions):
        console.warn(
            f"{listing.name} has {BACKEND} {one_line(own)}, but the tests used "
            f"{listed(sorted(versions))}, so the results may not hold there. Its older versions "
            "are another product, built on XLA, on which these scripts do not run."
        )


def _fits(package: str, own: str, tested: str) -> bool:
    """Tell whether a machine's version of a package is the tested one."""
    if is_prefix(own):
        return has_prefix(tested, own)
    builds = build_of(own) + build_of(tested)
    # AWS's releases end in a hash, which either side may omit. Any other suffix marks a patch.
    is_hash = package in (COMPILER, BACKEND) and re.fullmatch("[0-9a-f]{7,}", builds) is not None
    return is_same(own, tested) and (is_hash or build_of(own) == build_of(tested))


def _tested(
    stacks: Sequence[Stack],
    package: str,
    version: str,
    version_of: Callable[[Stack], str],
    beside: str,
) -> list[Stack]:
    """Keep the stacks with this version of a package, or fail and name the nearest ones."""
    tested = list(dict.fromkeys(map(version_of, stacks)))
    fitting = [each for each in tested if _fits(package, version, each)]
    same = [version] if version in tested else fitting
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
