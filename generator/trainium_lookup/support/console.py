"""The terminal: answers on stdout; warnings and progress on stderr; all of it inert."""

import sys
from collections.abc import Collection, Iterable
from typing import TextIO, TypeVar

from trainium_lookup.support.text import visible

T = TypeVar("T")


def answer(text: str) -> None:
    _write(text, sys.stdout)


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


def _write(text: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    inert = visible(text).replace("\r", r"\r").encode(encoding, "backslashreplace")
    print(inert.decode(encoding), file=stream, flush=True)
