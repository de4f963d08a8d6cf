"""Write a zip whose bytes depend on its entries alone, and recognise a zip that we wrote."""

import stat
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

COMMENT = b"Written by trainium-lookup"
_EARLIEST_DATE = (1980, 1, 1, 0, 0, 0)  # A zip cannot hold an earlier one.
_UNIX = 3  # The zip format's code for the system that made an entry.
_READABLE_FILE = (stat.S_IFREG | 0o644) << 16  # A zip keeps the Unix mode in the upper 16 bits.


def write_zip(file: BinaryIO, entries: Iterable[tuple[str, bytes]], *, compress: bool) -> None:
    """Write `entries`, each a name and its content, with a fixed date, system and mode."""
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with zipfile.ZipFile(file, "w") as archive:
        archive.comment = COMMENT
        for name, content in entries:
            entry = zipfile.ZipInfo(name, date_time=_EARLIEST_DATE)
            entry.create_system = _UNIX
            entry.external_attr = _READABLE_FILE
            archive.writestr(entry, content, compress_type=method, compresslevel=1)


def may_replace(path: Path, folder: str) -> bool:
    """Tell whether the file is empty, or a zip of ours that holds `folder` and nothing else."""
    try:
        with zipfile.ZipFile(path) as archive:
            top_names = {name.partition("/")[0] for name in archive.namelist()}
            return archive.comment == COMMENT and top_names == {folder}
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return path.stat().st_size == 0
