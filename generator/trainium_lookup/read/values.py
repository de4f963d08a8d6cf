"""Convert one cell to the value that its field needs, whichever type the cell has.

A function here raises `Unreadable` if a cell could mean more than one thing, or nothing.

pandas parses the dates and durations that come as text. Loading it doubles the time that `check`
or `show` takes, so it is imported only where such a cell is met.
"""

import ast
import json
import math
import re
import warnings
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from trainium_lookup import limits
from trainium_lookup.names.ids import is_model_id, parse_model_id
from trainium_lookup.records import Script

# For each name of a unit, the number that converts it to the field's own unit.
Units = Mapping[str, float]


def _units(scales: Mapping[str, float]) -> Units:
    """Turn a table such as {"s sec": 1} into one with a key for each name: {"s": 1, "sec": 1}."""
    return {name: scale for names, scale in scales.items() for name in names.split()}


SECONDS_PER_UNIT = _units(
    {
        "ns nanoseconds": 1e-9,
        "us microseconds": 1e-6,
        "ms msec millis milliseconds": 1e-3,
        "s sec secs second seconds": 1,
        "m min mins minute minutes": 60,
        "h hr hrs hour hours": 3600,
    }
)
GB_PER_UNIT = _units(
    {
        "b byte bytes": 1e-9,
        "kb kilobytes": 1e-6,
        "kib kibibytes": 2**10 / 1e9,
        "mb megabytes": 1e-3,
        "mib mebibytes": 2**20 / 1e9,
        "gb gigabytes": 1,
        "gib gibibytes": 2**30 / 1e9,
    }
)

# A number above these is not believed, since it is probably in another unit than it seems.
MOST_SECONDS = 7 * 24 * 3600
MOST_GB = 8_000
MOST_CORES = 4096
# A version, a label or a package's name has at most this many characters.
LONGEST_NAME = 200

# This matches empty text, and the ways in which Python, pandas and SQL write a null.
_BLANK = re.compile(r"\s*+(nan|NaN|None|null|NULL|NaT|<NA>)?\s*+")
_NO_NUMBER = {"-", "–", "—", "n/a", "na"}
# A number, and then perhaps a unit. Commas are allowed only where a point follows, as in 1,234.5,
# since 1,234 could be either of two numbers.
_AMOUNT = re.compile(r"([1-9]\d{0,2}(?:,\d{3})+\.\d+|\d*\.?\d+(?:e[+-]?\d+)?) ?([a-z]*)")
# The first group is a quoted string. The second is any space between it and another such string.
_QUOTED = re.compile(r"""('(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?)(\s*(?=['"]))?""")
_TRUE = {"true", "t", "yes", "y", "1", "1.0"}
_FALSE = {"false", "f", "no", "n", "0", "0.0"}
# A duration such as 00:12:05, PT12M or 12 min 5 s. It leaves out 12:05, which could be in hours or
# in minutes.
_DURATION = re.compile(r":\d\d:|^PT|\d ?[a-z]+ ?\d")
_FILE_NAME_OR_URL = re.compile(r"\s*(\S+\.py|\w+://\S+)\s*")


class Unreadable(ValueError):
    """The cell does not hold what its field needs."""


def is_blank(value: object) -> bool:
    """Tell whether a cell is null, or text such as "NaN" that a null was written as."""
    if isinstance(value, str):
        return _BLANK.fullmatch(value) is not None
    return value is None or (isinstance(value, float) and math.isnan(value))


def text(value: object) -> str:
    """Return a cell as text. A list of lines is joined, and any other structure becomes JSON."""
    if isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        return "\n".join(value)
    shown = as_json(value)
    return shown if isinstance(shown, str) else json.dumps(shown, ensure_ascii=False)


def parse_structure(value: object) -> object:
    """Parse text that is JSON, or a list or dict as Python or NumPy prints it.

    Any other value is returned as it is.
    """
    if isinstance(value, bytes):
        value = text(value)
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{", "('", '("')):
        return value
    for decode in (json.loads, _python_literal):
        try:
            found = decode(value.strip())
            # This raises on what a page could not hold, such as the lone surrogate "\ud800".
            json.dumps(found, ensure_ascii=False).encode()
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        return list(found) if isinstance(found, tuple) else found
    raise Unreadable


def parse_structure_if_valid(value: object) -> object:
    """Parse a cell as `parse_structure` does, but return it unchanged if it is malformed."""
    try:
        return parse_structure(value)
    except Unreadable:
        return value


def _python_literal(written: str) -> object:
    """Parse a list, tuple or dict as Python or NumPy prints it."""

    # NumPy prints no commas between strings, and Python would join such neighbours into one.
    def with_comma(match: re.Match[str]) -> str:
        return match[1] if match[2] is None else f"{match[1]},"

    with warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(_QUOTED.sub(with_comma, written))


def error_or_reason(value: object) -> str:
    """Read an error or a reason for exclusion, verbatim. A mere true or false is refused."""
    if isinstance(value, bool):
        raise Unreadable
    return text(value)


def short_text(value: object) -> str:
    """Read a short, single value, such as a version or a label."""
    if isinstance(value, list | dict):
        raise Unreadable
    found = text(value).strip()
    if len(found) > LONGEST_NAME:
        raise Unreadable
    return found


def slug(value: object) -> str:
    """Read the name of a library, package or task, spelled as the Hub and pip spell them."""
    return re.sub(r"[\s_-]+", "-", short_text(value).lower())


def model_id(value: object) -> str:
    """Read a model's id, or take it from the model's URL on the Hub."""
    if not isinstance(value, str | bytes):
        raise Unreadable
    written = text(value)
    if is_model_id(written):
        return written
    if parsed := parse_model_id(written):
        return parsed
    raise Unreadable


def flag(value: object) -> bool:
    """Read a boolean, which may be written as a number or a word."""
    word = str(value).strip().lower()
    if word not in _TRUE and word not in _FALSE:
        raise Unreadable
    return word in _TRUE


def cores(value: object) -> int | None:
    """Read a number of cores. Zero means that the row gives none."""
    count = _amount(value, {"core": 1, "cores": 1}, scale=1, most=MOST_CORES)
    if count is not None and count != int(count):
        raise Unreadable
    return int(count) if count else None


def seconds(value: object, scale: float = 1) -> float | None:
    """Read a duration in seconds. A bare number is multiplied by `scale`."""
    if isinstance(value, str) and _DURATION.search(value.strip()):
        import pandas as pd

        try:
            value = pd.Timedelta(value)
        except (ValueError, OverflowError) as error:
            raise Unreadable from error
    if isinstance(value, timedelta):
        value, scale = value.total_seconds(), 1
    return _amount(value, SECONDS_PER_UNIT, scale, MOST_SECONDS)


def gigabytes(value: object, scale: float = 1) -> float | None:
    """Read an amount of memory in GB. A bare number is multiplied by `scale`."""
    return _amount(value, GB_PER_UNIT, scale, MOST_GB)


def _amount(value: object, units: Units, scale: float, most: float) -> float | None:
    """Read a number from 0 to `most`. A unit in the cell is used instead of `scale`."""
    if isinstance(value, str):
        written = value.strip().lower()
        if written in _NO_NUMBER:
            return None
        match = _AMOUNT.fullmatch(written)
        if not match or (match[2] and match[2] not in units):
            raise Unreadable
        value, scale = float(match[1].replace(",", "")), units.get(match[2], scale)
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        raise Unreadable
    amount = float(value) if scale == 1 else round(float(value) * scale, 9)
    if not 0 <= amount <= most:
        raise Unreadable
    return amount


def timestamp(value: object) -> datetime:
    """Read a date or a time, and return it in UTC. One that names no zone is taken to be in UTC."""
    try:
        found = value if type(value) is datetime else _parse_timestamp(value)
        found = found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)
    except (ValueError, OverflowError, NotImplementedError) as error:
        raise Unreadable from error
    # Any other year comes from a placeholder, such as a Unix time of zero, or from a misreading.
    if not 2000 <= found.year < 2200:
        raise Unreadable
    return found


def _parse_timestamp(value: object) -> datetime:
    """Convert a date, a Unix time or text to a time."""
    import pandas as pd

    if isinstance(value, date):
        return pd.Timestamp(value).to_pydatetime(warn=False)
    written = short_text(value)
    if re.fullmatch(r"\d{10,19}(\.\d+)?", written):
        # Unix time has ten digits in seconds, and three more for each smaller unit.
        digits_past_seconds = (len(written.partition(".")[0]) - 10) // 3 * 3
        in_seconds: float = float(written) / 10**digits_past_seconds
        return pd.Timestamp(in_seconds, unit="s").to_pydatetime(warn=False)
    if day_and_month := re.match(r"(\d\d?)[./-](\d\d?)[./-]", written):
        first, second = int(day_and_month[1]), int(day_and_month[2])
        # 01/02/2026 is in January for some people, and in February for others.
        if first != second and max(first, second) <= 12:
            raise Unreadable
    # pandas would accept "now", and would complete a partial date from the clock. So the text must
    # have a year, and at least two more characters for a month and a day.
    has_year = re.search(r"20\d\d", written) is not None
    if not has_year or len(re.sub(r"\W", "", written)) < 6:
        raise Unreadable
    return pd.Timestamp(written).to_pydatetime(warn=False)


def script(value: object) -> Script | None:
    """Read a script so that it can be written back byte for byte. A path or a URL is refused."""
    found = value.decode("utf-8", "surrogateescape") if isinstance(value, bytes) else value
    if not isinstance(found, str) or _FILE_NAME_OR_URL.fullmatch(found):
        raise Unreadable
    return Script.from_text(found) if found else None


def as_json(value: Any) -> Any:
    """Convert any cell to a value that JSON can hold."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return None
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, str | int):
        return value
    if isinstance(value, dict):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    if isinstance(value, datetime):
        in_utc = value.astimezone(UTC) if value.tzinfo else value
        return f"{in_utc.replace(tzinfo=None).isoformat()}Z"
    return value.isoformat() if isinstance(value, date | time) else str(value)


def is_too_long_to_show(text: str) -> bool:
    """Tell whether a text is too large to show whole."""
    return len(text.encode(errors="replace")) > limits.CELL_BYTES


def cut_long_texts(value: Any, file: str) -> Any:
    """Replace the middle of every text that is too long, at any depth, with a notice."""
    if isinstance(value, dict):
        return {key: cut_long_texts(item, file) for key, item in value.items()}
    if isinstance(value, list):
        return [cut_long_texts(item, file) for item in value]
    if isinstance(value, str) and is_too_long_to_show(value):
        kept = limits.CHARACTERS_KEPT_AT_EACH_END
        notice = cut_notice(len(value) - 2 * kept, "characters", file)
        return f"{value[:kept]}\n{notice}\n{value[-kept:]}"
    return value


def cut_notice(count: int, unit: str, file: str) -> str:
    """Say how much was cut from a cell, and which file has all of it."""
    return f"[… {count:,} {unit} were cut here. The whole cell is in snapshot.zip, in {file} …]"
