"""Read a snapshot's files into results, with a report of how they were read.

A snapshot is a stored copy of the dataset. A *field* is one fact of a result, such as its model's
id, and a file's *layout* says which column gives each field. A row's *stack* is its compiler and
library version, and its *target* is the hardware that it ran on.
"""

import glob
import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from trainium_lookup import limits
from trainium_lookup.read import fields, values
from trainium_lookup.read.layout import Layout, check_settings, find_layout
from trainium_lookup.read.other_hardware import HardwareMention, find_other_hardware
from trainium_lookup.read.parquet import DataFile, Totals
from trainium_lookup.read.report import EXAMPLES_SHOWN, FileReport, LabelCount, Report
from trainium_lookup.read.rows import RowNotes, RowReader
from trainium_lookup.records import VERDICT_FIELDS, Result, RowWithoutStack, is_trn2
from trainium_lookup.settings import Settings, settings_example
from trainium_lookup.snapshot.contents import CARD, Snapshot
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line

# These are values for the `wanted` argument of `read`. Besides the names of fields, it takes two
# words: "extra" keeps the cells of the columns that give no field, and "examples" keeps a few
# values of each column for `inspect` to print.
ALL_FIELDS = (*fields.BY_NAME, "extra")
WITH_EXAMPLES = (*ALL_FIELDS, "examples")


@dataclass(frozen=True, slots=True)
class Dataset:
    """The rows of a snapshot, with a report of how they were read.

    `settings` are those that it was read with: the user's, and for the rest those stored in the
    snapshot. `rows_without_stack` are the rows whose stack or hardware is unknown.
    """

    results: Sequence[Result]
    report: Report
    made_up: bool
    settings: Settings
    rows_without_stack: Sequence[RowWithoutStack] = ()

    def require_usable(self) -> None:
        """Refuse a dataset that would make a wrong or an empty site."""
        for file in self.report.files:
            _require_usable(file)
        if not self.results:
            raise Problem(
                f"The dataset is empty: {self._why_empty()}.\n"
                "Check the source. `trainium-lookup inspect` shows how it is read."
            )
        if not any(result.is_for_trn2 for result in self.results):
            targets = listed(filter(None, self.report.targets))
            raise Problem(
                f"The dataset has no rows for trn2. Its targets are: {targets}.\n"
                'If those are not hardware, set "target: null" under "columns" in mkdocs.yml.'
            )

    def _why_empty(self) -> str:
        """Say why no row gave a result."""
        if skipped := self.report.skipped_rows():
            return "; ".join(skipped)
        if self.report.ignored:
            return '"ignore_files" leaves no rows'
        return "its files have no rows"


def read(
    snapshot: Snapshot,
    settings: Settings,
    wanted: Collection[str] | None = None,
    unread: Sequence[str] = (),
) -> Dataset:
    """Read a snapshot file by file, since each may have its own columns and types.

    Only the `wanted` fields are read, or all of them if it is None. `unread` names the Parquet
    files in the source's folder that are not in the snapshot, so that the report can mention them.
    """
    wanted = wanted or ALL_FIELDS
    settings = settings.with_defaults_from(snapshot.reading)
    limits.enforce(len(snapshot.files.get(CARD, b"")), limits.CARD_BYTES, CARD, "bytes")
    files = _open_files(snapshot, settings)
    if files:
        check_settings(settings, files)
    results: list[Result] = []
    reports = []
    for file in console.progress([file for file in files if file.rows], "Reading"):
        with _suggesting_to_ignore(file.path):
            file_results, file_report = _read_file(file, settings, wanted)
        results += file_results
        reports.append(file_report)
    limits.enforce(len({each.stack for each in results}), limits.STACKS, "The dataset", "stacks")
    # If no file seems to hold results, their columns were probably not recognised. All of them
    # then count as used, so that the error names the columns that are missing.
    used = [each for each in reports if each.layout.may_hold_results] or reports
    used_names = {each.name for each in used}
    report = Report(
        files=used,
        labels=_count_labels(results, settings),
        targets=Counter(result.target for result in results),
        without_results=[each for each in reports if each.name not in used_names],
        ignored=[name for name in snapshot.tables if settings.ignores(name)],
        unread=[name for name in unread if not settings.ignores(name)],
    )
    made_up = snapshot.sample or any(file.made_up for file in files)
    rows_without_stack: list[RowWithoutStack] = []
    for file_report in used:
        for rows in file_report.notes.rows_without_stack.values():
            rows_without_stack += rows
    return Dataset(results, report, made_up, settings, rows_without_stack)


def earlier_results(snapshot: Snapshot, settings: Settings) -> list[Result]:
    """Read only the verdicts of an older snapshot, so that a new pull can be compared with it.

    The settings are not checked against it, since they may name columns that only newer files have.
    """
    results: list[Result] = []
    for file in _open_files(snapshot, settings):
        if file.rows:
            layout = find_layout(file, settings, VERDICT_FIELDS)
            results += RowReader(file, layout, VERDICT_FIELDS).results(settings.labels)
            file.release()
    return results


def _open_files(snapshot: Snapshot, settings: Settings) -> list[DataFile]:
    """Open every Parquet file that the settings do not ignore."""
    totals = Totals()
    files = []
    for path, content in snapshot.tables.items():
        if not settings.ignores(path):
            with _suggesting_to_ignore(path):
                files.append(DataFile(path, content, totals))
    return files


def _read_file(
    file: DataFile, settings: Settings, wanted: Collection[str]
) -> tuple[list[Result], FileReport]:
    """Read the rows of one file, and report how it was read."""
    layout = find_layout(file, settings, wanted)
    reader = RowReader(file, layout, wanted)
    results = reader.results(settings.labels) if layout.may_hold_results else []
    cautions = dict(_cautions(file, layout, results, wanted))
    found = _fields_found(layout, reader.notes, settings) | set(cautions)
    hardware = None
    gives_no_target = bool(results) and not any(result.target for result in results)
    if gives_no_target and not settings.has_no_column("target"):
        hardware = find_other_hardware(file, layout)
    types = file.types()
    examples = {}
    if "examples" in wanted:
        examples = {column: _examples(file, column) for column in types}
    report = FileReport(
        name=file.name,
        rows=file.rows,
        columns=file.columns,
        column_types=types,
        examples=examples,
        layout=layout,
        missing=[name for name in fields.BY_NAME if name in wanted and name not in found],
        fields_in_doubt=cautions,
        notes=reader.notes,
        hardware=hardware,
    )
    file.release()
    return results, report


def _examples(file: DataFile, column: str) -> list[str]:
    """Return a few values of a column, each shortened to fit in the table that `inspect` prints."""
    return [
        one_line(values.text(cell), 40) for cell in file.cells(column).examples()[:EXAMPLES_SHOWN]
    ]


def _fields_found(layout: Layout, notes: RowNotes, settings: Settings) -> set[str]:
    """Name the fields that are not missing: the file gives them, or the user expects no column."""
    found = {*layout.field_columns, *layout.ambiguous}
    if layout.has_versions or notes.versions_from_scripts:
        found.add("versions")
    if notes.has_packages_from_scripts:
        found.add("packages")
    not_expected = {name for name in fields.BY_NAME if settings.has_no_column(name)}
    return found | (not_expected - set(fields.REQUIRED))


def _cautions(
    file: DataFile, layout: Layout, results: Sequence[Result], wanted: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Yield each field whose values may be misread, with the reason.

    The reason completes a sentence that starts with the field's name.
    """
    for name in ("neuronx_cc", "library", "library_version"):
        if field_column := layout.field_columns.get(name):
            if any(isinstance(cell, float) for cell in file.cells(field_column.column).examples()):
                yield name, "is stored as a number, which cannot tell 5.1 from 5.10"
        elif results:
            yield name, "is taken from the versions"
    targets = {result.target for result in results}
    if None in targets and any(target and not is_trn2(target) for target in targets):
        yield "target", "is empty in some rows, which count as trn2 although others are not"
    for name, field_column in layout.field_columns.items():
        definition = fields.BY_NAME[name]
        if name in wanted and definition.units and not field_column.unit:
            examples = file.cells(field_column.column).examples()
            if any(_is_number_without_unit(cell) for cell in examples):
                yield name, f"states no unit, so it is taken as {definition.assumed_unit}"


def _is_number_without_unit(cell: object) -> bool:
    return str(cell).replace(".", "").strip().isdigit()


def _count_labels(results: Sequence[Result], settings: Settings) -> list[LabelCount]:
    """Count the rows for each value of the `result` column, the commonest first."""
    in_settings = {label.casefold() for label in settings.labels}
    return [
        LabelCount(
            label=label,
            status=fields.classify(label, settings.labels),
            rows=rows,
            is_in_settings=(label or "").casefold() in in_settings,
        )
        for label, rows in Counter(result.label for result in results).most_common()
    ]


def _require_usable(file: FileReport) -> None:
    """Refuse a file that lacks a required column, or whose hardware is in doubt."""
    for name in (*fields.REQUIRED, "target"):
        if columns := file.layout.ambiguous.get(name):
            cause = f"has more than one column that could be {name}: {listed(columns)}"
        elif name in file.missing and name in fields.REQUIRED:
            cause = f"has no {name} column. It has: {listed(file.columns)}"
        else:
            continue
        raise Problem(
            f'{file.name} {cause}.\nName the column under "columns" in mkdocs.yml, and pass that '
            f"file with --config:\n\n{settings_example('columns:', f'  {name}: COLUMN')}\n\n"
            f"Or leave the file out, with {_setting_to_ignore(file.name)}."
        )
    if file.hardware:
        raise Problem(_other_hardware_message(file.name, file.hardware))


def _other_hardware_message(file: str, mention: HardwareMention) -> str:
    """Write the error for a file that has no target column, but names other hardware."""
    if mention.column:
        purpose = "To read each row's hardware from there"
        setting = settings_example("columns:", f"  target: {one_line(mention.column)}")
        alternative = f"To leave the file out, set {_setting_to_ignore(file)}. "
    else:
        purpose = "To leave the file out"
        setting = settings_example(_setting_to_ignore(file))
        alternative = ""
    return (
        f"{file} has no target column, but {one_line(mention.where)} names other hardware: "
        f"{one_line(mention.text)}\n{purpose}, put this in mkdocs.yml and pass that file with "
        f"--config:\n\n{setting}\n\n{alternative}"
        'If every row did run on Trainium2, set "target: null" under "columns".'
    )


def _setting_to_ignore(file: str) -> str:
    """Write the line of YAML that leaves out exactly this file."""
    return f"ignore_files: [{json.dumps(glob.escape(file), ensure_ascii=False)}]"


@contextmanager
def _suggesting_to_ignore(file: str) -> Iterator[None]:
    """Add to any problem with a file the setting that leaves the file out."""
    try:
        yield
    except Problem as error:
        setting = _setting_to_ignore(one_line(file, 200))
        raise Problem(f"{error}\nTo leave the file out, set {setting} in mkdocs.yml.") from error
