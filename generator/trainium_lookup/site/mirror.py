"""Write a site as one zip, which is called a mirror and can be read with no network.

Two processes write a site, and a zip can have only one writer. So each process appends its files
to a spool, a temporary file of its own, and the zip is made from the spools at the end. A temporary
folder would be simpler, but making and deleting its many small files takes as long as the build.
"""

import os
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from trainium_lookup.site.writer import Writer
from trainium_lookup.support import archive, console, guard, swap

# In a spool, each file is this header, its path and its content. The header has their two lengths.
_HEADER = struct.Struct("<IQ")


class _Place(NamedTuple):
    """Where a file's content lies in a spool."""

    spool: Path
    start: int
    length: int


class SpoolWriter(Writer):
    """Keeps a site's files in one spool for each process, until they are zipped."""

    is_mirror = True

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self._folder = folder
        self._places: dict[str, _Place] = {}
        self._indexed_bytes: dict[Path, int] = {}

    def file(self, path: str, content: bytes) -> None:
        name = path.encode()
        with (self._folder / str(os.getpid())).open("ab") as spool:
            spool.write(_HEADER.pack(len(name), len(content)) + name + content)

    def read(self, path: str) -> bytes | None:
        self._update_index()
        return self._content_of(path) if path in self._places else None

    def top_names(self) -> set[str]:
        self._update_index()
        return {path.partition("/")[0] for path in self._places}

    def zip_entries(self) -> Iterator[tuple[str, bytes]]:
        """Yield each file's name in the zip and its content, in the order of the names."""
        self._update_index()
        for path in console.progress(sorted(self._places), "Zipping"):
            yield f"{guard.MIRROR_FOLDER}/{path}", self._content_of(path)

    def _content_of(self, path: str) -> bytes:
        place = self._places[path]
        with place.spool.open("rb") as spool:
            spool.seek(place.start)
            return spool.read(place.length)

    def _update_index(self) -> None:
        """Note the place of every file that any process has appended since the last call."""
        for spool_path in self._folder.iterdir():
            with spool_path.open("rb") as spool:
                spool.seek(self._indexed_bytes.get(spool_path, 0))
                while header := spool.read(_HEADER.size):
                    name_length, length = _HEADER.unpack(header)
                    path = spool.read(name_length).decode()
                    self._places[path] = _Place(spool_path, spool.tell(), length)
                    spool.seek(length, os.SEEK_CUR)
                self._indexed_bytes[spool_path] = spool.tell()


@contextmanager
def zip_at(out: Path, check: Callable[[], None]) -> Iterator[Writer]:
    """Yield a writer whose files replace the zip `out` if the block succeeds.

    `check` raises if `out` must not be replaced.
    """
    with swap.replacing(out, check=check) as new_zip:
        writer = SpoolWriter(new_zip.with_suffix(".spools"))
        yield writer
        with new_zip.open("wb") as file:
            archive.write_zip(file, writer.zip_entries(), compress=True)
