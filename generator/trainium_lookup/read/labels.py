"""Class the dataset's own result labels. When in doubt, a label is `other`."""

import re
from collections.abc import Mapping

from trainium_lookup.records import Status

_PASS = re.compile(r"pass(ed)?")
_SKIP = re.compile(r"(excluded?|skip(ped)?|not ?(run|tested)|untested)\b.*")
_FAILURE = re.compile(
    r"\b(fail(s|ed|ing|ure)?|error(s|ed)?|timed? ?out|oom|out ?of ?memory|mismatch(ed)?"
    r"|crash(ed)?)\b"
)
# After one of these, a word of failure no longer plainly means one: NO_ERROR, PASS_WITH_ERRORS.
_QUALIFIER = re.compile(r"\b(pass(ed)?|success\w*|ok|no|not|non|without|expected)\b")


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
    for spelling in (label, re.sub(r"(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z])", " ", label)):
        words = " ".join(re.findall(r"[a-z0-9]+", spelling.lower()))
        if _SKIP.fullmatch(words):
            return Status.EXCLUDED
        failure = _FAILURE.search(words)
        if failure and not _QUALIFIER.search(words[: failure.start()]):
            return Status.FAIL
    return Status.OTHER
