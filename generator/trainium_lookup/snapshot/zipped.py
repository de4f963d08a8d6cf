"""Write and read snapshot.zip, the one file in which a site publishes all of its data.

It may come from anyone, so it is read in memory and never unpacked to disk.
"""

import io
import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO

from trainium_lookup import limits
from trainium_lookup.snapshot.contents import Snapshot
from trainium_lookup.snapshot.format import MANIFEST, DamagedSnapshot, decode, encode, is_safe_name
from trainium_lookup.support.archive import write_zip
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

ZIP_NAME = "snapshot.zip"

# What zipfile raises on a broken archive, depending on which byte is wrong.
_BROKEN_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def to_zip(snapshot: Snapshot) -> bytes:
    file = io.BytesIO()
    # Parquet is compressed already, and compressed bytes would differ between builds of zlib.
    write_zip(file, encode(snapshot).items(), compress=False)
    return file.getvalue()


def from_zip(file: Path | BinaryIO, source: object) -> Snapshot:
    """Read a snapshot from a zip. `source` names it in errors."""
    try:
        with zipfile.ZipFile(file) as archive:
            entries = archive.infolist()
            _check_entries(entries, source)
            files = {entry.filename: _unpack(archive, entry) for entry in entries}
    except _BROKEN_ZIP_ERRORS as error:
        raise DamagedSnapshot(source, f"it is not a whole zip ({one_line(str(error))})") from error
    return decode(files, source)


def _check_entries(entries: list[zipfile.ZipInfo], source: object) -> None:
    """Refuse a zip that is no snapshot, is too large, or has an entry that is not safe to read."""
    for entry in entries:
        name = one_line(entry.filename)
        if not is_safe_name(entry.filename.removesuffix("/")):
            raise Problem(f"{source} is refused: its entry {name} leaves the folder.")
        # With bzip2 or LZMA, zipfile cannot limit how much it unpacks at once.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Problem(f"{source} is refused: its entry {name} is not stored or deflated.")
    if all(entry.filename != MANIFEST for entry in entries):
        raise Problem(
            f"{source} is not a snapshot: it has no {MANIFEST}.\n"
            "Use the snapshot.zip at the top of a site or of an unzipped mirror."
        )
    limits.enforce(len(entries), limits.SNAPSHOT_FILES, str(source), "files")
    unpacked = sum(entry.file_size for entry in entries)
    limits.enforce(unpacked, limits.SNAPSHOT_BYTES, str(source), "bytes unpacked")


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as file:
        # An entry may be far larger than it claims. Given no size, zipfile would unpack all of it.
        return file.read(entry.file_size)
