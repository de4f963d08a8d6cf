"""Parse the values of an own result, whether they come from a cell or from an option.

Each parser takes the `source` of its text, which is the column or option that an error names.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import product

from trainium_lookup.names.ids import normalized, parse_model_id
from trainium_lookup.records import Status
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

MOST_CORES = 4096

_LABELS = {
    Status.PASS: ("pass", "passed"),
    Status.FAIL: ("fail", "failed", "failure", "error", "crash", "crashed", "oom", "timeout"),
}
KNOWN_LABELS = (
    f"A pass is {' or '.join(_LABELS[Status.PASS])}, "
    f"and a failure is one of: {', '.join(_LABELS[Status.FAIL])}."
)
_ORDERS = ("%d %m", "%m %d", "%d %b", "%b %d", "%d %B", "%B %d")
_DAYS = ("%Y %m %d", *(f"{order} {year}" for order in _ORDERS for year in ("%Y", "%y")))
_TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
# All that may follow the id in an address. Anything else can stand for other weights.
_AFTER_ID = re.compile(r"(/tree/main|/blob/main/[\w.-]+)?/?([?#].*)?\W*")
_LIBRARY = re.compile(r"[a-z][a-z0-9.-]{0,79}")
_NUMBER = r"(0|[1-9][0-9]{0,9})"
_STAGE = r"\.?(a|b|rc|dev|post)[0-9]{0,14}"
# Never two numbers alone: a spreadsheet saves 5.10 as 5.1, and 2.28 is only a version's start.
_VERSION = re.compile(
    rf"{_NUMBER}\.{_NUMBER}(\.{_NUMBER}|{_STAGE}){{1,6}}([+-][a-z0-9][a-z0-9._-]{{0,63}})?"
)
# What a spreadsheet makes of 5.9.0 where dates are written with dots.
_DATE = re.compile(r"[0-9]{1,2}\.[0-9]{1,2}\.(19|20)[0-9]{2}")


class BadValue(Problem):
    """A value that cannot be used, with the column or option that gave it."""

    def __init__(self, source: str, text: str, fault: str) -> None:
        super().__init__(f'{source} "{one_line(text, 80)}" {fault}')


def model_id(source: str, text: str) -> str:
    found = parse_model_id(text)
    if not found or any(part.startswith(".") for part in found.split("/")):
        raise BadValue(source, text, "is not a model id. Give a name such as our-team/bot.")
    if not _AFTER_ID.fullmatch(normalized(text).rpartition(found)[2]):
        fault = f"may be other weights than {found}. Give that id, or a name of their own."
        raise BadValue(source, text, fault)
    return found


def library(source: str, text: str) -> str:
    name = re.sub(r"[\s_-]+", "-", normalized(text).strip().lower())
    if not _LIBRARY.fullmatch(name):
        raise BadValue(source, text, "is not a library's name, such as transformers.")
    return name


def version(source: str, text: str) -> str:
    found = text.strip().lower().removeprefix("v")
    if not _VERSION.fullmatch(found) or _DATE.fullmatch(found):
        raise BadValue(
            source,
            text,
            "is not a whole version. Give it as `pip list` prints it, with at least three "
            "numbers, such as 5.10.0.\nA spreadsheet can turn a version into a number or a date, "
            "unless its column is formatted as text.",
        )
    return found


def status(label: str) -> Status:
    word = normalized(label).lower()
    return next((status for status, words in _LABELS.items() if word in words), Status.OTHER)


def cores(source: str, text: str) -> int:
    with suppress(ValueError):
        count = float(re.sub(r",0{1,2}$", "", normalized(text)))
        if count.is_integer() and 1 <= count <= MOST_CORES:
            return int(count)
    raise BadValue(source, text, "is not a number of cores, such as 4.")


def moment(source: str, text: str) -> datetime:
    """Parse a date or a time, in UTC unless it names a zone. Refuse one that is ambiguous."""
    with suppress(ValueError, OverflowError):
        readings = {
            each.astimezone(UTC) if each.tzinfo else each.replace(tzinfo=UTC)
            for each in _readings(normalized(text).removesuffix(" UTC"))
        }
        if len(readings) == 1:
            return readings.pop()
    raise BadValue(source, text, "is not a date, or could be more than one. Write YYYY-MM-DD.")


def _readings(text: str) -> Iterator[datetime]:
    """Yield what a date means in each usual order of day, month and year."""
    with suppress(ValueError):
        yield datetime.fromisoformat(text)
        return
    spaced = re.sub(r"[\s,./-]+", " ", text).strip()
    for day, time in product(_DAYS, _TIMES):
        with suppress(ValueError):
            yield datetime.strptime(spaced, day + time).replace(tzinfo=UTC)


def free_text(text: str) -> str:
    """Remove what an editor may change unasked: the kind of line break, and outer spaces."""
    return re.sub(r"\r\n?", "\n", text).strip()
