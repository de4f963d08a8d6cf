"""Refuse to write where that would harm what is not ours."""

from pathlib import Path

from trainium_lookup.support import archive, swap
from trainium_lookup.support.errors import Problem

MARKER = ".trainium-lookup"


def check_site_folder(out: Path, snapshot: Path, *inputs: Path | None) -> None:
    _check_apart(out, snapshot, *inputs, Path.cwd())
    if not swap.is_vacant(out) and not (out / MARKER).is_file():
        raise Problem(
            f"{out} is not a site that trainium-lookup wrote, so it is left alone.\n"
            "Name a new or an empty folder, or move this one away."
        )
    if (out / ".git").exists():
        raise Problem(f"{out} has a git repository, which a build would delete. Build elsewhere.")


def check_mirror_file(out: Path, snapshot: Path, *inputs: Path | None) -> None:
    _check_apart(out, snapshot, *inputs)
    if out.exists() and not (out.is_file() and archive.may_replace(out)):
        raise Problem(
            f"{out} is not a zip that trainium-lookup wrote, so it is left alone.\n"
            "Name a new file with --out, or move this one away."
        )


def mark_as_ours(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARKER).write_bytes(b"trainium-lookup wrote this folder, and replaces it whole.\n")


def _check_apart(out: Path, snapshot: Path, *inputs: Path | None) -> None:
    if snapshot.resolve().is_relative_to(out.resolve()):
        raise Problem(f"The snapshot {snapshot} may not lie inside {out}. Name another --snapshot.")
    if out.resolve().is_relative_to(snapshot.resolve()):
        raise Problem(f"{out} may not lie inside the snapshot {snapshot}. Name another --out.")
    for path in filter(None, inputs):
        if path.resolve().is_relative_to(out.resolve()):
            raise Problem(f"Replacing {out} would delete {path}. Name another --out.")
