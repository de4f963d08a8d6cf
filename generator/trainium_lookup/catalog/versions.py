"""Order and match versions as versions: 5.20.2 is newer than 5.9.0, and 5.1 is not 5.10."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

from packaging.version import Version

from trainium_lookup.records import Stack

NEVER = datetime(1970, 1, 1, tzinfo=UTC)


def version_key(text: str) -> Version:
    """Without the build's hash, which has no order. Other text goes by its leading numbers."""
    public = re.sub(r"\+.*|-[0-9a-f]{7,}$", "", text, flags=re.DOTALL)
    try:
        return Version(public)
    except ValueError:
        numbers = re.search(r"[0-9]+(\.[0-9]+)*", public)
        return Version(numbers[0] if numbers else "0")


def has_prefix(version: str, prefix: str) -> bool:
    """Whether `version` starts with the whole components of `prefix`."""
    parts, wanted = _components(version), _components(prefix)
    return parts[: len(wanted)] == wanted


def newest_first(tested_at: Mapping[Stack, datetime | None]) -> tuple[Stack, ...]:
    """By compiler, then library version. Builds that differ only in hash go by test date."""
    builds: dict[str, datetime] = {}
    for stack, date in tested_at.items():
        builds[stack.neuronx_cc] = max(builds.get(stack.neuronx_cc, NEVER), date or NEVER)

    def key(stack: Stack) -> tuple[Version, datetime, Version, datetime, str]:
        compiler, library = version_key(stack.neuronx_cc), version_key(stack.library_version)
        return compiler, builds[stack.neuronx_cc], library, tested_at[stack] or NEVER, stack.id

    return tuple(sorted(tested_at, key=key, reverse=True))


def _components(version: str) -> list[str]:
    return re.split(r"[.+_-]", version.strip().lower().removeprefix("v"))
