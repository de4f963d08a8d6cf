"""The site's scripts. Each names what it needs in its opening comment: `@requires ids`."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from itertools import chain
from pathlib import Path

from trainium_lookup.present import urls

# What every page runs: the first before it is drawn, since they set its colours; the rest after.
BEFORE_DRAWING = ("lookup", "theme")
WHEN_READY = ("search-box", "copy", "provenance")

_REQUIRES = re.compile(r"@requires ([\w/-]+)")


class Scripts:
    """A script's name is that of its file, in whichever folder. `data/check` is data."""

    def __init__(self, files: Mapping[str, Path]) -> None:
        self._paths = {
            Path(path).stem: path for path in sorted(files) if fnmatch(path, f"{urls.SCRIPTS}*.js")
        }
        self.sources = {name: files[path].read_text("utf-8") for name, path in self._paths.items()}
        self._needs = {name: _REQUIRES.findall(source) for name, source in self.sources.items()}
        self.names = sorted({*self.sources, *chain.from_iterable(self._needs.values())})

    def paths(self, name: str) -> list[str]:
        """What must load for a script to run, in order, and itself last."""
        return [
            self._paths.get(each) or urls.script_data(each.removeprefix("data/"))
            for each in dict.fromkeys(self._with_needs(name))
        ]

    def _with_needs(self, name: str) -> Iterator[str]:
        for needed in self._needs.get(name, ()):
            yield from self._with_needs(needed)
        yield name
