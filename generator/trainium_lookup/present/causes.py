"""Put causes and explained logs into words and JSON, for the site and the terminal alike.

A cause is what the errors of several failures have in common.
"""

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
SETUP_MISTAKE = "This looks like a mistake in the machine's set-up, and not a failure of the model"
ALSO_AN_ERROR = "The log also has an error."
SEVERAL_RUNS = "The log holds several runs. To learn about one of them, give only its part."
TRUNCATED = (
    f"The log is long, so only its end was read: at most {LIMITS.characters:,} characters "
    f"and {LIMITS.lines:,} lines."
)


def summary(cause: Cause) -> str:
    """Say how many models failed with a cause, and how many of them passed on another stack."""
    if not cause.models:
        return (
            "Only runs that do not count failed in this way, "
            "such as those that a later run replaced."
        )
    passing = sum(1 for model in cause.models if model.passes)
    if len(cause.models) == 1:
        elsewhere = "It passed on another stack." if passing else "It passed on no other stack."
    elif passing:
        elsewhere = f"{passing:,} of them passed on another stack."
    else:
        elsewhere = "None of them passed on another stack."
    return (
        f"{counted(len(cause.models), 'model')} failed in this way, "
        f"on {counted(len(cause.by_stack), 'stack')}. {elsewhere}"
    )


def errors_json(causes: Causes) -> dict[str, Any]:
    """Return the site's JSON of every cause, with the results that have it."""
    listed = [
        {
            **_id_and_title(cause),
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
    """Return what `explain --json` prints."""
    results = [
        {
            "model_id": each.model.id,
            "stack": failure.stack.id,
            "passes_on": [result.stack.id for result in each.model.passes],
        }
        for each in (found.cause.affected if found.cause else ())
        for failure in each.failures
    ]
    setup_mistake = None
    if mistake := found.setup_mistake:
        setup_mistake = {"id": mistake.id, "title": mistake.title, "advice": mistake.advice}
    return {
        "sample": sample,
        "known": found.cause is not None,
        "cause": _id_and_title(found.cause) if found.cause else None,
        "results": results,
        "similar": [_id_and_title(cause) for cause in found.similar],
        "line": found.line and shortened(found.line),
        "truncated": found.truncated,
        "outcome": found.outcome.id if found.outcome else None,
        "setup_mistake": setup_mistake,
    }


def _id_and_title(cause: Cause) -> dict[str, str]:
    return {"id": cause.id, "title": cause.title}
