"""Print answers on stdout, and warnings and progress on stderr.

Control characters are spelled out, so that text from a dataset cannot command the terminal.
"""

import json
import os
import sys
from collections.abc import Collection, Iterable
from typing import TextIO, TypeVar

import click
from tqdm import tqdm

from trainium_lookup.support.text import visible

T = TypeVar("T")


def answer(text: str) -> None:
    """Print text on stdout."""
    print(_printable(text, sys.stdout), flush=True)


def answer_json(document: object) -> None:
    """Print a document as indented JSON, in ASCII."""
    print(json.dumps(document, indent=2), flush=True)


def answer_bytes(content: bytes) -> None:
    """Print bytes on stdout as they are. The caller must have removed any control characters."""
    sys.stdout.flush()
    sys.stdout.buffer.write(content)
    sys.stdout.flush()


def print_headline(text: str, colour: str | None) -> None:
    """Print an answer in bold and in colour, if stdout is a terminal and NO_COLOR is not set."""
    line = _printable(text, sys.stdout)
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        line = click.style(line, fg=colour, bold=True)
    print(line, flush=True)


def note(text: str) -> None:
    """Print text on stderr, where it stays out of an answer that is piped or saved."""
    print(_printable(text, sys.stderr), file=sys.stderr, flush=True)


def warn(text: str) -> None:
    note(f"warning: {text}")


def progress(items: Collection[T], label: str) -> Iterable[T]:
    """Iterate over `items`, with a progress bar if stderr is a terminal."""
    if not sys.stderr.isatty():
        return items
    return tqdm(items, desc=label, unit="", leave=False, dynamic_ncols=True)


def _printable(text: str, stream: TextIO) -> str:
    """Spell out control characters, and any that the stream's encoding lacks."""
    encoding = stream.encoding or "utf-8"
    encoded = visible(text).replace("\r", r"\r").encode(encoding, "backslashreplace")
    return encoded.decode(encoding)
