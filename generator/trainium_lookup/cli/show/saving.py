"""Write a script where `--save` points."""

import os
from pathlib import Path

from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem


def save(content: bytes, given: Path, name: str) -> Path:
    """Write it whole or not at all, and never over another file. Returns the file.

    `given` is the folder for a script called `name`, unless it is itself named like a script.
    """
    is_script = given.suffix.lower() == Path(name).suffix and not given.is_dir()
    path = given if is_script else given / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise Problem(f"{path.parent} is not a folder. Name another with --save.") from None
    try:
        _create(path, content)
    except FileExistsError:
        if not (path.is_file() and path.read_bytes() == content):
            raise Problem(
                f"{path} exists and is not this script, so it is left alone.\n"
                "Move it away, or name another folder with --save."
            ) from None
    console.note(f"Saved {path}.")
    return path


def _create(path: Path, content: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # Some file systems tell of a full disk only now.
    except BaseException:
        path.unlink()  # A part of the script would block the next try.
        raise
