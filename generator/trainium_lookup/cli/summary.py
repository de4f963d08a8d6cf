"""The line with which a command that writes something ends."""

import time

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.support import console
from trainium_lookup.support.text import MADE_UP_NOTICE, counted, duration


def summarize(done: str, catalog: Catalog, started: float, *figures: str) -> None:
    """Print what was done, with its figures and the time since `started`."""
    counts = [
        counted(len(catalog.stacks), "stack"),
        counted(len(catalog.models), "model"),
        *figures,
    ]
    console.answer(f"{done}: {', '.join(counts)}, in {duration(time.perf_counter() - started)}.")
    if catalog.sample:
        console.answer(MADE_UP_NOTICE)
