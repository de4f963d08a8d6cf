"""Failures grouped by cause."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from trainium_lookup.catalog.model import Model
from trainium_lookup.records import Result, Stack, Status

_CODE = re.compile(r"\bNCC_[A-Z]+\d+\b")
_EXCEPTION = re.compile(r"([A-Za-z_][\w.]*)?(Error|Exception|Interrupt|Exit|Expired)(:.*)?")
_ANY_CLASS = re.compile(r"[\w.]+\.[A-Z]\w+(:.*)?")
# What a launcher raises for any rank that dies. The rank's own exception says more.
_WRAPPER = re.compile(r"[\w.]*(ChildFailedError|Process(Raised|Exited)Exception)\b")
_NOISE = re.compile(r"\x1b\[[0-9;]*m|^\s*\[rank\d+\]:")
_SET_ASIDE = (
    (re.compile(r"(?<![\w/])(\w+:/|[A-Za-z]:|[\w.~-]+)?([/\\][\w.@+=~-]+)+/?"), "<path>"),
    (re.compile(r"\b0x[0-9a-f]+\b|\b(?=[a-f]*\d)[0-9a-f]{8,}(-[0-9a-f]{4,})*\b", re.I), "<n>"),
    (re.compile(r"\d+([.,]\d+)*(e[+-]?\d+)?"), "<n>"),
)
_LONGEST_LINE, _LONGEST_CAUSE = 2000, 300


@dataclass(frozen=True, slots=True)
class Cause:
    text: str
    is_code: bool = False

    @property
    def id(self) -> str:
        """The same in every build, so that links to a group last."""
        return (
            self.text if self.is_code else f"e{hashlib.sha256(self.text.encode()).hexdigest()[:10]}"
        )


@dataclass(frozen=True, slots=True)
class FailureGroup:
    """`example` is the result of the first of `models`."""

    cause: Cause
    example: Result
    models: Sequence[Model]


def cause_of(result: Result) -> Cause:
    """The Neuron error code, else the last exception with what varies set aside."""
    if not result.error:
        return Cause(f"{result.label}, with no message in the dataset")
    lines = [_NOISE.sub("", line).strip() for line in result.error.splitlines()]
    for line in sorted(lines, key=lambda line: "warning" in line.lower()):
        if code := _CODE.search(line):
            return Cause(code[0], is_code=True)
    name, message = _last_exception([line[:_LONGEST_LINE] for line in lines if line] or [""])
    for pattern, placeholder in _SET_ASIDE:
        message = pattern.sub(placeholder, message)
    return Cause(" ".join(": ".join(filter(None, (name, message))).split())[:_LONGEST_CAUSE])


def _last_exception(lines: Sequence[str]) -> tuple[str, str]:
    """Its class and its message. With no exception, the last line is the message."""
    raised = [
        number
        for number, line in enumerate(lines)
        if _EXCEPTION.fullmatch(line) or _ANY_CLASS.fullmatch(line)
    ]
    if not raised:
        return "", lines[-1]
    last = max(raised, key=lambda number: (not _WRAPPER.match(lines[number]), number))
    name, colon, message = lines[last].partition(":")
    below = lines[last + 1 :] if colon else []
    return name, message or next(iter(below), "")


def failure_groups(stack: Stack, models: Iterable[Model]) -> dict[Cause, FailureGroup]:
    """Largest first."""
    members: dict[Cause, list[Model]] = {}
    for model in models:
        if (result := model.results[stack]).status is Status.FAIL:
            members.setdefault(cause_of(result), []).append(model)
    ordered = sorted(members.items(), key=lambda group: (-len(group[1]), group[0].text))
    return {cause: FailureGroup(cause, found[0].results[stack], found) for cause, found in ordered}
