"""A model, and which of its rows decide its status."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from trainium_lookup.catalog.deciding import Decision
from trainium_lookup.records import Result, Stack, Status, Unplaced, status_of
from trainium_lookup.snapshot.contents import Facts, Parent


@dataclass(frozen=True, eq=False)
class Model:
    """`stack` is the newest stack of the model's own library, on which its status is given.

    `results` has the deciding row of each stack, newest first. `repeats` has the stacks with
    more rows than that one.
    """

    id: str
    task: str | None
    downloads: int | None
    gated: bool | None
    parents: tuple[Parent, ...]
    facts: Facts
    stack: Stack
    results: Mapping[Stack, Result]
    repeats: Mapping[Stack, Decision]
    other_targets: Sequence[Result]
    unplaced: Sequence[Unplaced]

    @cached_property
    def result(self) -> Result | None:
        return self.results.get(self.stack)

    @property
    def status(self) -> Status:
        return status_of(self.result)

    @cached_property
    def last_run(self) -> Result | None:
        """Its result on the newest stack of its library that ran it."""
        for stack, result in self.results.items():
            if result.ran and stack.library == self.stack.library:
                return result
        return None

    @property
    def was_run(self) -> bool:
        return self.last_run is not None

    @property
    def older_run(self) -> Result | None:
        """`last_run`, if that was not on the newest stack."""
        return run if (run := self.last_run) is not self.result else None

    @cached_property
    def passes(self) -> list[Result]:
        """Newest first."""
        return [result for result in self.results.values() if result.status is Status.PASS]

    @cached_property
    def newest_pass(self) -> Result | None:
        """In its own library if it has one there."""
        passes = sorted(self.passes, key=lambda each: each.stack.library != self.stack.library)
        return passes[0] if passes else None

    def pass_on(self, stack: Stack) -> Result | None:
        result = self.results.get(stack)
        return result if result and result.status is Status.PASS else None

    def pass_near(self, stack: Stack) -> Result | None:
        """Its pass on that stack, or else its newest."""
        return self.pass_on(stack) or self.newest_pass

    @property
    def superseded(self) -> list[Result]:
        return [row for decision in self.repeats.values() for row in decision.superseded]

    @property
    def other_tasks(self) -> list[Result]:
        return [row for decision in self.repeats.values() for row in decision.other_tasks]

    @property
    def rows(self) -> list[Result]:
        """Every row about it that has a stack, whether or not it decides."""
        return [*self.results.values(), *self.other_tasks, *self.superseded, *self.other_targets]


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the catalog says of a name on one stack. `near` names are only ever suggested."""

    query: str
    model: Model | None
    stack: Stack
    result: Result | None
    near: Sequence[str]

    @property
    def status(self) -> Status:
        return status_of(self.result)

    @property
    def ran(self) -> bool:
        return self.result is not None and self.result.ran

    def on(self, stack: Stack) -> "Verdict":
        return replace(
            self, stack=stack, result=self.model.results.get(stack) if self.model else None
        )

    @property
    def passed(self) -> bool:
        return self.status is Status.PASS
