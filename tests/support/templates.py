"""Speed up the tests' many small builds, most of whose time would go to loading templates."""

from contextlib import contextmanager
from functools import partialmethod
from pathlib import Path

import jinja2
import pytest


@contextmanager
def shared(folder):
    """Keep compiled templates in `folder`, for every build in the block to share.

    Jinja's cache checks each template's path and source, so an edit still shows.
    """
    cache = jinja2.FileSystemBytecodeCache(folder)
    with pytest.MonkeyPatch.context() as patch:
        start = partialmethod(jinja2.Environment.__init__, bytecode_cache=cache)
        patch.setattr(jinja2.Environment, "__init__", start)
        patch.setattr(jinja2.FileSystemLoader, "list_templates", _without_icons)
        yield


def _without_icons(loader):
    """List a loader's templates but for Material's 14,000 icons, which MkDocs would only drop."""
    names = set()
    for root in map(Path, loader.searchpath):
        names.update(path.name for path in root.glob("*") if path.is_file())
        names.update(
            path.relative_to(root).as_posix() for path in root.glob("[!.]*/**/*") if path.is_file()
        )
    return sorted(names)
