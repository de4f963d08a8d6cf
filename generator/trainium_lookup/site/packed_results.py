"""Pack results for the lists that scripts draw. Many read the same, so each is sent once."""

from typing import Any

from trainium_lookup.catalog.changes import cores_that_count
from trainium_lookup.catalog.model import Model
from trainium_lookup.present.formats import day
from trainium_lookup.records import Result, Status
from trainium_lookup.support.text import brief


class Outcomes:
    """Numbers each distinct status, with its reason, cores and date. Number 0 is "untested"."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[Any, ...], int] = {(Status.UNTESTED, None, None, None, None): 0}

    def number(self, result: Result | None) -> int:
        if result is None:
            return 0
        date = day(result.tested_at) if result.tested_at else None
        key = (result.status, result.label, result.exclusion, cores_that_count(result), date)
        return self._numbers.setdefault(key, len(self._numbers))

    def table(self) -> list[dict[str, Any]]:
        return [
            {"status": status, "note": _note(status, label, reason), "cores": cores, "date": date}
            for status, label, reason, cores, date in self._numbers
        ]


def _note(status: Status, label: str | None, reason: str | None) -> str:
    own_label = label if label and label.lower() != status else None
    return brief(": ".join(filter(None, (own_label, reason))))


def own_outcome(model: Model) -> list[str]:
    """Return a list with a model's own result in words, or an empty one if it has none."""
    result = model.own.get(model.stack) or next(iter(model.own.values()), None)
    if result is None:
        return []
    where = "" if result.stack == model.stack else ", on another stack"
    return [f"Own result: {result.status}{where}"]
