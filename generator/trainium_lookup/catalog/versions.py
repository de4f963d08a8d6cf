"""Order and match versions as versions: 5.20.2 is newer than 5.9.0, and 5.1 is not 5.10.

A version may end in a *build*, such as the hash in 2.28.0+8f7b0cf5. What comes before that is its
*release*. A *stack* is a version of the compiler together with a version of a library.
"""

import heapq
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache

from packaging.version import Version

from trainium_lookup.records import Stack

# This stands in for a missing date, so that it sorts before every real one.
NO_DATE = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Ordering:
    """Stacks, newest first. Each of `guesses` is a group of versions whose order is only a guess.

    That happens where numbers cannot order them, as with `main`, or two builds of one release.
    """

    stacks: tuple[Stack, ...]
    guesses: tuple[tuple[str, ...], ...]


@lru_cache(maxsize=4096)
def version_key(text: str) -> Version:
    """Return a key that sorts versions. A build's hash has no order, and is left out.

    Text that is no version goes by the first numbers in it.
    """
    if parsed := _parsed(text):
        return parsed
    numbers = re.search(r"[0-9]+(\.[0-9]+)*", _without_build(text))
    return Version(numbers[0] if numbers else "0")


def is_prefix(version: str) -> bool:
    """Tell whether a version is written as only the start of one, as 2.28.* is."""
    return version.endswith(".*")


def build_of(version: str) -> str:
    """Return what follows the release's number, such as a hash, or nothing."""
    return version.removeprefix(_without_build(version))[1:].lower()


def has_prefix(version: str, prefix: str) -> bool:
    """Tell whether `version` starts with the whole components of `prefix`.

    A release's full number is no prefix of its pre-releases: 5.10.0 is not 5.10.0.dev0.
    """
    parts, wanted = _components(version), _components(prefix)
    rest = _components(_without_build(version))[len(wanted) :]
    # A letter straight after a prefix of numbers starts a mark such as dev0 or rc1.
    continues_with_letter = bool(rest) and rest[0][:1].isalpha()
    is_other_release = continues_with_letter and all(part.isdigit() for part in wanted)
    return parts[: len(wanted)] == wanted and not is_other_release


def is_same(version: str, other: str) -> bool:
    """Tell whether two versions are one release and, if both name a build, one build.

    5.1 is the same as 5.1.0.
    """
    builds = {build_of(version), build_of(other)} - {""}
    numbers = {_parsed(each) or each for each in (version, other)}
    return len(numbers) == 1 and len(builds) <= 1


def newest_first(tested_at: Mapping[Stack, datetime | None]) -> Ordering:
    """Order stacks by compiler, then by library version, and by test date where numbers fail."""
    guesses: list[tuple[str, ...]] = []

    def in_order(versions: Iterable[tuple[str, Stack]]) -> list[str]:
        """Order versions, newest first. Each comes with a stack that has it, for its date."""
        dates: dict[str, datetime] = {}
        # Where nothing else tells, the one that was tested with the newest library stays first.
        for version, stack in sorted(
            versions, key=lambda each: _library_sort_key(each[1]), reverse=True
        ):
            dates[version] = max(dates.get(version, NO_DATE), tested_at[stack] or NO_DATE)
        return _in_order(dates, guesses)

    stacks: list[Stack] = []
    for compiler in in_order((stack.neuronx_cc, stack) for stack in tested_at):
        of_compiler = [stack for stack in tested_at if stack.neuronx_cc == compiler]
        of_compiler.sort(key=_library_sort_key, reverse=True)
        for library in dict.fromkeys(stack.library for stack in of_compiler):
            by_version = {
                each.library_version: each for each in of_compiler if each.library == library
            }
            stacks += [by_version[version] for version in in_order(by_version.items())]
    return Ordering(tuple(stacks), tuple(dict.fromkeys(guesses)))


def merge_by_version(stacks: Sequence[Stack], others: Sequence[Stack]) -> tuple[Stack, ...]:
    """Put `others` among `stacks` by version. Both are newest first, and each keeps its order.

    Where the numbers are the same, one of `others` counts as the newer.
    """

    def versions(stack: Stack) -> tuple[Version, Version]:
        return version_key(stack.neuronx_cc), version_key(stack.library_version)

    return tuple(heapq.merge(others, stacks, key=versions, reverse=True))


def _library_sort_key(stack: Stack) -> tuple[Version, str]:
    return version_key(stack.library_version), stack.id


def _in_order(dates: Mapping[str, datetime], guesses: list[tuple[str, ...]]) -> list[str]:
    """Order versions, newest first, and add to `guesses` each group whose order is uncertain.

    Each round looks at the versions that no other is surely newer than, and takes the one that
    was tested last.
    """
    # For each version that is not yet placed, these are the others that are surely newer.
    newer = {each: {other for other in dates if _is_newer(other, each)} for each in dates}
    ordered = []
    while newer:
        candidates = [version for version, others in newer.items() if not others]
        candidates.sort(key=lambda each: (dates[each], version_key(each)), reverse=True)
        # Builds of one release are in a sure order if each was tested on a date of its own.
        is_one_release = len(set(map(_without_build, candidates))) == 1
        known_dates = {dates[each] for each in candidates} - {NO_DATE}
        if len(candidates) > 1 and not (is_one_release and len(known_dates) == len(candidates)):
            guesses.append(tuple(candidates))
        ordered.append(candidates[0])
        del newer[candidates[0]]
        for others in newer.values():
            others.discard(candidates[0])
    return ordered


def _is_newer(version: str, other: str) -> bool:
    """Tell whether the numbers prove one newer. `main` has none, and 2.28 may be any 2.28.x."""
    first, second = _parsed(version), _parsed(other)
    if not (first and second and first > second):
        return False
    has_more_numbers = len(first.release) > len(second.release)
    only_extends_other = has_more_numbers and first.release[: len(second.release)] == second.release
    return not only_extends_other


@lru_cache(maxsize=4096)
def _parsed(text: str) -> Version | None:
    """Parse a version without its build, or return None if it is not a valid version."""
    try:
        return Version(_without_build(text))
    except ValueError:
        return None


def _without_build(version: str) -> str:
    """Return a version without its build's hash."""
    return re.sub(r"\+.*|-[0-9a-f]{7,}$", "", version, flags=re.DOTALL)


def _components(version: str) -> list[str]:
    """Split a version into its parts: v2.28.0+abc gives 2, 28, 0 and abc."""
    return re.split(r"[.+_-]", version.strip().lower().removeprefix("v").removesuffix(".*"))
