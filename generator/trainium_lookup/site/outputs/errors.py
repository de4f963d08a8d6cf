"""Write the Errors page, a page for each cause, and the data that explains a pasted log."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial

from trainium_lookup.catalog.failures import Cause
from trainium_lookup.causes import patterns
from trainium_lookup.causes.known import KNOWN, docs_url_of_code
from trainium_lookup.causes.outcomes import OUTCOMES
from trainium_lookup.causes.setup_mistakes import SETUP_MISTAKES
from trainium_lookup.present import causes, urls
from trainium_lookup.query import similar
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    """Yield a job for each file, or pair of files, to write."""
    yield partial(_write_list, renderer)
    yield partial(_write_data, renderer)
    for cause in renderer.catalog.causes.values():
        yield partial(_write_cause, renderer, cause)


def _write_list(renderer: Renderer) -> None:
    """Write the list of all causes of failure, as the Errors page and as JSON."""
    renderer.json(urls.API_ERRORS, causes.errors_json(renderer.catalog.causes))
    renderer.page(
        urls.ERRORS,
        "errors",
        "Errors",
        "Paste a log, and see which models failed in the same way and where they passed.",
        tab=urls.ERRORS,
        summary=causes.summary,
    )


def _write_cause(renderer: Renderer, cause: Cause) -> None:
    """Write the page of one cause, which lists the models that failed with it."""
    summary = causes.summary(cause)
    renderer.page(
        urls.cause(cause.id),
        "cause",
        cause.title,
        summary,
        tab=urls.ERRORS,
        cause=cause,
        summary=summary,
        caution=causes.VAGUE if cause.vague else None,
        error_code_url=docs_url_of_code(cause.code),
    )


def _write_data(renderer: Renderer) -> None:
    """Write the patterns, causes and words that the browser needs to explain a log."""
    listed = list(renderer.catalog.causes.values())
    # How to find the reason in a log. A sign is a kind of line that can give that reason.
    rule = {
        "patterns": patterns.PATTERNS,
        "signs": [asdict(sign) for sign in patterns.SIGNS],
        "limits": asdict(patterns.LIMITS),
        "known": [asdict(known) for known in KNOWN],
        "outcomes": [asdict(each) | {"wentWell": each.went_well} for each in OUTCOMES],
        "setupMistakes": [asdict(mistake) for mistake in SETUP_MISTAKES],
    }
    entries = [
        {
            "id": cause.id,
            "key": cause.key,
            "code": cause.code,
            "title": cause.title,
            "summary": causes.summary(cause),
            "vague": cause.vague,
            "termCount": len(similar.terms(cause.text)),
        }
        for cause in listed
    ]
    data = {
        "rule": rule,
        "causes": entries,
        "index": similar.index_of(listed).serialize() if listed else None,
        "termPattern": similar.TERM_PATTERN,
        "mostSimilar": similar.MOST_SIMILAR_CAUSES,
        "wording": {
            "known": causes.KNOWN,
            "unknown": causes.UNKNOWN,
            "noError": causes.NO_ERROR,
            "noErrorHint": causes.NO_ERROR_HINT,
            "similar": causes.SIMILAR,
            "codeKnown": causes.CODE_KNOWN,
            "codeCauses": causes.CODE_CAUSES,
            "vague": causes.VAGUE,
            "setupMistake": causes.SETUP_MISTAKE,
            "alsoAnError": causes.ALSO_AN_ERROR,
            "severalRuns": causes.SEVERAL_RUNS,
            "truncated": causes.TRUNCATED,
        },
    }
    renderer.script_data("errors", data)
