"""Which of the rows for one model and stack gives its status."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from msgspec.structs import replace

from trainium_lookup.catalog.versions import version_key
from trainium_lookup.records import Result, Status, Unplaced

# Where dates cannot choose between rows, the later in this list wins.
_CAUTION = (Status.EXCLUDED, Status.PASS, Status.OTHER, Status.FAIL)


@dataclass(frozen=True, slots=True)
class Decision:
    """`other_tasks` are results in their own right. `superseded` rows lost to a rerun."""

    result: Result
    other_tasks: Sequence[Result] = ()
    superseded: Sequence[Result] = ()


def decide(rows: Sequence[Result], unplaced: Sequence[Unplaced], *, is_newest: bool) -> Decision:
    """The latest row of each task stands, and the worst of those gives the status."""
    by_task: dict[str | None, list[Result]] = {}
    for row in rows:
        by_task.setdefault(row.task, []).append(row)
    standing = [_latest(same) for same in by_task.values()]
    if any(row.status is Status.PASS for row in standing):
        # An exclusion is no rerun, so it does not clear the way for another task's pass.
        standing = [_failure_behind(row, by_task[row.task]) or row for row in standing]
    worst = max(standing, key=lambda row: _CAUTION.index(row.status))
    other_tasks = [row for row in standing if row is not worst]
    superseded = [row for row in rows if row not in standing]
    doubts = (_may_overturn(row, worst, is_newest=is_newest) for row in unplaced)
    if worst.status is Status.PASS and any(doubts):
        worst = replace(worst, status=Status.OTHER, disputed=True)
    return Decision(worst, other_tasks, superseded)


def _latest(rows: Sequence[Result]) -> Result:
    """A pass never wins a tie with a failure."""
    last = max((row.tested_at for row in rows if row.tested_at), default=None)
    tied = [row for row in reversed(rows) if not _is_before(row.tested_at, last)]
    return max(tied, key=lambda row: (_CAUTION.index(row.status), row.tested_at is not None))


def _failure_behind(latest: Result, rows: Sequence[Result]) -> Result | None:
    runs = [] if latest.ran else [row for row in rows if row.ran]
    return run if runs and (run := _latest(runs)).status is not Status.PASS else None


def _may_overturn(row: Unplaced, passed: Result, *, is_newest: bool) -> bool:
    """It may be a rerun or another task's result, or belong to a stack that would be the newest."""
    stack = passed.stack

    def fits(given: str | None, own: str) -> bool:
        return given in (None, own) or (is_newest and version_key(given or "") > version_key(own))

    is_superseded = row.task in (None, passed.task) and _is_before(row.tested_at, passed.tested_at)
    return (
        row.status in (Status.FAIL, Status.OTHER)
        and row.library in (None, stack.library)
        and fits(row.neuronx_cc, stack.neuronx_cc)
        and fits(row.library_version, stack.library_version)
        and not is_superseded
    )


def _is_before(moment: datetime | None, other: datetime | None) -> bool:
    """Whether it surely is. A date with no time reads as midnight, and may be any time that day."""
    if moment is None or other is None:
        return False
    return moment + timedelta(days=1) <= other if moment.time() == time.min else moment < other
