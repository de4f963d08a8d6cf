"""The plan as Markdown, for a pull request or a CI summary. check/plan-markdown.js is the twin."""

import re
from collections.abc import Iterable, Iterator, Sequence

from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.inputs.lists.model_list import Skipped
from trainium_lookup.present import next_steps, wording
from trainium_lookup.present import plan as words
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.plan import Plan
from trainium_lookup.support.markdown import code, table, text
from trainium_lookup.support.text import MADE_UP_NOTICE, counted


def as_markdown(
    plan: Plan, passed_over: Sequence[Skipped], gate: Iterable[str], *, all_stacks: bool
) -> str:
    parts = [*_summary(plan, len(passed_over)), f"## {words.MODELS_TITLE}", _models(plan)]
    if all_stacks:
        parts += _stacks(plan)
    if lines := "\n".join(gate).strip():
        parts += ["## Since the baseline", re.sub("(?m)^", " " * 4, lines)]
    if passed_over:
        items = (f"- Line {each.line}: {code(each.text)}" for each in passed_over)
        parts += [f"## {words.PASSED_OVER}", "\n".join(items)]
    return "\n\n".join([*parts, words.LIMITS])


def _summary(plan: Plan, passed_over: int) -> Iterator[str]:
    yield f"# {words.TITLE}"
    if plan.catalog.sample:
        yield f"> **{MADE_UP_NOTICE}**"
    running, models = plan.actions[Action.RUN], counted(len(plan.models), "model")
    stacks = text(", or ".join(words.stack_name(plan.catalog, each) for each in plan.stacks))
    headline = words.HEADLINE.format(running=f"{running:,}", models=models, stacks=stacks)
    unchecked = words.UNCHECKED.format(count=f"{passed_over:,}")
    yield f"{headline} {unchecked}" if passed_over else headline
    needs = ([need, f"{plan.actions[action]:,}"] for action, need in words.NEEDS.items())
    yield table(words.NEEDS_COLUMNS, needs)
    yield words.instances(plan)
    if with_own := sum(bool(each.verdict.model and each.verdict.model.own) for each in plan.models):
        yield words.OWN_COUNT.format(models=counted(with_own, "model"))
    yield text(words.provenance(plan.catalog))


def _models(plan: Plan) -> str:
    def row(answer: Answer) -> list[str]:
        verdict, step = answer.verdict, answer.next_step
        obstacle = words.obstacle(answer)
        return [
            code(words.name_of(answer)),
            wording.status(verdict),
            text(" ".join((str(next_steps.sentence(plan.catalog, step)), *words.notes_of(answer)))),
            instance_of(step.result) or "",
            code(obstacle) if verdict.ran else text(obstacle),
        ]

    return table(words.MODEL_COLUMNS, map(row, plan.models))


def _stacks(plan: Plan) -> Iterator[str]:
    yield f"## {words.STACKS_TITLE}"
    yield text(words.best(plan))
    if lacking := plan.lacking:
        names = ", ".join(code(words.name_of(each)) for each in lacking)
        yield f"{words.LACKS.format(models=counted(len(lacking), 'model'))} {names}."
    numbered = list(enumerate(plan.passes, 1))
    rows = (
        [f"{number}", text(words.stack_name(plan.catalog, stack)), f"{plan.passes[stack]:,}"]
        for number, stack in numbered
    )
    yield table(words.STACK_COLUMNS, rows)
    grid = [(code(words.name_of(each)), each) for each in plan.models]
    if len(numbered) <= words.MOST_COLUMNS:
        titles = (f"Stack {number}" for number, _ in numbered)
        cells = (
            [name, *(wording.status(each.verdict.on(stack)) for stack in plan.passes)]
            for name, each in grid
        )
        yield table(["Model", *titles], cells)
    else:
        strips = ([name, code(words.strip(plan.statuses(each)))] for name, each in grid)
        yield table(["Model", f"Stacks 1 to {len(numbered)}"], strips)
        yield words.MARKS_ARE.format(key=code(words.KEY))
