"""Pack what `check` says of each model on each stack into tables, for the Check page.

Most models get the same words as many others, so each distinct value is sent once, and is referred
to by its number. A series is a list of such numbers, with one for each stack. The tables are
described in site_src/assets/js/check/data.d.ts, and answers.js beside it reads them.
"""

from collections.abc import Iterable, Mapping, Sequence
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
from trainium_lookup.site.packed_results import DistinctValues, Outcomes


def answers_of(catalog: Catalog) -> dict[str, Any]:
    """Return the tables, with a row for each model and a row for any name that is unknown."""
    stacks = catalog.askable_stacks
    outcomes = Outcomes()
    steps, remarks, series, facts = (DistinctValues() for _ in range(4))
    step_numbers: dict[NextStep, int] = {}

    def step_number(step: NextStep) -> int:
        """Return a step's number, and put each distinct step into words only once."""
        if step not in step_numbers:
            step_numbers[step] = steps.number(_step_in_words(catalog, step))
        return step_numbers[step]

    def series_of(answers: Sequence[Answer]) -> list[int]:
        """Return the numbers of three series: a model's outcomes, its steps and its remarks."""
        fits = fits_of(answers[0])
        by_stack = (
            [outcomes.number(each.verdict.result) for each in answers],
            [step_number(each.next_step) for each in answers],
            [remarks.number(_remarks(each, fits)) for each in answers],
        )
        return [series.number(_without_repeats(numbers)) for numbers in by_stack]

    models = [
        (
            model.id,
            stacks.index(model.stack),
            *series_of([answer_for(catalog, model, stack) for stack in stacks]),
            facts.number(_facts(catalog, model)),
        )
        for model in catalog.originals_first
    ]
    unknown = series_of([answer_for_verdict(catalog, Verdict("", None, each)) for each in stacks])
    return {
        "models": models,
        "unknown": unknown,
        "series": series.values,
        "outcomes": outcomes.table(),
        "steps": steps.values,
        "remarks": remarks.values,
        "facts": facts.values,
    }


def _without_repeats(numbers: Iterable[int]) -> list[int]:
    """Shorten a series by counting repeats in numbers below zero: 7, 7, 7 becomes 7, -2."""
    shortened = []
    for number, same in groupby(numbers):
        shortened.append(number)
        if repeats := len(list(same)) - 1:
            shortened.append(-repeats)
    return shortened


def _step_in_words(catalog: Catalog, step: NextStep) -> dict[str, Any]:
    """Return a next step's words, its link, and the instance and the stack of its pass.

    So that many models can share a step, its link has "{model}" and "{stack}" in place of the model
    and the stack that were asked about. The browser fills those in.
    """
    sentence = next_steps.sentence(catalog, step, names_of(catalog).name)
    link = sentence.link.replace(f"/{step.asked_stack.id}/", "/{stack}/")
    if step.model and step.action in (Action.RUN, Action.PIN):
        link = link.replace(f"models/{urls.model_path(step.model.id)}/", "models/{model}/", 1)
    other_stack = None
    if step.result and step.result.stack != step.asked_stack:
        other_stack = step.result.stack.id
    return {
        "action": step.action,
        "lead": sentence.lead,
        "rest": sentence.rest,
        "link": link,
        "instance": instance_of(step.result),
        "stack": other_stack,
    }


def _remarks(answer: Answer, fits: Mapping[Stack, Fit]) -> dict[str, Any]:
    """Return what a plan needs of an answer, besides its status and its next step."""
    return {
        "cautions": " ".join(plan.cautions(answer)),
        "notes": " ".join(plan.notes(answer)),
        "whyNoPass": plan.why_no_pass(answer),
        "isOwn": answer.verdict.source == "own",
        "fit": fits.get(answer.verdict.stack, Fit.NONE).value,
    }


def _facts(catalog: Catalog, model: Model) -> dict[str, Any]:
    """Return whether a model is private, and whether to use a base that a list gives for it.

    With such a base the browser finds the replacement itself, and so it needs the licence too.
    """
    accepts_base = catalog.profile(model).accepts_base_from_user
    return {
        "isPrivate": model.is_private,
        "acceptsBase": accepts_base,
        "license": model.facts.license if accepts_base else None,
    }
