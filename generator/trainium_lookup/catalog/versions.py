"""Order and match versions as versions: 5.20.2 is newer than 5.9.0, and 5.1 is not 5.10."""

import heapq
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache

from packaging.version import Version

from trainium_lookup.records import Stack

NO_DATE = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Ordering:
    """Stacks, newest first. Each of `guesses` has versions that no number puts in order."""

    stacks: tuple[Stack, ...]
    guesses: tuple[tuple[str, ...], ...]


@lru_cache(maxsize=4096)
def version_key(text: str) -> Version:
    """Return a key that sorts versions. A build's hash has no order, and is left out.

    Text that is no version goes by the first numbers in it.
    """
    if parsed := _parsed(text):
        return parsed
    numbers = re.search(r"[0-9]+(\.[0-9]+)*", _public(text))
    return Version(numbers[0] if numbers else "0")


def is_prefix(version: str) -> bool:
    """Tell whether a version is written as only the start of one, as 2.28.* is."""
    return version.endswith(".*")


def build_of(version: str) -> str:
    """Return what follows the release's number, such as a hash, or nothing."""
    return version.removeprefix(_public(version))[1:].lower()


def has_prefix(version: str, prefix: str) -> bool:
    """Tell whether `version` starts with the whole components of `prefix`.

    A release's full number is no prefix of its pre-releases: 5.10.0 is not 5.10.0.dev0.
    """
    parts, wanted = _components(version), _components(prefix)
    following = _components(_public(version))[len(wanted) :][:1]
    is_other_release = all(map(str.isdigit, wanted)) and any(
        each[:1].isalpha() for each in following
    )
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

    def in_order(dated: Iterable[tuple[str, Stack]]) -> list[str]:
        dates: dict[str, datetime] = {}
        # Where nothing else tells, the one that was tested with the newest library stays first.
        for version, stack in sorted(dated, key=lambda each: _by_library(each[1]), reverse=True):
            dates[version] = max(dates.get(version, NO_DATE), tested_at[stack] or NO_DATE)
        return _in_order(dates, guesses)

    stacks: list[Stack] = []
    for compiler in in_order((stack.neuronx_cc, stack) for stack in tested_at):
        own = [stack for stack in tested_at if stack.neuronx_cc == compiler]
        own.sort(key=_by_library, reverse=True)
        for library in dict.fromkeys(stack.library for stack in own):
            same = {stack.library_version: stack for stack in own if stack.library == library}
            stacks += [same[version] for version in in_order(same.items())]
    return Ordering(tuple(stacks), tuple(dict.fromkeys(guesses)))


def merge_by_version(stacks: Sequence[Stack], others: Sequence[Stack]) -> tuple[Stack, ...]:
    """Put `others` among `stacks` by version. Both are newest first, and each keeps its order.

    Where the numbers are the same, one of `others` counts as the newer.
    """

    def versions(stack: Stack) -> tuple[Version, Version]:
        return version_key(stack.neuronx_cc), version_key(stack.library_version)

    return tuple(heapq.merge(others, stacks, key=versions, reverse=True))


def _by_library(stack: Stack) -> tuple[Version, str]:
    return version_key(stack.library_version), stack.id


def _in_order(dates: Mapping[str, datetime], guesses: list[tuple[str, ...]]) -> list[str]:
    """Order versions, newest first, and add to `guesses` each group whose order is uncertain.

    Each round looks at the versions that no other is surely newer than, and takes the one that
    was tested last.
    """
    newer = {each: {other for other in dates if _is_newer(other, each)} for each in dates}
    ordered = []
    while newer:
        rivals = [version for version, others in newer.items() if not others]
        rivals.sort(key=lambda each: (dates[each], version_key(each)), reverse=True)
        # Builds of one release are in a sure order if each was tested on a date of its own.
        is_one_release = len(set(map(_public, rivals))) == 1
        known_dates = {dates[each] for each in rivals} - {NO_DATE}
        if len(rivals) > 1 and not (is_one_release and len(known_dates) == len(rivals)):
            guesses.append(tuple(rivals))
        ordered.append(rivals[0])
        del newer[rivals[0]]
        for others in newer.values():
            others.discard(rivals[0])
    return ordered


def _is_newer(version: str, other: str) -> bool:
    """Tell whether the numbers prove one newer. `main` has none, and 2.28 may be any 2.28.x."""
    first, second = _parsed(version), _parsed(other)
    if not (first and second and first > second):
        return False
    return first.release == second.release or first.release[: len(second.release)] != second.release


@lru_cache(maxsize=4096)
def _parsed(text: str) -> Version | None:
    try:
        return Version(_public(text))
    except ValueError:
        return None


def _public(version: str) -> str:
    """Return a version without its build's hash."""
    return re.sub(r"\+.*|-[0-9a-f]{7,}$", "", version, flags=re.DOTALL)


def _components(version: str) -> list[str]:
    return re.split(r"[.+_-]", version.strip().lower().removeprefix("v").removesuffix(".*"))
