"""Make the plan for a team's list of models: what each needs next, and which stack suits most.

A *stack* is a version of the compiler with a version of a library. It is *partial* while it has run
far fewer models than the one before it. A *choice* is one compiler with one stack for each library,
and `best_stack.py` ranks the choices.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.query import best_stack, fleet, verdicts
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.best_stack import Choice, Fit
from trainium_lookup.query.fleet import ListedModel
from trainium_lookup.records import Stack, Status


@dataclass(frozen=True)
class Plan:
    """The answers for a list of models.

    `entries` are in the order of the list, and may name one model several times. The best stack
    is chosen among the `allowed` ones, which are newest first.
    """

    catalog: Catalog
    entries: Sequence[ListedModel]
    allowed: Sequence[Stack]

    @cached_property
    def models(self) -> list[ListedModel]:
        """Return one entry for each model, however often the list names it."""
        return fleet.distinct(self.entries)

    @cached_property
    def stacks(self) -> list[Stack]:
        """Return the stacks that were checked, the one with the most models first.

        There is one for each library, and one more where a partial stack has run some models.
        """
        counts = Counter(each.verdict.stack for each in self.models)
        checked = [stack for stack in self.catalog.askable_stacks if stack in counts]
        return sorted(checked, key=lambda stack: -counts[stack])

    @cached_property
    def fits(self) -> Counter[Fit]:
        """Count the models by how well the stack that each was checked on suits it."""
        return Counter(fit_on(each, each.verdict.stack) for each in self.models)

    @property
    def running(self) -> int:
        """Count the models that pass, or that are quantized copies of a model that passes."""
        return self.fits[Fit.PASSES] + self.fits[Fit.ORIGINAL_PASSES]

    @cached_property
    def instances(self) -> Counter[str | None]:
        """Count the models by the instance that their next step leads to."""
        return Counter(instance_of(each.answer.next_step.result) for each in self.models)

    @cached_property
    def ranking(self) -> list[Choice]:
        """Return every choice of stacks that is allowed, the best first."""
        return best_stack.ranked(self.catalog, [each.answer for each in self.models], self.allowed)

    @property
    def best(self) -> Choice:
        return self.ranking[0]

    @property
    def is_on_best(self) -> bool:
        """Tell whether each model that some stack suits was checked on the best stack."""
        suited = (each for each in self.models if best_stack.fits_of(each.answer))
        return all(each.verdict.stack == self.stack_in(self.best, each) for each in suited)

    @cached_property
    def passes(self) -> dict[Stack, int]:
        """Count the models that pass on each stack, newest first."""
        counts = Counter(passed.stack for each in self.models for passed in each.answer.passes)
        return {stack: counts[stack] for stack in self.catalog.askable_stacks}

    def statuses(self, model: ListedModel) -> list[Status]:
        """Return a model's status on every stack, newest first."""
        return [model.verdict.on(stack).status for stack in self.catalog.askable_stacks]

    def stack_in(self, choice: Choice, model: ListedModel) -> Stack:
        """Return the stack that a model would run on, if the team made this choice."""
        return verdicts.stack_for(self.catalog, model.verdict.model, choice.stacks)

    def on_best(self) -> "Plan":
        """Return the plan for the same list on the best stack."""
        entries = [each.on(self.stack_in(self.best, each)) for each in self.entries]
        return Plan(self.catalog, entries, self.allowed)


def fit_on(model: ListedModel, stack: Stack) -> Fit:
    """Tell how well a stack suits a listed model."""
    return best_stack.fits_of(model.answer).get(stack, Fit.NONE)


def need_of(answer: Answer) -> Action:
    """Return the action under which a plan groups a model.

    That is the action of its next step, with one exception. If a quantized copy's original passes
    only on another stack, the model is grouped with the others that need another stack.
    """
    step = answer.next_step
    if step.action is Action.USE_ORIGINAL and step.result and step.result.stack != step.asked_stack:
        return Action.PIN  # That is the step of moving to another stack.
    return step.action
