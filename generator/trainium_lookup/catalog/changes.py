"""Find how models' results differ between two stacks.

A stack is a version of the compiler together with a version of a library.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from trainium_lookup.catalog.model import Model
from trainium_lookup.records import Result, Stack, Status, status_of


class ChangeKind(StrEnum):
    """How a model's result differs between two stacks."""

    REGRESSED = "regressed"
    FIXED = "fixed"
    NEWLY_RUN = "newly-run"
    NO_LONGER_RUN = "no-longer-run"
    # It ran on both stacks, with different numbers of cores.
    CORES = "cores"
    # One of the two statuses is `other`, which is neither a pass nor a failure.
    UNCLEAR = "unclear"


class Axis(StrEnum):
    """What differs between the two stacks of a comparison."""

    COMPILER = "compiler"
    LIBRARY = "library"
    BOTH = "both"


@dataclass(frozen=True, slots=True)
class Change:
    """A model's results on the older and the newer stack. None means that it has no row there."""

    model: Model
    before: Result | None
    after: Result | None


@dataclass(frozen=True, slots=True)
class Comparison:
    """The changes since an older stack, the `baseline`, by their kind."""

    baseline: Stack
    axis: Axis
    changes: Mapping[ChangeKind, Sequence[Change]]


def kind_of(before: Status, after: Status) -> ChangeKind | None:
    """Name the change from one status to another. Only a pass that now fails is a regression."""
    not_run = (Status.EXCLUDED, Status.UNTESTED)
    if before in not_run:
        return None if after in not_run else ChangeKind.NEWLY_RUN
    if after in not_run:
        return ChangeKind.NO_LONGER_RUN
    if before is after:
        return None
    if Status.OTHER in (before, after):
        return ChangeKind.UNCLEAR
    return ChangeKind.REGRESSED if after is Status.FAIL else ChangeKind.FIXED


def loses_pass(before: Status, after: Status) -> bool:
    """Tell whether a model passed and no longer does, whether it failed or was not run."""
    return before is Status.PASS and after is not Status.PASS


def cores_that_count(result: Result | None) -> int | None:
    """Return the cores that a run used. A row that was not run used none, whatever it says."""
    return result.neuron_cores if result and result.ran else None


def comparisons(stack: Stack, stacks: Sequence[Stack], models: Iterable[Model]) -> list[Comparison]:
    """Compare a stack with older ones, so that one version changes at a time where possible.

    `stacks` go newest first. There is one comparison with the last stack that differs only in its
    compiler, and one with the last that differs only in its library's version. With neither, the
    comparison is with the stack before.
    """
    older = [each for each in stacks[stacks.index(stack) + 1 :] if each.library == stack.library]
    candidates = {
        Axis.COMPILER: [each for each in older if each.library_version == stack.library_version],
        Axis.LIBRARY: [each for each in older if each.neuronx_cc == stack.neuronx_cc],
    }
    if not any(candidates.values()):
        candidates = {Axis.BOTH: older}
    return [
        Comparison(found[0], axis, _changes(found[0], stack, models))
        for axis, found in candidates.items()
        if found
    ]


def _changes(old: Stack, new: Stack, models: Iterable[Model]) -> dict[ChangeKind, list[Change]]:
    """Group the models whose results differ by the kind of change. One may be in two groups."""
    changes: dict[ChangeKind, list[Change]] = {kind: [] for kind in ChangeKind}
    for model in models:
        before, after = model.results.get(old), model.results.get(new)
        if kind := kind_of(status_of(before), status_of(after)):
            changes[kind].append(Change(model, before, after))
        old_cores, new_cores = cores_that_count(before), cores_that_count(after)
        if old_cores is not None and new_cores is not None and old_cores != new_cores:
            changes[ChangeKind.CORES].append(Change(model, before, after))
    return changes
