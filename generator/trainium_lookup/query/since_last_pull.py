"""Compare the catalog of a pull with the catalog of the snapshot that it replaced."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.changes import kind_of, loses_pass
from trainium_lookup.catalog.model import Model
from trainium_lookup.records import Stack, Status, status_of


class Effect(IntEnum):
    """What a changed verdict means to those who use the model. The most urgent comes first."""

    REGRESSED = 1
    LOST_PASS = 2  # It passed, and now has no run or an unclear one.
    GAINED_PASS = 3
    OTHER = 4


@dataclass(frozen=True, slots=True)
class ChangedVerdict:
    """A model's status before and after a pull. `stack` is the one that `after` is about."""

    model_id: str
    stack: Stack
    before: Status
    after: Status

    @property
    def effect(self) -> Effect:
        if loses_pass(self.before, self.after):
            return Effect.REGRESSED if self.after is Status.FAIL else Effect.LOST_PASS
        return Effect.GAINED_PASS if self.after is Status.PASS else Effect.OTHER


def changed_verdicts(before: Catalog, after: Catalog) -> list[ChangedVerdict]:
    """Return the most urgent change of each model whose verdict changed on any stack.

    Lost passes come first. Among changes with the same effect, the newest stack comes first, and
    then the most downloaded model. A pull keeps every model that was known, so `after` has them
    all.
    """
    shared_stacks = [stack for stack in after.stacks if stack in before.by_stack]
    changes = []
    for model in after.models.values():
        compared = _compare(before.model(model.id), model, shared_stacks)
        changed = [each for each in compared if kind_of(each.before, each.after)]
        if changed:
            changes.append(min(changed, key=lambda each: each.effect))
    return sorted(changes, key=lambda each: (each.effect, after.stacks.index(each.stack)))


def _compare(old: Model | None, new: Model, shared_stacks: list[Stack]) -> Iterator[ChangedVerdict]:
    """Yield a model's statuses before and after the pull.

    The first pair is its default verdict, which it gets when no stack is asked for. Then comes
    a pair for each stack that both catalogs have.
    """
    yield ChangedVerdict(new.id, new.stack, old.status if old else Status.UNTESTED, new.status)
    old_results = old.results if old else {}
    for stack in shared_stacks:
        # A first run on the default stack is news only if it changes the default verdict.
        was_run = stack in old_results and old_results[stack].ran
        if was_run or stack != new.stack:
            before, after = status_of(old_results.get(stack)), status_of(new.results.get(stack))
            yield ChangedVerdict(new.id, stack, before, after)
