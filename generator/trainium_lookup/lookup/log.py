"""Read a user's log, and find its cause among the dataset's."""

import io
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from trainium_lookup.catalog.failures import Cause, Causes
from trainium_lookup.catalog.log_patterns import LIMITS
from trainium_lookup.catalog.reasons import is_too_long, plain, reason_in
from trainium_lookup.lookup.similar import MOST, is_only_a_code, similar_causes
from trainium_lookup.support.errors import Problem


@dataclass(frozen=True, slots=True)
class Explanation:
    """`line` is the log's deciding line. There are `similar` causes only if there is no `cause`.

    They are `by_code` if the log gives nothing but a code, and they all have it.
    """

    line: str | None
    cause: Cause | None
    similar: Sequence[Cause]
    truncated: bool
    by_code: bool = False


def read_log(path: str) -> str:
    """`-` is standard input. Of a long log only the end is kept, though more than will be read."""
    with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace", newline="")
        log = "".join(deque(iter(partial(text.read, LIMITS.characters), ""), maxlen=2))
        text.detach()
    if not plain(log).strip():
        raise Problem(
            f"{'Standard input' if path == '-' else path} is empty, so there is nothing to explain."
            "\nName a log file, or pipe the output with its errors: "
            "python3 run.py 2>&1 | trainium-lookup explain"
        )
    return log


def explain(causes: Causes, log: str) -> Explanation:
    truncated = is_too_long(log)
    if (reason := reason_in(log)) is None:
        return Explanation(None, None, (), truncated)
    line = plain(log[-LIMITS.characters :]).split("\n")[reason.line].strip()
    if cause := causes.giving(reason):
        return Explanation(line, cause, (), truncated)
    coded = [each for each in causes.values() if each.code == reason.code]
    if coded and is_only_a_code(reason):
        return Explanation(line, None, coded[:MOST], truncated, by_code=True)
    return Explanation(line, None, similar_causes(list(causes.values()), reason), truncated)
