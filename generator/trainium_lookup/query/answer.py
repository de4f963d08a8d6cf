"""Make the answer to "does this model run on this stack, and what should I do next?".

A stack is a version of the compiler with a version of a library. An own result is a run that the
user's team recorded, and a blocker is a fact that keeps a model out of the tests.

The answer is made here and nowhere else. The model page, the result page, `show`, `check` and the
plan only draw it, and so they cannot disagree.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from trainium_lookup.catalog.alternatives import Alternative
from trainium_lookup.catalog.blockers import Blocker, blockers_in_reason
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.evidence import RelatedResults, related_to
from trainium_lookup.catalog.failures import Cause
from trainium_lookup.catalog.model import Model, Verdict, nearest_pass, offered_passes
from trainium_lookup.catalog.next_step import Action, NextStep, script_fits
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.inputs.checkpoints.config import Checkpoint
from trainium_lookup.query.checkpoints import Size
from trainium_lookup.query.notes import Note, notes_on
from trainium_lookup.records import Result, Stack
from trainium_lookup.snapshot.contents import Facts


@dataclass(frozen=True, slots=True)
class RecipeSource:
    """What the recipe of a next step is made from.

    The recipe sets up the stack of `passed`, and runs the script of `script_from`. That is a
    pass in the dataset, or None if no script fits. If the recipe `is_adapted`, the script is
    rewritten as try.py for the model that was asked about. Otherwise it runs as it is.
    """

    passed: Result
    script_from: Result | None
    is_adapted: bool


@dataclass(frozen=True)
class Answer:
    """A headline, notes and a next step, about one model on one stack.

    The headline is the `verdict`, with its `cause` if it failed, and its `exclusion` and
    `blockers` if it was not run.

    Attributes:
        catalog: All models and results.
        verdict: The model's status on the stack, with the result that decides it.
        facts: What the Hub or the model's files state, such as its architecture and size.
        profile: Those facts, with the gaps filled from its base.
        checkpoint: What its files state, if the user named a local folder or a config.
        folder: The checkpoint's folder. A config by itself has none.
        size: The checkpoint's number of parameters, and where that number comes from.
    """

    catalog: Catalog
    verdict: Verdict
    facts: Facts
    profile: Profile
    checkpoint: Checkpoint | None = None
    folder: Path | None = None
    size: Size | None = None

    @property
    def cause(self) -> Cause | None:
        """Return the cause of the deciding result, if that is a failure."""
        result = self.verdict.result
        return self.catalog.cause(result) if result else None

    @property
    def exclusion(self) -> Result | None:
        """Return the row that says why the model was not run.

        For a model that nobody ever ran, that may be its row on another stack.
        """
        model, result = self.verdict.model, self.verdict.result
        if result:
            return None if result.ran else result
        if model and not self.was_ever_run:
            return next(iter(model.results.values()), None)
        return None

    @property
    def blockers(self) -> list[Blocker]:
        """Return what keeps the model out of the tests, beyond what the dataset's reason says."""
        if self.verdict.ran:
            return []
        stated = blockers_in_reason(self.exclusion.exclusion or "") if self.exclusion else ()
        return [each for each in self.profile.blockers if each not in stated]

    @property
    def was_ever_run(self) -> bool:
        """Tell whether the dataset or the team has run the model on any stack."""
        model = self.verdict.model
        return bool(model and (model.was_run or model.own))

    @property
    def is_on_older_stack(self) -> bool:
        """Tell whether a newer stack of the same library is the model's default."""
        model, stack = self.verdict.model, self.verdict.stack
        if model is None or model.is_private or stack.library != model.stack.library:
            return False
        return self.catalog.is_newer(model.stack, stack)

    @property
    def passes(self) -> list[Result]:
        """Return the model's passes on all stacks, own results included, newest first."""
        return self.verdict.model.effective_passes if self.verdict.model else []

    @cached_property
    def notes(self) -> list[Note]:
        """Return the other results that matter, such as a newer run or a base's failure."""
        return notes_on(self.catalog, self.verdict, self.profile)

    @cached_property
    def next_step(self) -> NextStep:
        """Return the one thing to do about the model, such as to pin another stack."""
        return self.catalog.adviser.next_step(self.verdict.model, self.profile, self.verdict.stack)

    @cached_property
    def recipe(self) -> RecipeSource | None:
        """Return the source of the next step's recipe, or None if the step names no pass."""
        step = self.next_step
        if not (step.model and step.result):
            return None
        if step.action is Action.TRY:
            fits = script_fits(self.profile, step.model, step.result)
            return RecipeSource(step.result, step.result if fits else None, is_adapted=True)
        if step.result.is_own:
            return self._recipe_of_own_pass(step.model, step.result)
        return RecipeSource(step.result, step.result, is_adapted=False)

    @cached_property
    def alternatives(self) -> tuple[Alternative, ...]:
        """Return other models that pass on the stack, unless this one does."""
        if self.verdict.passed:
            return ()
        return self.catalog.adviser.alternatives(self.profile, self.verdict.stack)

    @cached_property
    def related(self) -> RelatedResults | None:
        """Return its relatives' results, unless the dataset ran it or nothing is known of it."""
        model = self.verdict.model
        has_relatives = not model.was_run if model else self.profile != Profile()
        return related_to(self.profile, self.catalog.families) if has_relatives else None

    def _recipe_of_own_pass(self, model: Model, own: Result) -> RecipeSource:
        """Find a script for an own pass: one of the model's in the dataset, or a relative's."""
        if passed := nearest_pass(model, offered_passes(model), own.stack):
            has_same_cores = own.neuron_cores in (None, passed.neuron_cores)
            is_same_run = passed.stack == own.stack and has_same_cores
            return RecipeSource(own, passed, is_adapted=not is_same_run)
        _, passed = self.catalog.adviser.script_source(self.profile, own.stack) or (None, None)
        return RecipeSource(own, passed, is_adapted=True)


def answer_for(catalog: Catalog, model: Model, stack: Stack) -> Answer:
    """Answer for a model of the catalog on a given stack."""
    return Answer(catalog, Verdict(model.id, model, stack), model.facts, catalog.profile(model))


def stack_of_page(model: Model) -> Stack:
    """Return the stack that a model's page is about.

    That is its default stack, or its newest own one if only own results name the model.
    """
    return next(iter(model.own)) if model.is_private else model.stack
