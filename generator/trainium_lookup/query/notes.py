"""Find the results that deserve a note, beside the one that decides a model's status on a stack.

An own result is a run that the user's team recorded. A model's base is the model that it was made
from, and its original is the model of which it is a quantized copy.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model, Verdict
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.records import Result, Stack, Status


class NoteKind(Enum):
    """Why a result is worth a note."""

    # The dataset's result on the same stack, where an own result decides.
    DATASET_RESULT = auto()
    # The model's runs on other stacks.
    NEWER_RUN = auto()
    OLDER_RUN = auto()
    # Rows of the same stack that do not decide.
    OTHER_TASK = auto()
    EARLIER_FAILURE = auto()
    # Results of another model.
    FAILED_BASE = auto()
    FAILED_ORIGINAL = auto()


@dataclass(frozen=True, slots=True)
class Note:
    """One further result, which has its own stack and source.

    If it is another model's result, `by_name` says that the relation is a guess from the names.
    """

    kind: NoteKind
    result: Result
    by_name: bool = False


def notes_on(catalog: Catalog, verdict: Verdict, profile: Profile) -> list[Note]:
    """Return the notes for a verdict: those about the model first, and then its relatives'."""
    notes: list[Note] = []
    if model := verdict.model:
        notes += _on_same_stack(model, verdict)
        notes += _on_other_stacks(catalog, model, verdict)
    if not verdict.passed:
        notes += _failed_relatives(verdict, profile)
    return notes


def _on_same_stack(model: Model, verdict: Verdict) -> Iterator[Note]:
    """Note the model's other rows on the stack: overruled, for another task, or failed earlier."""
    in_dataset = model.results.get(verdict.stack)
    if in_dataset and verdict.source == "own":
        yield Note(NoteKind.DATASET_RESULT, in_dataset)
    if decision := model.multi_row_decisions.get(verdict.stack):
        yield from (Note(NoteKind.OTHER_TASK, row) for row in decision.other_tasks)
        failures = [row for row in decision.superseded if row.status is Status.FAIL]
        if failures and decision.result.status is not Status.FAIL:
            yield Note(NoteKind.EARLIER_FAILURE, failures[-1])


def _on_other_stacks(catalog: Catalog, model: Model, verdict: Verdict) -> Iterator[Note]:
    """Note the newest runs of the dataset and of the team, and the team's newer failures.

    An older run is noted only if this stack has no run. No pass is noted if the model passes here.
    """
    if not (model.was_run or model.own):
        return
    newest_runs = (model.last_run, next(iter(model.own.values()), None))
    for stack, run in model.effective_results.items():
        if stack == verdict.stack or (verdict.passed and run.status is Status.PASS):
            continue
        if catalog.is_newer(stack, verdict.stack):
            if run in newest_runs or (run.is_own and run.status is not Status.PASS):
                yield Note(NoteKind.NEWER_RUN, run)
        elif run in newest_runs and not verdict.ran:
            yield Note(NoteKind.OLDER_RUN, run)


def _failed_relatives(verdict: Verdict, profile: Profile) -> Iterator[Note]:
    """Note each base or original that failed, also one that was only matched by name."""
    # Each relative is noted once, with its kind of note and whether it was matched by name.
    relatives: dict[Model, tuple[NoteKind, bool]] = {}
    for base in profile.bases:
        if model := base.model or base.guessed_model:
            relatives[model] = NoteKind.FAILED_BASE, model is base.guessed_model
    if original := profile.original:
        kind = NoteKind.FAILED_ORIGINAL if original.is_copy else NoteKind.FAILED_BASE
        relatives[original.model] = kind, original.by_name
    for relative, (kind, by_name) in relatives.items():
        failure = failure_near(relative, verdict.stack)
        if failure and relative is not verdict.model:
            yield Note(kind, failure, by_name)


def failure_near(model: Model, stack: Stack) -> Result | None:
    """Return a model's failure on a stack. If it was not run there, go by its newest run."""
    runs = {each: result for each, result in model.effective_results.items() if result.ran}
    run = runs.get(stack) or next(iter(runs.values()), None)
    return run if run and run.status is Status.FAIL else None
