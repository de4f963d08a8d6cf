"""The most that is accepted from outside. docs/dataset.md states these for users."""

from trainium_lookup.support.errors import Problem

MB = 1_000_000

ROWS = 1_000_000
COLUMNS = 1_000
STACKS = 1_000
EXTRA_CELLS = 30_000_000
UNPACKED_BYTES = 1_000 * MB
SNAPSHOT_BYTES = 500 * MB
SNAPSHOT_FILES = 10_000
CARD_BYTES = 2 * MB

# Past these a cell is cut, not refused.
CELL_BYTES = 2 * MB
ITEMS_IN_CELL = 10_000


def enforce(amount: int, limit: int, source: str, unit: str) -> None:
    """Refuse `source` if it brings the count of `unit` past the limit."""
    if amount > limit:
        raise Problem(
            f"{source} is over the limit of {limit:,} {unit}: it comes to {amount:,}.\n"
            "Check that this is the right data. A part of it can be built with --from."
        )
