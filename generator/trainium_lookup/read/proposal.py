"""A config that settles what was guessed.

Pasted as it is, it reads the dataset just as the guesses did. A choice that only the user can make
stands in it as a comment.
"""

import glob
import math
from collections.abc import Iterator, Sequence

import msgspec
import yaml

from trainium_lookup.read import fields
from trainium_lookup.read.fields import Field
from trainium_lookup.read.report import FileReport, Report
from trainium_lookup.settings import PLUGIN, Column, Settings
from trainium_lookup.support.text import counted, listed, one_line


def proposed_config(report: Report, settings: Settings) -> str | None:
    """It holds the `settings` too, so it can take their place. None if it would add nothing."""
    columns = {name: _line(name, value) for name, value in settings.columns.items()}
    labels = {label: _line(label, status) for label, status in settings.labels.items()}
    new_columns = {
        each.name: line for each in fields.FIELDS if (line := _column(each, report.files, settings))
    }
    new_labels = {
        count.label: _line(
            count.label, "other", f"{counted(count.rows, 'row')}: is it pass, fail or excluded?"
        )
        for count in report.labels
        if count.label and count.is_unknown
    }
    useless = [glob.escape(file.name) for file in report.passed_over]
    if not (new_columns or new_labels or useless):
        return None
    lines = [
        *_section("columns", columns | new_columns),
        *_section("labels", labels | new_labels),
    ]
    if ignored := [*settings.ignored, *useless]:
        why = "no results were found in what is added here" if useless else ""
        lines.append(_line("ignore_files", ignored, why))
    return "\n".join(["plugins:", f"  - {PLUGIN}:", *(f"      {line}" for line in lines)])


def _section(name: str, lines: dict[str, str]) -> Iterator[str]:
    if lines:
        yield f"{name}:"
        yield from (f"  {line}" for line in lines.values())


def _column(field: Field, files: Sequence[FileReport], settings: Settings) -> str | None:
    name = field.name
    rivals = dict.fromkeys(each for file in files for each in file.layout.ambiguous.get(name, ()))
    if rivals:
        return _open_choice(name, settings, f"choose among {listed(rivals)}")
    feeders = [feeder for file in files if (feeder := file.layout.feeders.get(name))]
    doubts = [feeder.how.value for feeder in feeders if feeder.is_guess]
    if field.units and any(name in file.cautions for file in files):
        doubts.append("its unit is assumed")
    if doubts:
        return _guessed(field, files, settings, ", and ".join(dict.fromkeys(doubts)))
    lacking = [file for file in files if name in file.missing]
    if not lacking:
        return None
    unused = listed(dict.fromkeys(each for file in lacking for each in file.layout.unused), 8)
    found = f"not found in {counted(len(lacking), 'file')}" if feeders else "not found"
    why = f"{found}; unused: {unused}" if unused else found
    if name == "target":
        seen = [file.hardware.column for file in lacking if file.hardware and file.hardware.column]
        why = f"other hardware stands in {listed(dict.fromkeys(seen))}" if seen else why
        return _open_choice(name, settings, f"{why}; null if every row ran on Trainium2")
    if name in fields.REQUIRED or len(lacking) < len(files) or name in settings.columns:
        return _open_choice(name, settings, why)
    return _line(name, None, why)


def _guessed(field: Field, files: Sequence[FileReport], settings: Settings, why: str) -> str:
    """A file takes the first choice that it has, so one that any file passes over goes later."""
    chosen = [(file, file.layout.feeders.get(field.name)) for file in files]
    units = {
        feeder.column: field.assumed_unit if field.name in file.cautions else feeder.unit
        for file, feeder in chosen
        if feeder
    }
    taken = [(file, feeder.column if feeder else None) for file, feeder in chosen]
    order = sorted(
        units, key=lambda each: sum(each in file.types and each != used for file, used in taken)
    )
    for file, used in taken:
        if next((each for each in order if each in file.types or each == used), None) != used:
            return _open_choice(field.name, settings, f"only some files use {listed(order)} for it")
    choices = [
        each if units[each] == field.unit_in(each) else Column(each, units[each]) for each in order
    ]
    return _line(field.name, choices[0] if len(choices) == 1 else choices, why)


def _open_choice(name: str, settings: Settings, why: str) -> str:
    if name in settings.columns:
        return _line(name, settings.columns[name], f"add a column: {why}")
    return f"# {_line(name, 'COLUMN', why)}"


def _line(key: str, value: object, comment: str = "") -> str:
    """YAML quotes and escapes the dataset's own names, whatever is in them."""
    setting = f"{_flow(key)}: {_flow(msgspec.to_builtins(value))}"
    return f"{setting}  # {one_line(comment, 300)}" if comment else setting


def _flow(value: object) -> str:
    # Only in double quotes does a line break stay on one line.
    style = '"' if "\\n" in repr(value) else None
    text = yaml.safe_dump([value], default_flow_style=True, default_style=style, width=math.inf)
    return text.strip()[1:-1]
