"""A model, and which of its rows decide its status."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct

from trainium_lookup.catalog.deciding import Decision
from trainium_lookup.records import Result, Stack, Status, Unplaced, status_of
from trainium_lookup.snapshot.contents import Facts, Parent


@dataclass(frozen=True, eq=False)
class Model:
    """`stack` is the newest stack of the model's own library, on which its status is given.

    `results` has the deciding row of each stack, newest first. `repeats` has the stacks with
    more rows than that one. `own` has the own results, and a model `is_private` if nothing else
    names it. They count only where `standing` is asked for.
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
    own: Mapping[Stack, Result] = field(default_factory=dict)
    with_own: Mapping[Stack, Result] | None = None
    is_private: bool = False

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

    @cached_property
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
        return self._best(self.passes)

    @property
    def standing(self) -> Mapping[Stack, Result]:
        """What decides on each stack for `check`, `show` and the next step, newest first."""
        return self.with_own or self.results

    @cached_property
    def standing_passes(self) -> list[Result]:
        return [result for result in self.standing.values() if result.status is Status.PASS]

    @cached_property
    def offered_passes(self) -> list[Result]:
        """Those of the dataset that no own result denies. Only these are offered for others."""
        return [each for each in self.passes if self.standing[each.stack].status is Status.PASS]

    def pass_on(self, stack: Stack) -> Result | None:
        result = self.results.get(stack)
        return result if result in self.offered_passes else None

    def pass_near(self, stack: Stack) -> Result | None:
        """Its offered pass on that stack, or else its newest."""
        return self.pass_on(stack) or self._best(self.offered_passes)

    def standing_pass_near(self, stack: Stack) -> Result | None:
        result = self.standing.get(stack)
        return result if result in self.standing_passes else self._best(self.standing_passes)

    def _best(self, passes: Sequence[Result]) -> Result | None:
        """The newest, in its own library if it has one there."""
        return min(passes, key=lambda each: each.stack.library != self.stack.library, default=None)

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


def default_stack(
    stacks: Sequence[Stack], partial: Collection[Stack], results: Mapping[Stack, Result]
) -> Stack:
    """Return the newest of `stacks` that counts for a model with these results.

    A partial stack counts only if it ran the model, or if there is no other to choose.
    """
    for stack in stacks:
        if stack not in partial or (stack in results and results[stack].ran):
            return stack
    return stacks[0]


def size_of(model: Model) -> int:
    """Its parameters, or 0 if they are not known."""
    return model.facts.parameters or 0


class Verdict(Struct, frozen=True):
    """What the catalog says of a name on one stack. `near` names are only ever suggested."""

    query: str
    model: Model | None
    stack: Stack
    result: Result | None
    near: Sequence[str] = ()

    @property
    def status(self) -> Status:
        return status_of(self.result)

    @property
    def ran(self) -> bool:
        return self.result is not None and self.result.ran

    @property
    def source(self) -> str | None:
        return None if self.result is None else "own" if self.result.is_own else "dataset"

    def on(self, stack: Stack) -> "Verdict":
        result = self.model.standing.get(stack) if self.model else None
        return Verdict(self.query, self.model, stack, result, self.near)

    def status_on(self, stack: Stack) -> Status:
        return status_of(self.model.standing.get(stack) if self.model else None)

    @property
    def passed(self) -> bool:
        return self.status is Status.PASS
