"""The one thing to do next about a model. Pages, JSON and the terminal all show this answer."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from itertools import chain

from msgspec import Struct

from trainium_lookup.catalog.alternatives import Alternative, Alternatives
from trainium_lookup.catalog.evidence import Family
from trainium_lookup.catalog.hardware import holds
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.records import Result, Stack


class Action(StrEnum):
    """The first that fits is the next step."""

    RUN = "run"
    PIN = "pin"
    USE_ORIGINAL = "use-original"
    REPLACE = "replace"
    TRY = "try"
    IDENTIFY = "identify"


class NextStep(Struct, frozen=True):
    """`result` is the pass of `model` that the step leads to, if there is one.

    `asked` is the stack in question. The original was found `by_name` if nothing declares it.
    """

    action: Action
    asked: Stack
    model: Model | None = None
    result: Result | None = None
    by_name: bool = False


class Adviser:
    def __init__(self, models: Sequence[Model], families: Mapping[str, Family]) -> None:
        """`models` are those that were run."""
        self._families = families
        self._choosers = cache(
            lambda stack: Alternatives(stack, (each for each in models if each.pass_on(stack)))
        )
        # Most models that nobody ran have the same profile as many others.
        self.alternatives: Callable[[Profile, Stack], tuple[Alternative, ...]] = cache(
            lambda profile, stack: self._choosers(stack).to(profile)
        )
        self._without_pass = cache(self._step_without_pass)

    def next_step(self, model: Model | None, profile: Profile, stack: Stack) -> NextStep:
        """`model` is None for one that has no page, such as a checkpoint."""
        if model and (passed := model.standing_pass_near(stack)):
            action = Action.RUN if passed.stack == stack else Action.PIN
            return NextStep(action, stack, model, passed)
        return self._without_pass(profile, stack, bool(model and (model.was_run or model.own)))

    def alternatives_to(
        self, model: Model | None, profile: Profile, stack: Stack
    ) -> tuple[Alternative, ...]:
        passes = model and model.standing.get(stack) in model.standing_passes
        return () if passes else self.alternatives(profile, stack)

    def _step_without_pass(self, profile: Profile, stack: Stack, was_run: bool) -> NextStep:
        original = profile.original
        is_copy = profile.is_quantized and original and original.is_copied
        if is_copy and original and (passed := original.model.pass_near(stack)):
            return NextStep(Action.USE_ORIGINAL, stack, original.model, passed, original.by_name)
        if was_run or profile.blockers:
            for first in self.alternatives(profile, stack):
                return NextStep(Action.REPLACE, stack, first.model, first.result)
            return NextStep(Action.REPLACE, stack)
        if profile.architecture or profile.bases:
            return NextStep(Action.TRY, stack, *self._lender(profile, stack))
        return NextStep(Action.IDENTIFY, stack)

    def _lender(self, profile: Profile, stack: Stack) -> tuple[Model | None, Result | None]:
        """The relative whose script fits: its base, one of its size, or the next larger."""
        family, size = self._families.get(profile.architecture or ""), profile.parameters
        as_large = family.passed_from(size, stack) if family and size else ()
        for relative in chain(profile.known_bases, as_large):
            passed = relative.pass_near(stack)
            if passed and _is_same_kind(profile, relative) and _has_room(size, relative, passed):
                return relative, passed
        return None, None


def _is_same_kind(profile: Profile, relative: Model) -> bool:
    """A script loads one kind of model. A base may be of another, as a vision model's often is."""
    pairs = (profile.architecture, relative.facts.architecture), (profile.task, relative.task)
    return all(ours == theirs for ours, theirs in pairs if ours and theirs)


def _has_room(size: int | None, relative: Model, passed: Result) -> bool:
    if not size or size <= (relative.facts.parameters or 0):
        return True
    return holds(passed.neuron_cores or 0, size)
