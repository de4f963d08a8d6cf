"""Causes that resemble a reason, ranked by Lunr. errors/explain.js is the twin."""

import re
from collections.abc import Sequence
from typing import Any

from lunr.builder import Builder

from trainium_lookup.catalog.failures import Cause
from trainium_lookup.causes.reasons import Reason

MOST = 5
# The group holds a term. The words before it are in too many errors to make two alike.
TERM = (
    r"(?:an|and|are|as|at|be|but|by|error|fail|failed|for|from|has|in|is|it|ncc|no|not|of|on|or"
    r"|runtimeerror|that|the|this|to|was|with)(?![a-z0-9])|([a-z][a-z0-9]+)|[0-9][a-z0-9]*"
)


def terms(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, re.findall(TERM, text.lower()))))


def index_of(causes: Sequence[Cause]) -> Any:
    """It refers to each cause by its place. There must be at least one."""
    builder = Builder()
    builder.field("t")
    for number, cause in enumerate(causes):
        builder.add({"id": number, "t": terms(cause.text) or ["-"]})
    return builder.build()


def is_only_a_code(reason: Reason) -> bool:
    return reason.code is not None and terms(" ".join(reason.words)) == terms(reason.code)


def similar_causes(causes: Sequence[Cause], reason: Reason) -> list[Cause]:
    """Those with its code, or with two or more of its terms that make half of either's."""
    wanted = terms(" ".join([reason.known.title if reason.known else "", *reason.words]))
    if not (causes and wanted):
        return []
    index = index_of(causes)
    query = index.create_query()
    for term in wanted:
        query.term(term)

    def is_alike(cause: Cause, shared: int) -> bool:
        enough = max(min(2, len(wanted)), min(len(wanted), len(terms(cause.text))) / 2)
        return shared >= enough or (reason.code is not None and cause.code == reason.code)

    # Rounded, so that the two languages break a tie in the same way.
    hits = sorted(index.query(query), key=lambda hit: (-round(hit["score"] * 1e6), int(hit["ref"])))
    found = ((causes[int(hit["ref"])], len(hit["match_data"].metadata)) for hit in hits)
    return [cause for cause, shared in found if is_alike(cause, shared)][:MOST]
