"""What every parser hands to the judge: pieces of text, each with the place where it stands."""

from dataclasses import dataclass, field
from enum import Enum, auto

from trainium_lookup.inputs.lists.model_list import Row
from trainium_lookup.inputs.lists.vocabulary import says


class Place(Enum):
    """Where a value stands, which decides what in it is an entry."""

    MODEL = auto()  # A list's line, a model column, or a key that says model: every name.
    NEAR_MODELS = auto()  # A heading, a sentence or a stray line: whatever is written like an id.
    CELL = auto()  # Another column: a whole cell that is written like an id.
    DATA = auto()  # Another key in data: the same, or any owner/name beside an entry.
    CODE = auto()  # Another string in code: a whole string that is written like an id.
    SETTING = auto()  # Under a key such as `image`: only models that the dataset knows.
    KEY = auto()  # The name of a key, variable or flag: the same.
    PROSE = auto()  # A docstring or a message: only ids that the dataset knows.
    UNSURE = auto()  # A first row that may be a header or a model: it is reported as skipped.
    IGNORED = auto()  # Under a key such as `notes`: nothing, if an entry is beside it.
    COMMENT = auto()  # Nothing.


@dataclass(frozen=True, slots=True, eq=False)
class Record:
    """Values that belong together, such as a table's row or a mapping in data."""

    parent: "Record | None" = None
    row: Row | None = None


@dataclass(frozen=True, slots=True)
class Value:
    """A piece of a file, with the title of its column or the key that holds it.

    With `may_be_label`, a name that has no id is taken for the label of an id in its record.
    """

    text: str
    line: int
    place: Place
    key: str = ""
    record: Record = field(default_factory=Record)
    may_be_label: bool = False


def place_under(key: str, otherwise: Place) -> Place:
    """Return the place of a value under this key, variable or flag."""
    if says(key, "ignored"):
        return Place.IGNORED
    if says(key, "model", "many_models"):
        return Place.MODEL
    if says(key, "setting"):
        return Place.SETTING
    return otherwise
