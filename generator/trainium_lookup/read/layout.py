"""Decide which column of a file feeds each field."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum

from trainium_lookup.read import fields
from trainium_lookup.read.fields import Field
from trainium_lookup.read.parquet import Table
from trainium_lookup.read.values import Unreadable
from trainium_lookup.settings import Settings
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line


class How(StrEnum):
    SETTING = "named in the settings"
    NAME = "the expected name"
    SIMILAR = "guessed from its name"
    CONTENT = "guessed from its content"


@dataclass(frozen=True, slots=True)
class Feeder:
    column: str
    how: How
    unit: str | None = None

    @property
    def is_guess(self) -> bool:
        return self.how in (How.SIMILAR, How.CONTENT)


@dataclass(slots=True)
class Layout:
    """What each column of one file is for."""

    feeders: dict[str, Feeder] = field(default_factory=dict)
    ambiguous: dict[str, list[str]] = field(default_factory=dict)
    version_columns: dict[str, str] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)

    def candidates(self, name: str) -> list[str]:
        """The column that feeds a field, or those that could."""
        return [self.feeders[name].column] if name in self.feeders else self.ambiguous.get(name, [])

    @property
    def holds_tests(self) -> bool:
        """Whether anything in the file could be a result or a compiler."""
        named = any(map(self.candidates, fields.SIGNS_OF_TESTS))
        return named or "neuronx-cc" in self.version_columns.values()


def check_settings(settings: Settings, tables: Collection[Table]) -> None:
    """A slip in the settings must not pass as a column that the dataset lacks."""
    present = dict.fromkeys(
        column for table in tables for column in (*table.columns, *table.members)
    )
    for name in settings.columns:
        if name not in fields.BY_NAME:
            raise Problem(
                f'"columns" in mkdocs.yml names the unknown field {one_line(name)}.\n'
                f"The fields are: {listed(fields.BY_NAME)}."
            )
        units = fields.BY_NAME[name].units
        for choice in settings.columns_for(name):
            if not any(table.has(choice.column) for table in tables):
                raise Problem(
                    f'"columns" in mkdocs.yml reads {name} from {one_line(choice.column)}, '
                    f"which no file has.\nThe files have: {listed(present)}."
                )
            if choice.unit and choice.unit.lower() not in units:
                raise Problem(
                    f'"columns" in mkdocs.yml gives {name} the unknown unit '
                    f"{one_line(choice.unit)}.\nIt takes: {listed(units) or 'no unit'}."
                )


def resolve(table: Table, settings: Settings, wanted: Collection[str]) -> Layout:
    """The settings come first, then the names, then for the script alone the content."""
    layout = Layout(unused=list(table.columns))
    unsettled = [each for each in fields.FIELDS if not _use_setting(each, settings, layout, table)]
    for loosely in (False, True):
        unsettled = [
            each
            for each in unsettled
            if not _use(each, _named_like(each, _free(layout), table, loosely=loosely), layout)
        ]
    unsettled = [each for each in unsettled if not _use(each, _members_like(each, table), layout)]
    for column in _free(layout):
        if _holds_versions(table, column):
            layout.version_columns[column] = fields.component_name(column)
            layout.unused.remove(column)
    script = fields.BY_NAME["run_py"]
    if script in unsettled and script.name in wanted:
        scripts = [column for column in _free(layout) if _holds_scripts(table, column)]
        _use(script, scripts, layout, How.CONTENT)
    layout.unused = [name for name in layout.unused if not fields.INDEX_COLUMN.match(name)]
    return layout


def _free(layout: Layout) -> list[str]:
    contested = {column for columns in layout.ambiguous.values() for column in columns}
    return [column for column in layout.unused if column not in contested]


def _use_setting(wanted: Field, settings: Settings, layout: Layout, table: Table) -> bool:
    choices = settings.columns_for(wanted.name)
    for choice in choices:
        if table.has(choice.column):
            unit = choice.unit.lower() if choice.unit else wanted.unit_in(choice.column)
            layout.feeders[wanted.name] = Feeder(choice.column, How.SETTING, unit)
            layout.unused = [column for column in layout.unused if column != choice.column]
            return True
    return wanted.name in settings.columns and not choices


def _use(wanted: Field, columns: list[str], layout: Layout, how: How = How.SIMILAR) -> bool:
    """Take the one candidate, or neither of two. Says whether the field is settled."""
    if wanted.certain and wanted.name in columns:
        columns = [wanted.name]
    if len(columns) > 1:
        layout.ambiguous[wanted.name] = columns
    elif columns:
        column = columns[0]
        expected = column in (wanted.name, wanted.expected)
        layout.feeders[wanted.name] = Feeder(
            column, How.NAME if expected else how, wanted.unit_in(column)
        )
        layout.unused = [each for each in layout.unused if each != column]
    return bool(columns)


def _named_like(wanted: Field, columns: list[str], table: Table, *, loosely: bool) -> list[str]:
    named = [column for column in columns if wanted.is_called(column, loosely=loosely)]
    return [column for column in named if not loosely or _reads_as(wanted, table, column)]


def _members_like(wanted: Field, table: Table) -> list[str]:
    if wanted.top_level:
        return []
    named = (name for name, (_, key) in table.members.items() if wanted.is_called(key))
    return [name for name in named if _reads_as(wanted, table, name)]


def _reads_as(wanted: Field, table: Table, column: str) -> bool:
    examples = table.cells(column).examples()
    if wanted.loose_cells:
        return any(re.search(wanted.loose_cells, str(example)) for example in examples)
    scale = [wanted.units[unit]] if (unit := wanted.unit_in(column)) else []
    readable = 0
    for example in examples:
        try:
            wanted.read(example, *scale)
        except Unreadable:
            continue
        readable += 1
    return 2 * readable > len(examples)


def _holds_versions(table: Table, column: str) -> bool:
    if not fields.VERSION_COLUMN.fullmatch(fields.squashed(column)):
        return False
    examples = table.cells(column).examples()
    return not examples or any(fields.VERSION_CELLS.match(str(cell)) for cell in examples)


def _holds_scripts(table: Table, column: str) -> bool:
    examples = table.cells(column).examples()
    return 2 * sum(map(_is_script, examples)) > len(examples)


def _is_script(cell: object) -> bool:
    text = cell.decode("utf-8", "replace") if isinstance(cell, bytes) else cell
    if not isinstance(text, str) or fields.TRACEBACK in text:
        return False
    return fields.SCRIPT_CELLS.search(text) is not None
