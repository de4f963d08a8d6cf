"""Write a site as one zip.

Making, reading and deleting tens of thousands of small files takes longer than the build itself,
so each process appends its files to one long spool until they are zipped.
"""

import os
import struct
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from trainium_lookup.site.writer import Writer
from trainium_lookup.support import archive, console, guard, swap

_SIZES = struct.Struct("<IQ")


class ZipWriter(Writer):
    is_mirror = True

    def __init__(self, spools: Path, closing: ExitStack) -> None:
        spools.mkdir()
        self._spools, self._closing = spools, closing
        self._readers: dict[Path, BinaryIO] = {}
        self._places: dict[str, tuple[BinaryIO, int, int]] = {}

    def file(self, path: str, content: bytes) -> None:
        name = path.encode()
        with (self._spools / str(os.getpid())).open("ab") as spool:
            spool.write(_SIZES.pack(len(name), len(content)) + name + content)

    def read(self, path: str) -> bytes | None:
        return self.content(path) if path in self.paths() else None

    def top_names(self) -> set[str]:
        return {path.partition("/")[0] for path in self.paths()}

    def content(self, path: str) -> bytes:
        spool, start, size = self._places[path]
        spool.seek(start)
        content = spool.read(size)
        spool.seek(0, os.SEEK_END)
        return content

    def paths(self) -> Collection[str]:
        """Of every process. Each spool is read on from where the last look ended."""
        for name in self._spools.iterdir():
            if name not in self._readers:
                self._readers[name] = self._closing.enter_context(name.open("rb"))
            spool = self._readers[name]
            while sizes := spool.read(_SIZES.size):
                name_size, size = _SIZES.unpack(sizes)
                path = spool.read(name_size).decode()
                self._places[path] = spool, spool.tell(), size
                spool.seek(size, os.SEEK_CUR)
        return self._places


@contextmanager
def zip_at(out: Path, check: Callable[[], None]) -> Iterator[Writer]:
    with swap.replacing(out, check=check) as target, ExitStack() as closing:
        yield (writer := ZipWriter(target.with_suffix(".spools"), closing))
        entries = (
            (f"{guard.MIRROR_FOLDER}/{path}", writer.content(path))
            for path in console.progress(sorted(writer.paths()), "Zipping")
        )
        with target.open("wb") as file:
            archive.write_zip(file, entries, compress=True)
