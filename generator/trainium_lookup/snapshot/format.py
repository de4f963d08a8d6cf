"""Turn a snapshot into named files and back. docs/snapshot.md describes the format.

The files are the dataset's own, a few JSON files, and a *manifest* that has the checksum of each.
Every `source` argument is a path or an address that names the snapshot in errors.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from trainium_lookup.settings import ReadingSettings
from trainium_lookup.snapshot.contents import History, Listings, Origin, Snapshot
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

# Format 2 added each model's facts. Format 3 added the settings for reading the dataset, and the
# runs that a site's team recorded. Each is optional, so the earlier formats need no migration.
FORMAT = 3
GENERATOR = "trainium-lookup"
MANIFEST, LISTINGS, HISTORY = "manifest.json", "listings.json", "history.json"
READING, OWN_RESULTS = "reading.json", "own.csv"

T = TypeVar("T")


class DamagedSnapshot(Problem):
    """A file of a snapshot is missing, changed or unreadable."""

    def __init__(self, source: object, cause: str) -> None:
        super().__init__(
            f"The snapshot {source} is damaged: {cause}.\n"
            "Get another copy of it, or pull again with `trainium-lookup pull`."
        )


class Manifest(msgspec.Struct, frozen=True):
    """What manifest.json says of a snapshot. `files` has the SHA-256 of each file by name."""

    sample: bool
    dataset: Origin
    files: dict[str, str]


def is_safe_name(name: str) -> bool:
    """Tell whether a relative path stays inside its folder on every system."""
    # On Windows, a backslash separates folders and a colon names a drive.
    if not name.isprintable() or "\\" in name or ":" in name:
        return False
    return all(part not in ("", ".", "..") for part in name.split("/"))


def is_manifest(content: bytes) -> bool:
    """Tell whether this tool wrote the manifest, even if it has been damaged since."""
    return re.search(rf'"generator"\s*:\s*"{GENERATOR}"'.encode(), content) is not None


def is_json(content: bytes) -> bool:
    try:
        json.loads(content)
    except (ValueError, RecursionError):
        return False
    return True


def file_names_in(manifest: bytes, source: object) -> list[str]:
    """List the files that belong to a snapshot. Any others in its folder are someone else's."""
    return [MANIFEST, *filter(is_safe_name, _read_manifest(manifest, source).files)]


def encode(snapshot: Snapshot) -> dict[str, bytes]:
    """Turn a snapshot into its files by name, with the manifest first."""
    files = {
        **snapshot.files,
        LISTINGS: msgspec.json.encode(snapshot.listings),
        HISTORY: msgspec.json.encode(snapshot.history, order="deterministic"),
    }
    if snapshot.reading != ReadingSettings():
        files[READING] = msgspec.json.encode(snapshot.reading)
    if snapshot.own_results is not None:
        files[OWN_RESULTS] = snapshot.own_results
    files = dict(sorted(files.items()))
    checksums = {name: _sha256(content) for name, content in files.items()}
    manifest = {"generator": GENERATOR, "format": FORMAT}
    manifest |= msgspec.to_builtins(Manifest(snapshot.sample, snapshot.origin, checksums))
    manifest["checksum"] = _checksum_of(manifest)
    return {MANIFEST: f"{json.dumps(manifest, indent=2)}\n".encode(), **files}


def decode(files: Mapping[str, bytes], source: object, *, skip_damaged: bool = False) -> Snapshot:
    """Make a snapshot of its files, checking each against the manifest.

    With `skip_damaged`, a damaged file is left out and is no error.
    """
    manifest = _read_manifest(files[MANIFEST], source)
    verified = {}
    for name, checksum in manifest.files.items():
        if not is_safe_name(name):
            raise DamagedSnapshot(source, f"the path {one_line(name)} leaves its folder")
        if name in files and _sha256(files[name]) == checksum:
            verified[name] = files[name]
        elif not skip_damaged:
            damage = "does not match its checksum" if name in files else "is missing"
            raise DamagedSnapshot(source, f"{name} {damage}")
    listings = _parse(verified.pop(LISTINGS, b"{}"), Listings, LISTINGS, source)
    history = _parse(verified.pop(HISTORY, b"{}"), History, HISTORY, source)
    reading = _parse(verified.pop(READING, b"{}"), ReadingSettings, READING, source)
    own = verified.pop(OWN_RESULTS, None)
    return Snapshot(verified, manifest.dataset, listings, history, manifest.sample, reading, own)


def _read_manifest(content: bytes, source: object) -> Manifest:
    """Parse a manifest, and refuse one that is damaged or that has a newer format."""
    manifest = _parse(content, dict[str, Any], MANIFEST, source)
    version = manifest.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Problem(
            f"The snapshot {source} has format {version}, which is newer than this release "
            f"reads (format {FORMAT}).\nUpgrade trainium-lookup."
        )
    # The manifest's own checksum covers all of its other keys.
    checksum = manifest.pop("checksum", None)
    if checksum != _checksum_of(manifest):
        raise DamagedSnapshot(source, f"{MANIFEST} does not match its checksum")
    return _parse(content, Manifest, MANIFEST, source)


def _parse(content: bytes, shape: type[T], name: str, source: object) -> T:
    try:
        return msgspec.json.decode(content, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise DamagedSnapshot(source, f"{name} cannot be read ({one_line(str(error))})") from error


def _checksum_of(manifest: Mapping[str, Any]) -> str:
    return _sha256(json.dumps(manifest, sort_keys=True).encode())


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
