"""The one line of a log that is worth keeping."""

from itertools import zip_longest

from trainium_lookup.causes.patterns import LIMITS
from trainium_lookup.causes.reasons import Reason, line_of, reason_in
from trainium_lookup.support.secrets import masked
from trainium_lookup.support.text import one_line


def excerpt_of(log: str) -> str | None:
    """The deciding line, without secrets. None if the log has no error.

    Where the line by itself would give another cause, as when its reason runs on below it or a
    server relayed it, the reason stands in its place.
    """
    reason = reason_in(log)
    if reason is None or not reason.is_error:
        return None
    said = _wording(reason)
    lines = [
        one_line(masked(each), 2 * LIMITS.line_end).strip()
        for each in (line_of(log, reason), said, f"Error: {said}")
    ]
    return next((line for line in lines if _gives(line, reason)), lines[0])


def _wording(reason: Reason) -> str:
    return "".join(gap + word for gap, word in zip_longest(reason.gaps, reason.words, fillvalue=""))


def _gives(line: str, reason: Reason) -> bool:
    alone = reason_in(line)
    return alone is not None and alone.is_error and alone.key == reason.key
