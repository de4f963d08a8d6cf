"""Choose other models for the same task that pass. They say nothing of the model asked about.

That model is described by its *profile*: its task, architecture, size and publisher. Its *original*
is the model that it was copied or made from. A *stack* is a compiler and library version that were
tested together, and a size is a number of parameters.
"""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from trainium_lookup.catalog.blockers import Blocker
from trainium_lookup.catalog.model import Model, size_of
from trainium_lookup.catalog.model_names import owner_of
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.records import Result, Stack

MOST_ALTERNATIVES = 5


class OfferReason(StrEnum):
    """The reasons for offering a model, the strongest first."""

    ORIGINAL = "original"
    # The JSON has been released with this value, so it stays.
    SAME_PUBLISHER = "same-family"
    SAME_ARCHITECTURE = "same-architecture"
    SAME_TASK = "same-task"


@dataclass(frozen=True, slots=True)
class Alternative:
    """A model that passes, with its pass and the reason for offering it."""

    model: Model
    result: Result
    why: OfferReason


# The models of one task that share something: the task, the reason, and what they share.
_Group = tuple[str | None, OfferReason, str | None]
_PLACE_OF_REASON = {why: place for place, why in enumerate(OfferReason)}


class Alternatives:
    """Chooses among the models that pass on one stack."""

    def __init__(self, stack: Stack, passing: Iterable[Model]) -> None:
        self._stack = stack
        self._passing = set(passing)
        # Each group's models by their size, the smallest first, and by id within one size.
        self._groups: dict[_Group, dict[int, list[Model]]] = defaultdict(dict)
        for model in sorted(self._passing, key=lambda model: (size_of(model), model.id.lower())):
            for group in _groups(model.task, owner_of(model.id), model.facts.architecture):
                self._groups[group].setdefault(size_of(model), []).append(model)
        self._nearest = cache(self._find_nearest)

    def for_profile(self, profile: Profile) -> tuple[Alternative, ...]:
        """Return the best alternatives to a model.

        Its original comes first, and then the models of half to twice its size. After that the
        reason decides, and then the nearest size. One that is too large gets the largest models.
        """
        if not profile.task:
            return ()
        size = profile.parameters or profile.size_in_name or 0
        reasons: dict[Model, OfferReason] = {}
        original = profile.original.model if profile.original else None
        if original and original in self._passing and original.task == profile.task:
            reasons[original] = OfferReason.ORIGINAL
        if Blocker.TOO_LARGE in profile.blockers:
            largest = (each for each in self._largest(profile.task) if each is not original)
            for model in list(largest)[: MOST_ALTERNATIVES - len(reasons)]:
                reasons[model] = _reason_to_offer(profile, model)
        else:
            for group in _groups(profile.task, profile.publisher, profile.architecture):
                for model in self._nearest(group, size):
                    reasons.setdefault(model, _reason_to_offer(profile, model))

        def rank(model: Model) -> tuple[bool, bool, int, float, str]:
            # In each place of the key, False and the smaller number come first.
            why = reasons[model]
            is_far_in_size, gap, name = _distance(model, size)
            return why is not OfferReason.ORIGINAL, is_far_in_size, _PLACE_OF_REASON[why], gap, name

        best = sorted(reasons, key=rank)[:MOST_ALTERNATIVES]
        return tuple(Alternative(each, each.results[self._stack], reasons[each]) for each in best)

    def _find_nearest(self, group: _Group, size: int) -> list[Model]:
        """Return the few models of a group that are nearest to a size, which is 0 if unknown.

        A group may have thousands of models, so only the sizes on either side of that one are
        looked at.
        """
        by_size = self._groups[group]
        sizes = list(by_size)
        if size:
            place = bisect(sizes, size)
            sizes = sizes[max(0, place - MOST_ALTERNATIVES) : place + MOST_ALTERNATIVES]
        models = (model for each in sizes for model in by_size[each][:MOST_ALTERNATIVES])
        return sorted(models, key=lambda model: _distance(model, size))[:MOST_ALTERNATIVES]

    def _largest(self, task: str) -> list[Model]:
        """Return the models of a task's few largest sizes, the largest first."""
        by_size = self._groups[task, OfferReason.SAME_TASK, None]
        largest_sizes = sorted(by_size, reverse=True)[:MOST_ALTERNATIVES]
        return [model for size in largest_sizes for model in by_size[size]]


def _groups(task: str | None, publisher: str | None, architecture: str | None) -> list[_Group]:
    """Return the groups to which a model with these facts belongs."""
    groups: list[_Group] = [(task, OfferReason.SAME_TASK, None)]
    if publisher:
        groups.append((task, OfferReason.SAME_PUBLISHER, publisher))
    if architecture:
        groups.append((task, OfferReason.SAME_ARCHITECTURE, architecture))
    return groups


def _reason_to_offer(profile: Profile, model: Model) -> OfferReason:
    """Return the strongest reason for offering a model that is not the original."""
    if profile.publisher and profile.publisher == owner_of(model.id):
        return OfferReason.SAME_PUBLISHER
    if profile.architecture and profile.architecture == model.facts.architecture:
        return OfferReason.SAME_ARCHITECTURE
    return OfferReason.SAME_TASK


def _distance(model: Model, size: int) -> tuple[bool, float, str]:
    """Return whether a model is outside half to twice a size, how far it is off, and its id."""
    model_size = size_of(model)
    if not (size and model_size):
        return True, math.inf, model.id.lower()
    is_far = not (size / 2 <= model_size <= size * 2)
    return is_far, abs(model_size - size), model.id.lower()
