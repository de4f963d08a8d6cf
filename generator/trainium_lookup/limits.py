"""Limits on the size of a dataset and a snapshot. The manual states them for users."""

from trainium_lookup.support.errors import Problem

MB = 1_000_000

# Data that passes one of these is refused. COLUMNS is for one file, and EXTRA_CELLS counts the
# cells with a value in columns that give no field.
ROWS = 1_000_000
COLUMNS = 1_000
STACKS = 1_000
EXTRA_CELLS = 30_000_000
UNPACKED_BYTES = 1_000 * MB
SNAPSHOT_BYTES = 500 * MB
SNAPSHOT_FILES = 10_000
CARD_BYTES = 2 * MB

# A cell that passes one of these is not refused. Only its start and its end are shown.
CELL_BYTES = 2 * MB
ITEMS_IN_CELL = 10_000
CHARACTERS_KEPT_AT_EACH_END = 20_000
ITEMS_KEPT_AT_EACH_END = 100


def enforce(amount: int, limit: int, source: str, unit: str) -> None:
    """Refuse `source` if it brings the count of `unit` past the limit."""
    if amount > limit:
        raise Problem(
            f"{source} is over the limit of {limit:,} {unit}: it comes to {amount:,}.\n"
            "Check that this is the right data. To use a part of it, give that part with --from."
        )
