"""The catalog itself. Pages, JSON and `check` agree because they all ask it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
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
    """Everything that one stack was tried on. `models` have a result on it."""

    stack: Stack
    models: Sequence[Model]
    tested_at: datetime | None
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
        """The most tried first."""
        tasks = Counter(result.task for result in self.results)
        return [task for task, _ in tasks.most_common() if task]

    @cached_property
    def marks_selection(self) -> bool:
        return any(result.selected for result in self.results)

    @cached_property
    def selected(self) -> list[Model]:
        """The models that the data marks or, if it marks none, those that were run."""
        marked = self.marks_selection
        return [model for model, each in self._pairs() if (each.selected if marked else each.ran)]

    @cached_property
    def exclusions(self) -> list[tuple[str | None, int]]:
        return Counter(result.exclusion for result in self.results if not result.ran).most_common()

    def _pairs(self) -> Iterator[tuple[Model, Result]]:
        return zip(self.models, self.results, strict=True)


@dataclass(frozen=True, eq=False)
class Catalog:
    """`by_stack` is newest first. `models` go by id in lower case, most downloaded first."""

    snapshot: Snapshot
    by_stack: Mapping[Stack, StackResults]
    models: Mapping[str, Model]
    home: Stack
    settings: Settings
    guessed_orders: Sequence[Sequence[str]]
    complete_before: Mapping[Stack, Stack]
    askable_stacks: tuple[Stack, ...]

    @property
    def doubts(self) -> list[str]:
        """What a reader of the verdicts must be told. `--strict` refuses them."""
        doubts = [
            f"no number tells which of {listed(versions, 6)} is the newest, so they go in "
            "that order, by test date where there is one"
            for versions in self.guessed_orders
        ]
        for stack in filter(self.partial.__contains__, self.newest.values()):
            ran, whole = self.by_stack[stack].run_count, self.partial[stack]
            doubts.append(
                f"the newest stack, {one_line(stack.id)}, is partial: it ran "
                f"{counted(ran, 'model')}, and {one_line(whole.stack.id)} ran {whole.run_count:,}"
            )
        return doubts

    @cached_property
    def partial(self) -> dict[Stack, StackResults]:
        """Map each partial stack to the results of the newest complete stack before it."""
        return {stack: self.by_stack[complete] for stack, complete in self.complete_before.items()}

    @property
    def sample(self) -> bool:
        return self.snapshot.sample

    @cached_property
    def stacks(self) -> tuple[Stack, ...]:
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
        """The newest stack of each library."""
        return {stack.library: stack for stack in reversed(self.stacks)}

    @cached_property
    def newest_complete(self) -> dict[str, Stack]:
        """Map each library to its newest stack that is not partial."""
        return {name: self.complete_before.get(each, each) for name, each in self.newest.items()}

    @cached_property
    def stacks_of_task(self) -> dict[str, list[Stack]]:
        """The home stack's tasks come first, and each task's stacks are newest first."""
        stacks: dict[str, list[Stack]] = {task: [] for task in self.by_stack[self.home].tasks}
        for stack, tested in self.by_stack.items():
            for task in tested.tasks:
                stacks.setdefault(task, []).append(stack)
        return stacks

    @cached_property
    def changes(self) -> dict[Stack, list[Comparison]]:
        run = [m for m in self.models.values() if any(each.ran for each in m.results.values())]
        return {stack: comparisons(stack, self.stacks, run) for stack in self.stacks}

    def is_newer(self, stack: Stack, other: Stack) -> bool:
        """Tell whether a stack comes before another in the order from newest to oldest."""
        return self._places[stack] < self._places[other]

    @cached_property
    def _places(self) -> dict[Stack, int]:
        return {stack: place for place, stack in enumerate(self.askable_stacks)}

    def stacks_of(self, library: str) -> list[Stack]:
        """Oldest first, as time runs on a chart."""
        return [stack for stack in reversed(self.stacks) if stack.library == library]

    def model(self, model_id: str) -> Model | None:
        return self.models.get(model_id.lower())

    def ranking(self, task: str, order: Order) -> Ranking | None:
        rankings = self.snapshot.listings.rankings
        return next((each for each in rankings if (each.task, each.order) == (task, order)), None)

    def has_page(self, result: Result) -> bool:
        """Tell whether a result has a page to link to. Only the dataset's runs have one."""
        return result.ran and not result.is_own

    def has_address(self, result: Result) -> bool:
        """Tell whether a result's URL exists: as its page, or as one that forwards to the model."""
        return not result.is_own and (result.ran or self.settings.result_pages == "all")

    def recipe(self, result: Result) -> Recipe | None:
        return None if result.is_own else recipe_for(result, self.by_stack[result.stack].cache)

    @cached_property
    def causes(self) -> Causes:
        return Causes(self.models.values())

    def cause(self, result: Result) -> Cause | None:
        if result.status is not Status.FAIL:
            return None
        if result.is_own:  # It may share a cause of the dataset's, and never adds one.
            return self.causes.giving(reason) if (reason := reason_in(result.error or "")) else None
        return self.causes.of(result)

    @cached_property
    def run_models(self) -> list[Model]:
        return [model for model in self.models.values() if model.was_run]

    @cached_property
    def families(self) -> dict[str, Family]:
        return families_of(self.run_models)

    @cached_property
    def tested_tasks(self) -> list[str]:
        """The tasks for which some model was run."""
        runs = (row for model in self.run_models for row in model.rows)
        return sorted({row.task for row in runs if row.task and row.ran and row.decides})

    @cached_property
    def usual_tasks(self) -> dict[str, str]:
        """The commonest task of each architecture, among those that were run if any was."""
        counts = Counter(
            (model.was_run, model.facts.architecture, model.task)
            for model in self.models.values()
            if model.facts.architecture and model.task
        )
        ordered = sorted(counts, key=lambda each: (each[0], counts[each], each))
        return {architecture: task for _, architecture, task in ordered}

    @cached_property
    def scope(self) -> Scope:
        passed = {name for name, family in self.families.items() if family.passed}
        return Scope(self.tested_tasks, passed)

    @cached_property
    def lineage(self) -> Lineage:
        return Lineage(self.models)

    @cached_property
    def originals_first(self) -> list[Model]:
        return self.lineage.originals_first(list(self.models.values()))

    @cached_property
    def adviser(self) -> Adviser:
        return Adviser(self.run_models, self.families)

    @cached_property
    def profile(self) -> Callable[[Model], Profile]:
        return cache(lambda model: profile_of(model, self.scope, self.lineage))

    def blockers(self, model: Model) -> tuple[Blocker, ...]:
        return self.profile(model).blockers
