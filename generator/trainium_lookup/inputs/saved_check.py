"""Read a file that `check --json` wrote, in this release or an earlier one."""

import msgspec

from trainium_lookup.inputs.text_file import read_text
from trainium_lookup.records import Status
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line


class SavedModel(msgspec.Struct, frozen=True):
    """One model's verdict as it was saved. The fields with a default came in later releases.

    Attributes:
        query: The model's name as the list gave it.
        model_id: The id of the model that was found under that name, if any was.
        stack: The id of the compiler and library version on which it was checked.
        status: How it did there.
        source: Whose result that is: the dataset's, or the team's own.
        path: The folder of its checkpoint, if the list gave one.
    """

    query: str
    model_id: str | None
    stack: str
    status: Status
    source: str | None = None
    path: str | None = None


class _Document(msgspec.Struct):
    """The keys that a saved file must have. `passed` only serves to recognize one."""

    passed: bool
    models: list[SavedModel]


def names_a_file(baseline: str) -> bool:
    """Tell whether the value of --baseline is a saved file, and not a stack."""
    return baseline.lower().endswith(".json")


def read_saved_check(path: str) -> list[SavedModel]:
    """Return the models of a saved file, and refuse any other file."""
    name = one_line(path, 200)
    how_to_save = "Save one with `trainium-lookup check --file LIST --json > FILE.json`."
    try:
        text = read_text(path).text
    except FileNotFoundError:
        raise Problem(f"The baseline {name} does not exist.\n{how_to_save}") from None
    if not text.strip():
        raise Problem(
            f"The baseline {name} is empty. A shell empties a file as soon as output is sent to "
            "it with >, so one command cannot both read a baseline and save it.\n"
            "Restore the file from version control, or save it again without --baseline."
        )
    try:
        models = msgspec.json.decode(text, type=_Document).models
    except (msgspec.DecodeError, RecursionError) as error:
        raise Problem(
            f"The baseline {name} is not the output of `check --json`: {one_line(str(error))}.\n"
            f"{how_to_save}"
        ) from error
    if not models:
        raise Problem(f"The baseline {name} has no models.\n{how_to_save}")
    return models
