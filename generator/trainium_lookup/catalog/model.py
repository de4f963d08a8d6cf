"""A model, and which of its rows decide its status."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from trainium_lookup.records import Result, Stack, Status, status_of
from trainium_lookup.snapshot.contents import Parent
from trainium_lookup.upstream import METHOD_LIBRARY, METHOD_TASKS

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

    def grounds(self, result: Result | None) -> tuple[Status, int | None, bool]:
        """What a verdict's meaning rests on: status, cores, and if the published method applies."""
        if result is None:
            return Status.UNTESTED, None, False
        task = result.task or self.task
        applies = result.stack.library == METHOD_LIBRARY and task in (None, *METHOD_TASKS)
        return result.status, result.neuron_cores, applies


def deciding(rows: Sequence[Result]) -> Result:
    """The latest of the rows for one model and stack. A pass never wins a tie with a failure."""
    if len(rows) == 1:
        return rows[0]
    latest = max((row.tested_at for row in rows if row.tested_at), default=None)
    candidates = [row for row in reversed(rows) if row.tested_at in (latest, None)]
    return max(candidates, key=lambda row: (_CAUTION.index(row.status), row.tested_at is not None))
