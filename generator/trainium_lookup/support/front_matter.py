"""The YAML at the top of a card on the Hub."""

import re
from typing import Any

import yaml

FRONT_MATTER = re.compile(r"\A---\s*\n(.*?)\n---\s*$", re.DOTALL | re.MULTILINE)


def front_matter(card: str) -> dict[str, Any]:
    """Every value is text, or a list or a mapping of them."""
    found = FRONT_MATTER.match(card)
    try:
        values = yaml.load(found[1], yaml.BaseLoader) if found else None
    except (yaml.YAMLError, RecursionError):
        return {}
    return values if isinstance(values, dict) else {}
