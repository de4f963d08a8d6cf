"""Define the catalog: every model, stack and result, and all that is derived from them.

The pages, the JSON and the commands agree because they all ask it. A *stack* is a compiler and
library version that were tested together. It is *partial* if it ran under half as many models as
the one before it, and else *complete*. An *own result* is a run that the site's team recorded. A
model's *rows* are all that the dataset has of it, and its *results* are the rows that give its
status, one for each stack.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property

from trainium_lookup.catalog.blockers import Blocker, Scope
from trainium_lookup.catalog.changes import Comparison, comparisons
from trainium_lookup.catalog.evidence import Family, families_of
from trainium_lookup.catalog.failures import Cause, Causes
from trainium_lookup.catalog.lineage import Lineage
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.next_step import Adviser
from trainium_lookup.catalog.profile import Profile, profile_of
from trainium_lookup.catalog.recipe import NeffCache, Recipe, recipe_for
from trainium_lookup.causes.reasons import reason_in
from trainium_lookup.records import Result, Stack, Status
from trainium_lookup.settings import Settings
from trainium_lookup.snapshot.contents import Order, Ranking, Snapshot
from trainium_lookup.support.text import counted, listed, one_line

STATUSES = (Status.PASS, Status.FAIL, Status.EXCLUDED, Status.OTHER)


@dataclass(frozen=True)
class StackResults:
    """The dataset's results on one stack. `models` are those that have a row for it."""

    stack: Stack
    models: Sequence[Model]
    tested_at: datetime | None
    # Where to fetch the graphs that were compiled for these tests.
    cache: NeffCache

    @cached_property
    def results(self) -> list[Result]:
        return [model.results[self.stack] for model in self.models]

    @cached_property
    def counts(self) -> dict[Status, int]:
        counts = Counter(result.status for result in self.results)
        return {status: counts[status] for status in STATUSES}

    @property
    def run_count(self) -> int:
        return len(self.models) - self.counts[Status.EXCLUDED]

    @cached_property
    def tasks(self) -> list[str]:
        """List the stack's tasks, the one with the most rows first."""
        tasks = Counter(result.task for result in self.results)
        return [task for task, _ in tasks.most_common() if task]

    @cached_property
    def marks_selection(self) -> bool:
        """Tell whether the dataset marks some of the stack's models as its featured selection."""
        return any(result.selected for result in self.results)

    @cached_property
    def selected(self) -> list[Model]:
        """List the models that the dataset marks as selected, or else those that were run."""
        if self.marks_selection:
            return [model for model in self.models if model.results[self.stack].selected]
        return [model for model in self.models if model.results[self.stack].ran]

    @cached_property
    def exclusions(self) -> list[tuple[str | None, int]]:
        """Count the models that were not run, by the dataset's reason, the commonest first."""
        return Counter(result.exclusion for result in self.results if not result.ran).most_common()


@dataclass(frozen=True, eq=False)
class Catalog:
    """All that is known from one snapshot, together with any own results."""

    snapshot: Snapshot
    settings: Settings
    # The dataset's stacks, newest first.
    by_stack: Mapping[Stack, StackResults]
    # Those and the stacks that only own results have, newest first.
    askable_stacks: tuple[Stack, ...]
    # The stack on which the home page opens: the newest complete one, preferably of Transformers.
    overview_stack: Stack
    # For each partial stack, the newest complete one before it.
    complete_before: Mapping[Stack, Stack]
    # Groups of versions that no number puts in order, so that their order is a guess.
    guessed_orders: Sequence[Sequence[str]]
    # By id in lower case, the most downloaded first.
    models: Mapping[str, Model]

    @property
    def doubts(self) -> list[str]:
        """List what makes the order of the stacks uncertain. `--strict` refuses these."""
        doubts = [
            f"no number tells which of {listed(versions, 6)} is the newest, so they go in "
            "that order, by test date where there is one"
            for versions in self.guessed_orders
        ]
        for stack in self.newest.values():
            if complete := self.partial.get(stack):
                ran = counted(self.by_stack[stack].run_count, "model")
                doubts.append(
                    f"the newest stack, {one_line(stack.id)}, is partial: it ran {ran}, "
                    f"and {one_line(complete.stack.id)} ran {complete.run_count:,}"
                )
        return doubts

    @cached_property
    def partial(self) -> dict[Stack, StackResults]:
        """Map each partial stack to the results of the newest complete stack before it."""
        return {stack: self.by_stack[complete] for stack, complete in self.complete_before.items()}

    @property
    def sample(self) -> bool:
        """Tell whether the data is the made-up sample."""
        return self.snapshot.sample

    @cached_property
    def stacks(self) -> tuple[Stack, ...]:
        """Return the dataset's stacks, newest first."""
        return tuple(self.by_stack)

    @cached_property
    def own_stacks(self) -> tuple[Stack, ...]:
        """Return the stacks that only own results have. None of them is ever the default."""
        return tuple(stack for stack in self.askable_stacks if stack not in self.by_stack)

    @cached_property
    def own_results(self) -> list[Result]:
        return [result for model in self.models.values() for result in model.own.values()]

    @cached_property
    def newest(self) -> dict[str, Stack]:
        """Map each library to its newest stack, even if that is partial."""
        return {stack.library: stack for stack in reversed(self.stacks)}

    @cached_property
    def newest_complete(self) -> dict[str, Stack]:
        """Map each library to its newest stack that is not partial."""
        return {name: self.complete_before.get(each, each) for name, each in self.newest.items()}

    @cached_property
    def stacks_of_task(self) -> dict[str, list[Stack]]:
        """Map each task to its stacks, newest first. The tasks of `overview_stack` come first."""
        stacks: dict[str, list[Stack]] = {
            task: [] for task in self.by_stack[self.overview_stack].tasks
        }
        for stack, tested in self.by_stack.items():
            for task in tested.tasks:
                stacks.setdefault(task, []).append(stack)
        return stacks

    @cached_property
    def changes(self) -> dict[Stack, list[Comparison]]:
        """Map each stack to its comparisons with the stacks before it."""
        models = [
            model
            for model in self.models.values()
            if any(result.ran for result in model.results.values())
        ]
        return {stack: comparisons(stack, self.stacks, models) for stack in self.stacks}

    def is_newer(self, stack: Stack, other: Stack) -> bool:
        """Tell whether a stack comes before another in the order from newest to oldest."""
        return self._places[stack] < self._places[other]

    @cached_property
    def _places(self) -> dict[Stack, int]:
        return {stack: place for place, stack in enumerate(self.askable_stacks)}

    def model(self, model_id: str) -> Model | None:
        return self.models.get(model_id.lower())

    def ranking(self, task: str, order: Order) -> Ranking | None:
        rankings = self.snapshot.listings.rankings
        return next((each for each in rankings if (each.task, each.order) == (task, order)), None)

    def has_page(self, result: Result) -> bool:
        """Tell whether a result has a page to link to. Only the dataset's runs have one."""
        return result.ran and not result.is_own

    def has_url(self, result: Result) -> bool:
        """Tell whether a result's URL exists: as its page, or as one that forwards to the model."""
        return not result.is_own and (result.ran or self.settings.result_pages == "all")

    def recipe(self, result: Result) -> Recipe | None:
        """Return how to repeat one of the dataset's results, if it can be repeated."""
        return None if result.is_own else recipe_for(result, self.by_stack[result.stack].cache)

    @cached_property
    def causes(self) -> Causes:
        return Causes(self.models.values())

    def cause(self, result: Result) -> Cause | None:
        """Return the cause of a failure, if it is one that the dataset has."""
        if result.status is not Status.FAIL:
            return None
        if not result.is_own:
            return self.causes.of(result)
        # An own failure may share one of the dataset's causes, but never adds a new one.
        reason = reason_in(result.error or "")
        return self.causes.with_reason(reason) if reason else None

    @cached_property
    def models_that_ran(self) -> list[Model]:
        return [model for model in self.models.values() if model.was_run]

    @cached_property
    def families(self) -> dict[str, Family]:
        """Group the models that were run by their architecture."""
        return families_of(self.models_that_ran)

    @cached_property
    def tested_tasks(self) -> list[str]:
        """List the tasks for which some model was run."""
        runs = (row for model in self.models_that_ran for row in model.rows)
        return sorted({row.task for row in runs if row.task and row.ran and row.is_for_trn2})

    @cached_property
    def usual_tasks(self) -> dict[str, str]:
        """Map each architecture to its commonest task, among the models run if there are any."""
        counts = Counter(
            (model.was_run, model.facts.architecture, model.task)
            for model in self.models.values()
            if model.facts.architecture and model.task
        )

        def preference(key: tuple[bool, str, str]) -> tuple[bool, int, str, str]:
            was_run, architecture, task = key
            return was_run, counts[key], architecture, task

        # The best task of an architecture comes last, and so overwrites the others.
        ordered = sorted(counts, key=preference)
        return {architecture: task for _, architecture, task in ordered}

    @cached_property
    def scope(self) -> Scope:
        """Return what the tests cover."""
        passed = {name for name, family in self.families.items() if family.passed}
        return Scope(self.tested_tasks, passed)

    @cached_property
    def lineage(self) -> Lineage:
        """Return what finds the model from which another was made."""
        return Lineage(self.models)

    @cached_property
    def originals_first(self) -> list[Model]:
        """List all models, with a publisher's own before copies and fine-tunes."""
        return self.lineage.publishers.originals_first(self.models.values())

    @cached_property
    def adviser(self) -> Adviser:
        """Return what chooses next steps and alternatives."""
        return Adviser(self.models_that_ran, self.families)

    @cached_property
    def profile(self) -> Callable[[Model], Profile]:
        """Return a function that gives a model's facts, with the gaps filled from its base's.

        It works out each model's only once.
        """
        return cache(lambda model: profile_of(model, self.scope, self.lineage))

    def blockers(self, model: Model) -> tuple[Blocker, ...]:
        """Return the facts that put a model outside the tests, such as being quantized."""
        return self.profile(model).blockers
