"""What the runs of other models say about one that nobody ran. It never becomes a verdict.

site_src/assets/js/check/checkpoint.js is the browser's twin.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from trainium_lookup.catalog.blockers import Blocker
from trainium_lookup.catalog.model import Base, Model
from trainium_lookup.records import Result, Status
from trainium_lookup.snapshot.contents import Facts

MOST_EVIDENCE = 10
MOST_PASSING = 3


class Relation(StrEnum):
    BASE = "base"
    SAME_SIZE = "same-size"
    SAME_ARCHITECTURE = "same-architecture"


@dataclass(frozen=True, slots=True, eq=False)
class Evidence:
    """Another model, with its newest run."""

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
        self.sizes = sorted(filter(None, (model.facts.parameters for model in self.runs)))
        self.largest_pass = max(
            (m.facts.parameters or 0 for m, run in self.runs.items() if run.status is Status.PASS),
            default=0,
        )
        self.near = cache(self._near)

    def _near(self, parameters: int | None) -> "Near":
        def distance(model: Model) -> float:
            size = model.facts.parameters
            return abs(size - parameters) if size and parameters else math.inf

        def as_evidence(models: Iterable[Model]) -> tuple[Evidence, ...]:
            return tuple(
                Evidence(
                    model,
                    self.runs[model],
                    Relation.SAME_ARCHITECTURE if distance(model) else Relation.SAME_SIZE,
                )
                for model in models
            )

        ordered = sorted(self.runs, key=distance)
        passed = [model for model in ordered if self.runs[model].status is Status.PASS]
        same = Counter(run.status for m, run in self.runs.items() if not distance(m))
        return Near(as_evidence(ordered[:MOST_EVIDENCE]), as_evidence(passed[:MOST_EVIDENCE]), same)


@dataclass(frozen=True, slots=True)
class Near:
    """A family from one size: the nearest, the nearest that passed, and that size's tally."""

    any: tuple[Evidence, ...] = ()
    passing: tuple[Evidence, ...] = ()
    same_size: Counter[Status] | None = None


@dataclass(frozen=True, slots=True)
class RelatedResults:
    """`evidence` and `passing` go nearest first: in relation, and then in size.

    It `is_blind` if its own architecture is unknown, or that of every model that was run.
    """

    facts: Facts
    blockers: tuple[Blocker, ...]
    bases: Sequence[Base]
    family: Family | None
    same_size: Counter[Status] | None
    evidence: tuple[Evidence, ...]
    passing: tuple[Evidence, ...]
    is_blind: bool


def related_to(
    facts: Facts,
    blockers: tuple[Blocker, ...],
    bases: Sequence[Base],
    families: Mapping[str, Family],
) -> RelatedResults:
    family, is_blind = families.get(facts.architecture or ""), not (families and facts.architecture)
    near = family.near(facts.parameters) if family else Near()
    declared = {
        base.model: Evidence(base.model, run, Relation.BASE)
        for base in bases
        if base.model and (run := base.model.last_run)
    }

    def after(first: Iterable[Evidence], rest: Iterable[Evidence]) -> tuple[Evidence, ...]:
        return (*first, *(each for each in rest if each.model not in declared))

    passed = (each for each in declared.values() if each.run.status is Status.PASS)
    evidence = after(declared.values(), near.any)[:MOST_EVIDENCE]
    passing = after(passed, near.passing)[:MOST_PASSING]
    return RelatedResults(
        facts, blockers, bases, family, near.same_size, evidence, passing, is_blind
    )


def families_of(models: Iterable[Model]) -> dict[str, Family]:
    """The most run first."""
    members: dict[str, list[Model]] = {}
    for model in models:
        if model.facts.architecture and model.was_run:
            members.setdefault(model.facts.architecture, []).append(model)
    names = sorted(members, key=lambda name: (-len(members[name]), name))
    return {name: Family(name, members[name]) for name in names}
