"""Explain a log: find its cause among the dataset's failures, or else causes that are similar.

A cause is what the errors of several failures have in common.

The browser does the same in errors/explain.js, so change the two together.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from trainium_lookup.catalog.failures import Cause, Causes
from trainium_lookup.causes.outcomes import Outcome
from trainium_lookup.causes.reasons import is_too_long, line_at
from trainium_lookup.causes.runs import read_run
from trainium_lookup.causes.setup_mistakes import SetupMistake
from trainium_lookup.query.similar import MOST_SIMILAR_CAUSES, is_only_a_code, similar_causes


@dataclass(frozen=True, slots=True)
class Explanation:
    """What we can tell of a log.

    Attributes:
        outcome: What the test script's own lines say, if the log has any.
        setup_mistake: The fault of the machine that seems to lie behind the error.
        several_runs: Whether the test script starts more than once in the log.
        truncated: Whether the log was so long that only its end was read.
        line: The line that gives the error, or None if the log has no error.
        cause: The dataset's cause that the log has too.
        similar: Causes that resemble the error, if the dataset lacks its own.
        by_code: Whether the log gives nothing but an error code, which all of `similar` have.
    """

    outcome: Outcome | None
    setup_mistake: SetupMistake | None
    several_runs: bool
    truncated: bool
    line: str | None = None
    cause: Cause | None = None
    similar: Sequence[Cause] = ()
    by_code: bool = False


def explanation_of(causes: Causes, log: str) -> Explanation:
    """Explain a log with the causes of a dataset."""
    run = read_run(log)
    found = Explanation(run.outcome, run.setup_mistake, run.count > 1, is_too_long(log))
    reason = run.reason  # The line that best tells how the run ended. It need not be an error.
    if reason is None:
        return found
    line = line_at(log, reason.line)
    if cause := causes.with_reason(reason):
        return replace(found, line=line, cause=cause)
    if run.outcome and not reason.is_error:
        return found  # The script says how the run ended, and there is no error to look up.
    if run.setup_mistake:
        return replace(found, line=line)  # The failures of other models would only mislead.
    with_code = [each for each in causes.values() if each.code == reason.code]
    if with_code and is_only_a_code(reason):
        return replace(found, line=line, similar=with_code[:MOST_SIMILAR_CAUSES], by_code=True)
    similar = similar_causes(list(causes.values()), reason)
    return replace(found, line=line if reason.is_error else None, similar=similar)
