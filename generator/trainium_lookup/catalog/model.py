"""A model, and which of its rows decide its status."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from trainium_lookup.records import Result, Stack, Status, status_of
from trainium_lookup.snapshot.contents import Facts, Parent

# Where dates cannot say which row is the latest, the later in this list wins.
_CAUTION = (Status.EXCLUDED, Status.PASS, Status.OTHER, Status.FAIL)


@dataclass(frozen=True, slots=True, eq=False)
class Model:
    """`stack` is the newest stack of the model's own library, on which its status is given.

    `results` has the deciding row of each stack, newest first, and `superseded` the others.
    """

    id: str
    task: str | None
    downloads: int | None
    gated: bool | None
    parents: tuple[Parent, ...]
    facts: Facts
    stack: Stack
    results: Mapping[Stack, Result]
    superseded: Mapping[Stack, Sequence[Result]]
    other_targets: Sequence[Result]

    @property
    def result(self) -> Result | None:
        return self.results.get(self.stack)

    @property
    def status(self) -> Status:
        return status_of(self.result)

    @property
    def last_run(self) -> Result | None:
        """Its result on the newest stack of its library that ran it."""
        for stack, result in self.results.items():
            if result.ran and stack.library == self.stack.library:
                return result
        return None

    @property
    def older_run(self) -> Result | None:
        """`last_run`, if that was not on the newest stack."""
        return run if (run := self.last_run) is not self.result else None

    @property
    def rows(self) -> list[Result]:
        """Every row about it, whether or not it decides."""
        superseded = (row for rows in self.superseded.values() for row in rows)
        return [*self.results.values(), *superseded, *self.other_targets]


@dataclass(frozen=True, slots=True)
class Base:
    """A base model that a model declares. `model` is None if it has no page here."""

    declared: Parent
    model: Model | None


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the catalog says of a name on one stack. `near` names are only ever suggested."""

    query: str
    model: Model | None
    stack: Stack
    result: Result | None
    near: Sequence[str]

    @property
    def status(self) -> Status:
        return status_of(self.result)

    @property
    def passed(self) -> bool:
        return self.status is Status.PASS


def deciding(rows: Sequence[Result]) -> Result:
    """The latest of the rows for one model and stack. A pass never wins a tie with a failure."""
    if len(rows) == 1:
        return rows[0]
    latest = max((row.tested_at for row in rows if row.tested_at), default=None)
    candidates = [row for row in reversed(rows) if row.tested_at in (latest, None)]
    return max(candidates, key=lambda row: (_CAUTION.index(row.status), row.tested_at is not None))
