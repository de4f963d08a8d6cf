"""Limit the size of the dataset, and of a snapshot, which is a stored copy of it.

The manual states these limits for users.
"""

from trainium_lookup.support.errors import Problem

MB = 1_000_000

# Data that exceeds one of these is refused. COLUMNS is for one file. STACKS counts the distinct
# pairs of a compiler and a library version. EXTRA_CELLS counts the filled cells of the columns that
# this tool does not recognise. CARD_BYTES is for the dataset's README.
ROWS = 1_000_000
COLUMNS = 1_000
STACKS = 1_000
EXTRA_CELLS = 30_000_000
UNPACKED_BYTES = 1_000 * MB
SNAPSHOT_BYTES = 500 * MB
SNAPSHOT_FILES = 10_000
CARD_BYTES = 2 * MB

# A cell that exceeds one of these is not refused. Only its start and its end are shown.
CELL_BYTES = 2 * MB
ITEMS_IN_CELL = 10_000
CHARACTERS_KEPT_AT_EACH_END = 20_000
ITEMS_KEPT_AT_EACH_END = 100


def enforce(amount: int, limit: int, source: str, unit: str) -> None:
    """Refuse an `amount` that is over the `limit`. The error names its `source` and its `unit`."""
    if amount > limit:
        raise Problem(
            f"{source} is over the limit of {limit:,} {unit}: it comes to {amount:,}.\n"
            "Check that this is the right data. To use a part of it, give that part with --from."
        )
