"""Which of the rows for one model and stack gives its status."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta

from trainium_lookup.records import Result, Status, Unplaced

# Where dates cannot choose between rows, the later in this list wins.
_CAUTION = (Status.EXCLUDED, Status.PASS, Status.OTHER, Status.FAIL)


@dataclass(frozen=True, slots=True)
class Decision:
    """`other_tasks` are results in their own right. `superseded` rows lost to a rerun."""

    result: Result
    other_tasks: Sequence[Result] = ()
    superseded: Sequence[Result] = ()


def decide(rows: Sequence[Result], unplaced: Sequence[Unplaced]) -> Decision:
    """The latest row of each task stands, and the worst of those gives the status."""
    by_task: dict[str | None, list[Result]] = {}
    for row in rows:
        by_task.setdefault(row.task, []).append(row)
    standing = [_latest(same) for same in by_task.values()]
    worst = max(standing, key=lambda row: _CAUTION.index(row.status))
    other_tasks = [row for row in standing if row is not worst]
    superseded = [row for row in rows if row not in standing]
    if worst.status is Status.PASS and any(_may_overturn(row, worst) for row in unplaced):
        worst = replace(worst, status=Status.OTHER, disputed=True)
    return Decision(worst, other_tasks, superseded)


def _latest(rows: Sequence[Result]) -> Result:
    """A pass never wins a tie with a failure."""
    last = max((row.tested_at for row in rows if row.tested_at), default=None)
    tied = [row for row in reversed(rows) if not _is_before(row.tested_at, last)]
    return max(tied, key=lambda row: (_CAUTION.index(row.status), row.tested_at is not None))


def _may_overturn(row: Unplaced, passed: Result) -> bool:
    stack = passed.stack
    return (
        row.status in (Status.FAIL, Status.OTHER)
        and row.neuronx_cc in (None, stack.neuronx_cc)
        and row.library in (None, stack.library)
        and row.library_version in (None, stack.library_version)
        and not _is_before(row.tested_at, passed.tested_at)
    )


def _is_before(moment: datetime | None, other: datetime | None) -> bool:
    """Whether it surely is. A date with no time reads as midnight, and may be any time that day."""
    if moment is None or other is None:
        return False
    return moment + timedelta(days=1) <= other if moment.time() == time.min else moment < other
