"""The Hub's listings as plain JSON.

The client's own classes raise on one odd entry, and the rest of that listing is then lost.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from trainium_lookup.pull.transport import Fault, Hub

Entry = Mapping[str, Any]
MOST_PAGES = 250
MOST_PAGES_WITH_NOTHING_NEW = 2


def pages(hub: Hub, path: str, query: Mapping[str, Any]) -> Iterator[list[Entry]]:
    """Each page is asked for when it is needed, and tried again on its own."""
    url: str | None = hub.address(path, query)
    seen, idle = set[str](), 0
    for _ in range(MOST_PAGES):
        if url is None:
            return
        if idle > MOST_PAGES_WITH_NOTHING_NEW:
            break
        entries, url = hub.attempt(partial(_page, hub, url))
        names = {str(entry.get("id") or entry.get("path")) for entry in entries}
        idle = idle + 1 if names <= seen else 0
        seen |= names
        yield entries
    raise Fault("its pages never end", status=400)


def single(hub: Hub, path: str, query: Mapping[str, Any]) -> Entry:
    def call() -> Entry:
        entry = hub.get(hub.address(path, query)).json()
        if not isinstance(entry, dict):
            raise TypeError
        return entry

    return hub.attempt(call)


def _page(hub: Hub, url: str) -> tuple[list[Entry], str | None]:
    response = hub.get(url)
    entries = response.json()
    if not isinstance(entries, list):
        raise TypeError
    following = response.links.get("next", {}).get("url")
    return [entry for entry in entries if isinstance(entry, dict)], following
