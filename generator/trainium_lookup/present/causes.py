"""Causes in words and as JSON, for the site and the terminal alike."""

from typing import Any

from trainium_lookup.catalog.failures import Cause, Causes
from trainium_lookup.causes.patterns import LIMITS
from trainium_lookup.present import urls
from trainium_lookup.present.logs import shortened
from trainium_lookup.query.explain import Explanation
from trainium_lookup.support.text import counted

KNOWN = "The dataset has this cause"
UNKNOWN = "This error is not in the dataset"
NO_ERROR = "No error was found in this log"
NO_ERROR_HINT = (
    "Warnings do not count. If the run failed, give the end of its output, with standard error."
)
SIMILAR = "These causes are similar. They share words with it, and may be unrelated:"
CODE_KNOWN = "The dataset has this code"
CODE_CAUSES = (
    "A code can stand for several causes, so give the whole error to tell which is yours. "
    "These have it:"
)
VAGUE = "No reason is given, so these failures may have nothing else in common."
TRUNCATED = (
    f"The log is long, so only its end was read: at most {LIMITS.characters:,} characters "
    f"and {LIMITS.lines:,} lines."
)


def summary(cause: Cause) -> str:
    if not cause.models:
        return "Only rows that decide no status, such as superseded ones, failed in this way."
    passing = sum(bool(each.model.passes) for each in cause.affected)
    if len(cause.models) == 1:
        elsewhere = f"It passed on {'another' if passing else 'no other'} stack."
    else:
        elsewhere = f"{f'{passing:,}' if passing else 'None'} of them passed on another stack."
    return (
        f"{counted(len(cause.models), 'model')} failed in this way, "
        f"on {counted(len(cause.by_stack), 'stack')}. {elsewhere}"
    )


def errors_json(causes: Causes) -> dict[str, Any]:
    listed = [
        {
            **_named(cause),
            "page": urls.cause(cause.id),
            "results": [
                {"model_id": each.model.id, "stack": each.result.stack.id}
                for each in cause.failures
            ],
        }
        for cause in causes.values()
    ]
    return {"causes": listed}


def explanation_json(found: Explanation, *, sample: bool) -> dict[str, Any]:
    results = [
        {
            "model_id": each.model.id,
            "stack": failure.stack.id,
            "passes_on": [result.stack.id for result in each.model.passes],
        }
        for each in (found.cause.affected if found.cause else ())
        for failure in each.failures
    ]
    return {
        "sample": sample,
        "known": found.cause is not None,
        "cause": _named(found.cause) if found.cause else None,
        "results": results,
        "similar": [_named(cause) for cause in found.similar],
        "line": found.line and shortened(found.line),
        "truncated": found.truncated,
    }


def _named(cause: Cause) -> dict[str, str]:
    return {"id": cause.id, "title": cause.title}
