"""Format text for a terminal of 80 columns: paragraphs, tables, numbered steps and summaries."""

import textwrap
import time
from collections.abc import Iterator, Sequence

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.recipes.steps import Code, Link, Steps, Words
from trainium_lookup.support import console
from trainium_lookup.support.text import MADE_UP_NOTICE, counted, duration

WIDTH = 80


def wrapped(text: str, first: str = "", rest: str | None = None) -> str:
    """Wrap a paragraph, with `first` before its first line and `rest` before the others.

    A name or an address is never cut, so that it can be copied.
    """
    return textwrap.fill(
        text,
        WIDTH,
        initial_indent=first,
        subsequent_indent=" " * len(first) if rest is None else rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def spelled_out(words: Words) -> str:
    """Write the words of a step as text, with code in backticks and each link in full."""
    parts = []
    for part in words:
        if isinstance(part, Link):
            parts.append(f"{part.text} ({part.url})")
        elif isinstance(part, Code):
            parts.append(f"`{part.text}`")
        else:
            parts.append(part)
    return "".join(parts)


def columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Yield rows as lines whose cells line up."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        yield f"  {'  '.join(cells)}".rstrip()


def numbered(steps: Steps) -> Iterator[str]:
    """Yield the lines of the steps for running a model, each step with its number and command."""
    yield f"\n{steps.title}"
    if steps.caution:
        yield wrapped(steps.caution)
    for number, step in enumerate(steps.steps, start=1):
        yield wrapped(spelled_out((*step.lead, " ", *step.rest)), f"{number}. ")
        if step.command:
            # A command of several lines may be a here-document, which must not be indented.
            indent = "" if "\n" in step.command else " " * 5
            yield f"\n{indent}{step.command}\n"
        yield from (wrapped(spelled_out(note), "   ") for note in step.notes)


def summarize(done: str, catalog: Catalog, started: float, *figures: str) -> None:
    """Print a line such as "Built site: 4 stacks, 50 models, 90 pages, in 2 s."

    `done` starts the line, and `figures` follow the counts of stacks and models. `started` is what
    `time.perf_counter` gave when the command began.
    """
    counts = [
        counted(len(catalog.stacks), "stack"),
        counted(len(catalog.models), "model"),
        *figures,
    ]
    console.answer(f"{done}: {', '.join(counts)}, in {duration(time.perf_counter() - started)}.")
    if catalog.sample:
        console.answer(MADE_UP_NOTICE)
