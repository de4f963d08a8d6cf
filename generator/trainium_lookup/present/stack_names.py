"""Short names for stacks, such as "2.28 · 5.20". They are for reading, and never for installing."""

import re
from collections.abc import Collection, Iterable
from functools import cache

from trainium_lookup.catalog.versions import has_prefix
from trainium_lookup.records import Stack
from trainium_lookup.upstream import COMPILER_OF_SDK, METHOD_LIBRARY


def short_names(stacks: Iterable[Stack]) -> dict[Stack, str]:
    """Two numbers of each version, and more only where two stacks would have one name."""
    namesakes: dict[str, list[Stack]] = {}
    for stack in stacks:
        namesakes.setdefault(_name(stack, ()), []).append(stack)
    return {stack: _name(stack, rivals) for rivals in namesakes.values() for stack in rivals}


def sdks_of(neuronx_cc: str) -> list[str]:
    """The releases of the Neuron SDK that are known to ship this compiler."""
    return [sdk for sdk, own in COMPILER_OF_SDK.items() if has_prefix(neuronx_cc, own)]


@cache
def sdk(stack: Stack) -> str:
    """Such as "SDK 2.33". It is empty where none is known."""
    releases = dict.fromkeys(_cuts(each)[0] for each in sdks_of(stack.neuronx_cc))
    return f"SDK {' or '.join(releases)}" if releases else ""


def _name(stack: Stack, rivals: Collection[Stack]) -> str:
    compiler = _shortest(stack.neuronx_cc, {each.neuronx_cc for each in rivals})
    version = _shortest(stack.library_version, {each.library_version for each in rivals})
    # A bare second number is read as the usual library's.
    library = "" if stack.library == METHOD_LIBRARY else f"{stack.library} "
    return f"{compiler} · {library}{version}"


def _shortest(version: str, rivals: set[str]) -> str:
    taken = {cut for other in rivals - {version} for cut in _cuts(other)}
    return next((cut for cut in _cuts(version) if cut not in taken), version)


def _cuts(version: str) -> list[str]:
    """Its first two components, its first three, and so on to the whole."""
    ends = [found.start() for found in re.finditer(r"[.+-]", version)][1:]
    return [*(version[:end] for end in ends), version]
