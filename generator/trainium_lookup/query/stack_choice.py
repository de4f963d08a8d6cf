"""Turn --neuronx-cc, --library, --library-version and --env into the stacks that they mean."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.versions import has_prefix
from trainium_lookup.inputs.text_file import TextFile, read_text
from trainium_lookup.query.machine import stack_in, warn_of_another_backend
from trainium_lookup.records import Stack
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line
from trainium_lookup.upstream import COMPILER_OF_SDK


@dataclass(frozen=True)
class StackOptions:
    """`env` names a listing of a machine's versions."""

    neuronx_cc: str | None = None
    library: str | None = None
    library_version: str | None = None
    env: str | None = None

    @cached_property
    def listing(self) -> TextFile | None:
        """It is kept, since standard input can be read only once."""
        return None if self.env is None else read_text(self.env)

    def stacks_in(self, catalog: Catalog, libraries: Iterable[str]) -> Sequence[Stack]:
        """As `stacks`, with a warning if the machine's torch-neuronx is not the tested one."""
        wanted = list(libraries)
        stacks = dataset_first(catalog, lambda tested: self.stacks(tested, wanted))
        if self.listing:
            tested = filter(None, map(catalog.by_stack.get, stacks))
            warn_of_another_backend(self.listing, (row for each in tested for row in each.results))
        return stacks

    def stacks(self, tested: Sequence[Stack], libraries: Iterable[str]) -> Sequence[Stack]:
        """Those that fit, newest first. `libraries` are those of the models in question."""
        if listing := self.listing:
            tested = choose_stacks(tested, None, self.library, None)
            wanted = [tested[0].library] if self.library else dict.fromkeys(libraries)
            tested = [
                stack
                for library in wanted
                for stack in stack_in(listing, tested, library, self.library_version)
            ]
        return choose_stacks(tested, self.neuronx_cc, self.library, self.library_version)


def dataset_first(
    catalog: Catalog, choose: Callable[[Sequence[Stack]], Sequence[Stack]]
) -> Sequence[Stack]:
    """A stack that only own results have never changes what an option means without them."""
    try:
        return choose(catalog.stacks)
    except Problem:
        if not catalog.own_stacks:
            raise
    return choose(catalog.askable_stacks)


def choose_stacks(
    stacks: Sequence[Stack], neuronx_cc: str | None, library: str | None, version: str | None
) -> Sequence[Stack]:
    """Those of `stacks` that fit, still newest first."""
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
        stacks = _narrow(
            stacks, "--library-version", version, lambda each: each.library_version, hint
        )
    return stacks


def with_compiler(stacks: Sequence[Stack], option: str, prefix: str) -> list[Stack]:
    return _narrow(stacks, option, prefix, lambda each: each.neuronx_cc, _sdk_hint(prefix))


def _narrow(
    stacks: Sequence[Stack], option: str, prefix: str, version_of: Callable[[Stack], str], hint: str
) -> list[Stack]:
    versions = list(dict.fromkeys(map(version_of, stacks)))
    fitting = [version for version in versions if has_prefix(version, prefix)]
    fitting = [version for version in fitting if has_prefix(prefix, version)] or fitting
    given = f"{option} {one_line(prefix)}"
    if len(fitting) > 1:
        raise Problem(f"{given} is ambiguous.\nChoose from: {listed(fitting)}.")
    if not fitting:
        raise Problem(f"{given} was not tested.\nChoose from: {listed(versions)}.\n{hint}".strip())
    return [stack for stack in stacks if version_of(stack) == fitting[0]]


def _sdk_hint(number: str) -> str:
    pairs = [
        f"SDK {sdk} has neuronx-cc {compiler}"
        for sdk, compiler in COMPILER_OF_SDK.items()
        if number.count(".") in (1, 2) and _is_release(number, sdk)
    ]
    return f"That looks like a Neuron SDK number: {', and '.join(pairs)}." if pairs else ""


def _is_release(number: str, sdk: str) -> bool:
    patch = number.rpartition(".")[2]
    return has_prefix(sdk.replace("x", patch if len(patch) == 1 else "x"), number)
