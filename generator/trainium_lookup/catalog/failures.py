"""Failures grouped by cause, across all stacks."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from trainium_lookup.catalog.model import Model
from trainium_lookup.causes.reasons import Reason, reason_in
from trainium_lookup.causes.titles import title_of
from trainium_lookup.records import Result, Stack, Status

_MOST_WORDINGS = 10


@dataclass(frozen=True, slots=True, eq=False)
class Failure:
    """A failed row. It has no `reason` if it has no message."""

    model: Model
    result: Result
    reason: Reason | None

    @property
    def decides(self) -> bool:
        """Whether it gives its model's status on its stack."""
        return self.model.results.get(self.result.stack) is self.result

    @property
    def key(self) -> str:
        return self.reason.key if self.reason else f"#no message: {self.result.label}"


@dataclass(frozen=True, slots=True)
class Affected:
    """A model's results with one cause, newest first."""

    model: Model
    failures: Sequence[Result]


@dataclass(frozen=True, eq=False)
class Cause:
    """`rows` are all that have it, by the downloads of their models and then newest first."""

    key: str
    rows: Sequence[Failure]

    @cached_property
    def id(self) -> str:
        """From the key alone, so that links last."""
        if self.example.reason and self.example.reason.known:
            return self.example.reason.known.id
        words = "-".join(re.findall("[a-z0-9]+", self.key.lower())[:4])[:40].rstrip("-")
        digest = hashlib.sha256(self.key.encode(errors="replace")).hexdigest()[:10]
        return f"{words or 'error'}-{digest}"

    @cached_property
    def title(self) -> str:
        if self._reasons:
            return title_of(self._reasons)
        return f"{self.example.result.label}, with no message in the dataset"

    @cached_property
    def text(self) -> str:
        """The words by which it can be found."""
        wordings = Counter(" ".join(reason.words) for reason in self._reasons)
        return " ".join([self.title, *(each for each, _ in wordings.most_common(_MOST_WORDINGS))])

    @property
    def code(self) -> str | None:
        return self.example.reason.code if self.example.reason else None

    @property
    def vague(self) -> bool:
        """Whether its rows give no reason, and so may have nothing else in common."""
        return self.example.reason is None or self.example.reason.vague

    @cached_property
    def example(self) -> Failure:
        return next(iter(self.failures), self.rows[0])

    @cached_property
    def failures(self) -> list[Failure]:
        """The rows that decide a status."""
        return [row for row in self.rows if row.decides]

    @cached_property
    def other_rows(self) -> list[Failure]:
        return [row for row in self.rows if not row.decides]

    @cached_property
    def affected(self) -> list[Affected]:
        results: dict[Model, list[Result]] = {}
        for failure in self.failures:
            results.setdefault(failure.model, []).append(failure.result)
        return [Affected(model, failures) for model, failures in results.items()]

    @cached_property
    def models(self) -> list[Model]:
        return [each.model for each in self.affected]

    @cached_property
    def by_stack(self) -> dict[Stack, list[Failure]]:
        found: dict[Stack, list[Failure]] = {}
        for failure in self.failures:
            found.setdefault(failure.result.stack, []).append(failure)
        return found

    @property
    def architectures(self) -> list[tuple[str | None, int]]:
        """How many of its models have each, the most first."""
        return Counter(model.facts.architecture for model in self.models).most_common()

    @cached_property
    def _reasons(self) -> list[Reason]:
        return [row.reason for row in self.rows if row.reason]


class Causes(Mapping[str, Cause]):
    """Every cause by its id. The one that the most models have comes first."""

    def __init__(self, models: Iterable[Model]) -> None:
        read = cache(reason_in)
        self._failures = {
            row: Failure(model, row, read(row.error or ""))
            for model in models
            for row in model.rows
            if row.status is Status.FAIL
        }
        groups: dict[str, list[Failure]] = {}
        for failure in self._failures.values():
            groups.setdefault(failure.key, []).append(failure)
        self._by_key = {key: Cause(key, rows) for key, rows in groups.items()}
        ordered = sorted(
            self._by_key.values(), key=lambda each: (-len(each.models), -len(each.rows), each.id)
        )
        self._by_id = {cause.id: cause for cause in ordered}

    def __getitem__(self, cause_id: str) -> Cause:
        return self._by_id[cause_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_id)

    def __len__(self) -> int:
        return len(self._by_id)

    def failure(self, result: Result) -> Failure | None:
        return self._failures.get(result)

    def of(self, result: Result) -> Cause | None:
        failure = self.failure(result)
        return self._by_key[failure.key] if failure else None

    def giving(self, reason: Reason) -> Cause | None:
        return self._by_key.get(reason.key)

    def on(self, stack: Stack) -> list[Cause]:
        """Those of one stack, the largest there first."""
        found = [cause for cause in self._by_id.values() if stack in cause.by_stack]
        return sorted(found, key=lambda cause: -len(cause.by_stack[stack]))
