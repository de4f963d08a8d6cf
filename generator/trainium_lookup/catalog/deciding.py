"""Choose the row that gives a model's status, where the dataset has several for one stack.

A stack is a compiler and library version that were tested together. An *exclusion* is a row which
says that the model was not run. Wherever the rows leave doubt, the worse status wins.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from msgspec.structs import replace

from trainium_lookup.catalog.versions import version_key
from trainium_lookup.records import Result, RowWithoutStack, Status

# Where dates cannot choose between rows, the status that is later in this list wins.
_WORST_LAST = (Status.EXCLUDED, Status.PASS, Status.OTHER, Status.FAIL)


@dataclass(frozen=True, slots=True)
class Decision:
    """The row that gives a model's status on a stack, and the rows that do not.

    `other_tasks` are the model's results for other tasks. `superseded` rows lost to a rerun.
    """

    result: Result
    other_tasks: Sequence[Result] = ()
    superseded: Sequence[Result] = ()


def decide(rows: Sequence[Result]) -> Decision:
    """Take the latest row of each task, and let the worst of those give the status."""
    if len(rows) == 1:  # Nearly every model has one row, and so nothing to choose.
        return Decision(rows[0])
    by_task: dict[str | None, list[Result]] = {}
    for row in rows:
        by_task.setdefault(row.task, []).append(row)
    latest = [_latest(of_task) for of_task in by_task.values()]
    if any(row.status is Status.PASS for row in latest):
        # An exclusion is no rerun. A failure before it still outweighs another task's pass.
        latest = [_failure_before_exclusion(row, by_task[row.task]) or row for row in latest]
    worst = max(latest, key=lambda row: _WORST_LAST.index(row.status))
    return Decision(
        worst,
        other_tasks=[row for row in latest if row is not worst],
        superseded=[row for row in rows if row not in latest],
    )


def mark_if_disputed(
    result: Result, rows_without_stack: Sequence[RowWithoutStack], *, is_newest: bool
) -> Result:
    """Turn a pass into `other` if a row whose stack cannot be told may overturn it.

    `is_newest` is whether the result is on the newest stack that counts for its model.
    """
    if result.status is Status.PASS and any(
        _may_overturn(row, result, is_newest=is_newest) for row in rows_without_stack
    ):
        return replace(result, status=Status.OTHER, disputed=True)
    return result


def _latest(rows: Sequence[Result]) -> Result:
    """Return the row that was tested last. If the dates do not tell, return the worst."""
    last = max((row.tested_at for row in rows if row.tested_at), default=None)
    tied = [row for row in reversed(rows) if not _is_before(row.tested_at, last)]
    return max(tied, key=lambda row: (_WORST_LAST.index(row.status), row.tested_at is not None))


def _failure_before_exclusion(latest: Result, rows: Sequence[Result]) -> Result | None:
    """Return the last run among `rows`, if it did not pass and the `latest` row is an exclusion."""
    runs = [row for row in rows if row.ran]
    if latest.ran or not runs:
        return None
    last_run = _latest(runs)
    return None if last_run.status is Status.PASS else last_run


def _may_overturn(row: RowWithoutStack, passed: Result, *, is_newest: bool) -> bool:
    """Tell whether a row that did not pass may be on the stack of a pass, or on a newer one.

    A newer stack matters only if the pass `is_newest`, since the pass would then not be the latest
    word on the model.
    """
    stack = passed.stack

    def version_fits(row_version: str | None, pass_version: str) -> bool:
        if row_version is None or row_version == pass_version:
            return True
        return is_newest and version_key(row_version) > version_key(pass_version)

    is_superseded = row.task in (None, passed.task) and _is_before(row.tested_at, passed.tested_at)
    return (
        row.status in (Status.FAIL, Status.OTHER)
        and row.library in (None, stack.library)
        and version_fits(row.neuronx_cc, stack.neuronx_cc)
        and version_fits(row.library_version, stack.library_version)
        and not is_superseded
    )


def _is_before(moment: datetime | None, other: datetime | None) -> bool:
    """Tell whether one moment is surely before another.

    A date with no time reads as midnight, but may stand for any time on that day.
    """
    if moment is None or other is None:
        return False
    if moment.time() == time.min:
        return moment + timedelta(days=1) <= other
    return moment < other
