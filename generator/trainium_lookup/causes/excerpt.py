"""Choose the one line of a failed run's log that `record` stores, and mask its secrets."""

from itertools import zip_longest

from trainium_lookup.causes.patterns import LIMITS
from trainium_lookup.causes.reasons import Reason, line_at, reason_in
from trainium_lookup.support.secrets import masked
from trainium_lookup.support.text import one_line


def excerpt_of(log: str, reason: Reason) -> str:
    """Return the line of a log that gives the reason for its failure, with secrets masked.

    The stored line must be grouped under the same cause as the whole log. It may not be, as when
    its message continues on the next line. The reason's whole message is then returned instead.
    """
    line = line_at(log, reason.line)
    if masked(line) != line:
        # The message is only a part of the line, and may hold the secret without the sign of it.
        return _storable(line)
    message = "".join(
        gap + word for gap, word in zip_longest(reason.gaps, reason.words, fillvalue="")
    )
    for candidate in (line, message, f"Error: {message}"):
        if _has_same_cause(_storable(candidate), reason):
            return _storable(candidate)
    return _storable(line)


def _storable(line: str) -> str:
    """Mask a line's secrets, and cut it to the length that is read of any line."""
    return one_line(masked(line), 2 * LIMITS.kept_at_each_end).strip()


def _has_same_cause(line: str, reason: Reason) -> bool:
    """Tell whether a line, read as a log by itself, is an error of the same cause."""
    alone = reason_in(line)
    return alone is not None and alone.is_error and alone.key == reason.key
