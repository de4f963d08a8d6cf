"""Load and save snapshots on disk: the stored one, the sample, and whatever `--from` names.

A snapshot's folder has the dataset's files, and a *manifest* with their checksums. A *pull*
replaces it with a newer one. `--from` may also name plain Parquet files, which are called *tables*
here. They are loaded as a snapshot that has nothing else.
"""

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
    DamagedSnapshot,
    decode,
    encode,
    file_names_in,
    is_json,
    is_manifest,
    is_safe_name,
)
from trainium_lookup.snapshot.zipped import ZIP_NAME, from_zip
from trainium_lookup.support import console, guard, swap
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line

SAMPLE = Path(__file__).parents[1] / "sample"
# This matches a folder that is named after a chip or an instance type: trn1, inf2.xlarge.
_CHIP = re.compile(r"(trn|inf)\d[a-z]?(\.\w+)?", re.IGNORECASE)


def load(folder: Path) -> Snapshot:
    """Load the snapshot in a folder, and check every file against its checksum."""
    if not (swap.current_location(folder) / MANIFEST).is_file():
        raise Problem(
            f"There is no snapshot in {folder}.\n"
            "Store one with `trainium-lookup pull`, or try the sample with --sample."
        )
    try:
        return decode(_files_of(swap.current_location(folder)), folder)
    except (DamagedSnapshot, FileNotFoundError):
        # A pull may have replaced the folder while it was being read, so try once more.
        return decode(_files_of(swap.current_location(folder)), folder)


def load_to_replace(folder: Path) -> Snapshot | None:
    """Load the snapshot that a pull is about to replace, leaving out any damaged files.

    Return None if the folder is missing or empty.
    """
    if swap.is_vacant(folder):
        return None
    try:
        return load(folder)
    except DamagedSnapshot:
        console.warn(f"The snapshot {folder} is damaged. Only its sound files are used.")
    try:
        return decode(_files_of(folder), folder, skip_damaged=True)
    except DamagedSnapshot as error:
        raise Problem(
            f"{folder / MANIFEST} is damaged, so what the snapshot remembers cannot be kept.\n"
            "Move the folder away to start afresh."
        ) from error


def user_entries_in(folder: Path) -> list[Path]:
    """List the entries at the top of a snapshot's folder that this tool did not write."""
    if not _is_snapshot(folder):
        return sorted(folder.iterdir())
    ours = {name.partition("/")[0] for name in _names_in_manifest(folder)}
    return sorted(path for path in folder.iterdir() if path.name not in ours)


def check_replaceable(folder: Path, inputs: Iterable[Path]) -> None:
    """Refuse a pull that would replace someone else's folder, or delete one of its `inputs`."""
    if not swap.is_vacant(folder) and not _is_snapshot(folder):
        raise Problem(
            f"{folder} is not a snapshot that trainium-lookup wrote, so it is left alone.\n"
            "Move it away, or name another folder with --snapshot."
        )
    # The snapshot that is replaced may itself be an input, as with `--restore snapshot`.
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
    name = _name_in_snapshot(_descriptive_folders(path.parent) + path.name)
    return Snapshot(_read_within_limits({name: path}, path))


def unread_tables_in(path: Path) -> list[str]:
    """List the Parquet files in a folder that `load_any` does not take, by their paths in it."""
    if not path.is_dir():
        return []
    if _is_snapshot(path):
        taken = [path / name for name in _names_in_manifest(path)]
    else:
        taken = list(_find_tables(path).values())
    real_paths = {file.resolve() for file in taken}
    unread = (file for file in _all_tables_under(path, set()) if file.resolve() not in real_paths)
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

    If it were read as plain Parquet files, one of them could be missing and nobody would notice.
    """
    manifest = folder / MANIFEST
    has_other_files = [(folder / name).exists() for name in (LISTINGS, HISTORY)]
    if not manifest.is_file():
        if all(has_other_files):
            raise DamagedSnapshot(folder, f"{MANIFEST} is missing")
    elif any(has_other_files) or not is_json(manifest.read_bytes()):
        raise DamagedSnapshot(
            folder, f"{MANIFEST} is empty or garbled, so its files cannot be checked"
        )


def _load_without_manifest(folder: Path) -> Snapshot:
    """Load a folder that has no manifest: plain Parquet files, or a site with a snapshot.zip."""
    paths = _find_tables(folder)
    if not paths and (folder / ZIP_NAME).is_file():
        return from_zip(folder / ZIP_NAME, folder / ZIP_NAME)
    _refuse_broken_snapshot(folder)
    if not paths:
        elsewhere = listed(unread_tables_in(folder), most=3)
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
    prefix = _descriptive_folders(folder)
    if "data" in (folder.name, folder.resolve().name):
        return _tables_matching(folder, "**/*", prefix)
    return _tables_matching(folder, "*", prefix) | _tables_matching(folder, "*=*/**/*", prefix)


def _descriptive_folders(folder: Path) -> str:
    """Return the parts of a folder's path that may say what its rows are about, each with a slash.

    They are put before the files' names in the snapshot. The reader looks for them there, so that
    the rows of /runs/trn1/a.parquet do not count as Trainium2's.
    """
    innermost_first = folder.resolve().parts[::-1]
    # Keep the partitions with which the path ends, such as target=trn1/.
    names = list(takewhile(lambda name: "=" in name, innermost_first))
    outer = innermost_first[len(names) :]
    # Keep a folder that lies directly in data/, as a pull of the whole dataset would.
    if len(outer) > 1 and outer[1] == "data" and outer[0] != "data":
        names.append(outer[0])
    # Keep any of the three nearest folders that is named after a chip.
    names += [name for name in outer[:3] if _CHIP.fullmatch(name) and name not in names]
    return "".join(f"{name}/" for name in reversed(names))


def _tables_matching(folder: Path, pattern: str, prefix: str) -> dict[str, Path]:
    """Find the Parquet files that match `pattern`, and put `prefix` in front of their names."""
    return {
        _name_in_snapshot(prefix + path.relative_to(folder).as_posix()): path
        for path in folder.glob(pattern)
        if _is_table(path) and path.is_file()
    }


def _all_tables_under(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Yield Parquet files at any depth and through links, but not in hidden folders or sites."""
    if folder.resolve() in seen or os.path.exists(folder / guard.MARKER):
        return
    seen.add(folder.resolve())
    for path in sorted(folder.glob("[!.]*")):
        if os.path.isdir(path):
            yield from _all_tables_under(path, seen)
        elif _is_table(path):
            yield path


def _is_table(path: Path) -> bool:
    return path.suffix.lower() == ".parquet" and not path.name.startswith(".")


def _name_in_snapshot(name: str) -> str:
    """Return a table's name in a snapshot, or refuse a name that is not safe as a path."""
    if not is_safe_name(name):
        raise Problem(f"The name {one_line(name)} cannot go in a snapshot. Rename the file.")
    return f"data/{name}"


def _names_in_manifest(folder: Path) -> list[str]:
    return file_names_in((folder / MANIFEST).read_bytes(), folder)


def _files_of(folder: Path) -> dict[str, bytes]:
    """Read the files that a snapshot's manifest names, leaving out those that are missing."""
    paths = {name: folder / name for name in _names_in_manifest(folder)}
    present = {name: path for name, path in paths.items() if path.is_file()}
    return _read_within_limits(present, folder)


def _read_within_limits(paths: Mapping[str, Path], source: Path) -> dict[str, bytes]:
    """Read files by name, unless they are too many or too large for a snapshot."""
    limits.enforce(len(paths), limits.SNAPSHOT_FILES, str(source), "files")
    stored = sum(path.stat().st_size for path in paths.values())
    limits.enforce(stored, limits.SNAPSHOT_BYTES, str(source), "bytes stored")
    return {name: path.read_bytes() for name, path in paths.items()}
