"""Refuse to write where that would harm what is not ours."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from trainium_lookup.support import archive, swap
from trainium_lookup.support.errors import Problem

MARKER = ".trainium-lookup"
MIRROR_FOLDER = "trainium-lookup"

_HEADING = "trainium-lookup wrote these entries, and replaces them whole. It keeps any others.\n"
_ALWAYS_OURS = (MARKER, ".nojekyll")
# The first release's marker lists nothing. These are the names that it wrote.
_UNLISTED = re.compile(
    r"(404|index)\.html|about|api|assets|check|models|search|stacks|tasks|snapshot\.zip"
    r"|(feed|sitemap(-\d+)?)\.xml"
)


def check_site_folder(out: Path, snapshot: Path, *inputs: Path | None) -> None:
    _check_apart(out, snapshot, *inputs, Path.cwd())
    if not swap.is_vacant(out) and not (out / MARKER).is_file():
        raise Problem(
            f"{out} is not a site that trainium-lookup wrote, so it is left alone.\n"
            "Name a new or an empty folder, or move this one away."
        )


def check_is_no_site(docs_dir: Path) -> None:
    """Its files would replace the new site's, and keep old verdicts alive."""
    if (docs_dir / MARKER).exists():
        raise Problem(
            f"docs_dir {docs_dir} is a built site. Keep your own pages in another folder."
        )


def check_emptiable(out: Path) -> None:
    """For MkDocs itself, which deletes all but the hidden entries of its folder."""
    for entry in foreign_in_site(out) if out.is_dir() else ():
        if not entry.name.startswith("."):
            raise Problem(
                f"`mkdocs build` would delete {entry}. Use `trainium-lookup build`, which keeps it."
            )


def check_mirror_file(out: Path, snapshot: Path, *inputs: Path | None) -> None:
    _check_apart(out, snapshot, *inputs)
    if out.exists() and not (out.is_file() and archive.may_replace(out, MIRROR_FOLDER)):
        raise Problem(
            f"{out} is not a mirror that trainium-lookup wrote, so it is left alone.\n"
            "Name a new file with --out, or move this one away."
        )


def marker_for(names: Iterable[str] | None) -> bytes:
    """What notes these entries of a site as ours. Before they are known, it lists nothing."""
    listing = "" if names is None else json.dumps(sorted({*names} - {*_ALWAYS_OURS})) + "\n"
    return (_HEADING + listing).encode()


def foreign_in_site(folder: Path) -> list[Path]:
    """What someone else put at the top of a site."""
    entries = sorted(path for path in folder.iterdir() if path.name not in _ALWAYS_OURS)
    try:
        ours = json.loads((folder / MARKER).read_bytes().partition(b"\n")[2])
    except (FileNotFoundError, ValueError):
        return [path for path in entries if not _UNLISTED.fullmatch(path.name)]
    return [path for path in entries if path.name not in ours]


def _check_apart(out: Path, snapshot: Path, *inputs: Path | None) -> None:
    if snapshot.resolve().is_relative_to(out.resolve()):
        raise Problem(f"The snapshot {snapshot} may not lie inside {out}. Name another --snapshot.")
    if out.resolve().is_relative_to(snapshot.resolve()):
        raise Problem(f"{out} may not lie inside the snapshot {snapshot}. Name another --out.")
    for path in filter(None, inputs):
        if path.resolve().is_relative_to(out.resolve()):
            raise Problem(f"Replacing {out} would delete {path}. Name another --out.")
