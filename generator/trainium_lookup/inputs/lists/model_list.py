"""Define what reading a list of models gives: its entries, what was skipped, and its tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

# This ends a sentence that starts with a file's name.
NO_MODELS = "lists no models. An empty list is not a pass."


@dataclass(frozen=True, slots=True)
class Row:
    """A row of a table, with its cells as they were written and the line that it starts on."""

    line: int
    cells: tuple[str, ...]
    titles: tuple[str, ...] = ()

    @property
    def titled_cells(self) -> list[tuple[str, str]]:
        """Pair each column's title with this row's cell. A missing one is an empty string."""
        return list(zip_longest(self.titles, self.cells, fillvalue=""))


@dataclass(frozen=True, slots=True)
class Table:
    """A table of the file. It has no titles if its first row is data.

    `rows` are all that stand below the titles, comments and blank lines among them. `separator`
    is the character between two cells.
    """

    titles: tuple[str, ...]
    rows: Sequence[Row]
    separator: str


@dataclass(frozen=True, slots=True)
class Entry:
    """A model to check, as the user wrote it.

    `base` and `path` are the `base_model` and the checkpoint folder that its row or record gives.
    `row` is None outside a table. A model that was named on the command line has line 0.
    """

    text: str
    line: int = 0
    base: str | None = None
    path: str | None = None
    row: Row | None = None


@dataclass(frozen=True, slots=True)
class Skipped:
    """Text that could name a model, but is not checked."""

    text: str
    line: int


@dataclass(frozen=True, slots=True)
class ModelList:
    """All that was read from one file."""

    entries: Sequence[Entry]
    skipped: Sequence[Skipped]
    tables: Sequence[Table]
