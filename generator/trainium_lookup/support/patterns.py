"""A table of regular expressions, of which a run mostly needs few."""

import re
from collections.abc import Mapping


class Patterns:
    """Compiles each when it is first used, as `patterns.name` or `patterns["name"]`."""

    def __init__(self, sources: Mapping[str, str], flags: re.RegexFlag) -> None:
        self._sources, self._flags = sources, flags

    def __getattr__(self, name: str) -> re.Pattern[str]:
        if name.startswith("_"):
            raise AttributeError(name)
        setattr(self, name, pattern := re.compile(self._sources[name], self._flags))
        return pattern

    def __getitem__(self, name: str) -> re.Pattern[str]:
        pattern: re.Pattern[str] = getattr(self, name)
        return pattern
