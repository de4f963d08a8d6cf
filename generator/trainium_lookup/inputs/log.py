"""A user's log."""

import io
import sys
from collections import deque
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from trainium_lookup.causes.patterns import LIMITS
from trainium_lookup.causes.reasons import without_colours
from trainium_lookup.support.errors import Problem


def read_log(path: str) -> str:
    """`-` is standard input. Of a long log only the end is kept, though more than will be read."""
    with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace", newline="")
        log = "".join(deque(iter(partial(text.read, LIMITS.characters), ""), maxlen=2))
        text.detach()
    if not without_colours(log).strip():
        raise Problem(
            f"{'Standard input' if path == '-' else path} is empty, so there is nothing to explain."
            "\nName a log file, or pipe the output with its errors: "
            "python3 run.py 2>&1 | trainium-lookup explain"
        )
    return log
