"""Read the lists that `check` is given, and list what was skipped in them."""

from collections.abc import Sequence

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.inputs.checkpoints.config_text import config_in
from trainium_lookup.inputs.lists.model_list import NO_MODELS, ModelList
from trainium_lookup.inputs.lists.reader import read_list
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line


def models_in(file: TextFile, catalog: Catalog, columns: Sequence[str]) -> ModelList:
    """Read a file's list of models, and refuse a file that lists none."""
    # A config names the model that it was made from, whose pass would be taken for its own.
    if not columns and config_in(file.text):
        raise Problem(f"{file.name} is a checkpoint’s config. Give it to `trainium-lookup show`.")
    try:
        found = read_list(file, catalog.models, columns)
    except Problem as problem:
        raise Problem(f"{file.name}: {problem}") from problem
    if not found.entries:
        raise Problem("\n".join([f"{file.name} {NO_MODELS}", *skipped_lines(file, found)]))
    return found


def skipped_lines(file: TextFile, found: ModelList) -> list[str]:
    """Return a heading and a line for each thing that was skipped in a file, if anything was."""
    if not found.skipped:
        return []
    lines = [f"  line {each.line}: {one_line(each.text, 300)}" for each in found.skipped]
    return [f"Skipped, and not checked ({one_line(file.name)}):", *lines]
