"""Read the log of a user's run."""

import sys
from collections import deque
from contextlib import nullcontext
from pathlib import Path

from trainium_lookup.causes.patterns import LIMITS
from trainium_lookup.causes.reasons import without_colours
from trainium_lookup.inputs.text_file import decoded

# A character takes at most four bytes, so a block holds more characters than are ever read.
_BLOCK_BYTES = 4 * (LIMITS.characters + 2)


def read_log(path: str) -> str:
    """Read a log from a file, or from standard input if the path is `-`.

    Of a very long log only the last two blocks are kept, so that it need not fit in memory.
    """
    last_blocks: deque[bytes] = deque(maxlen=2)
    with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as stream:
        while block := stream.read(_BLOCK_BYTES):
            last_blocks.append(block)
    content = b"".join(last_blocks)
    # A crash can leave binary noise in a log, which is no reason to refuse it.
    text = decoded(content)
    return content.decode("utf-8-sig", "replace") if text is None else text


def is_blank(log: str) -> bool:
    """Tell whether a log holds nothing but spaces and colour codes."""
    return not without_colours(log).strip()
