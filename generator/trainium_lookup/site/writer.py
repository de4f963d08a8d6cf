"""Write the site's files as they are made, so that none stays in memory."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trainium_lookup.support import guard, swap

_CREATE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)


class Writer(ABC):
    """Where files go. Forked processes may share one. A mirror is read with no network."""

    is_mirror = False

    @abstractmethod
    def file(self, path: str, content: bytes) -> None: ...

    @abstractmethod
    def read(self, path: str) -> bytes | None: ...

    @abstractmethod
    def top_names(self) -> Iterable[str]: ...


class FolderWriter(Writer):
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._root, self._made = folder, f"{folder}/", {""}

    def file(self, path: str, content: bytes) -> None:
        self._make(path.rpartition("/")[0])
        # A buffered file would cost three more system calls, and there are tens of thousands.
        descriptor = os.open(self._root + path, _CREATE, 0o666)
        try:
            while content:
                content = content[os.write(descriptor, content) :]
        finally:
            os.close(descriptor)

    def read(self, path: str) -> bytes | None:
        return (self._folder / path).read_bytes() if (self._folder / path).is_file() else None

    def top_names(self) -> list[str]:
        return os.listdir(self._folder)

    def _make(self, folder: str) -> None:
        if folder not in self._made:
            self._make(folder.rpartition("/")[0])
            with suppress(FileExistsError):
                os.mkdir(self._root + folder)
            self._made.add(folder)


@contextmanager
def folder_at(out: Path, check: Callable[[], None]) -> Iterator[Writer]:
    with swap.replacing(out, guard.foreign_in_site, check) as folder:
        yield FolderWriter(folder)
