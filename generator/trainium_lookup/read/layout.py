"""Decide which column of a file gives each field.

A field is one fact of a result, such as its model's id. `fields` lists the names that its column
may have.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum

from trainium_lookup.read import fields
from trainium_lookup.read.fields import Field
from trainium_lookup.read.parquet import DataFile
from trainium_lookup.read.values import Unreadable
from trainium_lookup.settings import Settings
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line


class FoundBy(StrEnum):
    """How a column was chosen for a field, in the words that `inspect` prints."""

    SETTING = "named in the settings"
    EXPECTED_NAME = "the expected name"
    SIMILAR_NAME = "guessed from its name"
    CONTENT = "guessed from its content"


@dataclass(frozen=True, slots=True)
class FieldColumn:
    """The column that gives a field, with the unit that its name or a setting states."""

    column: str
    found_by: FoundBy
    unit: str | None = None

    @property
    def is_guess(self) -> bool:
        return self.found_by in (FoundBy.SIMILAR_NAME, FoundBy.CONTENT)


@dataclass(slots=True)
class Layout:
    """What each column of one file is for.

    `field_columns` has the column of each field. `ambiguous` has the fields that several columns
    could give, none of which is used. `version_columns` maps a column to the package whose version
    it holds. `unused` lists every other column, the ambiguous ones included.
    """

    field_columns: dict[str, FieldColumn] = field(default_factory=dict)
    ambiguous: dict[str, list[str]] = field(default_factory=dict)
    version_columns: dict[str, str] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)

    def candidates(self, name: str) -> list[str]:
        """Return the column that gives a field, or else those that could."""
        if name in self.field_columns:
            return [self.field_columns[name].column]
        return self.ambiguous.get(name, [])

    @property
    def unclaimed(self) -> list[str]:
        """The unused columns that are not already candidates for a field."""
        contested = {column for columns in self.ambiguous.values() for column in columns}
        return [column for column in self.unused if column not in contested]

    @property
    def has_versions(self) -> bool:
        """Whether any column gives the versions of packages, besides the compiler and library."""
        return "versions" in self.field_columns or bool(self.version_columns)

    @property
    def may_hold_results(self) -> bool:
        """Whether any column could give a result, a compiler or versions."""
        named = any(self.candidates(name) for name in fields.SIGNS_OF_RESULTS)
        return named or "neuronx-cc" in self.version_columns.values()

    def assign(self, name: str, chosen: FieldColumn) -> None:
        """Use a column for the field called `name`."""
        self.field_columns[name] = chosen
        self.unused = [column for column in self.unused if column != chosen.column]


def check_settings(settings: Settings, files: Collection[DataFile]) -> None:
    """Refuse a `columns` setting that names an unknown field, column or unit."""
    present = dict.fromkeys(column for file in files for column in (*file.columns, *file.members))
    for name in settings.columns:
        if name not in fields.BY_NAME:
            raise Problem(
                f'"columns" in mkdocs.yml names the unknown field {one_line(name)}.\n'
                f"The fields are: {listed(fields.BY_NAME)}."
            )
        units = fields.BY_NAME[name].units
        for choice in settings.columns_for(name):
            if not any(file.has(choice.column) for file in files):
                raise Problem(
                    f'"columns" in mkdocs.yml reads {name} from {one_line(choice.column)}, '
                    f"which no file has.\nThe files have: {listed(present)}."
                )
            if choice.unit and choice.unit.lower() not in units:
                raise Problem(
                    f'"columns" in mkdocs.yml gives {name} the unknown unit '
                    f"{one_line(choice.unit)}.\nIt takes: {listed(units) or 'no unit'}."
                )


def find_layout(file: DataFile, settings: Settings, wanted: Collection[str]) -> Layout:
    """Choose a column for each field.

    The user's settings come first, then clear names, vague names and the members of structs. Last,
    a column is taken for the script if its cells are Python, provided that scripts are `wanted`.
    """
    layout = Layout(unused=list(file.columns))

    def unresolved_fields() -> list[Field]:
        """List the fields that have no candidate yet, except those that the user set to null."""
        return [
            each
            for each in fields.FIELDS
            if not (layout.candidates(each.name) or settings.has_no_column(each.name))
        ]

    for each in fields.FIELDS:
        _use_setting(each, settings, layout, file)
    for each in unresolved_fields():
        _choose(each, [column for column in layout.unclaimed if each.is_called(column)], layout)
    for each in unresolved_fields():
        named = [column for column in layout.unclaimed if each.is_vaguely_called(column)]
        _choose(each, [column for column in named if _cells_fit(each, file, column)], layout)
    for each in unresolved_fields():
        _choose(each, _fitting_members(each, file), layout)
    for column in layout.unclaimed:
        if _holds_versions(file, column):
            layout.version_columns[column] = fields.package_name(column)
            layout.unused.remove(column)
    script = fields.BY_NAME["run_py"]
    if script in unresolved_fields() and script.name in wanted:
        columns = [column for column in layout.unclaimed if _holds_scripts(file, column)]
        _choose(script, columns, layout, FoundBy.CONTENT)
    layout.unused = [name for name in layout.unused if not fields.INDEX_COLUMN.match(name)]
    return layout


def _use_setting(definition: Field, settings: Settings, layout: Layout, file: DataFile) -> None:
    """Use the first of the columns that the user named for a field, if the file has any."""
    for choice in settings.columns_for(definition.name):
        if file.has(choice.column):
            unit = choice.unit.lower() if choice.unit else definition.unit_in(choice.column)
            layout.assign(definition.name, FieldColumn(choice.column, FoundBy.SETTING, unit))
            break


def _choose(
    definition: Field,
    columns: list[str],
    layout: Layout,
    found_by: FoundBy = FoundBy.SIMILAR_NAME,
) -> None:
    """Use the only candidate for a field. If there are several, mark the field as ambiguous."""
    if definition.exact_name_wins and definition.name in columns:
        columns = [definition.name]
    if len(columns) > 1:
        layout.ambiguous[definition.name] = columns
    elif columns:
        (column,) = columns
        if column in (definition.name, definition.expected_column):
            found_by = FoundBy.EXPECTED_NAME
        layout.assign(definition.name, FieldColumn(column, found_by, definition.unit_in(column)))


def _fitting_members(definition: Field, file: DataFile) -> list[str]:
    """List the members of structs whose name and cells both fit a field."""
    if definition.never_in_struct:
        return []
    named = [dotted for dotted, key in file.members.items() if definition.is_called(key)]
    return [dotted for dotted in named if _cells_fit(definition, file, dotted)]


def _cells_fit(definition: Field, file: DataFile, column: str) -> bool:
    """Tell whether a column's cells look like the values of a field."""
    examples = file.cells(column).examples()
    if definition.cell_pattern:
        return any(re.search(definition.cell_pattern, str(example)) for example in examples)
    read = definition.reader(definition.unit_in(column))
    readable = 0
    for example in examples:
        try:
            read(example)
        except Unreadable:
            continue
        readable += 1
    return readable > len(examples) / 2


def _holds_versions(file: DataFile, column: str) -> bool:
    """Tell whether a column is named after a package, and is empty or has a version in it."""
    if not fields.VERSION_COLUMN.fullmatch(fields.without_separators(column)):
        return False
    examples = file.cells(column).examples()
    return not examples or any(fields.VERSION_CELLS.match(str(cell)) for cell in examples)


def _holds_scripts(file: DataFile, column: str) -> bool:
    """Tell whether most of a column's cells are Python."""
    examples = file.cells(column).examples()
    scripts = [cell for cell in examples if _is_script(cell)]
    return len(scripts) > len(examples) / 2


def _is_script(cell: object) -> bool:
    """Tell whether a cell is Python that imports a module, and is not a traceback."""
    text = cell.decode("utf-8", "replace") if isinstance(cell, bytes) else cell
    if not isinstance(text, str) or fields.TRACEBACK in text:
        return False
    return fields.SCRIPT_CELLS.search(text) is not None
