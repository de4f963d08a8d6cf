"""Other models for the same task that pass. They say nothing of quality, or of the model asked."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from itertools import chain, islice

from msgspec import Struct

from trainium_lookup.catalog.blockers import Blocker
from trainium_lookup.catalog.lineage import owner_of
from trainium_lookup.catalog.model import Model, size_of
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.records import Result, Stack

MOST_ALTERNATIVES = 5


class Why(StrEnum):
    """The first that fits is given."""

    ORIGINAL = "original"
    SAME_FAMILY = "same-family"
    SAME_ARCHITECTURE = "same-architecture"
    SAME_TASK = "same-task"


class Alternative(Struct, frozen=True):
    model: Model
    result: Result
    why: Why


# A task, a reason, and what the models share for that reason.
_Group = tuple[str | None, Why, str | None]
_Ranked = tuple[tuple[bool, int, float, str], Alternative]
_RANKS = {why: rank for rank, why in enumerate(Why)}
_ENOUGH = MOST_ALTERNATIVES + 1  # One of them may be the original.


class Alternatives:
    """Chooses among the models that pass on one stack."""

    def __init__(self, stack: Stack, passing: Iterable[Model]) -> None:
        # For each task and each reason, the offers that it could be given for, by size.
        self._groups: dict[_Group, dict[int, list[Alternative]]] = defaultdict(dict)
        self._originals = {}
        for model in sorted(passing, key=lambda model: (size_of(model), model.id.lower())):
            result, task = model.results[stack], model.task
            self._originals[model] = Alternative(model, result, Why.ORIGINAL)
            for group in _groups(task, owner_of(model.id), model.facts.architecture):
                offers = self._groups[group].setdefault(size_of(model), [])
                offers.append(Alternative(model, result, group[1]))
        self._best, self._largest = cache(self._best_of), cache(self._largest_of)

    def to(self, profile: Profile) -> tuple[Alternative, ...]:
        """The original, then those of half to twice its size, by `Why`, the nearest in size first.

        One that is too large has no like, so it gets the largest.
        """
        if not profile.task:
            return ()
        groups = _groups(profile.task, profile.makers, profile.architecture)
        size, original = profile.parameters or profile.size_in_name or 0, profile.original
        first = self._originals.get(original.model) if original else None
        first = first if first and first.model.task == profile.task else None
        if Blocker.TOO_LARGE in profile.blockers:
            ranked = self._largest(groups, size, first)
        else:
            ranked = []
            for group in groups:
                ranked += self._best(group, size)
                # No later reason can beat those of a like size.
                if len({rank[-1] for rank, _ in ranked if not rank[0]}) >= _ENOUGH:
                    break
            ranked.sort()
        chosen = {first.model: first} if first else {}
        for _, offer in ranked:
            chosen.setdefault(offer.model, offer)
        return tuple(chosen.values())[:MOST_ALTERNATIVES]

    def _best_of(self, group: _Group, size: int) -> list[_Ranked]:
        """They are among the nearest on each side of the size. To rank them all would be slow."""
        by_size = self._groups[group]
        if not size:
            offers = (offer for same in by_size.values() for offer in same[:_ENOUGH])
            return sorted(_ranked(offer, size) for offer in offers)[:_ENOUGH]
        sizes = list(by_size)
        at = bisect(sizes, size)
        sides = (map(by_size.__getitem__, side) for side in (reversed(sizes[:at]), sizes[at:]))
        nearest = (islice(chain.from_iterable(side), _ENOUGH) for side in sides)
        return [_ranked(offer, size) for side in nearest for offer in side]

    def _largest_of(
        self, groups: tuple[_Group, ...], size: int, first: Alternative | None
    ) -> list[_Ranked]:
        offers = chain.from_iterable(reversed(self._groups[groups[-1]].values()))
        others = (each.model for each in offers if not first or each.model is not first.model)
        return sorted(
            _ranked(offer, size)
            for model in islice(others, MOST_ALTERNATIVES - bool(first))
            for group in groups
            for offer in self._groups[group].get(size_of(model), ())
            if offer.model is model
        )


def _groups(task: str | None, makers: str | None, architecture: str | None) -> tuple[_Group, ...]:
    """Nobody shares what is unknown."""
    known = ((task, Why.SAME_FAMILY, makers), (task, Why.SAME_ARCHITECTURE, architecture))
    return (*(group for group in known if group[2]), (task, Why.SAME_TASK, None))


def _ranked(offer: Alternative, size: int) -> _Ranked:
    own = size_of(offer.model)
    is_like, gap = 0 < size <= 2 * own <= 4 * size, abs(own - size) if size and own else math.inf
    return (not is_like, _RANKS[offer.why], gap, offer.model.id.lower()), offer
