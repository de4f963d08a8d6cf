"""A fleet of models as a whole: what each needs next, and which stack suits the most."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.verdicts import identity
from trainium_lookup.records import Stack, Status


@dataclass(frozen=True)
class Plan:
    """`answers` has one for each entry of the list, in its order."""

    catalog: Catalog
    answers: Sequence[Answer]

    @cached_property
    def models(self) -> list[Answer]:
        """One for each model, however often and in whatever form it was named."""
        first: dict[str, Answer] = {}
        for each in self.answers:
            first.setdefault(identity(each.verdict), each)
        return list(first.values())

    @property
    def stacks(self) -> list[Stack]:
        """Those that were checked: one for each library."""
        return list(dict.fromkeys(each.verdict.stack for each in self.answers))

    @cached_property
    def actions(self) -> Counter[Action]:
        return Counter(each.next_step.action for each in self.models)

    @cached_property
    def instances(self) -> Counter[str | None]:
        """Those that the next steps lead to."""
        return Counter(instance_of(each.next_step.result) for each in self.models)

    def statuses(self, answer: Answer) -> list[Status]:
        """On every stack, newest first."""
        return [answer.verdict.on(stack).status for stack in self.catalog.askable_stacks]

    @cached_property
    def passes(self) -> dict[Stack, int]:
        counts = Counter(
            passed.stack
            for each in self.models
            if each.verdict.model
            for passed in each.verdict.model.effective_passes
        )
        return {stack: counts[stack] for stack in self.catalog.askable_stacks}

    @cached_property
    def best_stack(self) -> Stack:
        """The one on which the most pass, and the newest of equals."""
        return max(self.passes, key=self.passes.__getitem__)

    @property
    def lacking(self) -> list[Answer]:
        """Those that do not pass even on the best stack. With no pass, no stack is the best."""
        if not self.passes[best := self.best_stack]:
            return []
        return [each for each in self.models if not each.verdict.on(best).passed]
