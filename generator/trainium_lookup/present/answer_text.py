"""Put an answer into words. The pages and the terminal print these same sentences.

An answer is about one model on one stack. It has a headline, from the result that decides on that
stack, and notes about whatever else matters. An own result is one that the user's team recorded.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.present import related, urls, wording
from trainium_lookup.present.formats import cell
from trainium_lookup.present.stack_names import names_of
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.notes import Note, NoteKind
from trainium_lookup.records import Result, RowWithoutStack, Status
from trainium_lookup.support.text import brief, listed, one_line

NOBODY_RAN_IT = "That is not a failure: nobody has run it."
FAILED_BASE = "Its base, {model}{how}, {failure}."
FAILED_ORIGINAL = "Its original, {model}{how}, {failure}."
_OLDER_HEADLINES = {
    Status.PASS: "Passed on an older stack",
    Status.FAIL: "Failed on an older stack",
}
_NOT_RUN_HERE = {
    Status.EXCLUDED: "Excluded on this stack",
    Status.UNTESTED: "Untested on this stack",
}
_RECORDED = {Status.PASS: "a pass", Status.FAIL: "a failure"}
_WITH_A_CAUSE = (NoteKind.DATASET_RESULT, NoteKind.NEWER_RUN, NoteKind.OLDER_RUN)
_MOST_ROWS_WITHOUT_STACK = 5


@dataclass(frozen=True, slots=True)
class NoteText:
    """A note as a sentence. `link` is the path of the page that has its result, if any does."""

    text: str
    link: str | None = None


@dataclass(frozen=True, slots=True)
class AnswerText:
    """The headline and the notes of an answer, in words. Many models get the very same words."""

    status: Status
    # A pass on an older stack may not hold now, so a page does not give it the colour of one.
    is_old_pass: bool
    headline: str
    outcome: str
    reasons: tuple[str, ...]
    meaning: str
    notes: tuple[NoteText, ...]


def in_words(answer: Answer) -> AnswerText:
    """Put the headline and the notes of an answer into words."""
    return AnswerText(
        status=answer.verdict.status,
        is_old_pass=answer.verdict.passed and answer.is_on_older_stack,
        headline=headline(answer),
        outcome=outcome(answer),
        reasons=tuple(reasons(answer)),
        meaning=meaning(answer),
        notes=tuple(notes(answer)),
    )


def headline(answer: Answer) -> str:
    """Return the verdict in a few words, which begin as its status reads in a table."""
    status = answer.verdict.status
    words = wording.HEADLINES[status]
    if answer.is_on_older_stack:
        words = _OLDER_HEADLINES.get(status, words)
    if answer.was_ever_run:
        words = _NOT_RUN_HERE.get(status, words)
    return f"{words} (own result)" if answer.verdict.source == "own" else words


def outcome(answer: Answer, subject: str = "It") -> str:
    """Return the sentence that says what happened, and on which stack."""
    verdict = answer.verdict
    if answer.checkpoint and not answer.was_ever_run:
        return related.OWN_CHECKPOINT
    if verdict.model is None:
        near = f" Similar names: {listed(verdict.near)}." if verdict.near else ""
        return f"The dataset has no model of this id.{near}"
    stack = names_of(answer.catalog).name_with_sdk(verdict.stack)
    return f"{subject} {wording.outcome(verdict.result, stack)}."


def reasons(answer: Answer) -> list[str]:
    """Return why the model was not run, beyond what `outcome` says: the dataset's reason first."""
    sentences = []
    row = answer.exclusion
    if row and row.exclusion and row.stack != answer.verdict.stack:
        stack = names_of(answer.catalog).name(row.stack)
        sentences.append(f"The dataset excluded it with {stack} ({brief(row.exclusion)}).")
    return sentences + [related.blocker(answer.catalog, each) for each in answer.blockers]


def meaning(answer: Answer) -> str:
    """Return what the verdict does and does not tell."""
    result = answer.verdict.result
    if result and result.ran:
        return wording.meaning(result)
    if answer.was_ever_run:
        return "Its result on another stack may or may not hold on this one."
    return NOBODY_RAN_IT


def cause(answer: Answer) -> str:
    """Return the cause of a failure in one line, or nothing if the model did not fail."""
    result = answer.verdict.result
    return _cause_of(answer.catalog, result) if result else ""


def notes(answer: Answer, *, with_causes: bool = True) -> list[NoteText]:
    """Return the answer's notes, and then a warning for each row whose stack cannot be told.

    A caller that has not read the dataset's errors must ask for them without causes.
    """
    texts = []
    for note in answer.notes:
        text = _note(answer, note)
        if with_causes and note.kind in _WITH_A_CAUSE:
            why = _cause_of(answer.catalog, note.result)
            text += f" The cause there: “{why}”." if why else ""
        texts.append(NoteText(text, _link(answer, note)))
    rows_without_stack = answer.verdict.model.rows_without_stack if answer.verdict.model else ()
    texts += (
        NoteText(_row_without_stack(row)) for row in rows_without_stack[:_MOST_ROWS_WITHOUT_STACK]
    )
    more = len(rows_without_stack) - _MOST_ROWS_WITHOUT_STACK
    if more > 0:
        texts.append(NoteText(f"The same holds for {more:,} more."))
    return texts


def failure(catalog: Catalog, result: Result) -> str:
    """Say where a run failed, and whose it was. It follows the name of the run's model."""
    source = "your team’s own run" if result.is_own else "the dataset"
    return f"failed in {source} with {names_of(catalog).name(result.stack)}"


def _cause_of(catalog: Catalog, result: Result) -> str:
    """Return the title of a failure's cause, or else the start of its error."""
    if known := catalog.cause(result):
        return one_line(known.title, 200)
    return one_line(result.error or "", 200) if result.status is Status.FAIL else ""


def _note(answer: Answer, note: Note) -> str:
    """Put a note into a sentence that names the note's own stack and source."""
    catalog, result = answer.catalog, note.result
    stack = names_of(catalog).name(result.stack)
    match note.kind:
        case NoteKind.DATASET_RESULT:
            return _what_happened(result, stack)
        case NoteKind.NEWER_RUN | NoteKind.OLDER_RUN:
            if result.stack.library == answer.verdict.stack.library:
                age = "a newer" if note.kind is NoteKind.NEWER_RUN else "an older"
                stack = f"{age} stack, {stack}"
            return _what_happened(result, stack)
        case NoteKind.OTHER_TASK:
            return (
                f"The dataset has a result for each of its tasks with {stack}, and the worst "
                f"counts: {listed(_results_by_task(answer, result))}."
            )
        case NoteKind.EARLIER_FAILURE:
            failed = f"In the dataset, an earlier run with {stack} failed"
            return f"{failed}{wording.when(result.tested_at)}.{_what_differed(answer, result)}"
        case NoteKind.FAILED_BASE | NoteKind.FAILED_ORIGINAL:
            template = FAILED_BASE if note.kind is NoteKind.FAILED_BASE else FAILED_ORIGINAL
            how = f" ({related.BY_NAME})" if note.by_name else ""
            return template.format(model=result.model_id, how=how, failure=failure(catalog, result))


def _what_happened(result: Result, stack: str) -> str:
    """Say what a result is, and whose it is. `stack` is its stack in words."""
    if result.is_own:
        recorded = _RECORDED.get(result.status) or f"“{one_line(result.label or '', 40)}”"
        return f"Your team recorded {recorded} with {stack}."
    verb = related.STATUS_VERBS.get(result.status, "was excluded")
    return f"In the dataset, this model {verb} with {stack}."


def _link(answer: Answer, note: Note) -> str | None:
    """Return the path of the page that has a note's result, if any page has it."""
    result, model = note.result, answer.catalog.model(note.result.model_id)
    if model is None or note.kind in (NoteKind.OTHER_TASK, NoteKind.EARLIER_FAILURE):
        return None
    if result.is_own:
        return f"{urls.model(model.id)}#own"
    if not result.ran:
        return None
    anchor = "#result" if note.kind is NoteKind.DATASET_RESULT else ""
    return urls.result(model.id, result.stack) + anchor


def _deciding_row(answer: Answer) -> Result:
    """Return the dataset's row that counts on the answer's stack, where it has several there."""
    assert answer.verdict.model
    return answer.verdict.model.results[answer.verdict.stack]


def _results_by_task(answer: Answer, other: Result) -> Iterator[str]:
    return (f"{row.status} for {row.task}" for row in (_deciding_row(answer), other))


def _what_differed(answer: Answer, earlier: Result) -> str:
    """Name the settings in which an earlier run differs from the row that now decides."""
    before, after = _settings(earlier), _settings(_deciding_row(answer))
    differences = [
        f"{one_line(name, 30)} {_shown(before.get(name))} (now {_shown(after.get(name))})"
        for name in before | after
        if before.get(name) != after.get(name)
    ]
    return f" It had {listed(differences, 6)}." if differences else ""


def _settings(row: Result) -> dict[str, Any]:
    packages = " ".join(row.packages) if row.packages else None
    return {"cores": row.neuron_cores, **dict(row.versions), "packages": packages, **row.extra}


def _shown(value: Any) -> str:
    return "not given" if value is None else one_line(cell(value), 36)


def _row_without_stack(row: RowWithoutStack) -> str:
    """Warn of a row that is about the model, but does not tell which versions were run."""
    label = f"the label “{one_line(row.label, 40)}”" if row.label else "no label"
    return (
        f"A row of the dataset with {label}{wording.when(row.tested_at)}, in {one_line(row.file)}, "
        "could not be placed on any stack."
    )
