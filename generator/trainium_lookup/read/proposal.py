"""Write the config that `inspect` proposes, which turns each guess into a setting.

The guesses are about which column gives each field of a result, and what each label in the `result`
column means. Saved as it is, the config reads the dataset just as the guesses did. A choice that
only the user can make is written as a comment.
"""

import glob
import math
from collections.abc import Sequence

import msgspec
import yaml

from trainium_lookup.read import fields
from trainium_lookup.read.fields import Field
from trainium_lookup.read.report import FileReport, Report
from trainium_lookup.settings import PLUGIN, Column, Settings
from trainium_lookup.support.text import counted, listed, one_line


def proposed_config(report: Report, settings: Settings) -> str | None:
    """Return the text of the config, or None if it would add nothing to the `settings`.

    It repeats the `settings` on reading the dataset, so that it can take their place.
    """
    new_columns = {}
    for field in fields.FIELDS:
        if line := _line_for_field(field, report.files, settings):
            new_columns[field.name] = line
    new_labels = {}
    for count in report.labels:
        if count.label and count.is_unknown:
            question = f"{counted(count.rows, 'row')}: is it pass, fail or excluded?"
            new_labels[count.label] = _line(count.label, "other", question)
    newly_ignored = [glob.escape(file.name) for file in report.without_results]
    if not (new_columns or new_labels or newly_ignored):
        return None

    columns = {name: _line(name, value) for name, value in settings.columns.items()}
    labels = {label: _line(label, status) for label, status in settings.labels.items()}
    lines = _section("columns", columns | new_columns) + _section("labels", labels | new_labels)
    if ignored := [*settings.ignored, *newly_ignored]:
        why = "the files that are added here hold no results" if newly_ignored else ""
        lines.append(_line("ignore_files", ignored, why))
    return "\n".join(["plugins:", f"  - {PLUGIN}:", *(f"      {line}" for line in lines)])


def _section(name: str, lines: dict[str, str]) -> list[str]:
    """Indent lines of YAML under the key `name`. Without any lines, leave out the key too."""
    if not lines:
        return []
    return [f"{name}:", *(f"  {line}" for line in lines.values())]


def _line_for_field(field: Field, files: Sequence[FileReport], settings: Settings) -> str | None:
    """Return a field's line under `columns`, or None if nothing about the field is in doubt."""
    name = field.name
    candidates = [each for file in files for each in file.layout.ambiguous.get(name, ())]
    if candidates:
        why = f"choose among {listed(dict.fromkeys(candidates))}"
        return _line_to_fill_in(name, settings, why)
    chosen = [
        file.layout.field_columns[name] for file in files if name in file.layout.field_columns
    ]
    doubts = [column.found_by.value for column in chosen if column.is_guess]
    if field.units and any(name in file.fields_in_doubt for file in files):
        doubts.append("its unit is assumed")
    if doubts:
        return _line_for_guess(field, files, settings, ", and ".join(dict.fromkeys(doubts)))
    if any(name in file.missing for file in files):
        return _line_for_missing(name, files, settings)
    return None


def _line_for_missing(name: str, files: Sequence[FileReport], settings: Settings) -> str:
    """Return the line for a field that some files lack: null where that is safe, else a comment."""
    lacking = [file for file in files if name in file.missing]
    why = "not found"
    if any(name in file.layout.field_columns for file in files):
        why += f" in {counted(len(lacking), 'file')}"
    if unused := dict.fromkeys(each for file in lacking for each in file.layout.unused):
        why += f"; unused: {listed(unused, 8)}"
    if name == "target":
        hardware_columns = [
            file.hardware.column for file in lacking if file.hardware and file.hardware.column
        ]
        if hardware_columns:
            why = f"other hardware is named in {listed(dict.fromkeys(hardware_columns))}"
        return _line_to_fill_in(name, settings, f"{why}; null if every row ran on Trainium2")
    if name in fields.REQUIRED or len(lacking) < len(files) or name in settings.columns:
        return _line_to_fill_in(name, settings, why)
    return _line(name, None, why)


def _line_for_guess(field: Field, files: Sequence[FileReport], settings: Settings, why: str) -> str:
    """Return the line that names the columns which were guessed for a field.

    Given a list of columns, each file takes the first that it has. If the order that we try would
    make any file take another column than it does now, the choice is left to the user.
    """
    units: dict[str, str | None] = {}
    for file in files:
        if chosen := file.layout.field_columns.get(field.name):
            is_assumed = field.name in file.fields_in_doubt
            units[chosen.column] = field.assumed_unit if is_assumed else chosen.unit

    def column_used(file: FileReport) -> str | None:
        chosen = file.layout.field_columns.get(field.name)
        return chosen.column if chosen else None

    def files_not_using(column: str) -> int:
        return len(
            [file for file in files if column in file.column_types and column != column_used(file)]
        )

    # A column that some files have but do not use for the field must come after those that they
    # use.
    order = sorted(units, key=files_not_using)
    for file in files:
        present = [each for each in order if each in file.column_types or each == column_used(file)]
        if present and present[0] != column_used(file):
            why = f"only some files use {listed(order)} for it"
            return _line_to_fill_in(field.name, settings, why)
    # A unit needs stating only where the column's name does not give it.
    choices: list[str | Column] = []
    for column in order:
        if units[column] == field.unit_in(column):
            choices.append(column)
        else:
            choices.append(Column(column, units[column]))
    return _line(field.name, choices[0] if len(choices) == 1 else choices, why)


def _line_to_fill_in(name: str, settings: Settings, why: str) -> str:
    """Return a line that changes nothing until the user names a column in it."""
    if name in settings.columns:
        return _line(name, settings.columns[name], f"add a column: {why}")
    return f"# {_line(name, 'COLUMN', why)}"


def _line(key: str, value: object, comment: str = "") -> str:
    """Write one key and its value as a line of YAML, with any comment after it."""
    setting = f"{_inline_yaml(key)}: {_inline_yaml(msgspec.to_builtins(value))}"
    return f"{setting}  # {one_line(comment, 300)}" if comment else setting


def _inline_yaml(value: object) -> str:
    """Write a value as YAML on one line, quoted and escaped as the dataset's names may need."""
    # Only in double quotes is a line break written as an escape.
    style = '"' if "\\n" in repr(value) else None
    # The value is dumped inside a list, because PyYAML would put a line "..." after a bare one.
    in_list = yaml.safe_dump([value], default_flow_style=True, default_style=style, width=math.inf)
    return in_list.strip().removeprefix("[").removesuffix("]")
