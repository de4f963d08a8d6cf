"""What the runs of other models say about one that nobody ran. It never becomes a verdict."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from functools import cache
from itertools import islice

from msgspec import Struct

from trainium_lookup.catalog.model import Model, offered_passes, size_of
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.records import Result, Stack, Status

MOST_EVIDENCE = 10


class Relation(StrEnum):
    BASE = "base"
    SAME_SIZE = "same-size"
    SAME_ARCHITECTURE = "same-architecture"


class Evidence(Struct, frozen=True):
    """Another model, with its newest run. It may have passed on an older stack."""

    model: Model
    run: Result
    relation: Relation


class Family:
    """The models of one architecture that were run. Each counts by its newest run."""

    def __init__(self, architecture: str, models: Iterable[Model]) -> None:
        self.architecture = architecture
        runs = ((model, run) for model in models if (run := model.last_run))
        # Ties go by what stays the same from night to night, and never by the result.
        self.runs = dict(
            sorted(runs, key=lambda m: (not m[1].selected, bool(m[0].parents), m[0].id.lower()))
        )
        self.counts = Counter(run.status for run in self.runs.values())
        self._runs, self._sizes = list(self.runs.items()), list(map(size_of, self.runs))
        self.sizes = sorted(filter(None, self._sizes))
        self.passed = [model for model in self.runs if model.passes]
        self.largest_pass = max(map(size_of, self.passed), default=0)
        self.nearest, self._ladder = cache(self._nearest), cache(self._passed_by_size)

    def passed_from(self, parameters: int, stack: Stack) -> Iterator[Model]:
        """Those that passed and are at least that large, the smallest first."""
        ladder = self._ladder(stack)
        return islice(ladder, bisect_left(ladder, parameters, key=size_of), None)

    def _passed_by_size(self, stack: Stack) -> list[Model]:
        def passes_there(model: Model) -> bool:
            return any(passed.stack == stack for passed in offered_passes(model))

        return sorted(self.passed, key=lambda model: (size_of(model), not passes_there(model)))

    def of_size(self, parameters: int | None) -> Counter[Status]:
        same = (each for each in self.nearest(parameters) if each.relation is Relation.SAME_SIZE)
        return Counter(each.run.status for each in same)

    def _nearest(self, parameters: int | None) -> list[Evidence]:
        """All of that size, and as many others as evidence may hold."""

        gaps = [abs(size - parameters) if size and parameters else math.inf for size in self._sizes]
        places = sorted(range(len(gaps)), key=gaps.__getitem__)
        return [
            Evidence(
                *self._runs[at], Relation.SAME_ARCHITECTURE if gaps[at] else Relation.SAME_SIZE
            )
            for at in places[: max(MOST_EVIDENCE, gaps.count(0))]
        ]


class RelatedResults(Struct, frozen=True):
    """`evidence` goes nearest first: in relation, and then in size.

    It `is_blind` if its own architecture is unknown, or that of every model that was run.
    """

    profile: Profile
    family: Family | None
    evidence: tuple[Evidence, ...]
    is_blind: bool


def related_to(profile: Profile, families: Mapping[str, Family]) -> RelatedResults:
    family = families.get(profile.architecture or "")
    found = {
        base: Evidence(base, run, Relation.BASE)
        for base in profile.known_bases
        if (run := base.last_run)
    }
    for each in family.nearest(profile.parameters)[:MOST_EVIDENCE] if family else ():
        found.setdefault(each.model, each)
    evidence = tuple(found.values())[:MOST_EVIDENCE]
    return RelatedResults(profile, family, evidence, not (families and profile.architecture))


def families_of(models: Iterable[Model]) -> dict[str, Family]:
    """The most run first."""
    members: dict[str, list[Model]] = {}
    for model in models:
        if model.facts.architecture and model.was_run:
            members.setdefault(model.facts.architecture, []).append(model)
    names = sorted(members, key=lambda name: (-len(members[name]), name))
    return {name: Family(name, members[name]) for name in names}
