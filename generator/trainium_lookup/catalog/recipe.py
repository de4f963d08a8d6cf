"""Work out what it takes to repeat a run: an instance, a container image, packages and a cache.

The *NEFF cache* is a bucket on the Hub that holds the graphs which the tests compiled, in a folder
for each version of the compiler. Fetching it spares the first compilation.
"""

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
from trainium_lookup.catalog.versions import has_prefix, is_same
from trainium_lookup.records import Result, Stack
from trainium_lookup.snapshot.contents import CacheListing
from trainium_lookup.support.requirements import parse_requirement
from trainium_lookup.upstream import CACHE_BUCKET, IMAGES, Image

# On PyPI these are placeholders. The real ones come with the container.
_PLACEHOLDERS = {"neuronx-cc", "nki", "torch-neuronx"}
# Names that the dataset may give to a package, with the name that pip knows it by.
_PIP_NAMES = {"pytorch": "torch"}
# This holds torch and the Neuron packages at their installed versions, as others would break the
# backend. Holding every package would fail wherever another version of the library is installed.
PIP_INSTALL = "pip list --format=freeze | grep -iE '^torch|neuron|^nki' | pip install -c /dev/stdin"
# This captures the compiler's version from a folder such as neuronxcc-2.28.7631.0+8f7b0cf5.
_CACHE_FOLDER = re.compile(r"neuronx-?cc-([A-Za-z0-9][A-Za-z0-9.+_-]*)")


@dataclass(frozen=True, slots=True)
class Install:
    """The command that installs the packages, and each entry left out of it, with the reason."""

    command: str | None
    left_out: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class NeffCache:
    """The bucket's folders that fit a compiler, and the command to fetch one if only one fits.

    `listed_at` is when the bucket's folders were listed, or None if they never were.
    """

    listed_at: datetime | None
    folders: tuple[str, ...] = ()
    command: str | None = None


@dataclass(frozen=True, slots=True)
class Recipe:
    """What a result needs to run again. `instance` and `image` are None where none is known."""

    instance: str | None
    image: Image | None
    install: Install
    cache: NeffCache


def recipe_for(result: Result, cache: NeffCache) -> Recipe | None:
    """Return the result's recipe, or None if it was not run and has no script."""
    if not (result.ran or result.run_py):
        return None
    install = install_for(result.stack, result.packages or (), result.versions)
    return Recipe(instance_for(result.neuron_cores), image_for(result), install, cache)


def image_for(result: Result) -> Image | None:
    """Return the image that has the result's compiler, unless another of its versions differs."""
    tested = {canonicalize_name(name): version for name, version in result.versions}
    tested[canonicalize_name("neuronx-cc")] = result.stack.neuronx_cc
    for image in IMAGES:
        shared = (name for name in tested if name in image.versions)
        if all(is_same(tested[name], image.versions[name]) for name in shared):
            return image
    return None


@lru_cache(maxsize=4096)
def install_for(
    stack: Stack, extras: tuple[str, ...], versions: tuple[tuple[str, str], ...] = ()
) -> Install:
    """Return the command that installs the stack's library and the extra packages.

    `versions` are those that the result was tested with, which no extra may replace.
    """
    pairs = (*versions, (stack.library, stack.library_version))
    tested = {_PIP_NAMES.get(name) or canonicalize_name(name): version for name, version in pairs}
    entries = dict.fromkeys((f"{stack.library}=={stack.library_version}", *extras))
    left_out = {}
    for entry in entries:
        if why := _why_left_out(entry, tested):
            left_out[entry] = why
    quoted = [shlex.quote(entry) for entry in entries if entry not in left_out]
    command = " ".join([PIP_INSTALL, *quoted]) if quoted else None
    return Install(command, tuple(left_out.items()))


@lru_cache(maxsize=4096)
def requirements(entries: tuple[str, ...]) -> tuple[str, ...]:
    """Return the entries that a program may safely hand to pip."""
    return tuple(entry for entry in entries if parse_requirement(entry))


def neff_cache_for(neuronx_cc: str, caches: CacheListing | None) -> NeffCache:
    """Find the compiler's folder in the cache bucket, and the command that fetches it.

    The folder is never guessed: with a wrong one, the command succeeds and fetches nothing.
    """
    if caches is None:
        return NeffCache(listed_at=None)
    versions = {}
    for name in caches.folders:
        if match := _CACHE_FOLDER.fullmatch(name):
            versions[name] = match[1]
    # Either the folder or the dataset may give only the start of the version. An exact match wins.
    longer = [name for name, version in versions.items() if has_prefix(version, neuronx_cc)]
    shorter = [name for name, version in versions.items() if has_prefix(neuronx_cc, version)]
    exact = [name for name in longer if name in shorter]
    folders = exact or longer + shorter
    if len(folders) != 1:
        return NeffCache(caches.pulled_at, tuple(folders))
    source = shlex.quote(f"hf://buckets/{CACHE_BUCKET}/{folders[0]}")
    return NeffCache(caches.pulled_at, tuple(folders), f"hf buckets sync {source} /tmp/neff_cache")


def _why_left_out(entry: str, tested: Mapping[str, str]) -> str | None:
    """Say why an entry must not be installed, or return None if it may be."""
    requirement = parse_requirement(entry)
    if requirement is None:
        return "it is not a package requirement"
    name = canonicalize_name(requirement.name)
    if name in _PLACEHOLDERS:
        return "it comes with the container, and PyPI has only a placeholder"
    if name in tested and not _allows(requirement, tested[name]):
        return f"it conflicts with {name} {tested[name]}, the version that was tested"
    return None


def _allows(requirement: Requirement, version: str) -> bool:
    """Tell whether installing a requirement would leave this version of its package in place."""
    if requirement.url:
        return False
    try:
        return requirement.specifier.contains(Version(version), prereleases=True)
    except InvalidVersion:
        return not requirement.specifier
