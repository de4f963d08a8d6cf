"""How to run a result again. Every command is quoted, and made of the dataset's own values."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from trainium_lookup.catalog.hardware import instance_for
from trainium_lookup.catalog.versions import has_prefix
from trainium_lookup.records import Result, Stack
from trainium_lookup.snapshot.contents import Caches
from trainium_lookup.support.requirements import parse as parse_requirement
from trainium_lookup.upstream import CACHE_BUCKET

# On PyPI these are placeholders. The real ones come with the container.
_PLACEHOLDERS = {"neuronx-cc", "nki", "torch-neuronx"}
_PIP_NAMES = {"pytorch": "torch"}
_CACHE_FOLDER = re.compile(r"neuronx-?cc-([A-Za-z0-9][A-Za-z0-9.+_-]*)")


@dataclass(frozen=True, slots=True)
class Install:
    """`left_out` pairs each entry that is not in the command with the reason."""

    command: str | None
    left_out: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class NeffCache:
    """The bucket's folders that fit a compiler. `listed_at` is None if it was never listed."""

    listed_at: datetime | None
    folders: tuple[str, ...] = ()
    command: str | None = None


@dataclass(frozen=True, slots=True)
class Recipe:
    instance: str | None
    install: Install
    cache: NeffCache


def recipe_for(result: Result, cache: NeffCache) -> Recipe | None:
    if not (result.ran or result.run_py):
        return None
    install = install_for(result.stack, result.packages or (), result.versions)
    return Recipe(instance_for(result.neuron_cores), install, cache)


@lru_cache(maxsize=4096)
def install_for(
    stack: Stack, extras: tuple[str, ...], versions: tuple[tuple[str, str], ...] = ()
) -> Install:
    """`versions` are those that the result was tested with, which no extra may replace."""
    pairs = (*versions, (stack.library, stack.library_version))
    tested = {_PIP_NAMES.get(name) or canonicalize_name(name): version for name, version in pairs}
    entries = dict.fromkeys((f"{stack.library}=={stack.library_version}", *extras))
    left_out = {entry: why for entry in entries if (why := _why_left_out(entry, tested))}
    quoted = [shlex.quote(entry) for entry in entries if entry not in left_out]
    return Install(f"pip install {' '.join(quoted)}" if quoted else None, tuple(left_out.items()))


@lru_cache(maxsize=4096)
def requirements(entries: tuple[str, ...]) -> tuple[str, ...]:
    """Those of `entries` that a program may safely hand to pip."""
    return tuple(entry for entry in entries if parse_requirement(entry))


def neff_cache_for(neuronx_cc: str, caches: Caches | None) -> NeffCache:
    """Only a folder that exists: with a wrong one, the command succeeds and fetches nothing."""
    if caches is None:
        return NeffCache(listed_at=None)
    versions = {
        name: found[1] for name in caches.folders if (found := _CACHE_FOLDER.fullmatch(name))
    }
    longer = [name for name, version in versions.items() if has_prefix(version, neuronx_cc)]
    shorter = [name for name, version in versions.items() if has_prefix(neuronx_cc, version)]
    folders = [name for name in longer if name in shorter] or longer + shorter
    if len(folders) != 1:
        return NeffCache(caches.pulled_at, tuple(folders))
    source = shlex.quote(f"hf://buckets/{CACHE_BUCKET}/{folders[0]}")
    return NeffCache(caches.pulled_at, tuple(folders), f"hf buckets sync {source} /tmp/neff_cache")


def _why_left_out(entry: str, tested: Mapping[str, str]) -> str | None:
    if (requirement := parse_requirement(entry)) is None:
        return "it is not a package requirement"
    name = canonicalize_name(requirement.name)
    if name in _PLACEHOLDERS:
        return "it comes with the container, and PyPI has only a placeholder"
    if name in tested and not _allows(requirement, tested[name]):
        return f"it conflicts with {name} {tested[name]}, the version that was tested"
    return None


def _allows(requirement: Requirement, version: str) -> bool:
    if requirement.url:
        return False
    try:
        return requirement.specifier.contains(Version(version), prereleases=True)
    except InvalidVersion:
        return not requirement.specifier
