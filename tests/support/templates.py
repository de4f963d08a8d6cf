"""Spare each test's build the work on templates that is most of a small site's cost."""

from contextlib import contextmanager
from functools import partialmethod
from pathlib import Path

import jinja2
import pytest


@contextmanager
def shared(folder):
    """Compile each template once. Jinja's cache checks its path and its source, so edits show."""
    cache = jinja2.FileSystemBytecodeCache(folder)
    with pytest.MonkeyPatch.context() as patch:
        start = partialmethod(jinja2.Environment.__init__, bytecode_cache=cache)
        patch.setattr(jinja2.Environment, "__init__", start)
        patch.setattr(jinja2.FileSystemLoader, "list_templates", _without_icons)
        yield


def _without_icons(loader):
    """MkDocs lists Material's 14,000 icons, only to drop them as hidden files."""
    names = set()
    for root in map(Path, loader.searchpath):
        names.update(path.name for path in root.glob("*") if path.is_file())
        names.update(
            path.relative_to(root).as_posix() for path in root.glob("[!.]*/**/*") if path.is_file()
        )
    return sorted(names)
