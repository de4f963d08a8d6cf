"""Ask the Hub about models, and remember the latest that it said of each."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from trainium_lookup.pull import entries
from trainium_lookup.pull.pages import Entry, pages, single
from trainium_lookup.pull.transport import Fault, Hub, Silence
from trainium_lookup.snapshot.contents import HubModel, Order
from trainium_lookup.support import console

PAGE_SIZE = 1000

Page = dict[str, HubModel]


class Lister:
    """Every stored model gets a page, so only those that are ranked or `in_dataset` are kept.

    Models are keyed by id in lower case. `fresh` are those that this pull has heard of.
    """

    def __init__(self, hub: Hub, stored: Iterable[HubModel], in_dataset: Collection[str]) -> None:
        self._hub, self._in_dataset = hub, in_dataset
        self._dead: Fault | None = None
        self._rest: dict[tuple[str | None, Order], Iterator[Page]] = {}
        self.has_facts = True
        self.models = {model.id.lower(): model for model in stored}
        self.fresh: set[str] = set()

    def rank(self, task: str, order: Order, size: int) -> tuple[str, ...]:
        models = self.top(task, order, size)
        self._keep(models)
        return tuple(model.id for model in models.values())

    def top(self, task: str | None, order: Order, size: int) -> Page:
        """A listing that fails with the facts is asked for without them."""
        try:
            return self._top(task, order, size, with_facts=self.has_facts)
        except Fault as fault:
            if self._dead or not self.has_facts:
                raise
            models = self._top(task, order, size, with_facts=False)
            self.has_facts = False
            console.warn(f"The Hub did not list the models' facts: {fault}. Stored ones are kept.")
            return models

    def rest_of(self, task: str, order: Order) -> Iterator[Page]:
        """The pages that follow a ranking, each asked for as it is taken."""
        return self._rest.pop((task, order), iter(()))

    def ask_about(self, model_id: str) -> None:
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
        self._rest[task, order] = listing
        return dict(list(models.items())[:size])

    def _pages(self, task: str | None, order: Order, fields: tuple[str, ...]) -> Iterator[Page]:
        sort = "trendingScore" if order == "trending" else "downloads"
        query = {"sort": sort, "expand": fields, "limit": PAGE_SIZE}
        with self._asking():
            for listed in pages(
                self._hub, "models", query | ({"pipeline_tag": task} if task else {})
            ):
                page = self._read(listed)
                self._keep({key: model for key, model in page.items() if key in self._in_dataset})
                yield page
                self._require_alive()

    def _read(self, listed: Iterable[Entry]) -> Page:
        return {
            key: entries.hub_model(entry, self.models.get(key))
            for entry in listed
            if (key := entries.key_of(entry))
        }

    def _keep(self, models: Page) -> None:
        self.models |= models
        self.fresh.update(models)

    def _require_alive(self) -> None:
        if self._dead:
            raise self._dead

    @contextmanager
    def _asking(self) -> Iterator[None]:
        self._require_alive()
        try:
            yield
        except Fault as fault:
            if isinstance(fault, Silence) or fault.status == 429:
                self._dead = fault  # Asking again for each task would only make it worse.
            raise
