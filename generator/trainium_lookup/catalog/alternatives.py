"""Other models for the same task that pass. They say nothing of quality, or of the model asked."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import chain, islice

from trainium_lookup.catalog.blockers import Blocker
from trainium_lookup.catalog.lineage import owner_of
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.records import Result, Stack

MOST_ALTERNATIVES = 5


class Why(StrEnum):
    """The first that fits is given."""

    ORIGINAL = "original"
    SAME_FAMILY = "same-family"
    SAME_ARCHITECTURE = "same-architecture"
    SAME_TASK = "same-task"


@dataclass(frozen=True, slots=True)
class Alternative:
    model: Model
    result: Result
    why: Why


class Alternatives:
    """Chooses among the models that pass on one stack."""

    def __init__(self, stack: Stack, passing: Iterable[Model]) -> None:
        self._stack = stack
        # The models of a task that have each reason to be offered, by size.
        self._groups: dict[tuple[str, Why, str | None], dict[int, list[Model]]] = defaultdict(dict)
        for model in sorted(passing, key=lambda model: (_size(model), model.id.lower())):
            for why, shared in _ties(owner_of(model.id), model.facts.architecture).items():
                if model.task:
                    self._groups[model.task, why, shared].setdefault(_size(model), []).append(model)
        self._around = cache(self._models_around)

    def to(self, profile: Profile) -> tuple[Alternative, ...]:
        """The original, then those of half to twice its size, by `Why`, the nearest in size first.

        One that is too large has no like, so it gets the largest.
        """
        if not profile.task:
            return ()
        ties = _ties(profile.makers, profile.architecture)
        original = profile.original and profile.original.model
        first = [original] if original and self._offers(original, profile.task) else []
        size = profile.parameters or 0
        if Blocker.TOO_LARGE in profile.blockers:
            largest = self._largest(profile.task)
            others = [each for each in largest if each not in first]
            del others[MOST_ALTERNATIVES - len(first) :]
        else:
            around = (self._around(profile.task, *tie, size) for tie in ties.items())
            others = list(chain.from_iterable(around))

        def why(model: Model) -> Why:
            own = _ties(owner_of(model.id), model.facts.architecture)
            return next(each for each in ties if each in own and own[each] == ties[each])

        def order(model: Model) -> tuple[bool, int, float, str]:
            gap = abs(_size(model) - size) if size and _size(model) else math.inf
            return not _is_like(_size(model), size), _RANKS[why(model)], gap, model.id.lower()

        chosen = [(each, Why.ORIGINAL) for each in first]
        chosen += [(each, why(each)) for each in sorted({*others} - {*first}, key=order)]
        return tuple(
            Alternative(model, model.results[self._stack], reason)
            for model, reason in chosen[:MOST_ALTERNATIVES]
        )

    def _offers(self, model: Model, task: str) -> bool:
        return model in self._groups[task, Why.SAME_TASK, None].get(_size(model), ())

    def _largest(self, task: str) -> list[Model]:
        by_size = reversed(self._groups[task, Why.SAME_TASK, None].values())
        return list(islice(chain.from_iterable(by_size), MOST_ALTERNATIVES + 1))

    def _models_around(self, task: str, why: Why, shared: str | None, size: int) -> list[Model]:
        """Enough on each side of a size that the best are among them. Sorting all would be slow."""
        by_size, enough = self._groups[task, why, shared], MOST_ALTERNATIVES + 1
        if not size:
            models = (model for same in by_size.values() for model in same)
            return sorted(models, key=lambda model: model.id.lower())[:enough]
        sizes = list(by_size)
        at = bisect(sizes, size)
        sides = (sizes[max(at - enough, 0) : at][::-1], sizes[at : at + enough])
        return [
            model
            for side in sides
            for model in [each for near in side for each in by_size[near][:enough]][:enough]
        ]


_RANKS = {why: rank for rank, why in enumerate(Why)}


def _ties(makers: str | None, architecture: str | None) -> dict[Why, str | None]:
    """What a model must share with another for each reason. Nobody shares what is unknown."""
    known = {Why.SAME_FAMILY: makers, Why.SAME_ARCHITECTURE: architecture}
    return {why: shared for why, shared in known.items() if shared} | {Why.SAME_TASK: None}


def _size(model: Model) -> int:
    return model.facts.parameters or 0


def _is_like(size: int, other: int) -> bool:
    return 0 < other <= 2 * size <= 4 * other
