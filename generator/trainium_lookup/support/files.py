"""What a folder holds."""

import os
from pathlib import Path


def files_in(folder: Path) -> list[str]:
    """Relative, with / and in order. Path.rglob takes several times as long on a whole site."""
    names = []
    for parent, _, files in os.walk(folder):
        inside = parent[len(str(folder)) + 1 :].replace(os.sep, "/")
        names += [f"{inside}/{name}" if inside else name for name in files]
    return sorted(names)
