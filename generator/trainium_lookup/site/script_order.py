"""List the site's scripts, and work out the order in which they load.

A script names each other one that it needs in its opening comment, such as `@requires ids`.
"""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from itertools import chain
from pathlib import Path

from trainium_lookup.present import urls

# Every page runs these before it is drawn, because they set its colours.
BEFORE_DRAWING = ("lookup", "theme")
# Every page runs these once its markup has been read.
WHEN_READY = ("search-box", "copy", "provenance")

_REQUIRES = re.compile(r"@requires ([\w/-]+)")


class Scripts:
    """The scripts among a site's files.

    A script's name is that of its file, without the folder or `.js`. A name such as `data/check`
    stands for data that the build writes as a script.
    """

    def __init__(self, files: Mapping[str, Path]) -> None:
        # Each of these three is keyed by the script's name.
        self._paths = {
            Path(path).stem: path for path in sorted(files) if fnmatch(path, f"{urls.SCRIPTS}*.js")
        }
        self.sources = {name: files[path].read_text("utf-8") for name, path in self._paths.items()}
        self._needs = {name: _REQUIRES.findall(source) for name, source in self.sources.items()}
        # The names of data appear only among the needs.
        self.names = sorted({*self.sources, *chain.from_iterable(self._needs.values())})

    def paths(self, name: str) -> list[str]:
        """List the files to load for a script, in order and with the script itself last."""
        return [
            self._paths.get(each) or urls.script_data(each.removeprefix("data/"))
            for each in dict.fromkeys(self._with_needs(name))
        ]

    def _with_needs(self, name: str) -> Iterator[str]:
        """Yield all that a script requires, directly or not, and then its own name."""
        for needed in self._needs.get(name, ()):
            yield from self._with_needs(needed)
        yield name
