"""Find evidence for a model that nobody ran: its relatives' results. It is never a verdict.

A model's *relatives* are the bases that it was made from, and its *family*: the models of the same
architecture. Its *profile* has its own facts, with the gaps filled from its base's. A size is a
number of parameters.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache

from msgspec import Struct

from trainium_lookup.catalog.model import Model, offered_passes, size_of
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.records import Result, Stack, Status

MOST_EVIDENCE = 10


class Relation(StrEnum):
    """How a relative is related. One of the same size also has the same architecture."""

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
        runs = {model: model.last_run for model in models if model.last_run}

        def tie_breaker(model: Model) -> tuple[bool, bool, str]:
            """Put the dataset's featured models first, then those with no base, then go by id."""
            return not runs[model].selected, bool(model.parents), model.id.lower()

        # This order never rests on the result. Nor does it rest on downloads, which would change
        # pages every night.
        ordered = sorted(runs, key=tie_breaker)
        self.runs = {model: runs[model] for model in ordered}
        self.counts = Counter(run.status for run in self.runs.values())
        self.sizes = sorted(size_of(model) for model in self.runs if size_of(model))
        self.passed = [model for model in self.runs if model.passes]
        self.largest_pass = max(map(size_of, self.passed), default=0)
        self.nearest = cache(self._find_nearest)
        self._passed_by_size = cache(self._sort_passed_by_size)

    def passed_with_at_least(self, parameters: int, stack: Stack) -> list[Model]:
        """List the models that passed and are at least that large, the smallest first.

        Among models of one size, those that pass on `stack` come first.
        """
        models = self._passed_by_size(stack)
        return models[bisect_left(models, parameters, key=size_of) :]

    def statuses_at_size(self, parameters: int | None) -> Counter[Status]:
        """Count the statuses of the models that have exactly that size."""
        same = (each for each in self.nearest(parameters) if each.relation is Relation.SAME_SIZE)
        return Counter(each.run.status for each in same)

    def _sort_passed_by_size(self, stack: Stack) -> list[Model]:
        def passes_there(model: Model) -> bool:
            return any(passed.stack == stack for passed in offered_passes(model))

        return sorted(self.passed, key=lambda model: (size_of(model), not passes_there(model)))

    def _find_nearest(self, parameters: int | None) -> list[Evidence]:
        """List all models of that size, and then the nearest others, up to `MOST_EVIDENCE`."""

        def gap(model: Model) -> float:
            size = model.facts.parameters
            return abs(size - parameters) if size and parameters else math.inf

        found: list[Evidence] = []
        for model in sorted(self.runs, key=gap):
            if gap(model) and len(found) >= MOST_EVIDENCE:
                break
            relation = Relation.SAME_ARCHITECTURE if gap(model) else Relation.SAME_SIZE
            found.append(Evidence(model, self.runs[model], relation))
        return found


class RelatedResults(Struct, frozen=True):
    """The results of a model's relatives: its bases first, and then the nearest in size.

    `can_compare` is false if its own architecture is unknown, or that of every model that was run.
    """

    profile: Profile
    family: Family | None
    evidence: tuple[Evidence, ...]
    can_compare: bool


def related_to(profile: Profile, families: Mapping[str, Family]) -> RelatedResults:
    """Collect the evidence for a model with this profile."""
    family = families.get(profile.architecture or "")
    found: dict[Model, Evidence] = {}
    for base in profile.known_bases:
        if base.last_run:
            found[base] = Evidence(base, base.last_run, Relation.BASE)
    if family:
        for each in family.nearest(profile.parameters)[:MOST_EVIDENCE]:
            found.setdefault(each.model, each)
    evidence = tuple(found.values())[:MOST_EVIDENCE]
    can_compare = bool(families and profile.architecture)
    return RelatedResults(profile, family, evidence, can_compare)


def families_of(models: Iterable[Model]) -> dict[str, Family]:
    """Group the models that were run by architecture, the largest group first."""
    members: dict[str, list[Model]] = {}
    for model in models:
        if model.facts.architecture and model.was_run:
            members.setdefault(model.facts.architecture, []).append(model)
    names = sorted(members, key=lambda name: (-len(members[name]), name))
    return {name: Family(name, members[name]) for name in names}
