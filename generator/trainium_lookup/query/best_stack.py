"""Rank the stacks that a team's models could run on.

A *stack* is a version of the compiler with a version of one library. A team that uses several
libraries needs a stack for each, all with one compiler, and that is a `Choice`. A *partial* stack
has run too few models to be recommended.

The Check page ranks them in the same way, in check/plan-ranking.js.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model, offered_passes
from trainium_lookup.query.answer import Answer
from trainium_lookup.records import Stack


class Fit(StrEnum):
    """How well a stack suits a model, from the best to the worst."""

    PASSES = "passes"
    # It is a quantized copy, and its original can run in its place.
    ORIGINAL_PASSES = "original"
    # The model that it was made from passes, which is no pass of its own.
    BASE_PASSES = "base"
    NONE = "none"


@dataclass(frozen=True)
class Choice:
    """One compiler with one version of each library, and how many models fit it in each way.

    The stack of the library that has the most models comes first.
    """

    stacks: tuple[Stack, ...]
    fits: Counter[Fit]

    @property
    def running(self) -> int:
        """Count the models that run here: as they are, or as their originals."""
        return self.fits[Fit.PASSES] + self.fits[Fit.ORIGINAL_PASSES]


def fits_of(answer: Answer) -> dict[Stack, Fit]:
    """Map each stack that suits a model in some way to the best such way."""
    profile = answer.profile
    # The better fits are added later, so that they replace the worse.
    fits: dict[Stack, Fit] = {}
    for base in profile.known_bases:
        fits |= {passed.stack: Fit.BASE_PASSES for passed in base.effective_passes}
    if profile.is_quantized and profile.original and profile.original.is_copy:
        passes = offered_passes(profile.original.model)
        fits |= {passed.stack: Fit.ORIGINAL_PASSES for passed in passes}
    return fits | {passed.stack: Fit.PASSES for passed in answer.passes}


def ranked(catalog: Catalog, answers: Sequence[Answer], stacks: Sequence[Stack]) -> list[Choice]:
    """Return every choice that can be made from `stacks`, the best first.

    `answers` has one for each model of the fleet, and `stacks` are newest first.
    """
    by_library = _by_library(catalog, answers, stacks)
    counts: dict[Stack, Counter[Fit]] = {stack: Counter() for stack in stacks}
    for library, its_answers in by_library.items():
        for answer in its_answers:
            for stack, fit in fits_of(answer).items():
                if stack.library == library and stack in counts:
                    counts[stack][fit] += 1
    choices = []
    for chosen in _combinations(stacks, list(by_library)):
        total: Counter[Fit] = Counter()
        for stack in chosen:
            total += counts[stack]
        choices.append(Choice(chosen, total))

    def rank(choice: Choice) -> tuple[bool, int, int, bool]:
        return (
            any(stack in catalog.partial for stack in choice.stacks),
            -choice.running,
            -choice.fits[Fit.BASE_PASSES],
            # Little is known of a stack that only the team has run, so being newer is not enough.
            any(stack in catalog.own_stacks for stack in choice.stacks),
        )

    # The sort is stable, so the newest of equal choices stays first.
    return sorted(choices, key=rank)


def library_of(catalog: Catalog, model: Model | None) -> str:
    """Return the library that a model uses. An unknown one is taken to use the main library."""
    return model.stack.library if model else catalog.overview_stack.library


def _by_library(
    catalog: Catalog, answers: Sequence[Answer], stacks: Sequence[Stack]
) -> dict[str, list[Answer]]:
    """Group the models by the libraries of `stacks`, with the largest group first.

    A name that has neither results nor a known base cannot be said to need any library.
    """
    offered = {stack.library for stack in stacks}
    groups: dict[str, list[Answer]] = {}
    for answer in answers:
        library = library_of(catalog, answer.verdict.model)
        if library in offered and (answer.verdict.model or fits_of(answer)):
            groups.setdefault(library, []).append(answer)
    if not groups:
        main_library = catalog.overview_stack.library
        if main_library not in offered:
            main_library = stacks[0].library
        return {main_library: list(answers)}
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))


def _combinations(stacks: Sequence[Stack], libraries: Sequence[str]) -> list[tuple[Stack, ...]]:
    """List each way to take one compiler and one version of each library, the newest first.

    If no compiler was tested with all of the libraries, each compiler is combined with those
    libraries that it was tested with.
    """
    combinations: list[tuple[Stack, ...]] = []
    for compiler in dict.fromkeys(stack.neuronx_cc for stack in stacks):
        of_compiler = [stack for stack in stacks if stack.neuronx_cc == compiler]
        stacks_per_library = []
        for library in libraries:
            of_library = [stack for stack in of_compiler if stack.library == library]
            if of_library:
                stacks_per_library.append(of_library)
        if stacks_per_library:
            combinations += product(*stacks_per_library)
    with_every_library = [each for each in combinations if len(each) == len(libraries)]
    return with_every_library or combinations
