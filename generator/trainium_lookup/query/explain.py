"""Find a log's cause among the dataset's."""

from collections.abc import Sequence
from dataclasses import dataclass

from trainium_lookup.catalog.failures import Cause, Causes
from trainium_lookup.causes.reasons import is_too_long, line_of, reason_in
from trainium_lookup.query.similar import MOST, is_only_a_code, similar_causes


@dataclass(frozen=True, slots=True)
class Explanation:
    """`line` is the log's deciding line, and None if it has no error.

    There are `similar` causes only if there is no `cause`. They are `by_code` if the log gives
    nothing but a code, and they all have it.
    """

    line: str | None
    cause: Cause | None
    similar: Sequence[Cause]
    truncated: bool
    by_code: bool = False


def explanation_of(causes: Causes, log: str) -> Explanation:
    truncated = is_too_long(log)
    if (reason := reason_in(log)) is None:
        return Explanation(None, None, (), truncated)
    line = line_of(log, reason)
    if cause := causes.giving(reason):
        return Explanation(line, cause, (), truncated)
    coded = [each for each in causes.values() if each.code == reason.code]
    if coded and is_only_a_code(reason):
        return Explanation(line, None, coded[:MOST], truncated, by_code=True)
    similar = similar_causes(list(causes.values()), reason)
    return Explanation(line if reason.is_error else None, None, similar, truncated)
