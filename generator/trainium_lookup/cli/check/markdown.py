"""The plan as Markdown, for a pull request or a CI summary. check/plan-markdown.js is the twin."""

import re
from collections.abc import Iterable, Iterator, Sequence

from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.inputs.model_list import PassedOver
from trainium_lookup.present import next_steps, wording
from trainium_lookup.present import plan as words
from trainium_lookup.present.caveats import caveats
from trainium_lookup.query.plan import Plan
from trainium_lookup.query.subject import Subject
from trainium_lookup.support.markdown import code, table, text
from trainium_lookup.support.text import MADE_UP_NOTICE, counted

_MOST_COLUMNS = 6


def as_markdown(
    plan: Plan, passed_over: Sequence[PassedOver], gate: Iterable[str], *, all_stacks: bool
) -> str:
    parts = [*_summary(plan, len(passed_over)), "## Models", _models(plan)]
    if all_stacks:
        parts += _stacks(plan)
    if lines := "\n".join(gate).strip():
        parts += ["## Since the baseline", re.sub("(?m)^", " " * 4, lines)]
    if passed_over:
        items = (f"- Line {each.line}: {code(each.text)}" for each in passed_over)
        parts += ["## Passed over, and not checked", "\n".join(items)]
    return "\n\n".join([*parts, words.LIMITS])


def _summary(plan: Plan, passed_over: int) -> Iterator[str]:
    yield f"# {words.TITLE}"
    if plan.catalog.sample:
        yield f"> **{MADE_UP_NOTICE}**"
    running, models = plan.actions[Action.RUN], counted(len(plan.models), "model")
    stacks = text(", or ".join(map(str, plan.stacks)))
    unchecked = f" {passed_over:,} passed over, and not checked." if passed_over else ""
    yield f"**{running:,} of {models} can run as they are**, with {stacks}.{unchecked}"
    needs = ([need, f"{plan.actions[action]:,}"] for action, need in words.NEEDS.items())
    yield table(["What they need", "Models"], needs)
    yield words.instances(plan)
    yield f"Data: {text(plan.catalog.snapshot.origin.id)}. {text(wording.provenance(plan.catalog))}"


def _models(plan: Plan) -> str:
    def row(subject: Subject) -> list[str]:
        verdict, step = subject.verdict, subject.next_step
        obstacle = words.obstacle(plan.catalog, verdict.result, subject.profile.blockers)
        notes = caveats(verdict.model, verdict.stack) if verdict.model else ()
        return [
            code(words.name_of(subject)),
            wording.status(verdict),
            text(" ".join((str(next_steps.sentence(step)), *notes))),
            instance_of(step.result) or "",
            code(obstacle) if verdict.ran else text(obstacle),
        ]

    return table(["Model", "Status", "Next step", "Instance", "Cause"], map(row, plan.models))


def _stacks(plan: Plan) -> Iterator[str]:
    yield "## Which stack to pin"
    yield text(words.best(plan))
    if lacking := plan.lacking:
        names = ", ".join(code(words.name_of(each)) for each in lacking)
        yield f"{words.LACKS.format(models=counted(len(lacking), 'model'))} {names}."
    numbered = list(enumerate(plan.passes.items(), 1))
    rows = ([f"{number}", text(str(stack)), f"{count:,}"] for number, (stack, count) in numbered)
    yield table(["No.", "Stack, newest first", "Pass"], rows)
    grid = [(code(words.name_of(each)), plan.statuses(each)) for each in plan.models]
    if len(numbered) <= _MOST_COLUMNS:
        titles = (f"Stack {number}" for number, _ in numbered)
        yield table(["Model", *titles], ([name, *statuses] for name, statuses in grid))
    else:
        strips = ([name, code(words.strip(statuses))] for name, statuses in grid)
        yield table(["Model", f"Stacks 1 to {len(numbered)}"], strips)
        yield f"The marks are {code(words.KEY)}."
