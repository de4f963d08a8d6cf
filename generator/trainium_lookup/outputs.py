"""Put a finished site in place, as a folder or a zip, without harming what is not ours."""

from pathlib import Path
from typing import TYPE_CHECKING

from trainium_lookup import archive, console, swap
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.errors import Problem
from trainium_lookup.limits import MB
from trainium_lookup.text import size

if TYPE_CHECKING:
    from trainium_lookup.site.writer import Written

MARKER = ".trainium-lookup"
MIRROR_FOLDER = "trainium-lookup"
GITHUB_PAGES_BYTES = 1000 * MB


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


def write_site(catalog: Catalog, out: Path, config: Path | None, site_url: str | None) -> "Written":
    from trainium_lookup.build import render

    with swap.replacing(out) as folder:
        written = render(catalog, folder, config, site_url)
    if written.size > GITHUB_PAGES_BYTES:
        console.warn(
            f"The site is {size(written.size)}, over the 1 GB that GitHub Pages takes.\n"
            "Amazon S3 or your own web server, such as nginx, has no such limit: "
            "see docs/publishing.md."
        )
    return written


def write_mirror(
    catalog: Catalog, out: Path, config: Path | None, site_url: str | None
) -> "Written":
    from trainium_lookup.build import render

    with swap.replacing(out) as target:
        folder = target.with_suffix(".site")
        written = render(catalog, folder, config, site_url)
        paths = (path for path in folder.rglob("*") if path.is_file())
        names = sorted(path.relative_to(folder).as_posix() for path in paths)
        entries = (
            (f"{MIRROR_FOLDER}/{name}", (folder / name).read_bytes())
            for name in console.progress(names, "Zipping")
        )
        with target.open("wb") as file:
            archive.write_zip(file, entries, compress=True)
    return written


def _check_apart(out: Path, snapshot: Path, *inputs: Path | None) -> None:
    if snapshot.resolve().is_relative_to(out.resolve()):
        raise Problem(f"The snapshot {snapshot} may not lie inside {out}. Name another --snapshot.")
    if out.resolve().is_relative_to(snapshot.resolve()):
        raise Problem(f"{out} may not lie inside the snapshot {snapshot}. Name another --out.")
    for path in filter(None, inputs):
        if path.resolve().is_relative_to(out.resolve()):
            raise Problem(f"Replacing {out} would delete {path}. Name another --out.")
