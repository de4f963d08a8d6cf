"""Write a zip whose bytes depend on its entries alone."""

import stat
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

COMMENT = b"Written by trainium-lookup"
_UNIX = 3
_FASTEST = 1


def write_zip(file: BinaryIO, entries: Iterable[tuple[str, bytes]], *, compress: bool) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        archive.comment = COMMENT
        for name, content in entries:
            entry = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            entry.create_system = _UNIX
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            entry.compress_type = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
            archive.writestr(entry, content, compresslevel=_FASTEST)


def may_replace(path: Path, folder: str) -> bool:
    """Whether the file is empty, or a zip of ours that holds `folder` and nothing else."""
    try:
        with zipfile.ZipFile(path) as archive:
            tops = {name.partition("/")[0] for name in archive.namelist()}
            return archive.comment == COMMENT and tops == {folder}
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return path.stat().st_size == 0
