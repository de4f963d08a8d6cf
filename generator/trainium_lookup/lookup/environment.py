"""The stack of a machine, from any listing of its versions. It is never rounded to a tested one."""

import re
from collections.abc import Callable, Sequence
from urllib.parse import unquote

from trainium_lookup.catalog.versions import is_same, version_key
from trainium_lookup.lookup.brought import Brought
from trainium_lookup.records import Stack
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line

COMPILER = "neuronx-cc"
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
# Between a name and its version: marks such as == or a table's rule, and the word "version".
# A bound such as >= states no version. A new line is another package's, unless that word follows.
_BETWEEN = r"(?:\W{0,80}version)?[^\w\n<>~!^]{0,200}"
# With any suffix but a wheel's tag.
_THEN_VERSION = _BETWEEN + r"v?(\d+\.\d[\w.+]*(?:-(?!cp\d|py\d)[a-z][\w.]*)?)"


def stack_in(
    listing: Brought, stacks: Sequence[Stack], library: str, given_version: str | None
) -> list[Stack]:
    """The tested stacks of `library` that the machine has, newest first.

    That is one, unless the listing leaves the library out.
    """
    text = unquote(_COLOURS.sub("", listing.text))
    compiler = _version_of(COMPILER, text, listing.name)
    if compiler is None:
        raise Problem(
            f"{listing.name} names no version of the {COMPILER} compiler.\n"
            f"Give what `pip list` or `{COMPILER} --version` prints on the Trainium machine."
        )
    own = [stack for stack in stacks if stack.library == library]
    found = _tested(
        own, COMPILER, compiler, lambda stack: stack.neuronx_cc, f" with {one_line(library)}"
    )
    if version := _version_of(library, text, listing.name):
        beside = f" with {COMPILER} {one_line(compiler)}"
        return _tested(found, library, version, lambda stack: stack.library_version, beside)
    if given_version is None:
        console.warn(
            f"{listing.name} does not list {library}, so the newest tested one is assumed."
        )
    return found


def _version_of(package: str, text: str, source: str) -> str | None:
    spelled = "[-_]".join(map(re.escape, package.split("-")))
    name = rf"(?<![\w.-])(?:{spelled}{'|neuronx compiler' * (package == COMPILER)})(?!\w|-[a-z])"
    stated = re.findall(name + _THEN_VERSION, text, re.IGNORECASE)
    versions = list(dict.fromkeys(version.rstrip(".") for version in stated))
    if not all(is_same(one, other) for one in versions[:20] for other in versions):
        raise Problem(f"{source} has more than one version of {package}: {listed(versions, 6)}.")
    if not versions and re.search(
        rf"(^\W{{0,9}}|egg=|^-e .*/){name}", text, re.IGNORECASE | re.MULTILINE
    ):
        raise Problem(
            f"{source} lists {package} with no exact version. Give what `pip list` prints."
        )
    return max(versions, key=len, default=None)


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
