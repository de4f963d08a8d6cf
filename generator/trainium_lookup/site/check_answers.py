"""Pack what `check` says of each model on each stack into tables, for check/answers.js.

Most models get the same words as many others, so each distinct value is sent once, and is
referred to by its number.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.model import Model, Verdict
from trainium_lookup.catalog.next_step import Action, NextStep
from trainium_lookup.present import next_steps, plan, urls
from trainium_lookup.present.stack_names import names_of
from trainium_lookup.query.answer import Answer, answer_for
from trainium_lookup.query.best_stack import Fit, fits_of
from trainium_lookup.query.questions import answer_for_verdict
from trainium_lookup.records import Stack
from trainium_lookup.site.packed_results import Outcomes


class _Numbering(dict[Hashable, int]):
    """Gives each new value the next number."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self)
        return self[value]


def answers_of(catalog: Catalog) -> dict[str, Any]:
    """Return the tables, with a row for each model and a row for any name that is unknown."""
    stacks = catalog.askable_stacks
    outcomes = Outcomes()
    steps, remarks, series, traits = _Numbering(), _Numbering(), _Numbering(), _Numbering()
    step_numbers: dict[NextStep, int] = {}

    def step_number(step: NextStep) -> int:
        """Return a step's number, and put each distinct step into words only once."""
        if step not in step_numbers:
            step_numbers[step] = steps[_step_row(catalog, step)]
        return step_numbers[step]

    def series_of(answers: Sequence[Answer]) -> list[int]:
        """Return the series of a model's outcomes, steps and remarks, from its answers by stack."""
        fits = fits_of(answers[0])
        return [
            series[_packed(outcomes.number(each.verdict.result) for each in answers)],
            series[_packed(step_number(each.next_step) for each in answers)],
            series[_packed(remarks[_remark_row(each, fits)] for each in answers)],
        ]

    models = [
        (
            model.id,
            stacks.index(model.stack),
            *series_of([answer_for(catalog, model, stack) for stack in stacks]),
            traits[_traits(catalog, model)],
        )
        for model in catalog.originals_first
    ]
    unknown = series_of([answer_for_verdict(catalog, Verdict("", None, each)) for each in stacks])
    return {
        "models": models,
        "unknown": unknown,
        "series": list(series),
        "outcomes": outcomes.table(),
        "steps": list(steps),
        "remarks": list(remarks),
        "traits": list(traits),
    }


def _packed(numbers: Iterable[int]) -> tuple[int, ...]:
    """Shorten a list with a number for each stack: 7, 7, 7 becomes 7, -2."""
    packed: list[int] = []
    for number, same in groupby(numbers):
        repeats = len(list(same)) - 1
        packed += (number, -repeats) if repeats else (number,)
    return tuple(packed)


def _step_row(catalog: Catalog, step: NextStep) -> tuple[Hashable, ...]:
    """Return a step's words, link, instance and stack.

    So that models can share the row, the browser fills in the model and the stack that it asks
    about. The last cell is the stack of the step's pass, or None if there is no other stack.
    """
    said = next_steps.sentence(catalog, step, names_of(catalog).name)
    link = said.link.replace(f"/{step.asked_stack.id}/", "/{stack}/")
    if step.model and step.action in (Action.RUN, Action.PIN):
        link = link.replace(f"models/{urls.model_path(step.model.id)}/", "models/{model}/", 1)
    other = step.result.stack.id if step.result and step.result.stack != step.asked_stack else None
    return step.action, said.lead, said.rest, link, instance_of(step.result), other


def _remark_row(answer: Answer, fits: Mapping[Stack, Fit]) -> tuple[str, str, str, bool, Fit]:
    """Return an answer's cautions, notes and obstacle, whether it is an own result, and its fit."""
    return (
        " ".join(plan.cautions(answer)),
        " ".join(plan.notes(answer)),
        plan.obstacle(answer),
        answer.verdict.source == "own",
        fits.get(answer.verdict.stack, Fit.NONE),
    )


def _traits(catalog: Catalog, model: Model) -> tuple[bool, bool, str | None]:
    """Return whether a model is private, and whether a list's `base_model` cell counts for it.

    If the cell counts, the browser finds the replacement, and so it needs the model's licence too.
    """
    accepts_base_from_user = catalog.profile(model).accepts_base_from_user
    return (
        model.is_private,
        accepts_base_from_user,
        model.facts.license if accepts_base_from_user else None,
    )
