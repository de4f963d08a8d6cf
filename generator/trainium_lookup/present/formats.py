"""Format values for people to read. A missing value is a dash."""

import json
import re
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from trainium_lookup.support.text import DASH, brief, counted, duration

# From which count on each unit is used, what the unit is worth, and its letter.
PARAMETER_UNITS = ((10**8, 10**9, "B"), (10**5, 10**6, "M"), (0, 10**3, "k"))


@lru_cache(maxsize=1024)
def day(moment: datetime | None) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d}" if moment else DASH


@lru_cache(maxsize=1024)
def instant(moment: datetime | None) -> str | None:
    """Write a time for programs to read, in UTC."""
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if moment else None


def gigabytes(amount: float | None) -> str:
    if amount is None:
        return DASH
    return f"{amount * 1000:.0f} MB" if amount < 0.1 else f"{amount:,.1f} GB"


def number(value: int | None) -> str:
    return DASH if value is None else f"{value:,}"


@lru_cache(maxsize=4096)
def parameters(count: int | None) -> str:
    """Write a number of parameters, such as 0.6B or 13B. A half is rounded up."""
    if not count:
        return DASH
    scale, unit = next((scale, unit) for least, scale, unit in PARAMETER_UNITS if count >= least)
    step = scale // 10 if count < 10 * scale else scale
    return f"{(count + step // 2) // step * step / scale:,g}{unit}"


def compact(count: int) -> str:
    """Write a count in few characters, such as 12M or 3.4k, rounded down."""
    for scale, unit in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if count >= scale:
            return f"{count // scale if count >= 10 * scale else 10 * count // scale / 10:g}{unit}"
    return str(count)


def percent(part: int, whole: int) -> str:
    """Write a share as a percentage, rounded down so that it never claims too much."""
    return f"{1000 * part // whole / 10:g}%" if whole else DASH


def cell(value: Any) -> str:
    """Write a cell of the dataset, of any type, as text."""
    if value is None or value == "":
        return DASH
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def breakable(path: str) -> Markup:
    """Let a line break after each slash in a path, so that it need not break inside a word."""
    return Markup("<wbr>").join(re.split(r"(?<=/)(?=[^/])", path))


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
