"""Class the dataset's own result labels. When in doubt, a label is `other`."""

import re
from collections.abc import Mapping

from trainium_lookup.read import fields
from trainium_lookup.records import Status


def classify(label: str | None, settings: Mapping[str, str]) -> Status:
    """`settings` is the user's own classing, which comes first."""
    if label is None:
        return Status.OTHER
    for known, status in settings.items():
        if known.casefold() == label.casefold():
            return Status(status)
    if fields.PASS_LABEL.fullmatch(label.lower()):
        return Status.PASS
    # Twice, because capitals may part words (CompileError) or mean nothing (fAiL).
    for spelling in (label, re.sub(r"(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z])", " ", label)):
        words = " ".join(re.findall(r"[a-z0-9]+", spelling.lower()))
        if fields.EXCLUDED_LABEL.fullmatch(words):
            return Status.EXCLUDED
        failure = fields.FAILURE_WORD.search(words)
        if failure and not fields.QUALIFIER_WORD.search(words[: failure.start()]):
            return Status.FAIL
    return Status.OTHER
