"""Define a model with its results, and its verdict on one stack.

A stack is a compiler version together with a library version. It is partial if it has run far
fewer models than the one before it. An own result is a run that the site's team recorded.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from trainium_lookup.catalog.deciding import Decision
from trainium_lookup.records import Result, RowWithoutStack, Stack, Status, status_of
from trainium_lookup.snapshot.contents import Facts, Parent


@dataclass(frozen=True, eq=False)
class Model:
    """A model, with what the Hub, the dataset and the team's own results say of it.

    Everything here is the dataset's, except for `own` and what is named `effective`.
    Every mapping by stack is newest first.
    """

    id: str
    # The stack on which its status is given when none is asked for: see `default_stack`.
    stack: Stack
    task: str | None = None
    downloads: int | None = None
    gated: bool | None = None
    parents: tuple[Parent, ...] = ()
    facts: Facts = field(default_factory=Facts)
    # The row that decides on each stack.
    results: Mapping[Stack, Result] = field(default_factory=dict)
    # The stacks for which the dataset has more rows than that one.
    multi_row_decisions: Mapping[Stack, Decision] = field(default_factory=dict)
    # Rows for other hardware than Trainium2, and rows whose stack cannot be told.
    other_targets: Sequence[Result] = ()
    rows_without_stack: Sequence[RowWithoutStack] = ()
    # The team's own result on each stack that has one.
    own: Mapping[Stack, Result] = field(default_factory=dict)
    # What answers rest on: the own result where a stack has one, and else the dataset's.
    effective_results: Mapping[Stack, Result] = field(default_factory=dict)
    # Only own results name it: neither the dataset nor the Hub's listings do.
    is_private: bool = False

    @property
    def result(self) -> Result | None:
        """Return the dataset's row for it on its default stack."""
        return self.results.get(self.stack)

    @property
    def status(self) -> Status:
        return status_of(self.result)

    @cached_property
    def last_run(self) -> Result | None:
        """Return its result on the newest stack of its library that ran it."""
        for stack, result in self.results.items():
            if result.ran and stack.library == self.stack.library:
                return result
        return None

    @property
    def was_run(self) -> bool:
        return self.last_run is not None

    @property
    def older_run(self) -> Result | None:
        """Return its last run, if that was not on its default stack."""
        return None if self.last_run is self.result else self.last_run

    @cached_property
    def passes(self) -> list[Result]:
        """Return its passes in the dataset, newest first."""
        return [result for result in self.results.values() if result.status is Status.PASS]

    @cached_property
    def effective_passes(self) -> list[Result]:
        """Return its own passes, and the dataset's on stacks with no own result, newest first."""
        return [each for each in self.effective_results.values() if each.status is Status.PASS]

    @property
    def newest_pass(self) -> Result | None:
        """Return its pass on its default stack, or else its newest pass in the dataset."""
        return nearest_pass(self, self.passes, self.stack)

    @property
    def superseded(self) -> list[Result]:
        """Return its rows that do not count, because a rerun replaced them."""
        return [
            row for decision in self.multi_row_decisions.values() for row in decision.superseded
        ]

    @property
    def other_tasks(self) -> list[Result]:
        """Return its results for other tasks than the one that decides on their stack."""
        return [
            row for decision in self.multi_row_decisions.values() for row in decision.other_tasks
        ]

    @property
    def rows(self) -> list[Result]:
        """Return every row about it that has a stack, whether or not the row decides."""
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


def nearest_pass(model: Model, passes: Sequence[Result], stack: Stack) -> Result | None:
    """Choose among a model's `passes`, which go newest first.

    Prefer the one on `stack`, then the newest of the model's library, and then the newest of all.
    """
    on_stack = [each for each in passes if each.stack == stack]
    of_library = [each for each in passes if each.stack.library == model.stack.library]
    candidates = on_stack or of_library or passes
    return candidates[0] if candidates else None


def offered_passes(model: Model) -> list[Result]:
    """Return the passes that may be recommended to someone who asks about another model.

    Those are the dataset's, except on a stack where the team's own result is no pass.
    """
    return [
        each for each in model.passes if model.effective_results[each.stack].status is Status.PASS
    ]


def size_of(model: Model) -> int:
    """Return a model's number of parameters, or 0 if that is not known."""
    return model.facts.parameters or 0


@dataclass(frozen=True, slots=True)
class Verdict:
    """The one result that decides for a name on a stack: an own result before the dataset's.

    `query` is the name as it was given. `model` is None if the catalog does not have it, and
    then `near` may hold similar ids, which are only ever suggested.
    """

    query: str
    model: Model | None
    stack: Stack
    near: Sequence[str] = ()

    @property
    def result(self) -> Result | None:
        return self.model.effective_results.get(self.stack) if self.model else None

    @property
    def status(self) -> Status:
        return status_of(self.result)

    @property
    def ran(self) -> bool:
        return self.result is not None and self.result.ran

    @property
    def passed(self) -> bool:
        return self.status is Status.PASS

    @property
    def source(self) -> str | None:
        """Return "own" or "dataset", or None if there is no result."""
        if self.result is None:
            return None
        return "own" if self.result.is_own else "dataset"

    def on(self, stack: Stack) -> "Verdict":
        """Return the verdict for the same name on another stack."""
        return Verdict(self.query, self.model, stack, self.near)
