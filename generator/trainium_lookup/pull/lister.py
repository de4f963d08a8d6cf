"""Ask the Hub about models, and remember the latest that it said of each."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from trainium_lookup.pull import entries
from trainium_lookup.pull.pages import Entry, pages, single
from trainium_lookup.pull.transport import Fault, Hub, Silence
from trainium_lookup.snapshot.contents import HubModel, Order
from trainium_lookup.support import console

PAGE_SIZE = 1000

# The models of a listing, in its order, by id in lower case.
Page = dict[str, HubModel]


class Lister:
    """Lists models on the Hub during one pull.

    `models` has the stored and the newly listed models, by id in lower case. `updated` has the ids
    that the Hub described during this pull. Every stored model gets a page, so a listed model is
    kept only if it is in a ranking or `in_dataset`.
    """

    def __init__(self, hub: Hub, stored: Iterable[HubModel], in_dataset: Collection[str]) -> None:
        self._hub, self._in_dataset = hub, in_dataset
        self._fatal_fault: Fault | None = None
        self._unread_pages: dict[tuple[str | None, Order], Iterator[Page]] = {}
        self.has_facts = True
        self.models = {model.id.lower(): model for model in stored}
        self.updated: set[str] = set()

    def rank(self, task: str, order: Order, size: int) -> tuple[str, ...]:
        """Return the ids of a task's first `size` models, and keep those models."""
        models = self.top(task, order, size)
        self._keep(models)
        return tuple(model.id for model in models.values())

    def top(self, task: str | None, order: Order, size: int) -> Page:
        """Return the first `size` models of a task, or of all tasks if it is None.

        If the Hub refuses to list them with their facts, this and every later listing does without.
        """
        try:
            return self._top(task, order, size, with_facts=self.has_facts)
        except Fault as fault:
            if self._fatal_fault or not self.has_facts:
                raise
            models = self._top(task, order, size, with_facts=False)
            self.has_facts = False
            console.warn(f"The Hub did not list the models' facts: {fault}. Stored ones are kept.")
            return models

    def pages_after_ranking(self, task: str, order: Order) -> Iterator[Page]:
        """Return the pages that follow a ranking. Each is requested only when it is needed."""
        return self._unread_pages.pop((task, order), iter(()))

    def ask_about(self, model_id: str) -> None:
        """Request one model, and keep it."""
        with self._asking():
            entry = single(self._hub, f"models/{model_id}", {"expand": entries.WITH_FACTS})
        # The Hub answers for a renamed model under its new id.
        key = model_id.lower()
        named = entry if entries.key_of(entry) == key else {**entry, "id": model_id}
        self._keep({key: entries.hub_model(named, self.models.get(key))})

    def _top(self, task: str | None, order: Order, size: int, *, with_facts: bool) -> Page:
        listing = self._pages(task, order, entries.WITH_FACTS if with_facts else entries.BASICS)
        models: Page = {}
        for page in listing:  # Pages can repeat a model.
            models |= {key: model for key, model in page.items() if key not in models}
            if len(models) >= size:
                break
        if not models:
            raise Fault("it lists no models", status=404)
        self._unread_pages[task, order] = listing
        return dict(list(models.items())[:size])

    def _pages(self, task: str | None, order: Order, fields: tuple[str, ...]) -> Iterator[Page]:
        sort = "trendingScore" if order == "trending" else "downloads"
        query = {"sort": sort, "expand": fields, "limit": PAGE_SIZE}
        if task:
            query["pipeline_tag"] = task
        with self._asking():
            for listed in pages(self._hub, "models", query):
                page = self._read(listed)
                self._keep({key: model for key, model in page.items() if key in self._in_dataset})
                yield page
                self._raise_fatal_fault()

    def _read(self, listed: Iterable[Entry]) -> Page:
        return {
            key: entries.hub_model(entry, self.models.get(key))
            for entry in listed
            if (key := entries.key_of(entry))
        }

    def _keep(self, models: Page) -> None:
        self.models |= models
        self.updated.update(models)

    def _raise_fatal_fault(self) -> None:
        if self._fatal_fault:
            raise self._fatal_fault

    @contextmanager
    def _asking(self) -> Iterator[None]:
        """Wrap a request. After a silence or a rate limit, later ones fail without being sent."""
        self._raise_fatal_fault()
        try:
            yield
        except Fault as fault:
            if isinstance(fault, Silence) or fault.status == 429:
                self._fatal_fault = fault  # Asking again for each task would only make it worse.
            raise
