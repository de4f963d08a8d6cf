"""Convert one cell to the value that its field needs, whichever type the cell has.

A function here raises `Unreadable` if a cell could mean more than one thing, or nothing.

pandas parses the dates and durations that come as text. Loading it doubles the time of an answer,
so it is imported only where such a cell is met.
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
    """Spread out a table whose keys each list several names of one unit."""
    return {name: scale for names, scale in scales.items() for name in names.split()}


SECONDS_IN = _units(
    {
        "ns nanoseconds": 1e-9,
        "us microseconds": 1e-6,
        "ms msec millis milliseconds": 1e-3,
        "s sec secs second seconds": 1,
        "m min mins minute minutes": 60,
        "h hr hrs hour hours": 3600,
    }
)
GB_IN = _units(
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

# A number above these must be in another unit than it seems.
MOST_SECONDS = 7 * 24 * 3600
MOST_GB = 8_000
MOST_CORES = 4096
LONGEST_NAME = 200

_BLANK = re.compile(r"\s*+(nan|NaN|None|null|NULL|NaT|<NA>)?\s*+")
_NO_NUMBER = {"-", "–", "—", "n/a", "na"}
# A number, and then perhaps a unit. Commas are allowed only where a point follows, as in 1,234.5,
# since 1,234 could be either of two numbers.
_AMOUNT = re.compile(r"([1-9]\d{0,2}(?:,\d{3})+\.\d+|\d*\.?\d+(?:e[+-]?\d+)?) ?([a-z]*)")
# A quoted string and, as the second group, any space between it and another.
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


def decoded(value: object) -> object:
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
            # This raises on what could not be published, such as an escape of half a character.
            json.dumps(found, ensure_ascii=False).encode()
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        return list(found) if isinstance(found, tuple) else found
    raise Unreadable


def decoded_if_possible(value: object) -> object:
    """Parse a cell as `decoded` does, but return it unchanged if it is malformed."""
    try:
        return decoded(value)
    except Unreadable:
        return value


def _python_literal(written: str) -> object:
    # NumPy prints no commas between strings, and Python would join such neighbours into one.
    def with_comma(match: re.Match[str]) -> str:
        return match[1] if match[2] is None else f"{match[1]},"

    with warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(_QUOTED.sub(with_comma, written))


def message(value: object) -> str:
    """Read an error or a reason, verbatim. True and False are neither."""
    if isinstance(value, bool):
        raise Unreadable
    return text(value)


def name(value: object) -> str:
    """Read a short, single value, such as a version or a label."""
    if isinstance(value, list | dict):
        raise Unreadable
    found = text(value).strip()
    if len(found) > LONGEST_NAME:
        raise Unreadable
    return found


def slug(value: object) -> str:
    """Read the name of a library, package or task, spelled as the Hub and pip spell them."""
    return re.sub(r"[\s_-]+", "-", name(value).lower())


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
    count = _amount(value, {"core": 1, "cores": 1}, 1, MOST_CORES)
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
    return _amount(value, SECONDS_IN, scale, MOST_SECONDS)


def gigabytes(value: object, scale: float = 1) -> float | None:
    """Read an amount of memory in GB. A bare number is multiplied by `scale`."""
    return _amount(value, GB_IN, scale, MOST_GB)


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


def moment(value: object) -> datetime:
    """Read a date or a time, and return it in UTC. One that names no zone is taken to be in UTC."""
    try:
        found = value if type(value) is datetime else _parsed_moment(value)
        found = found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)
    except (ValueError, OverflowError, NotImplementedError) as error:
        raise Unreadable from error
    if not 2000 <= found.year < 2200:
        raise Unreadable
    return found


def _parsed_moment(value: object) -> datetime:
    """Convert a date, a Unix time or text to a time."""
    import pandas as pd

    if isinstance(value, date):
        return pd.Timestamp(value).to_pydatetime(warn=False)
    written = name(value)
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
    # pandas would take "now", and would complete a partial date from the clock.
    if not re.search(r"20\d\d", written) or len(re.sub(r"\W", "", written)) < 6:
        raise Unreadable
    return pd.Timestamp(written).to_pydatetime(warn=False)


def script(value: object) -> Script | None:
    """Read a script so that it can be written back byte for byte. A path or a URL is none."""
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


def is_too_long(text: str) -> bool:
    """Tell whether a text is too large to show whole."""
    return len(text.encode(errors="replace")) > limits.CELL_BYTES


def cut_long_texts(value: Any, file: str) -> Any:
    """Replace the middle of every text that is too long, at any depth, with a notice."""
    if isinstance(value, dict):
        return {key: cut_long_texts(item, file) for key, item in value.items()}
    if isinstance(value, list):
        return [cut_long_texts(item, file) for item in value]
    if isinstance(value, str) and is_too_long(value):
        kept = limits.CHARACTERS_KEPT_AT_EACH_END
        notice = cut_notice(len(value) - 2 * kept, "characters", file)
        return f"{value[:kept]}\n{notice}\n{value[-kept:]}"
    return value


def cut_notice(count: int, unit: str, file: str) -> str:
    """Say how much was cut from a cell, and which file has all of it."""
    return f"[… {count:,} {unit} were cut here. The whole cell is in snapshot.zip, in {file} …]"
