"""Refuse to write where that would harm what is not ours."""

import json
import os
from collections.abc import Callable, Iterable
from itertools import count, takewhile
from pathlib import Path

from trainium_lookup.support import archive, swap
from trainium_lookup.support.errors import Problem

MARKER = ".trainium-lookup"
MIRROR_FOLDER = "trainium-lookup"

_HEADING = "trainium-lookup wrote these entries, and replaces them whole. It keeps any others.\n"
_ALWAYS_OURS = (MARKER, ".nojekyll")
# The first release's marker lists nothing. These are the names that it always wrote.
_FIRST_RELEASE = (
    *("404.html", "index.html", "feed.xml", "sitemap.xml", "snapshot.zip"),
    *("about", "api", "assets", "check", "models", "search", "stacks", "tasks"),
)


def check_inputs_survive(
    target: Path, inputs: Iterable[Path], foreign: Callable[[Path], Iterable[Path]] = lambda _: ()
) -> None:
    """The rule for all that a run reads: in `target`, it may lie only in an entry that is kept."""
    home = target.resolve()
    for path in filter(os.path.lexists, inputs):
        inside = [place for place in _places_of(path) if place.is_relative_to(home)]
        kept = list(foreign(home)) if inside and home.is_dir() else []
        if not all(any(map(place.is_relative_to, kept)) for place in inside):
            raise Problem(
                f"Replacing {target} would delete {path}. Move that, or write somewhere else."
            )


def check_site_folder(out: Path, snapshot: Path, inputs: Iterable[Path]) -> None:
    _check_apart(out, snapshot)
    check_inputs_survive(out, [Path.cwd()])  # Even a folder that is kept is made anew.
    check_inputs_survive(out, inputs, foreign_in_site)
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


def check_mirror_file(out: Path, snapshot: Path, inputs: Iterable[Path]) -> None:
    _check_apart(out, snapshot)
    check_inputs_survive(out, inputs)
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
        ours = [*_FIRST_RELEASE, *_sitemap_parts(folder)]
    return [path for path in entries if path.name not in ours]


def _sitemap_parts(site: Path) -> Iterable[str]:
    """A large site's are numbered from 1, and listed in its sitemap.xml."""
    index = (site / "sitemap.xml").read_bytes() if (site / "sitemap.xml").is_file() else b""
    names = (f"sitemap-{number}.xml" for number in count(1))
    return takewhile(lambda name: f"{name}</loc>".encode() in index, names)


def _places_of(path: Path) -> list[Path]:
    """Where it is, and where each link on the way to it is."""
    steps = (path.absolute(), *path.absolute().parents)
    links = [step.parent.resolve() / step.name for step in steps if step.is_symlink()]
    return [path.resolve(), *links]


def _check_apart(out: Path, snapshot: Path) -> None:
    if snapshot.resolve().is_relative_to(out.resolve()):
        raise Problem(f"The snapshot {snapshot} may not lie inside {out}. Name another --snapshot.")
    if out.resolve().is_relative_to(snapshot.resolve()):
        raise Problem(f"{out} may not lie inside the snapshot {snapshot}. Name another --out.")
