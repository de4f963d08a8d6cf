"""Pack what `check` says of each model on each stack into tables, for check/answers.js.

Most models get the same words as many others, so each distinct value is sent once, and is
referred to by its number.
"""

from collections.abc import Hashable, Iterable
from itertools import groupby
from typing import Any

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.next_step import Action, NextStep
from trainium_lookup.present import answer_text, next_steps, urls
from trainium_lookup.present.plan import obstacle
from trainium_lookup.query.answer import Answer, answer_for
from trainium_lookup.site.outcomes import Outcomes


class _Numbering(dict[Hashable, int]):
    """Gives each new value the next number."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self)
        return self[value]


def answers_of(catalog: Catalog) -> dict[str, Any]:
    """Return the tables, with a row for each model and a row for any name that is unknown."""
    stacks = catalog.askable_stacks
    outcomes, steps, remarks, series = Outcomes(), _Numbering(), _Numbering(), _Numbering()
    step_numbers: dict[NextStep, int] = {}

    def step_number(step: NextStep) -> int:
        if step not in step_numbers:
            step_numbers[step] = steps[_step_row(catalog, step)]
        return step_numbers[step]

    rows = []
    for model in catalog.originals_first:
        answers = [answer_for(catalog, model, stack) for stack in stacks]
        rows.append(
            (
                model.id,
                stacks.index(model.stack),
                series[_packed(outcomes.number(each.verdict.result) for each in answers)],
                series[_packed(step_number(each.next_step) for each in answers)],
                series[_packed(remarks[_remark_row(each)] for each in answers)],
                _use_of_a_base(catalog, model),
            )
        )
    identify = step_number(NextStep(Action.IDENTIFY, catalog.home))
    unknown = outcomes.number(None), identify, remarks["", "", False]
    return {
        "models": rows,
        "unknown": [series[_packed([number] * len(stacks))] for number in unknown],
        "series": list(series),
        "outcomes": outcomes.table(),
        "steps": list(steps),
        "remarks": list(remarks),
    }


def _packed(numbers: Iterable[int]) -> tuple[int, ...]:
    """Shorten a list with a number for each stack: 7, 7, 7 becomes 7, -2."""
    packed: list[int] = []
    for number, same in groupby(numbers):
        repeats = len(list(same)) - 1
        packed += (number, -repeats) if repeats else (number,)
    return tuple(packed)


def _step_row(catalog: Catalog, step: NextStep) -> tuple[Hashable, ...]:
    """Return a step's words and link. The browser fills in the model and stack that it asks for."""
    said = next_steps.sentence(catalog, step)
    link = said.link.replace(f"/{step.asked.id}/", "/{stack}/")
    if step.model and step.action in (Action.RUN, Action.PIN):
        link = link.replace(f"models/{urls.model_path(step.model.id)}/", "models/{model}/", 1)
    return step.action, said.lead, said.rest, link, instance_of(step.result)


def _remark_row(answer: Answer) -> tuple[str, str, bool]:
    """Return an answer's notes, why it is no pass, and whether an own result decides."""
    notes = " ".join(note.text for note in answer_text.notes(answer))
    return notes, obstacle(answer), answer.verdict.source == "own"


def _use_of_a_base(catalog: Catalog, model: Model) -> int:
    """Return 0 if a list's `base_model` cell does not count for it, 2 if it was run, and else 1."""
    if not catalog.profile(model).takes_a_base:
        return 0
    return 2 if model.was_run or model.own else 1
