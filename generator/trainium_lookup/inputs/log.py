"""A user's log."""

import sys
from collections import deque
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from trainium_lookup.causes.patterns import LIMITS
from trainium_lookup.causes.reasons import without_colours
from trainium_lookup.inputs.text_file import decoded
from trainium_lookup.support.errors import Problem

# More characters than are read, in any encoding.
_BLOCK = 4 * (LIMITS.characters + 2)


def read_log(path: str) -> str:
    """`-` is standard input. Of a long log only the end is kept, though more than will be read."""
    with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as stream:
        content = b"".join(deque(iter(partial(stream.read, _BLOCK), b""), maxlen=2))
    # A crash can leave binary noise in a log, which is no reason to refuse it.
    if (log := decoded(content)) is None:
        log = content.decode("utf-8-sig", "replace")
    if not without_colours(log).strip():
        raise Problem(
            f"{'Standard input' if path == '-' else path} is empty, so there is nothing to explain."
            "\nName a log file, or pipe the output with its errors: "
            "python3 run.py 2>&1 | trainium-lookup explain"
        )
    return log
