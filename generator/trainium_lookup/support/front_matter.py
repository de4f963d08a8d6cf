"""Read the YAML at the top of a model card or a dataset card."""

import re
from typing import Any

import yaml

FRONT_MATTER = re.compile(r"\A---\s*\n(.*?)\n---\s*$", re.DOTALL | re.MULTILINE)


def front_matter(card: str) -> dict[str, Any]:
    """Return a card's front matter, or nothing if it is missing or not valid.

    Every value is text, or a list or a mapping of such values.
    """
    found = FRONT_MATTER.match(card)
    try:
        values = yaml.load(found[1], yaml.BaseLoader) if found else None
    except (yaml.YAMLError, RecursionError):
        return {}
    return values if isinstance(values, dict) else {}
