"""Write a zip whose bytes depend on its entries alone."""

import stat
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO, NamedTuple

COMMENT = b"Written by trainium-lookup"
_UNIX = 3
_FASTEST = 1
_NO_HEADER = -zlib.MAX_WBITS


class Packed(NamedTuple):
    """An entry's content as it stands in a zip. Any process can make one."""

    content: bytes
    size: int
    checksum: int
    method: int

    def unpacked(self) -> bytes:
        is_stored = self.method == zipfile.ZIP_STORED
        return self.content if is_stored else zlib.decompress(self.content, _NO_HEADER)


def stored(content: bytes) -> Packed:
    return Packed(content, len(content), zlib.crc32(content), zipfile.ZIP_STORED)


def deflated(content: bytes) -> Packed:
    packed = zlib.compress(content, _FASTEST, _NO_HEADER)
    return Packed(packed, len(content), zlib.crc32(content), zipfile.ZIP_DEFLATED)


def write_zip(file: BinaryIO, entries: Iterable[tuple[str, Packed]]) -> None:
    """zipfile takes no content that is packed already, so it makes only the headers and index."""
    with zipfile.ZipFile(file, "w") as archive:
        archive.comment = COMMENT
        for name, packed in entries:
            entry = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            entry.create_system = _UNIX
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            entry.compress_type, entry.CRC = packed.method, packed.checksum
            entry.compress_size, entry.file_size = len(packed.content), packed.size
            entry.header_offset = archive.start_dir
            archive.start_dir += file.write(entry.FileHeader() + packed.content)
            archive.filelist.append(entry)


def may_replace(path: Path, folder: str) -> bool:
    """Whether the file is empty, or a zip of ours that holds `folder` and nothing else."""
    try:
        with zipfile.ZipFile(path) as archive:
            tops = {name.partition("/")[0] for name in archive.namelist()}
            return archive.comment == COMMENT and tops == {folder}
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return path.stat().st_size == 0
