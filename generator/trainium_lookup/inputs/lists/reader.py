"""Read a file as a list of models."""

from collections.abc import Collection, Sequence

from trainium_lookup.inputs import model_list
from trainium_lookup.inputs.lists.model_list import Entry, ModelList, Skipped
from trainium_lookup.inputs.text_file import TextFile


def read_list(file: TextFile, known_ids: Collection[str], columns: Sequence[str] = ()) -> ModelList:
    """Return the models that a file lists. `known_ids` are the dataset's, in lower case."""
    found = model_list.read_list(file.text, known_ids, columns)
    return ModelList(
        [Entry(each.text, each.line, each.base, place=each.place) for each in found.entries],
        [Skipped(*each) for each in found.passed_over],
        found.tables,  # type: ignore[arg-type]
    )
