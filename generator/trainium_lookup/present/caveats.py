"""What must be said beside a verdict when the dataset has more rows than the one that gives it."""

from typing import Any

from trainium_lookup.catalog.model import Model, Verdict
from trainium_lookup.present import wording
from trainium_lookup.present.formats import cell
from trainium_lookup.records import Result, Stack, Status, Unplaced
from trainium_lookup.support.text import listed, one_line

_MOST_UNPLACED = 5


def caveats(model: Model, stack: Stack) -> list[str]:
    sentences = []
    own, theirs = model.own.get(stack), model.results.get(stack)
    if own and theirs and theirs.ran and own.status is not theirs.status:
        sentences.append(f"The dataset says {theirs.status}, and an own result says {own.status}.")
    if not own and (newest := next(iter(model.own.values()), None)) and not model.standing_passes:
        sentences.append(f"An own result says {newest.status} with {one_line(str(newest.stack))}.")
    if decision := model.repeats.get(stack):
        result = decision.result
        if decision.other_tasks:
            each = (_for_task(row) for row in (result, *decision.other_tasks))
            sentences.append(
                f"It has a result for each task, and the worst counts: {listed(each)}."
            )
        failed = [row for row in decision.superseded if row.status is Status.FAIL]
        if failed and result.status is not Status.FAIL:
            sentences.append(_earlier_failure(failed[-1], result))
    sentences += map(_unplaced, model.unplaced[:_MOST_UNPLACED])
    if (more := len(model.unplaced) - _MOST_UNPLACED) > 0:
        sentences.append(f"So it is with {more:,} more.")
    return sentences


def caveats_of(verdict: Verdict) -> list[str]:
    return caveats(verdict.model, verdict.stack) if verdict.model else []


def _for_task(row: Result) -> str:
    return f"{row.status} for {row.task}"


def _earlier_failure(failed: Result, result: Result) -> str:
    before, after = _settings(failed), _settings(result)
    differences = [
        f"{one_line(name, 30)} {_shown(before.get(name))} (now {_shown(after.get(name))})"
        for name in before | after
        if before.get(name) != after.get(name)
    ]
    how = f" It had {listed(differences, 6)}." if differences else ""
    return f"An earlier run on this stack failed{wording.when(failed.tested_at)}.{how}"


def _settings(row: Result) -> dict[str, Any]:
    packages = " ".join(row.packages) if row.packages else None
    return {"cores": row.neuron_cores, **dict(row.versions), "packages": packages, **row.extra}


def _shown(value: Any) -> str:
    return "not given" if value is None else one_line(cell(value), 36)


def _unplaced(row: Unplaced) -> str:
    label = f"the label “{one_line(row.label, 40)}”" if row.label else "no label"
    return (
        f"A row with {label}{wording.when(row.tested_at)}, in {one_line(row.file)}, "
        "could not be placed on any stack."
    )
