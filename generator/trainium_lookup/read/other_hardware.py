"""Look for hardware other than Trainium2 in a file that has no target column.

The target column says which hardware a row ran on. Rows with no target count as Trainium2, so a
file about another chip would give false passes. The file's path, its Parquet footer, and every key
and value at any depth are searched for such a chip's name. Free text is not, since it may mention
anything, and neither are the names of models.

A *key path* leads to a value: its column, and then the keys inside the cell. A step that has no
name, such as that into a list, is None.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from trainium_lookup.names.ids import parse_model_id
from trainium_lookup.read import fields, values
from trainium_lookup.read.arrays import KeyPath
from trainium_lookup.read.layout import Layout
from trainium_lookup.read.parquet import DataFile
from trainium_lookup.records import is_trn2

_FREE_TEXT_FIELDS = [each for each in fields.FIELDS if each.free_text]


@dataclass(frozen=True, slots=True)
class HardwareMention:
    """A `text` that names other hardware, and `where` in the file it stands.

    `column` is what the `target` setting could name to read each row's hardware, if anything.
    """

    text: str
    where: str
    column: str | None = None


def find_other_hardware(file: DataFile, layout: Layout) -> HardwareMention | None:
    """Return the first mention of other hardware in a file, or None if it has none."""
    model_names = _model_names_like_hardware(file, layout)
    if _names_other_hardware(f"/{file.path}", model_names):
        return HardwareMention(file.path, "its path")
    for key, text in file.footer.items():
        if any(_names_other_hardware(value, model_names) for _, value in _values_in(text, (key,))):
            return HardwareMention(text, "its footer")
    for path, value in _suspect_values(file, layout):
        if _names_other_hardware(value, model_names):
            # A setting can name a path only if every step of it has a name.
            column = None if None in path else _dotted(path)
            return HardwareMention(value, _dotted(path), column)
    return None


def _suspect_values(file: DataFile, layout: Layout) -> Iterator[tuple[KeyPath, str]]:
    """Yield the values in the columns that might name hardware, but no free text or model ids."""
    exempt = set(layout.candidates("model_id"))
    for each in _FREE_TEXT_FIELDS:
        exempt.update(layout.candidates(each.name))
    for column in file.columns:
        if column in exempt or _is_free_text(column):
            continue
        for start, text in file.search(column, fields.HARDWARE_HINT):
            for path, value in _values_in(text, start):
                dotted = _dotted(path)
                is_free_text = any(_is_free_text(key) for key in path if key is not None)
                if not (dotted in exempt or is_free_text or _is_another_model(value, dotted)):
                    yield path, value


def _dotted(path: KeyPath) -> str:
    """Join the named steps of a path, as in `env.device`."""
    return ".".join(key for key in path if key is not None)


def _values_in(cell: object, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    """Yield the keys and single values in a cell, each with the path to it.

    Sentences and scripts are left out. Of other text with several lines, only the lines that look
    like data count, since the rest may be a log.
    """
    if isinstance(cell, dict):
        for key, member in cell.items():
            if fields.HARDWARE_WORD.search(str(key)):
                yield (*path, None), str(key)
            yield from _values_in(member, (*path, str(key)))
    elif isinstance(cell, list | tuple):
        for item in cell:
            yield from _values_in(item, (*path, None))
    elif isinstance(cell, str):
        decoded = values.parse_structure_if_valid(cell)
        # The very same object comes back unless the text held a list or a dict.
        if decoded is not cell:
            yield from _values_in(decoded, path)
        elif "\n" not in cell.strip():
            if not fields.SENTENCE.search(cell):
                yield path, cell.strip()
        elif not fields.SCRIPT_CELLS.search(cell):
            for line in fields.DATA_LINE.findall(cell):
                yield (*path, None), line


def _names_other_hardware(value: str, model_names: Collection[str]) -> bool:
    """Tell whether a value names other hardware anywhere but inside one of the `model_names`."""
    if fields.HARDWARE_VALUE.fullmatch(value):
        return True
    if not _has_other_hardware_word(value):
        return False
    for name in model_names:
        value = re.sub(re.escape(name), " ", value, flags=re.IGNORECASE)
    return _has_other_hardware_word(value)


def _is_another_model(value: str, column: str) -> bool:
    """Tell whether a value is a model's id, in a column such as `base_model`.

    A value such as `aws/inf2` is not, since a whole part of it names hardware.
    """
    parts = (parse_model_id(value) or "").split("/")
    is_id = len(parts) == 2 and not any(map(_is_other_hardware_word, parts))
    return is_id and fields.MODEL_COLUMN.search(column) is not None


def _has_other_hardware_word(text: str) -> bool:
    return any(not is_trn2(word[0]) for word in fields.HARDWARE_WORD.finditer(text))


def _is_other_hardware_word(text: str) -> bool:
    return fields.HARDWARE_WORD.fullmatch(text) is not None and not is_trn2(text)


def _model_names_like_hardware(file: DataFile, layout: Layout) -> set[str]:
    """Collect the file's owners and model names that contain a chip's name, and more besides.

    A name such as `inf1-bert` may turn up again in the path of a log or the id of a job, where it
    says nothing about the hardware.
    """
    names = set()
    for column in layout.candidates("model_id"):
        if column in file.columns:
            for _, model_id in file.search(column, fields.HARDWARE_HINT):
                names.update(model_id.split("/"))
    return {
        name
        for name in names
        if _has_other_hardware_word(name) and not _is_other_hardware_word(name)
    }


def _is_free_text(key: str) -> bool:
    """Tell whether a column or a key is named like one that holds errors, logs or scripts."""
    if any(each.is_called(key) for each in _FREE_TEXT_FIELDS):
        return True
    return fields.FREE_TEXT_COLUMN.fullmatch(fields.without_separators(key)) is not None
