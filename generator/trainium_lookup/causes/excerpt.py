"""Choose the one line of a failed run's log that is stored with its result."""

from itertools import zip_longest

from trainium_lookup.causes.patterns import LIMITS
from trainium_lookup.causes.reasons import Reason, line_at, reason_in
from trainium_lookup.support.secrets import masked
from trainium_lookup.support.text import one_line


def excerpt_of(log: str, reason: Reason) -> str:
    """Return the line of a log that gives its reason, with secrets masked.

    By itself that line may suggest another cause, as when the message continues on the next line.
    The reason's own wording is then returned in its place.
    """
    line = line_at(log, reason.line)
    if masked(line) != line:
        # The wording may lack the part of the line that showed a secret to follow.
        return _storable(line)
    wording = "".join(
        gap + word for gap, word in zip_longest(reason.gaps, reason.words, fillvalue="")
    )
    for candidate in (line, wording, f"Error: {wording}"):
        if _has_same_cause(_storable(candidate), reason):
            return _storable(candidate)
    return _storable(line)


def _storable(line: str) -> str:
    return one_line(masked(line), 2 * LIMITS.line_end).strip()


def _has_same_cause(line: str, reason: Reason) -> bool:
    alone = reason_in(line)
    return alone is not None and alone.is_error and alone.key == reason.key
