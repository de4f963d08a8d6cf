"""Request the Hub's listings as plain JSON, a page at a time.

The classes of huggingface_hub are not used. They raise on one odd entry, and the rest of that
listing is then lost.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from trainium_lookup.pull.transport import FailedRequest, Hub

# One item of a listing, such as a model or a folder.
Entry = Mapping[str, Any]

# A listing that passes one of these limits is taken to be endless.
MOST_PAGES = 250
MOST_PAGES_WITH_NOTHING_NEW = 2


def fetch_pages(hub: Hub, path: str, query: Mapping[str, Any]) -> Iterator[list[Entry]]:
    """Yield the pages of a listing. Each is requested when it is needed, with its own retries."""
    url: str | None = hub.api_url(path, query)
    seen: set[str] = set()
    pages_with_nothing_new = 0
    for _ in range(MOST_PAGES):
        if url is None:
            return
        if pages_with_nothing_new > MOST_PAGES_WITH_NOTHING_NEW:
            break
        entries, url = hub.with_retries(partial(_fetch_page, hub, url))
        names = {str(entry.get("id") or entry.get("path")) for entry in entries}
        if names <= seen:
            pages_with_nothing_new += 1
        else:
            pages_with_nothing_new = 0
        seen |= names
        yield entries
    raise FailedRequest("its pages never end", status=400)


def fetch_object(hub: Hub, path: str, query: Mapping[str, Any]) -> Entry:
    """Request one JSON object from the API."""

    def call() -> Entry:
        entry = hub.get(hub.api_url(path, query)).json()
        if not isinstance(entry, dict):
            raise TypeError("The reply is not a JSON object.")
        return entry

    return hub.with_retries(call)


def _fetch_page(hub: Hub, url: str) -> tuple[list[Entry], str | None]:
    """Request a page, and return its entries and the address of the next page."""
    response = hub.get(url)
    entries = response.json()
    if not isinstance(entries, list):
        raise TypeError("The reply is not a JSON list.")
    next_url = response.links.get("next", {}).get("url")
    return [entry for entry in entries if isinstance(entry, dict)], next_url
