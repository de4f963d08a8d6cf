"""What `check` says of each model on each stack, as tables for check/answers.js.

Most models are alike but for their ids, so each distinct value is sent once, and named by number.
"""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import groupby
from typing import Any

from msgspec import structs

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.next_step import Action, NextStep
from trainium_lookup.present import next_steps
from trainium_lookup.present.caveats import caveats
from trainium_lookup.present.plan import obstacle
from trainium_lookup.query.every_stack import EveryStack
from trainium_lookup.site.outcomes import Outcomes


class _Table(dict[Hashable, int]):
    """Gives each new value the next number."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self)
        return self[value]


class _Steps:
    def __init__(self) -> None:
        self.table = _Table()
        self._numbers: dict[Hashable, int] = {}

    def number(self, step: NextStep) -> int:
        """Making a sentence is slow, so it is made once for all that it turns on."""
        result, is_itself = step.result, step.action in (Action.RUN, Action.PIN)
        key = (
            step.action,
            step.by_name,
            None if is_itself else step.model,
            result and (result.neuron_cores, result.is_own),
            result and result.stack.id != step.asked.id and (result.stack.id, step.asked.id),
        )
        if (number := self._numbers.get(key)) is None:
            if is_itself and step.model:
                step = structs.replace(step, model=replace(step.model, id="{model}"))
            said = next_steps.sentence(step)
            link = said.link.replace(f"/{step.asked.id}/", "/{stack}/")
            row = step.action, said.lead, said.rest, link, instance_of(result)
            number = self._numbers[key] = self.table[row]
        return number


def answers_of(catalog: Catalog) -> dict[str, Any]:
    stacks = catalog.askable_stacks
    places = {stack: place for place, stack in enumerate(stacks)}
    outcomes, steps, remarks, series = Outcomes(), _Steps(), _Table(), _Table()

    def series_of(numbers: Iterable[int]) -> int:
        """One number for each stack. A repeat of the last is sent as a count below zero."""
        runs: list[int] = []
        for number, same in groupby(numbers):
            repeats = len(list(same)) - 1
            runs += (number, -repeats) if repeats else (number,)
        return series[tuple(runs)]

    def remarks_of(model: Model) -> Iterable[int]:
        blocked = obstacle(catalog, None, catalog.blockers(model))
        for stack in stacks:
            result = model.standing.get(stack)
            cause = obstacle(catalog, result, ()) if result and result.ran else blocked
            yield remarks[" ".join(caveats(model, stack)), cause, bool(result and result.is_own)]

    steps_of = {}
    for models, on_each in EveryStack(catalog).alike():
        steps_of.update(dict.fromkeys(models, series_of(map(steps.number, on_each))))
    rows = [
        (
            model.id,
            places[model.stack],
            series_of(map(outcomes.number, map(model.standing.get, stacks))),
            steps_of[model],
            series_of(remarks_of(model)),
            _with_a_base(catalog, model),
        )
        for model in catalog.originals_first
    ]
    identify = steps.number(NextStep(Action.IDENTIFY, catalog.home))
    unknown = outcomes.number(None), identify, remarks["", "", False]
    return {
        "models": rows,
        "unknown": [series_of([number] * len(stacks)) for number in unknown],
        "series": list(series),
        "outcomes": outcomes.table(),
        "steps": list(steps.table),
        "remarks": list(remarks),
    }


def _with_a_base(catalog: Catalog, model: Model) -> int:
    """Whether a `base_model` cell counts for it: 0, 1, or 2 if it was run."""
    if not catalog.profile(model).takes_a_base:
        return 0
    return 2 if model.was_run or model.own else 1
