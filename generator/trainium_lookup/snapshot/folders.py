"""Snapshots on disk: the stored one, the embedded sample, and whatever `--from` names."""

import os
from collections.abc import Mapping
from pathlib import Path

from trainium_lookup import limits
from trainium_lookup.snapshot.contents import CARD, Snapshot
from trainium_lookup.snapshot.format import (
    MANIFEST,
    Damaged,
    decode,
    encode,
    is_manifest,
    is_safe_name,
)
from trainium_lookup.snapshot.zipped import from_zip
from trainium_lookup.support import console, swap
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

SAMPLE = Path(__file__).parents[1] / "sample"


def load(folder: Path) -> Snapshot:
    if not (swap.current(folder) / MANIFEST).is_file():
        raise Problem(
            f"There is no snapshot in {folder}.\n"
            "Store one with `trainium-lookup pull`, or try the sample with --sample."
        )
    try:
        return decode(_files_of(swap.current(folder)), folder)
    except (Damaged, FileNotFoundError):
        # A pull may have swapped the folder while it was being read.
        return decode(_files_of(swap.current(folder)), folder)


def load_to_replace(folder: Path) -> Snapshot | None:
    """What can be kept of the snapshot that a pull is about to replace."""
    if swap.is_vacant(folder):
        return None
    if not _is_snapshot(folder):
        raise Problem(
            f"{folder} is not a snapshot that trainium-lookup wrote, so it is left alone.\n"
            "Move it away, or name another folder with --snapshot."
        )
    try:
        return load(folder)
    except Damaged:
        console.warn(f"The snapshot {folder} is damaged. Only its sound files are used.")
    try:
        return decode(_files_of(folder), folder, salvage=True)
    except Damaged as error:
        raise Problem(
            f"{folder / MANIFEST} is damaged, so what the snapshot remembers cannot be kept.\n"
            "Move the folder away to start afresh."
        ) from error


def save(snapshot: Snapshot, folder: Path) -> None:
    for name, content in encode(snapshot).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())


def load_any(path: Path) -> Snapshot:
    """A snapshot's folder or zip, one Parquet file, or a folder of them."""
    if not path.exists():
        raise Problem(f"{path} does not exist. --from takes Parquet files or a snapshot.zip.")
    if path.is_dir():
        return load(path) if _is_snapshot(path) else _load_bare(path)
    with path.open("rb") as file:
        zipped = file.read(2) == b"PK" or path.suffix.lower() == ".zip"
    return from_zip(path, path) if zipped else Snapshot(_read({_in_data(path.name): path}, path))


def _is_snapshot(folder: Path) -> bool:
    return (folder / MANIFEST).is_file() and is_manifest((folder / MANIFEST).read_bytes())


def _load_bare(folder: Path) -> Snapshot:
    paths = _tables_in(folder / "data", "**/*") or _tables_in(folder, "*")
    if not paths:
        raise Problem(f"{folder} has no Parquet files, at its top or under data/.")
    if (folder / CARD).is_file():
        paths[CARD] = folder / CARD
    return Snapshot(_read(paths, folder))


def _tables_in(folder: Path, pattern: str) -> dict[str, Path]:
    return {
        _in_data(path.relative_to(folder).as_posix()): path
        for path in folder.glob(pattern)
        if path.suffix.lower() == ".parquet" and path.is_file() and not path.name.startswith(".")
    }


def _in_data(name: str) -> str:
    if not is_safe_name(name):
        raise Problem(f"The name {one_line(name)} cannot go in a snapshot. Rename the file.")
    return f"data/{name}"


def _files_of(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return _read({path.relative_to(folder).as_posix(): path for path in paths}, folder)


def _read(paths: Mapping[str, Path], source: Path) -> dict[str, bytes]:
    limits.enforce(len(paths), limits.SNAPSHOT_FILES, str(source), "files")
    stored = sum(path.stat().st_size for path in paths.values())
    limits.enforce(stored, limits.SNAPSHOT_BYTES, str(source), "bytes stored")
    return {name: path.read_bytes() for name, path in paths.items()}
