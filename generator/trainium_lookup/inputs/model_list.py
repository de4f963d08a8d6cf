"""Read a list of models in any format. model-list.js is the browser's twin.

The rules in list_tables.py and list_lines.py give each piece of the text a role. Under them is a
net that needs no layout, since a model that is dropped could turn a failure into a pass.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from trainium_lookup.inputs.list_lines import line_values
from trainium_lookup.inputs.list_patterns import PATTERNS
from trainium_lookup.inputs.list_tables import Table, table_values, tables_in, tables_with
from trainium_lookup.inputs.list_words import (
    Record,
    Role,
    Value,
    Words,
    family_of,
    tidied,
    titled,
    unwrapped,
)

NO_MODELS = "lists no models. An empty list is not a pass."


class Entry(NamedTuple):
    """`base` is the `base_model` of its row or record, and `place` its table's and row's index."""

    text: str
    line: int
    base: str | None
    place: tuple[int, int] | None


class PassedOver(NamedTuple):
    text: str
    line: int


class ModelList(NamedTuple):
    entries: list[Entry]
    passed_over: list[PassedOver]
    tables: list[Table]


def read_list(text: str, ids: Collection[str], columns: Sequence[str] = ()) -> ModelList:
    """`ids` are the dataset's, in lower case. With `columns`, nothing but their cells is read."""
    lines, words = re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), Words(ids)
    if not columns and all(map(words.is_id, filter(None, lines))):  # The same, only sooner.
        entries = [Entry(line, number, None, None) for number, line in enumerate(lines, 1) if line]
        return ModelList(entries, [], [])
    tables = tables_with(columns, lines, words) if columns else tables_in(lines, words)
    values = [] if columns else list(_outside(tables, lines, words))
    for index, table in enumerate(tables):
        values += table_values(table, index, words, columns)
    values.sort(key=lambda value: (value.line, "://" in value.text))
    return ModelList(*_judged(values, words), tables)


def _outside(tables: Sequence[Table], lines: Sequence[str], words: Words) -> Iterator[Value]:
    rows = [row for table in tables for row in (table.header, *table.rows) if row]
    inside = {number for row in rows for number in range(row.line, row.last_line + 1)}
    rest = {number: tidied(line) for number, line in enumerate(lines, 1) if number not in inside}
    # What stands above a sheet's header is about its models, as a README's opening need not be.
    header_line = rows[0].line if rows and "|" not in lines[rows[0].line - 1] else 0
    return line_values(rest, words, has_tables=bool(tables), header_line=header_line)


def _judged(values: Sequence[Value], words: Words) -> tuple[list[Entry], list[PassedOver]]:
    named = [(value, _names_in(value, value.role, words)) for value in values]
    has_spared = any(value.role == "spared" for value in values)
    with_entry = _around(value for value, names in named if has_spared and names)
    labels = _labels(named, words)
    # Keys that hold a model of the dataset are a map of models, as a column that holds one is.
    keyed = (value for value in values if value.role == "net" and value.key)
    maps = {value.record for value in keyed if words.knows(unwrapped(value.text))}
    for at, (value, _) in enumerate(named):
        text, _, role, record, key = value
        if role == "spared" and record not in with_entry:
            named[at] = value, _names_in(value, "names" if titled(key, "base") else "net", words)
        elif role == "net" and record in maps and key and not titled(key, "setting"):
            named[at] = value, [unwrapped(text)] if words.is_id(unwrapped(text)) else named[at][1]
        elif value in labels:
            named[at] = value, []

    listed = {words.identity(name).rpartition("/")[2] for _, names in named for name in names}
    families = set(map(family_of, listed)) if labels else set()
    entries, passed_over = dict[tuple[Record, int, str], Entry](), []
    for value, names in named:
        text, line, role, record, _ = value
        is_spared = role == "comment" or (role == "spared" and record in with_entry)
        # The net's other half: a model's whole name, unless that model is an entry already.
        for word, look, _ in () if names == [text] else words.besides(text, names):
            is_new = not listed.issuperset(words.whole_names(word))
            if is_new and not is_spared and look != "other":
                names = [*names, word]
            elif is_new or look != "name":
                passed_over.append(PassedOver(word, line))
        # A label of another family than any entry's may be a model after all.
        is_other = value in labels and words.has_family(text) and family_of(text) not in families
        if is_other and not words.within(text):
            passed_over.append(PassedOver(text, line))
        for name in names:  # A link's label and its address are one entry.
            entry = Entry(name, line, record.base, record.place)
            entries.setdefault((record, line, words.identity(name)), entry)
    return list(entries.values()), passed_over


def _labels(named: Sequence[tuple[Value, list[str]]], words: Words) -> set[Value]:
    """The names with no id that stand in the row or record of one. A folder is never a label."""
    firsts = [value for value, names in named if names and not titled(value.key, "second")]
    bare = [
        value
        for value in firsts
        if value.role == "labels" and not (words.is_id(value.text) or words.ids(value.text))
    ]
    with_id = _around(value for value in firsts if bare and words.ids(value.text))
    return {each for each in bare if each.record in with_id and not PATTERNS.path.search(each.text)}


def _names_in(value: Value, role: Role, words: Words) -> list[str]:
    if role == "net":
        return [word.text for word in words.within(value.text) if word.look == "model"]
    if role in ("names", "labels"):
        return words.names(value.text)
    return words.ids(value.text) if role == "ids" else []


def _around(values: Iterable[Value]) -> set[Record]:
    """The records that hold these values, however deep."""
    records = set[Record]()
    for value in values:
        record: Record | None = value.record
        while record and record not in records:
            records.add(record)
            record = record.parent
    return records
