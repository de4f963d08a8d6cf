"""Format values for people to read. A missing value is a dash."""

import json
import re
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from trainium_lookup.support.text import DASH, brief, counted, duration

# Each entry has the least count that is written in a unit, the unit's worth, and its letter.
# Billions start early, because models are named that way: 0.6B, and not 600M.
PARAMETER_UNITS = ((10**8, 10**9, "B"), (10**5, 10**6, "M"), (0, 10**3, "k"))
# The place after a slash, or after the last of several as in "https://".
_AFTER_SLASHES = re.compile(r"(?<=/)(?=[^/])")


@lru_cache(maxsize=1024)
def day(moment: datetime | None) -> str:
    """Write the date of a moment in UTC, such as 2026-03-01."""
    return f"{moment.astimezone(UTC):%Y-%m-%d}" if moment else DASH


@lru_cache(maxsize=1024)
def instant(moment: datetime | None) -> str | None:
    """Write a time for programs to read, in UTC."""
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if moment else None


def gigabytes(amount: float | None) -> str:
    """Write an amount of gigabytes, such as 12.5 GB. A small one is written in megabytes."""
    if amount is None:
        return DASH
    return f"{amount * 1000:.0f} MB" if amount < 0.1 else f"{amount:,.1f} GB"


def number(value: int | None) -> str:
    """Write a whole number with commas between its thousands."""
    return DASH if value is None else f"{value:,}"


@lru_cache(maxsize=4096)
def parameters(count: int | None) -> str:
    """Write a number of parameters, such as 0.6B or 13B. A half is rounded up."""
    if not count:
        return DASH
    scale, unit = next((scale, unit) for least, scale, unit in PARAMETER_UNITS if count >= least)
    step = _rounding_step(count, scale)
    rounded = (count + step // 2) // step * step
    return f"{rounded / scale:,g}{unit}"


def compact(count: int) -> str:
    """Write a count in few characters, such as 12M or 3.4k, rounded down."""
    for scale, unit in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if count >= scale:
            step = _rounding_step(count, scale)
            rounded = count // step * step
            return f"{rounded / scale:g}{unit}"
    return str(count)


def _rounding_step(count: int, scale: int) -> int:
    """Return the step to round to, which keeps one decimal below 10 (3.4k) and none above (12k)."""
    return scale // 10 if count < 10 * scale else scale


def percent(part: int, whole: int) -> str:
    """Write a share as a percentage, rounded down so that it never claims too much."""
    if not whole:
        return DASH
    tenths_of_a_percent = 1000 * part // whole
    return f"{tenths_of_a_percent / 10:g}%"


def cell(value: Any) -> str:
    """Write a cell of the dataset, of any type, as text."""
    if value is None or value == "":
        return DASH
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def breakable(path: str) -> Markup:
    """Let a line break after each slash in a path, so that it need not break inside a word."""
    return Markup("<wbr>").join(_AFTER_SLASHES.split(path))


# The templates call these as Jinja filters, under the same names.
FILTERS: dict[str, Any] = {
    each.__name__: each
    for each in (
        breakable,
        brief,
        cell,
        compact,
        counted,
        day,
        duration,
        gigabytes,
        instant,
        number,
        parameters,
        percent,
    )
}
