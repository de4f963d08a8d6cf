"""What `check` prints."""

from collections.abc import Iterator, Sequence

from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.cli.check.lists import skipped_lines
from trainium_lookup.cli.layout import columns, wrapped
from trainium_lookup.inputs.lists.model_list import ModelList
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.names.ids import plain_id
from trainium_lookup.present import next_steps
from trainium_lookup.present import plan as words
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.plan import Plan
from trainium_lookup.support.text import MADE_UP_NOTICE, brief, counted, listed, one_line

_INDENT = " " * 12


def verdicts(plan: Plan) -> Iterator[str]:
    if plan.catalog.sample:
        yield MADE_UP_NOTICE
    names = list(map(words.name_of, plan.answers))
    width = min(max(map(len, names)), 60)
    for stack in plan.stacks:
        yield f"On Trainium2 with {one_line(str(stack), 200)}:"
        for answer, name in zip(plan.answers, names, strict=True):
            if (verdict := answer.verdict).stack == stack:
                yield f"  {verdict.status:<8}  {name:<{width}}  {_detail(answer)}".rstrip()
                yield from (wrapped(note, _INDENT) for note in words.notes_of(answer))
                yield f"{_INDENT}Next: {next_steps.sentence(plan.catalog, answer.next_step)}"


def closing(plan: Plan, lists: Sequence[tuple[TextFile, ModelList]]) -> Iterator[str]:
    for file, found in lists:
        yield from skipped_lines(file, found)
    summary = f"{plan.actions[Action.RUN]:,} of {counted(len(plan.models), 'model')} passed."
    unchecked = sum(len(found.skipped) for _, found in lists)
    left_out = words.UNCHECKED.format(count=f"{unchecked:,}")
    yield f"{summary} {left_out}" if unchecked else summary


def on_every_stack(plan: Plan) -> Iterator[str]:
    yield "\nThe stacks, newest first:"
    yield from columns(
        [
            (f"{number}", f"{passes:,} pass", one_line(str(stack), 200))
            for number, (stack, passes) in enumerate(plan.passes.items(), 1)
        ]
    )
    yield f"\nEach model on those stacks ({words.KEY}):"
    yield from (
        f"  {words.strip(plan.statuses(each))}  {words.name_of(each)}" for each in plan.models
    )
    yield f"\n{wrapped(words.best(plan))}"
    if lacking := plan.lacking:
        names = listed(map(words.name_of, lacking))
        yield wrapped(f"{words.LACKS.format(models=counted(len(lacking), 'model'))} {names}.")


def _detail(answer: Answer) -> str:
    verdict = answer.verdict
    if answer.checkpoint:
        return "a checkpoint, which nobody has run"
    if verdict.model is None:
        if verdict.near and _holds(verdict.query, verdict.near[0]):
            return f"may be other weights; the plain id is {verdict.near[0]}"
        return "not in the dataset" + (
            f"; near names: {listed(verdict.near)}" if verdict.near else ""
        )
    if (result := verdict.result) is None:
        return "no result on this stack"
    details = (
        "own result" if result.is_own else None,
        result.label if (result.label or "").lower() != result.status else None,
        result.exclusion and brief(result.exclusion),
        counted(result.neuron_cores, "core") if result.ran and result.neuron_cores else None,
        instance_of(result),
        f"{result.tested_at:%Y-%m-%d}" if result.tested_at else None,
    )
    return listed(filter(None, details))


def _holds(name: str, model_id: str) -> bool:
    plain = plain_id(name, lambda each: each.lower() == model_id.lower())
    return plain is not None and plain.id.lower() == model_id.lower()
