"""Class the dataset's own result labels. When in doubt, a label is `other`."""

import re
from collections.abc import Mapping

from trainium_lookup.records import Status

_PASS = re.compile(r"pass(ed)?")
_SKIP = re.compile(r"(excluded?|skip(ped)?|not ?(run|tested)|untested)\b.*")
_FAILURE = re.compile(
    r"\b(fail(s|ed|ure)?|error(s|ed)?|timed? ?out|oom|out ?of ?memory|mismatch(ed)?|crash(ed)?)\b"
)
# With one of these, a word of failure no longer plainly means failure: NO_ERROR, PASS_WITH_ERRORS.
_QUALIFIER = re.compile(r"\b(pass\w*|success\w*|ok|no|not|non|without|expected|skip\w*|xfail)\b")


def classify(label: str | None, settings: Mapping[str, str]) -> Status:
    """`settings` is the user's own classing, which comes first."""
    if label is None:
        return Status.OTHER
    for known, status in settings.items():
        if known.casefold() == label.casefold():
            return Status(status)
    if _PASS.fullmatch(label.lower()):
        return Status.PASS
    # Twice, because capitals may part words (CompileError) or mean nothing (fAiL).
    for spelling in (label, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label)):
        words = " ".join(re.findall(r"[a-z0-9]+", spelling.lower()))
        if _SKIP.fullmatch(words):
            return Status.EXCLUDED
        if _FAILURE.search(words) and not _QUALIFIER.search(words):
            return Status.FAIL
    return Status.OTHER
