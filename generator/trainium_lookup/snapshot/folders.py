"""Load and save snapshots on disk: the stored one, the sample, and whatever `--from` names."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from pathlib import Path

from trainium_lookup import limits
from trainium_lookup.snapshot.contents import CARD, Snapshot
from trainium_lookup.snapshot.format import (
    HISTORY,
    LISTINGS,
    MANIFEST,
    Damaged,
    decode,
    encode,
    is_json,
    is_manifest,
    is_safe_name,
    names_in,
)
from trainium_lookup.snapshot.zipped import ZIP_NAME, from_zip
from trainium_lookup.support import console, guard, swap
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line

SAMPLE = Path(__file__).parents[1] / "sample"
_CHIP = re.compile(r"(trn|inf)\d[a-z]?(\.\w+)?", re.IGNORECASE)


def load(folder: Path) -> Snapshot:
    """Load the snapshot in a folder, and check every file against its checksum."""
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
    """Load the snapshot that a pull is about to replace, leaving out any damaged files.

    Return None if the folder is missing or empty.
    """
    if swap.is_vacant(folder):
        return None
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


def user_entries_in(folder: Path) -> list[Path]:
    """List the entries at the top of a snapshot's folder that this tool did not write."""
    if not _is_snapshot(folder):
        return sorted(folder.iterdir())
    ours = {name.partition("/")[0] for name in names_in((folder / MANIFEST).read_bytes(), folder)}
    return sorted(path for path in folder.iterdir() if path.name not in ours)


def check_replaceable(folder: Path, inputs: Iterable[Path]) -> None:
    """Refuse a pull that would replace someone else's folder, or delete one of its `inputs`."""
    if not swap.is_vacant(folder) and not _is_snapshot(folder):
        raise Problem(
            f"{folder} is not a snapshot that trainium-lookup wrote, so it is left alone.\n"
            "Move it away, or name another folder with --snapshot."
        )
    # A pull may follow on from the very snapshot that it replaces.
    others = [path for path in inputs if path.resolve() != folder.resolve()]
    guard.check_inputs_survive(folder, others, user_entries_in)


def save(snapshot: Snapshot, folder: Path) -> None:
    """Write a snapshot's files, and wait until they are on the disk."""
    for name, content in encode(snapshot).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())


def load_any(path: Path) -> Snapshot:
    """Load a snapshot's folder or zip, a site's folder, a Parquet file, or a folder of those."""
    if not path.exists():
        raise Problem(
            f"{path} does not exist. --from takes Parquet files, a snapshot.zip or a site's URL."
        )
    if path.is_dir():
        return load(path) if _is_snapshot(path) else _load_without_manifest(path)
    with path.open("rb") as file:
        is_zip = file.read(2) == b"PK" or path.suffix.lower() == ".zip"
    if is_zip:
        return from_zip(path, path)
    return Snapshot(
        _read_within_limits({_name_in_snapshot(_partitions(path.parent) + path.name): path}, path)
    )


def unread_in(path: Path) -> list[str]:
    """List the Parquet files in a folder that `load_any` does not take, by their paths in it."""
    if not path.is_dir():
        return []
    if _is_snapshot(path):
        taken = [path / name for name in names_in((path / MANIFEST).read_bytes(), path)]
    else:
        taken = list(_find_tables(path).values())
    places = {file.resolve() for file in taken}
    unread = (file for file in _tables_under(path, set()) if file.resolve() not in places)
    return sorted(file.relative_to(path).as_posix() for file in unread)


def load_published(path: Path) -> Snapshot | None:
    """Load a site's folder or its snapshot.zip. Return None if the folder holds no site yet."""
    if not path.exists():
        raise Problem(
            f"Cannot restore {path}: it does not exist.\n"
            "--restore takes a site's URL or folder, or a snapshot.zip. A first pull needs none."
        )
    if _is_snapshot(path):
        return load(path)
    file = path / ZIP_NAME if path.is_dir() else path
    if file.exists():
        return from_zip(file, file)
    _refuse_broken_snapshot(path)
    return None


def _is_snapshot(folder: Path) -> bool:
    return (folder / MANIFEST).is_file() and is_manifest((folder / MANIFEST).read_bytes())


def _refuse_broken_snapshot(folder: Path) -> None:
    """Refuse a folder that looks like a snapshot whose manifest is lost or garbled.

    Read as plain Parquet files, it could lack its newest stack, and nothing would tell.
    """
    manifest = folder / MANIFEST
    beside = [(folder / name).exists() for name in (LISTINGS, HISTORY)]
    if not manifest.is_file():
        if all(beside):
            raise Damaged(folder, f"{MANIFEST} is missing")
    elif any(beside) or not is_json(manifest.read_bytes()):
        raise Damaged(folder, f"{MANIFEST} is empty or garbled, so its files cannot be checked")


def _load_without_manifest(folder: Path) -> Snapshot:
    """Load a folder that has no manifest: plain Parquet files, or a site with a snapshot.zip."""
    paths = _find_tables(folder)
    if not paths and (folder / ZIP_NAME).is_file():
        return from_zip(folder / ZIP_NAME, folder / ZIP_NAME)
    _refuse_broken_snapshot(folder)
    if not paths:
        elsewhere = listed(unread_in(folder), most=3)
        advice = f"\nIt has {elsewhere}. Name their folder with --from." if elsewhere else ""
        raise Problem(f"{folder} has no Parquet files, at its top or under data/.{advice}")
    if (folder / CARD).is_file():
        paths[CARD] = folder / CARD
    return Snapshot(_read_within_limits(paths, folder))


def _find_tables(folder: Path) -> dict[str, Path]:
    """Find the Parquet files under data/, or else at the top, by their names in a snapshot."""
    return _tables_at(folder / "data") or _tables_at(folder)


def _tables_at(folder: Path) -> dict[str, Path]:
    """Find the Parquet files of one folder, by their names in a snapshot.

    A folder may hold unrelated things, so subfolders are entered only if it is called data, or if
    they are partitions such as `target=trn2`.
    """
    above = _partitions(folder)
    if "data" in (folder.name, folder.resolve().name):
        return _tables_in(folder, "**/*", above)
    return _tables_in(folder, "*", above) | _tables_in(folder, "*=*/**/*", above)


def _partitions(folder: Path) -> str:
    """Return the part of a folder's path that may say what its rows are about, ending in a slash.

    That is any partition such as `target=trn1/`, a chip such as `trn1/`, and a folder directly in
    data/. It stays in the files' names in the snapshot, where the reader looks for it.
    """
    upward = folder.resolve().parts[::-1]
    names = list(takewhile(lambda name: "=" in name, upward))
    rest = upward[len(names) :]
    if len(rest) > 1 and rest[1] == "data" and rest[0] != "data":
        names.append(rest[0])
    names += [name for name in rest[:3] if _CHIP.fullmatch(name) and name not in names]
    return "".join(f"{name}/" for name in reversed(names))


def _tables_in(folder: Path, pattern: str, above: str = "") -> dict[str, Path]:
    """Find the Parquet files that match `pattern`, and put `above` in front of their names."""
    return {
        _name_in_snapshot(above + path.relative_to(folder).as_posix()): path
        for path in folder.glob(pattern)
        if _is_table(path) and path.is_file()
    }


def _tables_under(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Yield Parquet files at any depth and through links, but not in hidden folders or sites."""
    if folder.resolve() in seen or os.path.exists(folder / guard.MARKER):
        return
    seen.add(folder.resolve())
    for path in sorted(folder.glob("[!.]*")):
        if os.path.isdir(path):
            yield from _tables_under(path, seen)
        elif _is_table(path):
            yield path


def _is_table(path: Path) -> bool:
    return path.suffix.lower() == ".parquet" and not path.name.startswith(".")


def _name_in_snapshot(name: str) -> str:
    """Return a table's name in a snapshot, or refuse a name that is not safe as a path."""
    if not is_safe_name(name):
        raise Problem(f"The name {one_line(name)} cannot go in a snapshot. Rename the file.")
    return f"data/{name}"


def _files_of(folder: Path) -> dict[str, bytes]:
    """Read the files that a snapshot's manifest names, leaving out those that are missing."""
    names = names_in((folder / MANIFEST).read_bytes(), folder)
    return _read_within_limits(
        {name: folder / name for name in names if (folder / name).is_file()}, folder
    )


def _read_within_limits(paths: Mapping[str, Path], source: Path) -> dict[str, bytes]:
    """Read files by name, unless they are too many or too large for a snapshot."""
    limits.enforce(len(paths), limits.SNAPSHOT_FILES, str(source), "files")
    stored = sum(path.stat().st_size for path in paths.values())
    limits.enforce(stored, limits.SNAPSHOT_BYTES, str(source), "bytes stored")
    return {name: path.read_bytes() for name, path in paths.items()}
