"""How to run a result again. Every command is quoted, and made of the dataset's own values."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from trainium_lookup.catalog.versions import has_prefix
from trainium_lookup.records import Result, Stack
from trainium_lookup.snapshot.contents import Caches
from trainium_lookup.upstream import CACHE_BUCKET

# A Trainium2 device has 4 logical cores. The small instance has one device, the large one 16.
_INSTANCES = ((4, "trn2.3xlarge"), (64, "trn2.48xlarge"))
# On PyPI these are placeholders. The real ones come with the container.
_PLACEHOLDERS = {"neuronx-cc", "nki", "torch-neuronx"}
# pip takes a name with such an ending as a file to install.
_ARCHIVE = re.compile(r".*\.(whl|zip|tar|t[gbxl]z|gz|bz2|xz|lz|lzma)", re.I)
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
    cores = result.neuron_cores
    instance = next((name for most, name in _INSTANCES if cores and cores <= most), None)
    return Recipe(instance, install_for(result.stack, result.packages or ()), cache)


@lru_cache(maxsize=4096)
def install_for(stack: Stack, extras: tuple[str, ...]) -> Install:
    entries = dict.fromkeys((f"{stack.library}=={stack.library_version}", *extras))
    left_out = dict(_left_out(*entries))
    quoted = [shlex.quote(entry) for entry in entries if entry not in left_out]
    return Install(f"pip install {' '.join(quoted)}" if quoted else None, tuple(left_out.items()))


@lru_cache(maxsize=4096)
def requirements(entries: tuple[str, ...]) -> tuple[str, ...]:
    """Those of `entries` that a program may safely hand to pip."""
    return tuple(entry for entry in entries if _requirement(entry))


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


def _left_out(*entries: str) -> Iterator[tuple[str, str]]:
    for entry in entries:
        if (requirement := _requirement(entry)) is None:
            yield entry, "it is not a package requirement"
        elif canonicalize_name(requirement.name) in _PLACEHOLDERS:
            yield entry, "it comes with the container, and PyPI has only a placeholder"


def _requirement(entry: str) -> Requirement | None:
    if not (entry.isascii() and entry.isprintable()):
        return None
    try:
        requirement = Requirement(entry)
    except (InvalidRequirement, RecursionError):
        return None
    return None if _ARCHIVE.fullmatch(requirement.name) else requirement
