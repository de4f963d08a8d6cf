"""Failures grouped by cause."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from trainium_lookup.catalog.model import Model
from trainium_lookup.records import Result, Stack, Status

_CODE = re.compile(r"\bNCC_[A-Z]+\d+\b")
_EXCEPTION = re.compile(r"([A-Za-z_][\w.]*)?(Error|Exception|Interrupt|Exit|Expired)\b(:.*)?")
_NOISE = re.compile(r"\x1b\[[0-9;]*m|^\s*(\[rank\d+\]:)?\s*")
_SET_ASIDE = (
    (re.compile(r"(?<![\w/])(\w+:/|[A-Za-z]:|[\w.~-]+)?([/\\][\w.@+=~-]+)+/?"), "<path>"),
    (re.compile(r"\b0x[0-9a-f]+\b|\b(?=[a-f]*\d)[0-9a-f]{8,}(-[0-9a-f]{4,})*\b", re.I), "<n>"),
    (re.compile(r"\d+([.,]\d+)*(e[+-]?\d+)?"), "<n>"),
)
_LONGEST_LINE = 400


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
    if code := _CODE.search(result.error):
        return Cause(code[0], is_code=True)
    lines = [_NOISE.sub("", line[:_LONGEST_LINE]).strip() for line in result.error.splitlines()]
    lines = [line for line in reversed(lines) if line] or [""]
    line = next((line for line in lines if _EXCEPTION.fullmatch(line)), lines[0])
    name, colon, message = line.partition(":") if _EXCEPTION.fullmatch(line) else ("", "", line)
    for pattern, placeholder in _SET_ASIDE:
        message = pattern.sub(placeholder, message)
    return Cause(" ".join(f"{name}{colon}{message}".split()))


def failure_groups(stack: Stack, models: Iterable[Model]) -> dict[Cause, FailureGroup]:
    """Largest first."""
    members: dict[Cause, list[Model]] = {}
    for model in models:
        if (result := model.results[stack]).status is Status.FAIL:
            members.setdefault(cause_of(result), []).append(model)
    ordered = sorted(members.items(), key=lambda group: (-len(group[1]), group[0].text))
    return {cause: FailureGroup(cause, found[0].results[stack], found) for cause, found in ordered}
