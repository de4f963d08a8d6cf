"""Refuse to write where that would delete a user's files.

A build replaces a site's folder whole, but keeps the *entries* (files and folders) that the user
added at its top. A *mirror* is a site in one zip. A *snapshot* is the stored copy of the dataset.
"""

import json
import os
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from trainium_lookup.support import archive, swap
from trainium_lookup.support.errors import Problem

# This file marks a folder as a site of ours, and lists the entries at its top that we wrote.
MARKER = ".trainium-lookup"
# A mirror's zip holds this one folder, with the site in it.
MIRROR_FOLDER = "trainium-lookup"

_MARKER_HEADING = (
    "trainium-lookup wrote these entries, and replaces them whole. It keeps any others.\n"
)
_ALWAYS_OURS = (MARKER, ".nojekyll")
# The first release's marker lists nothing. These are the names that it always wrote.
_FIRST_RELEASE_ENTRIES = (
    *("404.html", "index.html", "feed.xml", "sitemap.xml", "snapshot.zip"),
    *("about", "api", "assets", "check", "models", "search", "stacks", "tasks"),
)


def check_inputs_survive(
    target: Path,
    inputs: Iterable[Path],
    list_user_entries: Callable[[Path], Iterable[Path]] = lambda _: (),
) -> None:
    """Refuse to replace `target` if that would delete one of the `inputs`.

    `list_user_entries` lists the entries of `target` that are kept when it is replaced.
    """
    real_target = target.resolve()
    for path in filter(os.path.lexists, inputs):
        for location in _locations_of(path):
            if not location.is_relative_to(real_target):
                continue
            kept = list_user_entries(real_target) if real_target.is_dir() else ()
            if not any(location.is_relative_to(entry) for entry in kept):
                raise Problem(
                    f"Replacing {target} would delete {path}. Move that, or write somewhere else."
                )


def check_site_folder(out: Path, snapshot: Path, inputs: Iterable[Path]) -> None:
    """Refuse to build into `out` unless it is new, empty or a site of ours, and safe to replace."""
    _check_apart(out, snapshot)
    # The working folder may not be inside `out` at all. Even the folders that are kept are
    # created again, so a shell inside one of them would be left in a deleted folder.
    check_inputs_survive(out, [Path.cwd()])
    check_inputs_survive(out, inputs, user_entries_in_site)
    if not swap.is_vacant(out) and not (out / MARKER).is_file():
        raise Problem(
            f"{out} is not a site that trainium-lookup wrote, so it is left alone.\n"
            "Name a new or an empty folder, or move this one away."
        )


def check_is_no_site(docs_dir: Path) -> None:
    """Refuse a docs_dir that is a built site, whose old verdicts would replace the new ones."""
    if (docs_dir / MARKER).exists():
        raise Problem(
            f"docs_dir {docs_dir} is a built site. Keep your own pages in another folder."
        )


def check_emptiable(out: Path) -> None:
    """Refuse to let `mkdocs build` empty a folder that has a user's entries.

    Call `check_site_folder` first, which refuses a folder that is no site of ours at all. Hidden
    entries are safe, because MkDocs leaves them.
    """
    if not out.is_dir():
        return
    for entry in user_entries_in_site(out):
        if not entry.name.startswith("."):
            raise Problem(
                f"`mkdocs build` would delete {entry}. Use `trainium-lookup build`, which keeps it."
            )


def check_mirror_file(out: Path, snapshot: Path, inputs: Iterable[Path]) -> None:
    """Refuse to write a mirror over any file but an empty one or an earlier mirror."""
    _check_apart(out, snapshot)
    check_inputs_survive(out, inputs)
    if out.exists() and not (out.is_file() and archive.may_replace(out, MIRROR_FOLDER)):
        raise Problem(
            f"{out} is not a mirror that trainium-lookup wrote, so it is left alone.\n"
            "Name a new file with --out, or move this one away."
        )


def marker_for(names: Iterable[str] | None) -> bytes:
    """Return the content of the marker file that lists `names` as written by this tool.

    Pass None while a site is still being written and its entries are not known.
    """
    if names is None:
        return _MARKER_HEADING.encode()
    listing = json.dumps(sorted(set(names) - set(_ALWAYS_OURS)))
    return f"{_MARKER_HEADING}{listing}\n".encode()


def user_entries_in_site(folder: Path) -> list[Path]:
    """List the entries at the top of a site that this tool did not write."""
    entries = sorted(path for path in folder.iterdir() if path.name not in _ALWAYS_OURS)
    try:
        _heading, _, listing = (folder / MARKER).read_bytes().partition(b"\n")
        ours = json.loads(listing)
    except (FileNotFoundError, ValueError):
        ours = [*_FIRST_RELEASE_ENTRIES, *_sitemap_parts(folder)]
    return [path for path in entries if path.name not in ours]


def _sitemap_parts(site: Path) -> list[str]:
    """Name the parts of a large site's sitemap: sitemap-1.xml and on, as sitemap.xml lists them."""
    sitemap = site / "sitemap.xml"
    index = sitemap.read_bytes() if sitemap.is_file() else b""
    names = []
    for number in count(1):
        name = f"sitemap-{number}.xml"
        if f"{name}</loc>".encode() not in index:
            break
        names.append(name)
    return names


def _locations_of(path: Path) -> list[Path]:
    """List where a path really is, and where each symbolic link on the way to it is."""
    path_and_parents = (path.absolute(), *path.absolute().parents)
    links = [step.parent.resolve() / step.name for step in path_and_parents if step.is_symlink()]
    return [path.resolve(), *links]


def _check_apart(out: Path, snapshot: Path) -> None:
    """Refuse an output that lies inside the snapshot's folder, or the other way round."""
    if snapshot.resolve().is_relative_to(out.resolve()):
        raise Problem(f"The snapshot {snapshot} may not lie inside {out}. Name another --snapshot.")
    if out.resolve().is_relative_to(snapshot.resolve()):
        raise Problem(f"{out} may not lie inside the snapshot {snapshot}. Name another --out.")
