"""Group the dataset's failures by their cause, across all stacks.

A *reason* is the part of one error that says what went wrong, without what varies, such as paths
and numbers. A *cause* is all the failures that have the same reason. A *stack* is a compiler and
library version that were tested together.
"""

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
    """A failed row of the dataset. `reason` is None if the row has no error text."""

    model: Model
    result: Result
    reason: Reason | None

    @property
    def gives_status(self) -> bool:
        """Tell whether this row gives its model's status on its stack, and no other row does."""
        return self.model.results.get(self.result.stack) is self.result

    @property
    def key(self) -> str:
        """Return a text that is equal for all failures of one cause."""
        return self.reason.key if self.reason else f"#no message: {self.result.label}"


@dataclass(frozen=True, slots=True)
class Affected:
    """A model, and its results that failed with one cause, newest first."""

    model: Model
    failures: Sequence[Result]


@dataclass(frozen=True, eq=False)
class Cause:
    """The failures whose errors give the same reason.

    `rows` has those of the most downloaded model first, and a model's newest first.
    """

    key: str
    rows: Sequence[Failure]

    @cached_property
    def id(self) -> str:
        """Return the id in the cause's URL. It depends only on the key, so links last."""
        # A cause that we recognise has a fixed id. Any other gets its first words and a hash.
        if self.example.reason and self.example.reason.known:
            return self.example.reason.known.id
        words = "-".join(re.findall("[a-z0-9]+", self.key.lower())[:4])[:40].rstrip("-")
        digest = hashlib.sha256(self.key.encode(errors="replace")).hexdigest()[:10]
        return f"{words or 'error'}-{digest}"

    @cached_property
    def title(self) -> str:
        """Return a title made of the text that its errors share."""
        if self._reasons:
            return title_of(self._reasons)
        return f"{self.example.result.label}, with no message in the dataset"

    @cached_property
    def text(self) -> str:
        """Return the words to search it by: its title, and its most common wordings."""
        wordings = Counter(" ".join(reason.words) for reason in self._reasons)
        return " ".join([self.title, *(each for each, _ in wordings.most_common(_MOST_WORDINGS))])

    @property
    def code(self) -> str | None:
        """Return the compiler's error code, if the cause has one."""
        return self.example.reason.code if self.example.reason else None

    @property
    def vague(self) -> bool:
        """Tell whether its rows give no reason, and so may have nothing else in common."""
        return self.example.reason is None or self.example.reason.vague

    @cached_property
    def example(self) -> Failure:
        """Return the row to show as an example, preferring one that gives a model's status."""
        return self.failures[0] if self.failures else self.rows[0]

    @cached_property
    def failures(self) -> list[Failure]:
        """List the rows that give a model's status."""
        return [row for row in self.rows if row.gives_status]

    @cached_property
    def other_rows(self) -> list[Failure]:
        """List the rows that give no status, such as those that were rerun or on other hardware."""
        return [row for row in self.rows if not row.gives_status]

    @cached_property
    def affected(self) -> list[Affected]:
        """List each model that failed in this way, with its failed results."""
        results: dict[Model, list[Result]] = {}
        for failure in self.failures:
            results.setdefault(failure.model, []).append(failure.result)
        return [Affected(model, failures) for model, failures in results.items()]

    @cached_property
    def models(self) -> list[Model]:
        """List the models that failed in this way, the most downloaded first."""
        return [each.model for each in self.affected]

    @cached_property
    def by_stack(self) -> dict[Stack, list[Failure]]:
        """Group the rows that give a model's status by their stack."""
        found: dict[Stack, list[Failure]] = {}
        for failure in self.failures:
            found.setdefault(failure.result.stack, []).append(failure)
        return found

    @property
    def architectures(self) -> list[tuple[str | None, int]]:
        """Count its models by architecture, the most common first."""
        return Counter(model.facts.architecture for model in self.models).most_common()

    @cached_property
    def _reasons(self) -> list[Reason]:
        return [row.reason for row in self.rows if row.reason]


class Causes(Mapping[str, Cause]):
    """Every cause by its id. The one that the most models have comes first."""

    def __init__(self, models: Iterable[Model]) -> None:
        cached_reason_in = cache(reason_in)  # Many rows have the very same error.
        self._failures = {
            row: Failure(model, row, cached_reason_in(row.error or ""))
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
        """Return a result with its model and its reason, or None if it did not fail."""
        return self._failures.get(result)

    def of(self, result: Result) -> Cause | None:
        """Return the cause of a result, or None if it did not fail."""
        failure = self.failure(result)
        return self._by_key[failure.key] if failure else None

    def with_reason(self, reason: Reason) -> Cause | None:
        """Return the cause whose errors give this reason, or None if the dataset lacks it."""
        return self._by_key.get(reason.key)

    def on(self, stack: Stack) -> list[Cause]:
        """List the causes on one stack, first the one that the most models have there."""
        found = [cause for cause in self._by_id.values() if stack in cause.by_stack]
        return sorted(found, key=lambda cause: -len(cause.by_stack[stack]))
