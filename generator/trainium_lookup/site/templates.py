"""Set up Jinja for our own templates, so that it escapes every value that it prints."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2


def jinja_environment(folders: Sequence[Path]) -> jinja2.Environment:
    """Return an environment that loads each template from the first of `folders` that has it."""
    return jinja2.Environment(
        loader=_UnindentingLoader(folders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
        cache_size=-1,  # Keep every template.
    )


class _UnindentingLoader(jinja2.FileSystemLoader):
    """Drops the templates' indentation, which would be repeated on every page."""

    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        source, filename, is_up_to_date = super().get_source(environment, template)
        return re.sub(r"(?m)^ +", "", source), filename, is_up_to_date
