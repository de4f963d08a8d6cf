"""Hold the files of a mirror until they are zipped.

Making, reading and deleting tens of thousands of small files takes longer than the build itself,
so each process appends its own to one long file.
"""

import os
import struct
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

_SIZES = struct.Struct("<IQ")


@dataclass(frozen=True, slots=True)
class _Place:
    file: BinaryIO
    start: int
    size: int


class Spool(Mapping[str, bytes]):
    """Files by path. `stack` closes what it opens."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        folder.mkdir()
        self._folder, self._stack = folder, stack
        self._index: dict[str, _Place] | None = None

    def add(self, path: str, content: bytes) -> None:
        self._index = None
        name = path.encode()
        with (self._folder / str(os.getpid())).open("ab") as file:
            file.write(_SIZES.pack(len(name), len(content)) + name + content)

    def __getitem__(self, path: str) -> bytes:
        place = self._places[path]
        place.file.seek(place.start)
        return place.file.read(place.size)

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    @property
    def _places(self) -> dict[str, _Place]:
        if self._index is None:
            self._index = self._scan()
        return self._index

    def _scan(self) -> dict[str, _Place]:
        places = {}
        for part in self._folder.iterdir():
            file = self._stack.enter_context(part.open("rb"))
            while sizes := file.read(_SIZES.size):
                name_size, size = _SIZES.unpack(sizes)
                path = file.read(name_size).decode()
                places[path] = _Place(file, file.tell(), size)
                file.seek(size, os.SEEK_CUR)
        return places
