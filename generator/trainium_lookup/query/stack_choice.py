"""Turn --neuronx-cc, --library, --library-version and --env into the stacks that they mean.

A *stack* is a version of the compiler with a version of a library. Most are the dataset's, but a
team's *own results* may add stacks that the dataset never tested.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.versions import has_prefix
from trainium_lookup.inputs.text_file import TextFile, read_text
from trainium_lookup.query.machine import stack_in, warn_of_another_backend
from trainium_lookup.records import Stack
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line
from trainium_lookup.upstream import COMPILER_OF_SDK


@dataclass(frozen=True)
class StackOptions:
    """The options as they were given. `env` names a file that lists a machine's versions."""

    neuronx_cc: str | None = None
    library: str | None = None
    library_version: str | None = None
    env: str | None = None

    @cached_property
    def listing(self) -> TextFile | None:
        """Read the file that `env` names, and keep it, since standard input is read only once."""
        return None if self.env is None else read_text(self.env)

    def stacks_in(self, catalog: Catalog, libraries: Iterable[str]) -> Sequence[Stack]:
        """Return the catalog's stacks that fit, and warn of what makes the choice doubtful.

        `libraries` are those of the models in question.
        """
        wanted = list(libraries)
        stacks = dataset_first(catalog, lambda tested: self.stacks(tested, wanted))
        if self.listing:
            tested = [catalog.by_stack[stack] for stack in stacks if stack in catalog.by_stack]
            results = [result for each in tested for result in each.results]
            warn_of_another_backend(self.listing, results)
        if self.library_version and not self.library:
            _warn_if_unused(self.library_version, stacks, wanted)
        return stacks

    def stacks(self, tested: Sequence[Stack], libraries: Iterable[str]) -> Sequence[Stack]:
        """Return those of `tested` that fit, for models of these `libraries`, newest first."""
        if self.listing:
            tested = choose_stacks(tested, None, self.library, None)
            # The stack has the library's name as the dataset spells it.
            wanted = [tested[0].library] if self.library else list(dict.fromkeys(libraries))
            on_machine: list[Stack] = []
            for library in wanted:
                on_machine += stack_in(self.listing, tested, library, self.library_version)
            tested = on_machine
        return choose_stacks(tested, self.neuronx_cc, self.library, self.library_version)

    def with_own_stacks(self, catalog: Catalog, chosen: Sequence[Stack]) -> list[Stack]:
        """Add to `chosen` the stacks that only own results have, if the options allow them."""
        compilers = {stack.neuronx_cc for stack in chosen}
        libraries = {stack.library for stack in chosen}
        versions = {(stack.library, stack.library_version) for stack in chosen}

        def is_allowed(own: Stack) -> bool:
            return (
                self.env is None
                and own.library in libraries
                and (self.neuronx_cc is None or own.neuronx_cc in compilers)
                and (self.library_version is None or (own.library, own.library_version) in versions)
            )

        allowed = {*chosen, *filter(is_allowed, catalog.own_stacks)}
        return [stack for stack in catalog.askable_stacks if stack in allowed]


def _warn_if_unused(version: str, stacks: Sequence[Stack], used_libraries: Sequence[str]) -> None:
    """Warn if --library-version is a version of a library that none of the models uses."""
    libraries = {each.library for each in stacks if has_prefix(each.library_version, version)}
    if libraries and libraries.isdisjoint(used_libraries):
        console.warn(
            f"--library-version {one_line(version)} is a version of "
            f"{listed(sorted(libraries))}, which none of these models uses."
        )


def dataset_first(
    catalog: Catalog, choose: Callable[[Sequence[Stack]], Sequence[Stack]]
) -> Sequence[Stack]:
    """Choose among the dataset's stacks, and only if that fails among own results' stacks too.

    That way, recording a result never changes what an option means.
    """
    try:
        return choose(catalog.stacks)
    except Problem:
        if not catalog.own_stacks:
            raise
    return choose(catalog.askable_stacks)


def choose_stacks(
    stacks: Sequence[Stack], neuronx_cc: str | None, library: str | None, version: str | None
) -> Sequence[Stack]:
    """Return those of `stacks` that fit the three options, in the same order."""
    if library is not None:
        names = list(dict.fromkeys(stack.library for stack in stacks))
        name = library.strip().lower().replace("_", "-")
        if name not in names:
            raise Problem(
                f"--library {one_line(library)} was not tested.\nChoose from: {listed(names)}."
            )
        stacks = [stack for stack in stacks if stack.library == name]
    if neuronx_cc is not None:
        stacks = with_compiler(stacks, "--neuronx-cc", neuronx_cc)
    if version is not None:
        hint = f"These are the ones for neuronx-cc {stacks[0].neuronx_cc}." if neuronx_cc else ""
        stacks = _with_library_version(stacks, version, hint)
    return stacks


def with_compiler(stacks: Sequence[Stack], option: str, prefix: str) -> list[Stack]:
    """Keep the stacks of the one compiler that `prefix` means. An error names the `option`."""
    compilers = [stack.neuronx_cc for stack in stacks]
    compiler = _tested_version(compilers, option, prefix, _sdk_hint(prefix))
    return [stack for stack in stacks if stack.neuronx_cc == compiler]


def _with_library_version(stacks: Sequence[Stack], prefix: str, hint: str) -> list[Stack]:
    """Keep the stacks with this version of a library, and all stacks of the other libraries."""
    versions = [stack.library_version for stack in stacks]
    version = _tested_version(versions, "--library-version", prefix, hint)
    libraries = {stack.library for stack in stacks if stack.library_version == version}
    return [
        each for each in stacks if each.library_version == version or each.library not in libraries
    ]


def _tested_version(tested: Sequence[str], option: str, prefix: str, hint: str) -> str:
    """Return the tested version that equals `prefix`, or else the only one that starts with it."""
    versions = list(dict.fromkeys(tested))
    fitting = [version for version in versions if has_prefix(version, prefix)]
    # Two versions are equal if each starts with the other.
    exact = [version for version in fitting if has_prefix(prefix, version)]
    fitting = exact or fitting
    given = f"{option} {one_line(prefix)}"
    if len(fitting) > 1:
        raise Problem(f"{given} is ambiguous.\nChoose from: {listed(fitting)}.")
    if not fitting:
        raise Problem(f"{given} was not tested.\nChoose from: {listed(versions)}.\n{hint}".strip())
    return fitting[0]


def _sdk_hint(number: str) -> str:
    """Name the compiler of an SDK, if the number that was given looks like that SDK's."""
    pairs = [
        f"SDK {sdk} has neuronx-cc {compiler}"
        for sdk, compiler in COMPILER_OF_SDK.items()
        if number.count(".") in (1, 2) and _is_release(number, sdk)
    ]
    return f"That looks like a Neuron SDK number: {', and '.join(pairs)}." if pairs else ""


def _is_release(number: str, sdk: str) -> bool:
    """Tell whether a number is an SDK's release. In an SDK such as "2.31.x", x is any one digit."""
    last_part = number.rpartition(".")[2]
    if len(last_part) == 1:
        sdk = sdk.replace("x", last_part)
    return has_prefix(sdk, number)
