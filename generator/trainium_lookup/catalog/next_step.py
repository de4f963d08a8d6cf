"""Choose the one thing to do next about a model on a stack.

A *stack* is a compiler and library version that were tested together. A model's *profile* has its
architecture, size and bases, and its *blockers*: the facts that put it outside the tests. A
*relative* is one of its bases, or a model of the same architecture.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import chain

from trainium_lookup.catalog.alternatives import Alternative, Alternatives
from trainium_lookup.catalog.evidence import Family
from trainium_lookup.catalog.hardware import cores_can_hold
from trainium_lookup.catalog.model import Model, nearest_pass, offered_passes, size_of
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.records import Result, Stack, Status


class Action(StrEnum):
    """The kinds of next step. A model gets the first that fits it."""

    # It passes on the stack that was asked for.
    RUN = "run"
    # It passes on another stack, so use that one.
    PIN = "pin"
    # It is a quantized copy of a model that passes.
    USE_ORIGINAL = "use-original"
    # It was run and never passed, or it has a blocker, so use another model.
    REPLACE = "replace"
    # It may well work, so try it, with a relative's script if one fits.
    TRY = "try"
    # Too little is known of it to say anything, so the user should give its config.
    IDENTIFY = "identify"


@dataclass(frozen=True, slots=True)
class NextStep:
    """What to do about a model that was asked for on the stack `asked_stack`.

    If the step leads to a pass, that is `result`, and `model` is the model that passed.
    """

    action: Action
    asked_stack: Stack
    model: Model | None = None
    result: Result | None = None
    # The original that the step names was found by its name, as nothing declares it.
    by_name: bool = False
    # The model failed, and is to be tried on a stack where its base passes.
    after_failure: bool = False


class Adviser:
    """Gives next steps and alternatives, from the models that were run."""

    def __init__(self, models_that_ran: Sequence[Model], families: Mapping[str, Family]) -> None:
        self._models_that_ran, self._families = models_that_ran, families
        # Thousands of models share a profile, and the Check page asks about each on every stack.
        self._passing_on = cache(self._find_passing_on)
        self._step_without_pass = cache(self._find_step_without_pass)

    def next_step(self, model: Model | None, profile: Profile, stack: Stack) -> NextStep:
        """Return the next step. `model` is None for what is not in the catalog, as a checkpoint."""
        if model is None or not (model.was_run or model.own):
            return self._step_without_pass(profile, stack, was_run=False)
        if passed := nearest_pass(model, model.effective_passes, stack):
            action = Action.RUN if passed.stack == stack else Action.PIN
            return NextStep(action, stack, model, passed)
        step = self._step_without_pass(profile, stack, was_run=True)
        if step.action is Action.REPLACE:
            return _try_where_base_passes(model, profile, stack) or step
        return step

    def alternatives(self, profile: Profile, stack: Stack) -> tuple[Alternative, ...]:
        """Return the models that pass on a stack and could take the place of one like this."""
        return self._passing_on(stack).for_profile(profile)

    def script_source(self, profile: Profile, stack: Stack) -> tuple[Model, Result] | None:
        """Find a relative that passed with a script that fits, and return it with that pass.

        A base comes first, and then the smallest model of the architecture that is at least as
        large.
        """
        family = self._families.get(profile.architecture or "")
        size = profile.parameters
        large_enough = family.passed_with_at_least(size, stack) if family and size else ()
        for relative in chain(profile.known_bases, large_enough):
            passed = nearest_pass(relative, offered_passes(relative), stack)
            if passed and script_fits(profile, relative, passed):
                return relative, passed
        return None

    def _find_passing_on(self, stack: Stack) -> Alternatives:
        """Collect the models that pass on a stack, among which alternatives are chosen."""
        passing = [
            model
            for model in self._models_that_ran
            if any(passed.stack == stack for passed in offered_passes(model))
        ]
        return Alternatives(stack, passing)

    def _find_step_without_pass(self, profile: Profile, stack: Stack, *, was_run: bool) -> NextStep:
        """Choose the next step for a model that has no pass on any stack."""
        original = profile.original
        if profile.is_quantized and original and original.is_copy:
            model = original.model
            if passed := nearest_pass(model, offered_passes(model), stack):
                return NextStep(Action.USE_ORIGINAL, stack, model, passed, original.by_name)
        if was_run or profile.blockers:
            if others := self.alternatives(profile, stack):
                return NextStep(Action.REPLACE, stack, others[0].model, others[0].result)
            return NextStep(Action.REPLACE, stack)
        if profile.architecture or profile.bases:
            relative, passed = self.script_source(profile, stack) or (None, None)
            return NextStep(Action.TRY, stack, relative, passed)
        return NextStep(Action.IDENTIFY, stack)


def script_fits(profile: Profile, relative: Model, passed: Result) -> bool:
    """Tell whether a relative's script loads this kind of model, on enough cores to hold it.

    A base may be of another kind than its fine-tune, as the base of a vision model often is.
    """
    if _are_known_to_differ(profile.architecture, relative.facts.architecture):
        return False
    if _are_known_to_differ(profile.task, relative.task):
        return False
    size = profile.parameters or 0
    return size <= size_of(relative) or cores_can_hold(passed.neuron_cores or 0, size)


def _are_known_to_differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)


def _try_where_base_passes(model: Model, profile: Profile, stack: Stack) -> NextStep | None:
    """Send a model that failed to a stack where its base passes and it has not been run."""
    runs = {each: result for each, result in model.effective_results.items() if result.ran}
    if profile.blockers or not any(run.status is Status.FAIL for run in runs.values()):
        return None
    for base in profile.known_bases:
        untried = [each for each in offered_passes(base) if each.stack not in runs]
        if passed := nearest_pass(base, untried, stack):
            return NextStep(Action.TRY, stack, base, passed, after_failure=True)
    return None
