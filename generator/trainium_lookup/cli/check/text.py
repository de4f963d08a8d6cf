"""Write what `check` prints in a terminal, when no other format is asked for.

An own result is one that the user's team recorded, and an own stack has only such results.
"""

from collections.abc import Iterator, Sequence

from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.cli.check.lists import skipped_lines
from trainium_lookup.cli.terminal import columns, wrapped
from trainium_lookup.inputs.lists.model_list import ModelList
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.names.ids import plain_id
from trainium_lookup.present import next_steps
from trainium_lookup.present import plan as words
from trainium_lookup.present.stack_names import names_of
from trainium_lookup.query.fleet import ListedModel
from trainium_lookup.query.plan import Plan
from trainium_lookup.records import Result, Stack, Status
from trainium_lookup.support.text import MADE_UP_NOTICE, brief, counted, listed, one_line

# The lines below a model start where its name does.
_INDENT = " " * 12
# The column of names grows no wider than this.
_WIDEST_NAME = 60
_MARKS_IN_A_GROUP = 5
_MARKS = {
    Status.PASS: "+",
    Status.FAIL: "x",
    Status.OTHER: "?",
    Status.EXCLUDED: "-",
    Status.UNTESTED: ".",
}


def verdicts(plan: Plan) -> Iterator[str]:
    """Yield a line for each entry, under its stack. One that does not pass gets its next step."""
    catalog = plan.catalog
    if catalog.sample:
        yield MADE_UP_NOTICE
    width = min(max(len(words.shown_name(each)) for each in plan.entries), _WIDEST_NAME)
    for stack in plan.stacks:
        yield f"On Trainium2 with {_exact_name(plan, stack)}:"
        for each in plan.entries:
            if each.verdict.stack != stack:
                continue
            name = words.shown_name(each).ljust(width)
            yield f"  {each.verdict.status:<8}  {name}  {_detail(each)}".rstrip()
            # The notes are about this model, so they come before the step, which may name another.
            yield from (wrapped(note, _INDENT) for note in words.notes(each.answer))
            if not each.verdict.passed:
                yield f"{_INDENT}Next: {next_steps.sentence(catalog, each.answer.next_step)}"
            yield from (wrapped(caution, _INDENT) for caution in words.cautions(each.answer))


def summary(plan: Plan, lists: Sequence[tuple[TextFile, ModelList]]) -> Iterator[str]:
    """Yield what was skipped, why any stack is called partial, and how many models pass."""
    for file, found in lists:
        yield from skipped_lines(file, found)
    partial_notes = map(names_of(plan.catalog).partial_note, plan.stacks)
    yield from (wrapped(note) for note in partial_notes if note)
    skipped = words.skipped(sum(len(found.skipped) for _, found in lists))
    yield f"{words.passing(plan)}. {skipped}".rstrip()


def on_every_stack(plan: Plan) -> Iterator[str]:
    """Yield the number of passes on each stack, and each model's status on all of them."""
    yield "\nThe stacks, newest first:"
    rows = [
        (f"{number}", f"{passes:,} pass", _exact_name(plan, stack))
        for number, (stack, passes) in enumerate(plan.passes.items(), 1)
    ]
    yield from columns(rows)
    legend = ", ".join(f"{mark} {status}" for status, mark in _MARKS.items())
    yield f"\nEach model on those stacks ({legend}):"
    for model in plan.models:
        yield f"  {_marks(plan.statuses(model))}  {words.shown_name(model)}"


def best_stack(plan: Plan) -> str:
    """Name the best stack for the list, and say what runs there."""
    if plan.is_on_best and plan.best.running:
        sentences = [words.headline(plan), words.with_originals(plan), words.against_best(plan)]
    else:
        sentences = [words.against_best(plan)]
    return "\n" + wrapped(" ".join(filter(None, sentences)))


def _marks(statuses: list[Status]) -> str:
    """Write a mark for each status, in small groups so that they can be counted."""
    marks = "".join(_MARKS[status] for status in statuses)
    starts = range(0, len(marks), _MARKS_IN_A_GROUP)
    return " ".join(marks[start : start + _MARKS_IN_A_GROUP] for start in starts)


def _exact_name(plan: Plan, stack: Stack) -> str:
    name = next_steps.exact_name(plan.catalog, stack)
    return f"{name} ({words.OWN_STACK})" if stack in plan.catalog.own_stacks else name


def _detail(model: ListedModel) -> str:
    """Say in a few words what lies behind a status."""
    verdict = model.verdict
    if verdict.result:
        return _result_detail(verdict.result)
    if verdict.model:
        return "no result on this stack"
    if model.entry.path:
        return f"the checkpoint in {one_line(model.entry.path)}, which nobody has run"
    if model.answer.checkpoint:
        return "a checkpoint, which nobody has run"
    if not verdict.near:
        return "not in the dataset"
    if _contains_id(verdict.query, verdict.near[0]):
        return f"may be other weights; the plain id is {verdict.near[0]}"
    return f"not in the dataset; near names: {listed(verdict.near)}"


def _result_detail(result: Result) -> str:
    """List the facts of a result, such as "1 core, trn2.3xlarge, 2026-10-20"."""
    details = []
    if result.is_own:
        details.append(words.OWN)
    if result.label and result.label.lower() != result.status:
        details.append(result.label)
    if result.exclusion:
        details.append(brief(result.exclusion))
    if result.ran and result.neuron_cores:
        details.append(counted(result.neuron_cores, "core"))
    if instance := instance_of(result):
        details.append(instance)
    if result.tested_at:
        details.append(f"{result.tested_at:%Y-%m-%d}")
    return listed(details)


def _contains_id(name: str, model_id: str) -> bool:
    """Tell whether a name is an id with something added, such as a folder or a tag."""
    plain = plain_id(name, lambda each: each.lower() == model_id.lower())
    return plain is not None and plain.id.lower() == model_id.lower()
