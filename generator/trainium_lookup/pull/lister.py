"""Ask the Hub about models, and remember the latest that it said of each.

A *listing* is the Hub's list of models in some order, which comes in pages. A *ranking* is the
start of one task's listing. A model's *facts* are its architecture, its size and the like.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from trainium_lookup.pull import entries
from trainium_lookup.pull.pages import Entry, fetch_object, fetch_pages
from trainium_lookup.pull.transport import FailedRequest, Hub, ServerTooSlow
from trainium_lookup.snapshot.contents import HubModel, Order
from trainium_lookup.support import console

PAGE_SIZE = 1000

# The models of a listing, in its order, by id in lower case.
Page = dict[str, HubModel]


class Lister:
    """Lists models on the Hub during one pull.

    `models` has the stored and the newly listed models, by id in lower case. `freshly_listed` has
    the ids of those that the Hub described during this pull. `hub_lists_facts` turns false once the
    Hub has refused to include facts in a listing.

    The site has a page for every stored model, so a listed model is kept only if it is in a ranking
    or among `in_dataset`, the dataset's ids in lower case.
    """

    def __init__(self, hub: Hub, stored: Iterable[HubModel], in_dataset: Collection[str]) -> None:
        self._hub, self._in_dataset = hub, in_dataset
        self._fatal_failure: FailedRequest | None = None
        self._unread_pages: dict[tuple[str | None, Order], Iterator[Page]] = {}
        self.hub_lists_facts = True
        self.models = {model.id.lower(): model for model in stored}
        self.freshly_listed: set[str] = set()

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
            return self._top(task, order, size, with_facts=self.hub_lists_facts)
        except FailedRequest as failure:
            if self._fatal_failure or not self.hub_lists_facts:
                raise
            models = self._top(task, order, size, with_facts=False)
            self.hub_lists_facts = False
            console.warn(
                f"The Hub did not list the models' facts: {failure}. Stored ones are kept."
            )
            return models

    def pages_after_ranking(self, task: str, order: Order) -> Iterator[Page]:
        """Return the pages that follow a ranking. Each is requested only when it is needed."""
        return self._unread_pages.pop((task, order), iter(()))

    def ask_about(self, model_id: str) -> None:
        """Request one model, and keep it."""
        with self._request():
            entry = fetch_object(
                self._hub, f"models/{model_id}", {"expand": entries.PROPERTIES_WITH_FACTS}
            )
        # The Hub answers for a renamed model under its new id, but the dataset has the old one.
        key = model_id.lower()
        if entries.lowercase_id(entry) != key:
            entry = {**entry, "id": model_id}
        self._keep({key: entries.hub_model(entry, self.models.get(key))})

    def _top(self, task: str | None, order: Order, size: int, *, with_facts: bool) -> Page:
        """Read a listing until it has given `size` models, and keep its unread pages for later."""
        listing = self._pages(
            task, order, entries.PROPERTIES_WITH_FACTS if with_facts else entries.BASIC_PROPERTIES
        )
        models: Page = {}
        for page in listing:  # Pages can repeat a model.
            models |= {key: model for key, model in page.items() if key not in models}
            if len(models) >= size:
                break
        if not models:
            raise FailedRequest("it lists no models", status=404)
        self._unread_pages[task, order] = listing
        return dict(list(models.items())[:size])

    def _pages(self, task: str | None, order: Order, properties: tuple[str, ...]) -> Iterator[Page]:
        """Yield the pages of a listing, and keep those of their models that are in the dataset."""
        sort = "trendingScore" if order == "trending" else "downloads"
        query = {"sort": sort, "expand": properties, "limit": PAGE_SIZE}
        if task:
            query["pipeline_tag"] = task
        with self._request():
            for listed in fetch_pages(self._hub, "models", query):
                page = self._models_in(listed)
                self._keep({key: model for key, model in page.items() if key in self._in_dataset})
                yield page
                self._raise_fatal_failure()

    def _models_in(self, listed: Iterable[Entry]) -> Page:
        """Make a model of each entry that has a valid id."""
        page: Page = {}
        for entry in listed:
            if key := entries.lowercase_id(entry):
                page[key] = entries.hub_model(entry, self.models.get(key))
        return page

    def _keep(self, models: Page) -> None:
        self.models |= models
        self.freshly_listed.update(models)

    def _raise_fatal_failure(self) -> None:
        if self._fatal_failure:
            raise self._fatal_failure

    @contextmanager
    def _request(self) -> Iterator[None]:
        """Wrap a request. After a timeout or a rate limit, later ones fail without being sent."""
        self._raise_fatal_failure()
        try:
            yield
        except FailedRequest as failure:
            if isinstance(failure, ServerTooSlow) or failure.status == 429:
                # Asking again for each task would only make it worse.
                self._fatal_failure = failure
            raise
