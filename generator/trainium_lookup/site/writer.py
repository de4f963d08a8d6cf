"""Write the site's files as they are made, so that none stays in memory."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from trainium_lookup.support import guard, swap


class Writer(ABC):
    """Where a site's files go. A forked process may write to its parent's writer.

    `is_mirror` tells pages that they will be read with no network.
    """

    is_mirror = False

    @abstractmethod
    def file(self, path: str, content: bytes) -> None:
        """Write a file. Its path starts from the top of the site."""

    @abstractmethod
    def read(self, path: str) -> bytes | None:
        """Return a file that any process wrote, or None if there is no such file."""

    @abstractmethod
    def top_names(self) -> Iterable[str]:
        """Return the names of the files and folders at the top of the site."""


class FolderWriter(Writer):
    """Writes a site's files into a folder on the disk."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._made_folders: set[str] = set()

    def file(self, path: str, content: bytes) -> None:
        parent = os.path.dirname(path)
        if parent not in self._made_folders:
            (self._folder / parent).mkdir(parents=True, exist_ok=True)
            self._made_folders.add(parent)
        with open(os.path.join(self._folder, path), "wb") as file:
            file.write(content)

    def read(self, path: str) -> bytes | None:
        file = self._folder / path
        return file.read_bytes() if file.is_file() else None

    def top_names(self) -> list[str]:
        return os.listdir(self._folder)


@contextmanager
def folder_at(out: Path, check: Callable[[], None]) -> Iterator[Writer]:
    """Yield a writer whose files replace the site in `out` if the block succeeds.

    `check` raises if `out` must not be replaced. Entries of `out` that no build wrote are kept.
    """
    with swap.replacing(out, guard.user_entries_in_site, check) as folder:
        yield FolderWriter(folder)
