"""Give stacks names that are short enough to read. They are never exact enough to install by.

A stack is a compiler version and a library version that were tested together. A partial stack,
which has run far fewer models than the one before it, is always marked as such.
"""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cache, lru_cache

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.versions import has_prefix
from trainium_lookup.records import Stack
from trainium_lookup.support.text import counted
from trainium_lookup.upstream import COMPILER_OF_SDK, MAIN_LIBRARY

PARTIAL = "partial"
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"

# What the two numbers of a label such as "2.28 · 5.20" are. A table that shows labels says this
# once, in its caption or in the heading of their column.
LABEL_KEY = f"neuronx-cc · {MAIN_LIBRARY}"


class StackNames:
    """The names of one catalog's stacks. No two stacks share one, and a partial stack's says so."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._versions = short_versions(catalog.askable_stacks)

    def name(self, stack: Stack) -> str:
        """Name a stack in a sentence: "neuronx-cc 2.28 and transformers 5.20"."""
        return self._both_parts(stack) + self.partial_mark(stack)

    def name_with_sdk(self, stack: Stack) -> str:
        """Name a stack with its SDK, if known: "neuronx-cc 2.28 and timm 1.0 (SDK 2.33)"."""
        remarks = [sdk(stack)] if sdk(stack) else []
        if stack in self._catalog.partial:
            remarks.append(PARTIAL)
        if not remarks:
            return self._both_parts(stack)
        return f"{self._both_parts(stack)} ({', '.join(remarks)})"

    def label(self, stack: Stack, library: str = MAIN_LIBRARY) -> str:
        """Label a stack in a narrow cell, with its versions on one line: "2.28 · 5.20".

        The table must say what the versions are, as `LABEL_KEY` does. `library` is the one that
        the table names there. A stack of any other library names its own: "2.28 · timm 1.0".
        """
        compiler, version = self._versions_of(stack)
        if stack.library == library:
            words = [compiler, "·", version]
        else:
            words = [compiler, "·", stack.library, version]
        return _NO_BREAK_SPACE.join(words) + self.partial_mark(stack)

    def partial_mark(self, stack: Stack) -> str:
        """Return " (partial)" for a partial stack, to follow its name, and "" for any other."""
        return f" ({PARTIAL})" if stack in self._catalog.partial else ""

    def partial_note(self, stack: Stack) -> str:
        """Say in a sentence why a stack is called partial. Return "" for a complete one."""
        complete = self._catalog.partial.get(stack)
        if complete is None:
            return ""
        run_count = self._catalog.by_stack[stack].run_count
        return (
            f"The stack of {self._both_parts(stack)} is partial: it has run "
            f"{counted(run_count, 'model')}, while {self._both_parts(complete.stack)} ran "
            f"{complete.run_count:,}."
        )

    def filters(self) -> dict[str, Callable[..., str]]:
        """Return the Jinja filters that name a stack."""
        return {
            "stack_name": self.name,
            "stack_name_with_sdk": self.name_with_sdk,
            "stack_label": self.label,
            "partial_mark": self.partial_mark,
            "partial_note": self.partial_note,
            "sdk": sdk,
        }

    def _both_parts(self, stack: Stack) -> str:
        compiler, version = self._versions_of(stack)
        return f"neuronx-cc {compiler} and {stack.library} {version}"

    def _versions_of(self, stack: Stack) -> tuple[str, str]:
        """Return a stack's shortened compiler version and library version."""
        # A stack that was only run on other hardware is not in the catalog, and is not shortened.
        return self._versions.get(stack, (stack.neuronx_cc, stack.library_version))


@lru_cache(maxsize=4)
def names_of(catalog: Catalog) -> StackNames:
    """Return the names of a catalog's stacks, which are worked out once."""
    return StackNames(catalog)


def short_versions(stacks: Iterable[Stack]) -> dict[Stack, tuple[str, str]]:
    """Shorten each stack's compiler and library versions to two numbers.

    A version keeps more numbers only where two stacks would otherwise look the same.
    """
    look_alikes: dict[tuple[str, str, str], list[Stack]] = {}
    for stack in stacks:
        key = (_prefixes(stack.neuronx_cc)[0], stack.library, _prefixes(stack.library_version)[0])
        look_alikes.setdefault(key, []).append(stack)
    return {
        stack: (
            _shortest_prefix(stack.neuronx_cc, {each.neuronx_cc for each in group}),
            _shortest_prefix(stack.library_version, {each.library_version for each in group}),
        )
        for group in look_alikes.values()
        for stack in group
    }


def sdks_of(neuronx_cc: str) -> list[str]:
    """List the releases of the Neuron SDK that are known to ship this compiler."""
    return [sdk for sdk, compiler in COMPILER_OF_SDK.items() if has_prefix(neuronx_cc, compiler)]


@cache
def sdk(stack: Stack) -> str:
    """Name the SDK that ships a stack's compiler, such as "SDK 2.33". Return "" if unknown."""
    releases = dict.fromkeys(_prefixes(each)[0] for each in sdks_of(stack.neuronx_cc))
    return f"SDK {' or '.join(releases)}" if releases else ""


def _shortest_prefix(version: str, versions: Collection[str]) -> str:
    """Return the shortest prefix of `version` that starts none of the other `versions`."""
    ambiguous = {prefix for other in versions if other != version for prefix in _prefixes(other)}
    return next((prefix for prefix in _prefixes(version) if prefix not in ambiguous), version)


def _prefixes(version: str) -> list[str]:
    """List a version's prefixes of two components or more: "2.28.7" gives 2.28 and 2.28.7."""
    separators = [found.start() for found in re.finditer(r"[.+-]", version)]
    return [*(version[:end] for end in separators[1:]), version]
