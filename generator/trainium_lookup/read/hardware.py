"""Find other hardware than Trainium2 in a file that has no target column.

One rule serves the path, the footer, and every key and value at any depth: a value that has such a
name among its words counts. Free text does not, since it may mention anything, and nor does a
model's name.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from trainium_lookup.names.ids import parse_model_id
from trainium_lookup.read import fields, values
from trainium_lookup.read.arrays import Place
from trainium_lookup.read.layout import Layout
from trainium_lookup.read.parquet import Table
from trainium_lookup.records import is_trn2

_FREE_TEXT = [each.name for each in fields.FIELDS if each.free_text]


@dataclass(frozen=True, slots=True)
class Sighting:
    """`column` is what the `target` setting could name to read it row by row, if anything."""

    text: str
    where: str
    column: str | None = None


def other_hardware(table: Table, layout: Layout) -> Sighting | None:
    models = _model_names(table, layout)
    if _names_hardware(f"/{table.path}", models):
        return Sighting(table.path, "its path")
    for key, text in table.footer.items():
        if any(_names_hardware(value, models) for _, value in _values_in(text, (key,))):
            return Sighting(text, "its footer")
    passed_over = {
        column for name in (*_FREE_TEXT, "model_id") for column in layout.candidates(name)
    }
    for column in table.columns:
        if column in passed_over or _is_free_text(column):
            continue
        for start, text in table.texts(column, fields.HARDWARE_HINT):
            for place, value in _values_in(text, start):
                keys = [key for key in place if key is not None]
                dotted = ".".join(keys)
                if dotted in passed_over or any(map(_is_free_text, keys)):
                    continue
                if _is_another_model(value, dotted):
                    continue
                if _names_hardware(value, models):
                    return Sighting(value, dotted, None if None in place else dotted)
    return None


def _values_in(cell: object, place: Place) -> Iterator[tuple[Place, str]]:
    """The keys and single values in a cell. Of many lines, only a record's count."""
    if isinstance(cell, dict):
        for key, member in cell.items():
            if fields.HARDWARE_WORD.search(str(key)):
                yield (*place, None), str(key)
            yield from _values_in(member, (*place, str(key)))
    elif isinstance(cell, list | tuple):
        for item in cell:
            yield from _values_in(item, (*place, None))
    elif isinstance(cell, str):
        if (inner := values.decoded_if_possible(cell)) is not cell:
            yield from _values_in(inner, place)
        elif "\n" not in cell.strip():
            if not fields.SENTENCE.search(cell):
                yield place, cell.strip()
        elif not fields.SCRIPT_CELLS.search(cell):
            yield from (((*place, None), value) for value in fields.RECORD_LINE.findall(cell))


def _names_hardware(value: str, models: Collection[str]) -> bool:
    if fields.HARDWARE_VALUE.fullmatch(value):
        return True
    if not _other_names(value):
        return False
    for name in models:
        value = re.sub(re.escape(name), " ", value, flags=re.IGNORECASE)
    return _other_names(value)


def _is_another_model(value: str, column: str) -> bool:
    parts = (parse_model_id(value) or "").split("/")
    is_id = len(parts) == 2 and not any(map(_is_only_hardware, parts))
    return is_id and fields.MODEL_COLUMN.search(column) is not None


def _other_names(text: str) -> bool:
    return any(not is_trn2(name[0]) for name in fields.HARDWARE_WORD.finditer(text))


def _is_only_hardware(text: str) -> bool:
    return fields.HARDWARE_WORD.fullmatch(text) is not None and not is_trn2(text)


def _model_names(table: Table, layout: Layout) -> set[str]:
    """The names and owners that would look like hardware in a log's path or a job's id."""
    ids = (
        text
        for column in layout.candidates("model_id")
        if column in table.columns
        for _, text in table.texts(column, fields.HARDWARE_HINT)
    )
    parts = {part for model_id in ids for part in model_id.split("/")}
    return {part for part in parts if _other_names(part) and not _is_only_hardware(part)}


def _is_free_text(key: str) -> bool:
    named = any(fields.BY_NAME[name].is_called(key) for name in _FREE_TEXT)
    return named or fields.FREE_TEXT_COLUMN.fullmatch(fields.squashed(key)) is not None
