"""Snapshots on disk: the stored one, the embedded sample, and whatever `--from` names."""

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


def foreign_in(folder: Path) -> list[Path]:
    """What someone else put at the top of a snapshot's folder."""
    if not _is_snapshot(folder):
        return sorted(folder.iterdir())
    ours = {name.partition("/")[0] for name in names_in((folder / MANIFEST).read_bytes(), folder)}
    return sorted(path for path in folder.iterdir() if path.name not in ours)


def check_replaceable(folder: Path, inputs: Iterable[Path]) -> None:
    """Refuse a pull that would replace someone else's folder, or what it was given."""
    if not swap.is_vacant(folder) and not _is_snapshot(folder):
        raise Problem(
            f"{folder} is not a snapshot that trainium-lookup wrote, so it is left alone.\n"
            "Move it away, or name another folder with --snapshot."
        )
    # A pull may follow on from the very snapshot that it replaces.
    others = [path for path in inputs if path.resolve() != folder.resolve()]
    guard.check_inputs_survive(folder, others, foreign_in)


def save(snapshot: Snapshot, folder: Path) -> None:
    for name, content in encode(snapshot).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())


def load_any(path: Path) -> Snapshot:
    """A snapshot's folder or zip, a site's folder, one Parquet file, or a folder of them."""
    if not path.exists():
        raise Problem(
            f"{path} does not exist. --from takes Parquet files, a snapshot.zip or a site's URL."
        )
    if path.is_dir():
        return load(path) if _is_snapshot(path) else _load_bare(path)
    with path.open("rb") as file:
        zipped = file.read(2) == b"PK" or path.suffix.lower() == ".zip"
    if zipped:
        return from_zip(path, path)
    return Snapshot(_read({_in_data(_partitions(path.parent) + path.name): path}, path))


def unread_in(path: Path) -> list[str]:
    """The Parquet files in a folder that `load_any` does not take, by their paths in it."""
    if not path.is_dir():
        return []
    if _is_snapshot(path):
        taken = [path / name for name in names_in((path / MANIFEST).read_bytes(), path)]
    else:
        taken = list(_bare_tables(path).values())
    places = {file.resolve() for file in taken}
    unread = (file for file in _tables_under(path, set()) if file.resolve() not in places)
    return sorted(file.relative_to(path).as_posix() for file in unread)


def load_published(path: Path) -> Snapshot | None:
    """A site's folder or its snapshot.zip. None if the folder holds no site yet."""
    if not path.exists():
        raise Problem(
            f"Cannot restore {path}: it does not exist.\n"
            "--restore takes a site's URL or folder, or a snapshot.zip. A first pull needs none."
        )
    if _is_snapshot(path):
        return load(path)
    file = path / ZIP_NAME if path.is_dir() else path
    if not file.exists():
        _refuse_remains(path)
    return from_zip(file, file) if file.exists() else None


def _is_snapshot(folder: Path) -> bool:
    return (folder / MANIFEST).is_file() and is_manifest((folder / MANIFEST).read_bytes())


def _refuse_remains(folder: Path) -> None:
    """Without its manifest, nothing would tell that a snapshot has lost its newest file."""
    manifest = folder / MANIFEST
    beside = [(folder / name).exists() for name in (LISTINGS, HISTORY)]
    if not manifest.is_file():
        if all(beside):
            raise Damaged(folder, f"{MANIFEST} is missing")
    elif any(beside) or not is_json(manifest.read_bytes()):
        raise Damaged(folder, f"{MANIFEST} is empty or garbled, so its files cannot be checked")


def _load_bare(folder: Path) -> Snapshot:
    paths = _bare_tables(folder)
    if not paths and (folder / ZIP_NAME).is_file():
        return from_zip(folder / ZIP_NAME, folder / ZIP_NAME)
    _refuse_remains(folder)
    if not paths:
        elsewhere = listed(unread_in(folder), most=3)
        advice = f"\nIt has {elsewhere}. Name their folder with --from." if elsewhere else ""
        raise Problem(f"{folder} has no Parquet files, at its top or under data/.{advice}")
    if (folder / CARD).is_file():
        paths[CARD] = folder / CARD
    return Snapshot(_read(paths, folder))


def _bare_tables(folder: Path) -> dict[str, Path]:
    return _tables_at(folder / "data") or _tables_at(folder)


def _tables_at(folder: Path) -> dict[str, Path]:
    """Any folder may hold other things, so only a dataset's own subfolders are entered."""
    above = _partitions(folder)
    if "data" in (folder.name, folder.resolve().name):
        return _tables_in(folder, "**/*", above)
    return _tables_in(folder, "*", above) | _tables_in(folder, "*=*/**/*", above)


def _partitions(folder: Path) -> str:
    """The folders that may say what its rows are: `target=trn1/`, `trn1/`, or one in data/."""
    upward = folder.resolve().parts[::-1]
    names = list(takewhile(lambda name: "=" in name, upward))
    rest = upward[len(names) :]
    if rest[1:2] == ("data",) and rest[0] != "data":
        names.append(rest[0])
    names += [name for name in rest[:3] if _CHIP.fullmatch(name) and name not in names]
    return "".join(f"{name}/" for name in reversed(names))


def _tables_in(folder: Path, pattern: str, above: str = "") -> dict[str, Path]:
    return {
        _in_data(above + path.relative_to(folder).as_posix()): path
        for path in folder.glob(pattern)
        if _is_table(path) and path.is_file()
    }


def _tables_under(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """At any depth and through links, but not in hidden folders or built sites."""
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


def _in_data(name: str) -> str:
    if not is_safe_name(name):
        raise Problem(f"The name {one_line(name)} cannot go in a snapshot. Rename the file.")
    return f"data/{name}"


def _files_of(folder: Path) -> dict[str, bytes]:
    names = names_in((folder / MANIFEST).read_bytes(), folder)
    return _read({name: folder / name for name in names if (folder / name).is_file()}, folder)


def _read(paths: Mapping[str, Path], source: Path) -> dict[str, bytes]:
    limits.enforce(len(paths), limits.SNAPSHOT_FILES, str(source), "files")
    stored = sum(path.stat().st_size for path in paths.values())
    limits.enforce(stored, limits.SNAPSHOT_BYTES, str(source), "bytes stored")
    return {name: path.read_bytes() for name, path in paths.items()}
