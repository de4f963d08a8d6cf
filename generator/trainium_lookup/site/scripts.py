"""The site's scripts. Each names what it needs in its opening comment: `@requires ids`."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from trainium_lookup.present import urls

# What every page runs: the first before it is drawn, since they set its colours; the rest after.
BEFORE_DRAWING = ("lookup", "theme")
WHEN_READY = ("search-box", "copy", "provenance")

_REQUIRES = re.compile(r"@requires ([\w/-]+)")


class Scripts:
    def __init__(self, site: Path) -> None:
        pattern = urls.script("*")
        self.sources = {
            path.stem: path.read_text(encoding="utf-8") for path in sorted(site.glob(pattern))
        }
        self._needs = {name: _REQUIRES.findall(source) for name, source in self.sources.items()}
        self.names = sorted({*self.sources, *chain.from_iterable(self._needs.values())})

    def paths(self, name: str) -> list[str]:
        """What must load for a script to run, in order, and itself last."""
        return list(dict.fromkeys(map(urls.script, self._with_needs(name))))

    def _with_needs(self, name: str) -> Iterator[str]:
        for needed in self._needs.get(name, ()):
            yield from self._with_needs(needed)
        yield name
