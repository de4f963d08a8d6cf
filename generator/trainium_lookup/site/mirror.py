"""Write a site as one zip.

Making, reading and deleting tens of thousands of small files takes longer than the build itself,
so each process packs its files and appends them to one long spool, from which they are zipped.
"""

import os
import struct
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO, Literal

from trainium_lookup.site.writer import Writer
from trainium_lookup.support import archive, console, guard, swap

# The length of its path and of its packed content, then its size, checksum and method.
_HEAD = struct.Struct("<IQQIB")


class ZipWriter(Writer):
    is_mirror = True

    def __init__(self, spools: Path, closing: ExitStack) -> None:
        spools.mkdir()
        self._spools, self._closing = spools, closing
        self._opened = cache(self._open)
        self._ends: dict[Path, int] = {}
        self._places: dict[str, tuple[BinaryIO, int, int, list[int]]] = {}

    def file(self, path: str, content: bytes) -> None:
        name, (packed, *about) = path.encode(), archive.deflated(content)
        record = _HEAD.pack(len(name), len(packed), *about) + name + packed
        spool = self._opened(str(os.getpid()), "ab")
        spool.write(record)
        spool.flush()  # A forked process would write what is buffered again, or never.

    def read(self, path: str) -> bytes | None:
        return self.packed(path).unpacked() if path in self.paths() else None

    def top_names(self) -> set[str]:
        return {path.partition("/")[0] for path in self.paths()}

    def packed(self, path: str) -> archive.Packed:
        spool, start, length, about = self._places[path]
        spool.seek(start)
        return archive.Packed(spool.read(length), *about)

    def paths(self) -> Collection[str]:
        """Of every process. Each spool is read on from where the last look ended."""
        for file in self._spools.iterdir():
            with file.open("rb") as spool:
                spool.seek(self._ends.get(file, 0))
                while head := spool.read(_HEAD.size):
                    name_length, length, *about = _HEAD.unpack(head)
                    path = spool.read(name_length).decode()
                    self._places[path] = self._opened(file.name, "rb"), spool.tell(), length, about
                    self._ends[file] = spool.seek(length, os.SEEK_CUR)
        return self._places

    def _open(self, spool: str, mode: Literal["ab", "rb"]) -> BinaryIO:
        return self._closing.enter_context((self._spools / spool).open(mode))


@contextmanager
def zip_at(out: Path, check: Callable[[], None]) -> Iterator[Writer]:
    with swap.replacing(out, check=check) as target, ExitStack() as closing:
        yield (writer := ZipWriter(target.with_suffix(".spools"), closing))
        entries = (
            (f"{guard.MIRROR_FOLDER}/{path}", writer.packed(path))
            for path in console.progress(sorted(writer.paths()), "Zipping")
        )
        with target.open("wb") as file:
            archive.write_zip(file, entries)
