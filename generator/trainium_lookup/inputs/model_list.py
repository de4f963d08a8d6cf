"""Read a list of models in any format. model-list.js is the browser's twin.

The rules in list_tables.py and list_lines.py give each piece of the text a role. Under them is a
net that needs no layout, since a model that is dropped could turn a failure into a pass.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from trainium_lookup.inputs.list_lines import line_values
from trainium_lookup.inputs.list_patterns import PATTERNS, SAMPLE, SEPARATORS
from trainium_lookup.inputs.list_tables import (
    Table,
    markdown_rows,
    separated_rows,
    table_values,
    tables_in,
)
from trainium_lookup.inputs.list_words import (
    Record,
    Role,
    Value,
    Words,
    family_of,
    tidied,
    titled,
)
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line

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
    tables = _tables_with(columns, lines, words) if columns else tables_in(lines, words)
    values, rest = list[Value](), {} if columns else dict(enumerate(lines, 1))
    for index, table in enumerate(tables):
        values += table_values(table, index, words, _indexes(columns, table.titles))
        for row in filter(None, (table.header, *table.rows)):
            for number in range(row.line, row.last_line + 1):
                rest.pop(number, None)
    rest = {number: tidied(line) for number, line in rest.items()}
    values += line_values(rest, words, has_tables=bool(tables))
    entries, passed_over = _judged(values, words)
    entries.sort(key=lambda each: each.line)
    return ModelList(entries, sorted(passed_over, key=lambda each: each.line), tables)


def _judged(values: Sequence[Value], words: Words) -> tuple[list[Entry], list[PassedOver]]:
    named = [(value, names) for value in values if (names := _names_in(value, value.role, words))]
    with_entry = _around(value for value, _ in named)
    may_label = any(value.role == "labels" and not words.knows(value.text) for value, _ in named)
    first = (value for value, _ in named if may_label and not titled(value.key, "second"))
    with_id = _around(value for value in first if words.ids(value.text))
    named += (
        (value, _names_in(value, "names" if titled(value.key, "base") else "net", words))
        for value in values
        if value.role == "spared" and value.record not in with_entry
    )
    entries: dict[tuple[Record, int, str], Entry] = {}
    labels, taken = list[Value](), dict[int, set[str]]()

    def add(value: Value, name: str) -> None:
        """A link's label and its address are one entry."""
        found, record = words.within(name), value.record
        same = (record, value.line, found[0].identity if found and found[0].text == name else name)
        entries.setdefault(same, Entry(name, value.line, record.base, record.place))
        taken.setdefault(id(value), set()).update([word.text for word in found])

    for value, names in sorted(named, key=lambda each: "://" in each[0].text):
        is_beside_id = value.role == "labels" and value.record in with_id
        is_label = is_beside_id and not words.ids(value.text) and not titled(value.key, "second")
        if is_label and not PATTERNS.path.search(value.text):
            labels.append(value)
        else:
            for name in names:
                add(value, name)

    # The net's other half: a model's whole name, unless that model is an entry already.
    listed_names = {identity.rpartition("/")[2] for _, _, identity in entries}
    passed_over = []
    for value in values:
        is_spared = value.role == "spared" and value.record in with_entry
        for word in words.within(value.text):
            if word.text not in taken.get(id(value), ()):
                is_new = not listed_names.issuperset(words.whole_names(word.text))
                if is_new and not (is_spared or value.role == "comment" or word.look == "other"):
                    add(value, word.text)
                elif is_new or word.look != "name":
                    passed_over.append(PassedOver(word.text, value.line))
    # A label of another family than any entry's may be a model after all.
    families = set(map(family_of, listed_names)) if labels else set()
    for text, line, *_ in labels:
        if words.has_family(text) and family_of(text) not in families and not words.within(text):
            passed_over.append(PassedOver(text, line))
    return list(entries.values()), passed_over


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


def _indexes(columns: Sequence[str], titles: Sequence[str]) -> list[int]:
    wanted = {column.strip().lower() for column in columns}
    return [at for at, title in enumerate(titles) if tidied(title).strip(" *`").lower() in wanted]


def _tables_with(columns: Sequence[str], lines: Sequence[str], words: Words) -> list[Table]:
    """The tables under the first row that has these titles, whatever the text looks like."""
    markdown = markdown_rows(lines)
    tables = [
        Table(header, rows[rows.index(header) + 1 :])
        for rows in markdown or (separated_rows(lines, separator) for separator in SEPARATORS)
        if (header := next((row for row in rows[:SAMPLE] if _indexes(columns, row.cells)), None))
    ]
    if tables and not markdown:
        tables = [max(tables, key=lambda table: len(table.titles))]
    titles = [title for table in tables or tables_in(lines, words) for title in table.titles]
    for column in columns:
        if not tables or not _indexes([column], titles):
            has = one_line(listed(titles) or next(filter(None, lines), "nothing"), 300)
            raise Problem(f'The header has no column "{one_line(column)}". It has: {has}')
    return tables
