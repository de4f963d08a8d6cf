"""Rank the causes that resemble an error, with Lunr.

A *cause* is what several failures in the dataset have in common. A *reason* is what was read from
one log: its error code and the words of its message.

The browser does the same in errors/explain.js, so change the two together.
"""

import re
from collections.abc import Sequence
from typing import Any

from lunr.builder import Builder

from trainium_lookup.catalog.failures import Cause
from trainium_lookup.causes.reasons import Reason

MOST_SIMILAR_CAUSES = 5
# The group matches a search term. The words listed before it are too common to make errors alike.
TERM_PATTERN = (
    r"(?:an|and|are|as|at|be|but|by|error|fail|failed|for|from|has|in|is|it|ncc|no|not|of|on|or"
    r"|runtimeerror|that|the|this|to|was|with)(?![a-z0-9])|([a-z][a-z0-9]+)|[0-9][a-z0-9]*"
)


def terms(text: str) -> list[str]:
    """List the distinct search terms in a text."""
    return list(dict.fromkeys(term for term in re.findall(TERM_PATTERN, text.lower()) if term))


def index_of(causes: Sequence[Cause]) -> Any:
    """Build a Lunr index of one or more causes. It refers to each by its position."""
    builder = Builder()
    builder.field("t")
    for position, cause in enumerate(causes):
        builder.add({"id": position, "t": terms(cause.text) or ["-"]})
    return builder.build()


def is_only_a_code(reason: Reason) -> bool:
    """Tell whether a reason is an error code with no message."""
    return reason.code is not None and terms(" ".join(reason.words)) == terms(reason.code)


def similar_causes(causes: Sequence[Cause], reason: Reason) -> list[Cause]:
    """List the causes that resemble a reason, the closest first.

    A cause resembles it if they have the same error code, or if they share enough search terms.
    """
    wanted = terms(" ".join([reason.known.title if reason.known else "", *reason.words]))
    if not (causes and wanted):
        return []
    index = index_of(causes)
    query = index.create_query()
    for term in wanted:
        query.term(term)
    # The scores are rounded, so that Python and the browser break a tie in the same way.
    hits = index.query(query)
    hits.sort(key=lambda hit: (-round(hit["score"] * 1e6), int(hit["ref"])))

    similar = []
    for hit in hits:
        cause = causes[int(hit["ref"])]
        shared_count = len(hit["match_data"].metadata)
        has_same_code = reason.code is not None and cause.code == reason.code
        if has_same_code or _is_enough(shared_count, len(wanted), len(terms(cause.text))):
            similar.append(cause)
    return similar[:MOST_SIMILAR_CAUSES]


def _is_enough(shared_count: int, reason_count: int, cause_count: int) -> bool:
    """Tell whether a reason and a cause share enough of their terms to be alike.

    They must share half of the terms of the shorter one, and two terms if the reason has two.
    """
    shares_half = shared_count >= min(reason_count, cause_count) / 2
    return shares_half and shared_count >= min(2, reason_count)
