"""The terminal: answers on stdout; warnings and progress on stderr; all of it inert."""

import json
import os
import sys
from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import TextIO, TypeVar

import click
import msgspec

from trainium_lookup.support.text import visible

T = TypeVar("T")


def answer(text: str) -> None:
    _write(text, sys.stdout)


def answer_json(document: object) -> None:
    # The standard library escapes all but ASCII, and is many times slower if it must also indent.
    print(msgspec.json.format(json.dumps(document)), flush=True)


def answer_bytes(content: bytes) -> None:
    """For a file's own encoding and line ends. The caller has made it inert."""
    sys.stdout.flush()
    sys.stdout.buffer.write(content)
    sys.stdout.flush()


def headline(text: str, colour: str | None) -> None:
    """An answer that stands out, where a terminal shows it and NO_COLOR does not object."""
    is_wanted = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    _write(text, sys.stdout, partial(click.style, fg=colour, bold=True) if is_wanted else str)


def note(text: str) -> None:
    _write(text, sys.stderr)


def warn(text: str) -> None:
    note(f"warning: {text}")


def progress(items: Collection[T], label: str) -> Iterable[T]:
    """Iterate over `items`, with a bar if someone is watching."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, desc=label, unit="", leave=False, dynamic_ncols=True)


def _write(text: str, stream: TextIO, style: Callable[[str], str] = str) -> None:
    encoding = stream.encoding or "utf-8"
    inert = visible(text).replace("\r", r"\r").encode(encoding, "backslashreplace")
    print(style(inert.decode(encoding)), file=stream, flush=True)
