"""The Jinja environment of our own templates. It escapes every value that it prints."""

import re
from collections.abc import MutableMapping, Sequence
from pathlib import Path
from typing import Any

import jinja2


class Templates(jinja2.Environment):
    """Loads each template from the first of `folders` that has it."""

    def __init__(self, folders: Sequence[Path]) -> None:
        super().__init__(
            loader=_UnindentingLoader(folders),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            auto_reload=False,
            cache_size=-1,  # Keep every template.
        )

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Give a template a copy of the globals, which must all be set before it is loaded.

        By default it gets a live view of them. Reading that view for every page and every import
        takes nearly a tenth of a build.
        """
        return {**self.globals, **(d or {})}


class _UnindentingLoader(jinja2.FileSystemLoader):
    """Drops the templates' indentation, which would be repeated on every page."""

    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        source, filename, is_up_to_date = super().get_source(environment, template)
        return re.sub(r"(?m)^ +", "", source), filename, is_up_to_date
