"""Write the site's files as they are made, so that none stays in memory."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trainium_lookup.present import urls
from trainium_lookup.site.spool import Spool
from trainium_lookup.support.files import files_in
from trainium_lookup.support.text import MADE_UP_NOTICE

_CREATE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)


@dataclass(frozen=True, slots=True)
class Written:
    pages: int
    size: int


class Writer:
    """With a `spool`, the folder gets only its top level, and the spool what lies below that."""

    def __init__(self, folder: Path, spool: Spool | None, *, sample: bool) -> None:
        self._spool = spool
        self.folder, self._root = folder, f"{folder}/"
        self._folders = {""}
        self._mark = {"sample": sample} | ({"notice": MADE_UP_NOTICE} if sample else {})
        self._copied = set(files_in(folder))
        self.size = sum((folder / name).stat().st_size for name in self._copied)

    def file(self, path: str, content: bytes) -> None:
        """A static file of the same name stays: it is a team's own."""
        if path in self._copied:
            return
        self.size += len(content)
        if self._spool is not None and "/" in path:
            self._make(path.partition("/")[0])
            self._spool.add(path, content)
            return
        self._make(path.rpartition("/")[0])
        # A buffered file would cost three more system calls, and there are tens of thousands.
        descriptor = os.open(self._root + path, _CREATE, 0o666)
        try:
            while content:
                content = content[os.write(descriptor, content) :]
        finally:
            os.close(descriptor)

    def read(self, path: str) -> bytes | None:
        """A file of the finished site."""
        if (self.folder / path).is_file():
            return (self.folder / path).read_bytes()
        return None if self._spool is None else self._spool.get(path)

    def json(self, path: str, value: dict[str, Any]) -> None:
        self.file(path, f"{self._encode(value)}\n".encode())

    def script_data(self, name: str, value: dict[str, Any]) -> None:
        """Data for `@requires data/<name>`. It is a script, as a page on file:// cannot fetch."""
        # Browsers parse JSON several times faster than the same text as a literal.
        quoted = self._encode(value).replace("\\", "\\\\").replace("'", "\\'")
        script = f"Lookup.data.{name} = JSON.parse('{quoted}');\n"
        self.file(urls.script(f"data/{name}"), script.encode())

    def _encode(self, value: dict[str, Any]) -> str:
        return json.dumps(self._mark | value, separators=(",", ":"), allow_nan=False)

    def _make(self, folder: str) -> None:
        if folder not in self._folders:
            self._make(folder.rpartition("/")[0])
            with suppress(FileExistsError):
                os.mkdir(self._root + folder)
            self._folders.add(folder)
