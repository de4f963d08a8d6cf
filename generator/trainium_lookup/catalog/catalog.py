"""The catalog itself. Pages, JSON and `check` agree because they all ask it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from trainium_lookup.catalog.changes import Comparison, comparisons
from trainium_lookup.catalog.failures import Cause, FailureGroup, cause_of, failure_groups
from trainium_lookup.catalog.model import Base, Model
from trainium_lookup.catalog.recipe import NeffCache, Recipe, recipe_for
from trainium_lookup.records import Result, Stack, Status
from trainium_lookup.settings import Settings
from trainium_lookup.snapshot.contents import Order, Ranking, Snapshot
from trainium_lookup.support.text import counted, listed, one_line

STATUSES = (Status.PASS, Status.FAIL, Status.EXCLUDED, Status.OTHER)


@dataclass(frozen=True)
class Sweep:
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
    def failures(self) -> Mapping[Cause, FailureGroup]:
        return failure_groups(self.stack, self.models)

    @cached_property
    def exclusions(self) -> list[tuple[str | None, int]]:
        return Counter(result.exclusion for result in self.results if not result.ran).most_common()

    def _pairs(self) -> Iterator[tuple[Model, Result]]:
        return zip(self.models, self.results, strict=True)


@dataclass(frozen=True)
class Catalog:
    """`sweeps` are newest first. `models` are keyed by id in lower case, most downloaded first."""

    snapshot: Snapshot
    sweeps: Mapping[Stack, Sweep]
    models: Mapping[str, Model]
    home: Stack
    settings: Settings
    guessed_orders: Sequence[Sequence[str]]

    @property
    def doubts(self) -> list[str]:
        """What a reader of the verdicts must be told. `--strict` refuses them."""
        doubts = [
            f"no number tells which of {listed(versions, 6)} is the newest, so they go in "
            "that order, by test date where there is one"
            for versions in self.guessed_orders
        ]
        newest = {stack.library: stack for stack in reversed(self.stacks)}
        for stack in filter(self.partial.__contains__, newest.values()):
            ran, whole = self.sweeps[stack].run_count, self.partial[stack]
            doubts.append(
                f"the newest stack, {one_line(stack.id)}, is partial: it ran "
                f"{counted(ran, 'model')}, and {one_line(whole.stack.id)} ran {whole.run_count:,}"
            )
        return doubts

    @cached_property
    def partial(self) -> dict[Stack, Sweep]:
        """Those that ran under half as many models as the one before, each with the last whole."""
        partial: dict[Stack, Sweep] = {}
        previous: dict[str, Sweep] = {}
        for stack, sweep in reversed(list(self.sweeps.items())):
            before = previous.get(stack.library)
            if before and 2 * sweep.run_count < before.run_count:
                partial[stack] = partial.get(before.stack, before)
            previous[stack.library] = sweep
        return partial

    @property
    def sample(self) -> bool:
        return self.snapshot.sample

    @cached_property
    def stacks(self) -> tuple[Stack, ...]:
        return tuple(self.sweeps)

    @cached_property
    def stacks_of_task(self) -> dict[str, list[Stack]]:
        """The home stack's tasks come first, and each task's stacks are newest first."""
        stacks: dict[str, list[Stack]] = {task: [] for task in self.sweeps[self.home].tasks}
        for stack, sweep in self.sweeps.items():
            for task in sweep.tasks:
                stacks.setdefault(task, []).append(stack)
        return stacks

    @cached_property
    def changes(self) -> dict[Stack, list[Comparison]]:
        run = [m for m in self.models.values() if any(each.ran for each in m.results.values())]
        return {stack: comparisons(stack, self.stacks, run) for stack in self.stacks}

    def model(self, model_id: str) -> Model | None:
        return self.models.get(model_id.lower())

    def ranking(self, task: str, order: Order) -> Ranking | None:
        rankings = self.snapshot.listings.rankings
        return next((each for each in rankings if (each.task, each.order) == (task, order)), None)

    def recipe(self, result: Result) -> Recipe | None:
        return recipe_for(result, self.sweeps[result.stack].cache)

    def failure_group(self, result: Result) -> FailureGroup | None:
        if result.status is not Status.FAIL:
            return None
        return self.sweeps[result.stack].failures[cause_of(result)]

    def related(self, model: Model) -> list[Base]:
        """For a model that was never run, the base models that it declares."""
        if not model.parents or model.last_run:
            return []
        bases = [Base(parent, self.model(parent.id)) for parent in model.parents]
        return [base for base in bases if base.model is not model]
