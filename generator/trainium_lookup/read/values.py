"""Read one cell, in whichever type it plausibly came. A cell in doubt is `Unreadable`.

pandas reads dates and durations that are text. It takes as long to load as a whole answer may take,
so it is loaded only for those.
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

from trainium_lookup.names.ids import is_model_id, parse_model_id
from trainium_lookup.records import Script

Units = Mapping[str, float]


def _units(scales: Mapping[str, float]) -> Units:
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

# Past these, a number is in another unit than it seems.
MOST_SECONDS = 7 * 24 * 3600
MOST_GB = 8_000

_BLANKS = {"", "nan", "NaN", "None", "null", "NULL", "NaT", "<NA>"}
_NO_NUMBER = {"-", "–", "—", "n/a", "na"}
_AMOUNT = re.compile(r"([1-9]\d{0,2}(?:,\d{3})+\.\d+|\d*\.?\d+(?:e[+-]?\d+)?) ?([a-z]*)")
_QUOTED = re.compile(r"""('(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?)(\s*(?=['"]))?""")
_FLAGS = dict.fromkeys(("true", "t", "yes", "y", "1", "1.0"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0", "0.0"), False
)


class Unreadable(ValueError):
    """The cell does not hold what its field needs."""


def is_blank(value: object) -> bool:
    """Null, or one of the ways in which a null ends up written out."""
    if isinstance(value, str):
        return value.strip() in _BLANKS
    return value is None or (isinstance(value, float) and math.isnan(value))


def text(value: object) -> str:
    """Text as it was written. Lines in a list are joined, and a record becomes JSON."""
    if isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        return "\n".join(value)
    shown = as_json(value)
    return shown if isinstance(shown, str) else json.dumps(shown, ensure_ascii=False)


def decoded(value: object) -> object:
    """Unwrap JSON, or a list or dict as Python or NumPy prints it."""
    if isinstance(value, bytes):
        value = text(value)
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{", "('", '("')):
        return value
    for decode in (json.loads, _literal):
        try:
            found = decode(value.strip())
            json.dumps(found, ensure_ascii=False).encode()  # An escape can be half a character.
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        return list(found) if isinstance(found, tuple) else found
    raise Unreadable


def decoded_if_possible(value: object) -> object:
    try:
        return decoded(value)
    except Unreadable:
        return value


def _literal(written: str) -> object:
    # NumPy prints no commas, and Python would join the neighbours into one string.
    parted = _QUOTED.sub(lambda match: match[1] + "," * (match[2] is not None), written)
    with warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(parted)


def message(value: object) -> str:
    """An error or a reason. A column of flags with such a name holds neither."""
    if isinstance(value, bool):
        raise Unreadable
    return text(value)


def name(value: object) -> str:
    """A short, single value, such as a version or a label."""
    if isinstance(value, list | dict) or len(found := text(value).strip()) > 200:
        raise Unreadable
    return found


def slug(value: object) -> str:
    """A library, package or task, spelled as the Hub and pip spell them."""
    return re.sub(r"[\s_-]+", "-", name(value).lower())


def model_id(value: object) -> str:
    found = text(value) if isinstance(value, str | bytes) else ""
    if parsed := found if is_model_id(found) else parse_model_id(found):
        return parsed
    raise Unreadable


def flag(value: object) -> bool:
    if (found := _FLAGS.get(str(value).strip().lower())) is None:
        raise Unreadable
    return found


def cores(value: object) -> int | None:
    count = _amount(value, {"core": 1, "cores": 1}, 1, most=4096)
    if count is not None and count != int(count):
        raise Unreadable
    return int(count) if count else None


def seconds(value: object, scale: float = 1) -> float | None:
    # pandas would read "12:05" as hours and minutes, which it may not be.
    if isinstance(value, str) and re.search(r":\d\d:|^PT|\d ?[a-z]+ ?\d", value.strip()):
        import pandas as pd

        try:
            value = pd.Timedelta(value)
        except (ValueError, OverflowError) as error:
            raise Unreadable from error
    if isinstance(value, timedelta):
        value, scale = value.total_seconds(), 1
    return _amount(value, SECONDS_IN, scale, MOST_SECONDS)


def gigabytes(value: object, scale: float = 1) -> float | None:
    return _amount(value, GB_IN, scale, MOST_GB)


def _amount(value: object, units: Units, scale: float, most: float) -> float | None:
    """A number in the field's unit. A unit written in the cell beats the column's `scale`."""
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
    """A time in UTC. One that names no zone is taken to be in UTC."""
    try:
        found = value if type(value) is datetime else _parsed_moment(value)
        found = found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)
    except (ValueError, OverflowError, NotImplementedError) as error:
        raise Unreadable from error
    if not 2000 <= found.year < 2200:
        raise Unreadable
    return found


def _parsed_moment(value: object) -> datetime:
    import pandas as pd

    if isinstance(value, date):
        return pd.Timestamp(value).to_pydatetime(warn=False)
    written = name(value)
    if re.fullmatch(r"\d{10,19}(\.\d+)?", written):
        digits_past_seconds = (len(written.partition(".")[0]) - 10) // 3 * 3
        in_seconds: float = float(written) / 10**digits_past_seconds
        return pd.Timestamp(in_seconds, unit="s").to_pydatetime(warn=False)
    day_and_month = re.match(r"(\d\d?)[./-](\d\d?)[./-]", written)
    if day_and_month and len({part for part in map(int, day_and_month.groups()) if part <= 12}) > 1:
        raise Unreadable  # 01/02/2026 is two different days.
    # pandas fills what is left out from the clock, and reads "now".
    if not re.search(r"20\d\d", written) or len(re.sub(r"\W", "", written)) < 6:
        raise Unreadable
    return pd.Timestamp(written).to_pydatetime(warn=False)


def script(value: object) -> Script | None:
    """The script itself, so that it can be written back byte for byte."""
    found = value.decode("utf-8", "surrogateescape") if isinstance(value, bytes) else value
    if not isinstance(found, str) or re.fullmatch(r"\s*(\S+\.py|\w+://\S+)\s*", found):
        raise Unreadable
    return Script.from_text(found) if found else None


def as_json(value: Any) -> Any:
    """Any cell as a value that JSON can hold."""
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
