"""Parse the values of a run that a team recorded, from a CSV's cells or the options of `record`.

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
# The formats of a date and of a time, once the punctuation of the date is turned into spaces.
_DAYS_AND_MONTHS = ("%d %m", "%m %d", "%d %b", "%b %d", "%d %B", "%B %d")
_DATES = ("%Y %m %d", *(f"{start} {year}" for start in _DAYS_AND_MONTHS for year in ("%Y", "%y")))
_TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
# What may follow the id in a Hub address. Anything else, such as a branch, may mean other weights.
_AFTER_ID = re.compile(r"(/tree/main|/blob/main/[\w.-]+)?/?([?#].*)?\W*")
_LIBRARY = re.compile(r"[a-z][a-z0-9.-]{0,79}")
_NUMBER = r"(0|[1-9][0-9]{0,9})"
# The end of a version such as 5.11.0.dev0 or 5.11.0rc1.
_STAGE = r"\.?(a|b|rc|dev|post)[0-9]{0,14}"
# A version has at least three parts, and may end in a build such as +8f7b0cf5. Two numbers are not
# enough: a spreadsheet saves 5.10 as 5.1, and 2.28 is only the start of a version.
_VERSION = re.compile(
    rf"{_NUMBER}\.{_NUMBER}(\.{_NUMBER}|{_STAGE}){{1,6}}([+-][a-z0-9][a-z0-9._-]{{0,63}})?"
)
# What a spreadsheet makes of 5.9.0 where dates are written with dots.
_LOOKS_LIKE_DATE = re.compile(r"[0-9]{1,2}\.[0-9]{1,2}\.(19|20)[0-9]{2}")


class BadValue(Problem):
    """A value that cannot be used, with the column or option that gave it."""

    def __init__(self, source: str, text: str, fault: str) -> None:
        super().__init__(f'{source} "{one_line(text, 80)}" {fault}')


def model_id(source: str, text: str) -> str:
    """Parse a model's id or Hub address, and refuse one that may stand for other weights."""
    found = parse_model_id(text)
    if not found or any(part.startswith(".") for part in found.split("/")):
        raise BadValue(source, text, "is not a model id. Give a name such as our-team/bot.")
    after_id = normalized(text).rpartition(found)[2]
    if not _AFTER_ID.fullmatch(after_id):
        fault = f"may be other weights than {found}. Give that id, or a name of their own."
        raise BadValue(source, text, fault)
    return found


def library(source: str, text: str) -> str:
    """Parse a library's name, and spell it in lower case with hyphens."""
    name = re.sub(r"[\s_-]+", "-", normalized(text).strip().lower())
    if not _LIBRARY.fullmatch(name):
        raise BadValue(source, text, "is not a library's name, such as transformers.")
    return name


def version(source: str, text: str) -> str:
    """Parse a whole version, and refuse one that a spreadsheet may have changed."""
    found = text.strip().lower().removeprefix("v")
    if not _VERSION.fullmatch(found) or _LOOKS_LIKE_DATE.fullmatch(found):
        raise BadValue(
            source,
            text,
            "is not a whole version. Give it as `pip list` prints it, with at least three "
            "numbers, such as 5.10.0.\nA spreadsheet can turn a version into a number or a date, "
            "unless its column is formatted as text.",
        )
    return found


def status(label: str) -> Status:
    """Return the status that a label such as "passed" stands for, or OTHER if it is unknown."""
    word = normalized(label).lower()
    return next((status for status, words in _LABELS.items() if word in words), Status.OTHER)


def cores(source: str, text: str) -> int:
    """Parse a number of cores. A spreadsheet may have saved 4 as "4.0" or "4,00"."""
    with suppress(ValueError):
        count = float(re.sub(r",0{1,2}$", "", normalized(text)))
        if count.is_integer() and 1 <= count <= MOST_CORES:
            return int(count)
    raise BadValue(source, text, "is not a number of cores, such as 4.")


def date_and_time(source: str, text: str) -> datetime:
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
    for day, time in product(_DATES, _TIMES):
        with suppress(ValueError):
            yield datetime.strptime(spaced, day + time).replace(tzinfo=UTC)


def free_text(text: str) -> str:
    """Strip a text and make its line breaks newlines, since an editor may change either."""
    return re.sub(r"\r\n?", "\n", text).strip()
