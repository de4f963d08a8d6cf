"""Pack results into little data, for the lists that the browser draws.

Many rows of such a list hold the same value. So each value is sent once, and rows refer to it by
its number. An outcome is what a list shows of a result: its status, a note, its cores and its date.
"""

from typing import Any

from trainium_lookup.catalog.changes import cores_that_count
from trainium_lookup.catalog.model import Model
from trainium_lookup.present.formats import day
from trainium_lookup.records import Result, Status
from trainium_lookup.support.text import brief


class DistinctValues:
    """A list that holds each value once, where a value's number is its place in the list."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._numbers: dict[str, int] = {}

    def number(self, value: Any) -> int:
        """Return a value's number, and add the value if it is new."""
        key = repr(value)  # The value itself may be a dict, which cannot be a key.
        if key not in self._numbers:
            self._numbers[key] = len(self.values)
            self.values.append(value)
        return self._numbers[key]


class Outcomes:
    """Gives each distinct outcome a number. Number 0 is "untested"."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[Any, ...], int] = {(Status.UNTESTED, None, None, None, None): 0}

    def number(self, result: Result | None) -> int:
        """Return the number of a result's outcome, and add the outcome if it is new."""
        if result is None:
            return 0
        date = day(result.tested_at) if result.tested_at else None
        key = (result.status, result.label, result.exclusion, cores_that_count(result), date)
        return self._numbers.setdefault(key, len(self._numbers))

    def table(self) -> list[dict[str, Any]]:
        """List the outcomes so far, each at the position of its number."""
        return [
            {"status": status, "note": _note(status, label, reason), "cores": cores, "date": date}
            for status, label, reason, cores, date in self._numbers
        ]


def _note(status: Status, label: str | None, reason: str | None) -> str:
    """Join the dataset's label, if it says more than the status, and the reason for exclusion."""
    if label and label.lower() == status:
        label = None
    return brief(": ".join(filter(None, (label, reason))))


def own_result_text(model: Model) -> str | None:
    """Put into words a result that the site's team recorded for a model, if there is one."""
    result = model.own.get(model.stack) or next(iter(model.own.values()), None)
    if result is None:
        return None
    where = "" if result.stack == model.stack else ", on another stack"
    return f"Own result: {result.status}{where}"
