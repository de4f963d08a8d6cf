"""Define what every parser gives: pieces of text, each with the place where it stands."""

from dataclasses import dataclass, field
from enum import Enum, auto

from trainium_lookup.inputs.lists.model_list import Row
from trainium_lookup.inputs.lists.vocabulary import says


class Place(Enum):
    """Where a value stands, which decides which names in it are entries, the models to check."""

    # A list's line, a model column, or a key that says model. Every name is an entry.
    MODEL = auto()
    # A heading, a sentence or a stray line. Whatever is written like an id is an entry.
    NEAR_MODELS = auto()
    # Any other column. A known id is an entry, and so is a whole cell that is written like an id.
    CELL = auto()
    # Any other key in data. It is read like a cell, but any owner/name counts beside an entry.
    DATA = auto()
    # Any other string in code. It is read like a cell.
    CODE = auto()
    # The value of a key such as `image`. Only a model that the dataset knows is an entry.
    SETTING = auto()
    # The name of a key, variable or flag. It is read like a setting.
    KEY = auto()
    # A docstring or a message. A known id is an entry, but a known name with no owner is not.
    PROSE = auto()
    # A first row that may be a header or a model. It is reported as skipped.
    UNSURE = auto()
    # The value of a key such as `notes`. It is read only if its record has no other entry.
    IGNORED = auto()
    # A comment, which never has an entry.
    COMMENT = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Record:
    """A group of values that belong together, such as a table's row or a mapping in data.

    Values are in the same group if they share this very object. `parent` is the group around it.
    """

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
