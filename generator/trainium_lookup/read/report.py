"""Describe how a dataset was read: in full for `inspect`, and as warnings for other commands.

A *field* is one fact of a result, such as its model's id. A *label* is a value of the `result`
column, such as PASS, and a *target* is the hardware that a row ran on.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from trainium_lookup.read import fields
from trainium_lookup.read.layout import FieldColumn, Layout
from trainium_lookup.read.other_hardware import HardwareMention
from trainium_lookup.read.rows import RowNotes
from trainium_lookup.records import Status, is_trn2
from trainium_lookup.support.text import counted, listed, one_line

# How many values of each column `inspect` prints.
EXAMPLES_SHOWN = 3
_WORST_FIRST = (Status.FAIL, Status.OTHER, Status.PASS, Status.EXCLUDED)
_FROM_SCRIPTS = "the script's opening comment"


@dataclass(frozen=True, slots=True)
class FileReport:
    """How one file was read.

    `column_types` and `examples` are keyed by column, and cover the members of structs too.
    `missing` are the fields that were looked for and not found. `fields_in_doubt` maps a field to
    the reason why its values may be misread, such as "states no unit". `hardware` is other hardware
    that the file names although it has no target column.
    """

    name: str
    rows: int
    columns: Sequence[str]
    column_types: Mapping[str, str]
    examples: Mapping[str, Sequence[str]]
    layout: Layout
    missing: Sequence[str]
    fields_in_doubt: dict[str, str]
    notes: RowNotes
    hardware: HardwareMention | None


@dataclass(frozen=True, slots=True)
class LabelCount:
    """One value of the `result` column, with the status that it counts as and its rows."""

    label: str | None
    status: Status
    rows: int
    is_in_settings: bool

    @property
    def is_unknown(self) -> bool:
        """Whether neither the reader nor the user's settings say what the label means."""
        return self.status is Status.OTHER and not self.is_in_settings

    @property
    def printable_label(self) -> str:
        return "(empty)" if self.label is None else one_line(self.label, 60)


@dataclass(frozen=True, slots=True)
class Report:
    """How a whole dataset was read. As a string, it is what `inspect` prints.

    `targets` counts the rows for each kind of hardware. Three kinds of file give no results: those
    `without_results`, those `ignored` by a setting, and the `unread` ones, which lie in the folder
    that --from names but are no part of the dataset.
    """

    files: Sequence[FileReport]
    labels: Sequence[LabelCount]
    targets: Mapping[str | None, int]
    without_results: Sequence[FileReport] = ()
    ignored: Sequence[str] = ()
    unread: Sequence[str] = ()

    def doubts(self) -> list[str]:
        """List everything that was guessed, skipped or not found, each once."""
        return [
            *self._doubts_about_columns(),
            *self.skipped_rows(),
            *self._skipped_files(),
            *self._unknown_values(),
        ]

    def skipped_rows(self) -> list[str]:
        """Describe the rows that give no result, with their models where those are known."""
        skipped = Counter[str]()
        for file in self.files:
            skipped.update(file.notes.skipped)
        lines = [f"skipped {counted(rows, 'row')} with {why}" for why, rows in skipped.items()]
        for file in self.files:
            for why, rows in file.notes.rows_without_stack.items():
                # Failures come first, since a long list is cut short and they matter most.
                in_order = sorted(rows, key=lambda row: _WORST_FIRST.index(row.status))
                names = dict.fromkeys(
                    f"{row.model_id} ({row.label or 'no label'})" for row in in_order
                )
                lines.append(
                    f"skipped {counted(len(rows), 'row')} with {why} in {file.name}: "
                    f"{listed(names)}"
                )
        return lines

    def __str__(self) -> str:
        lines = []
        for files in self._files_by_layout():
            lines += [*_describe(files), ""]
        if self.ignored:
            lines += [f"Ignored: {listed(self.ignored, most=1000)}", ""]
        lines.append("Labels")
        for count in self.labels:
            lines.append(f"  {count.printable_label:<24} {count.status:<14} {count.rows:>9,}")
        lines += ["", "Targets"]
        for target, rows in self.targets.items():
            role = "Trainium2" if target is None or is_trn2(target) else "other hardware"
            lines.append(f"  {one_line(target or '(empty)', 60):<24} {role:<14} {rows:>9,}")
        doubts = self.doubts()
        lines += ["", "Guessed or not found" if doubts else "Nothing was guessed."]
        lines += [f"  {doubt}" for doubt in doubts]
        return "\n".join(lines)

    def _files_by_layout(self) -> list[list[FileReport]]:
        """Group the files that have the same columns, and use them in the same way."""
        groups: dict[object, list[FileReport]] = {}
        for file in (*self.files, *self.without_results):
            groups.setdefault((frozenset(file.column_types), *_field_lines(file)), []).append(file)
        return list(groups.values())

    def _doubts_about_columns(self) -> Iterator[str]:
        """Yield each doubt once, and name its files unless it holds for all of them."""
        files_with: dict[str, list[str]] = {}
        for file in self.files:
            for doubt in _doubts_about(file):
                files_with.setdefault(doubt, []).append(file.name)
        for doubt, names in files_with.items():
            yield doubt if len(names) == len(self.files) else f"{doubt} ({listed(names, most=2)})"

    def _skipped_files(self) -> Iterator[str]:
        """Yield a warning for the files that gave no results although no setting ignores them."""
        for file in self.without_results:
            yield (
                f"skipped {file.name}, which has neither results nor a compiler "
                '(see "ignore_files")'
            )
        if self.unread:
            yield (
                f"did not read {listed(self.unread)}: only the files under data/, or else at the "
                'top, are read, and of a snapshot only its own (see "ignore_files")'
            )

    def _unknown_values(self) -> Iterator[str]:
        """Yield the doubts about unknown labels, and about targets that only resemble trn2."""
        unknown = [
            f"{count.printable_label} ({counted(count.rows, 'row')})"
            for count in self.labels
            if count.is_unknown
        ]
        if unknown:
            yield f"unknown labels count as other, never as a pass: {listed(unknown, 8)}"
        for target, rows in self.targets.items():
            if target and fields.NEARLY_TRN2.search(target) and not is_trn2(target):
                what = f"{one_line(target)} ({counted(rows, 'row')})"
                yield f"the target {what} is not taken for trn2, and decides no status"


def _doubts_about(file: FileReport) -> Iterator[str]:
    """Yield all that was guessed, missing or unreadable in one file's columns."""
    for name, chosen in file.layout.field_columns.items():
        if chosen.is_guess:
            yield f"{name} is read from {_column_and_reason(chosen)}"
    for name, caution in file.fields_in_doubt.items():
        yield f"{name} {caution}"
    for name, columns in file.layout.ambiguous.items():
        yield f"{name} is ambiguous: it could be any of {listed(columns)}, so none is used"
    if models := file.notes.filled_in:
        yield (
            f"{counted(len(models), 'row')} with an empty compiler, library or library version "
            f"took that of the file's other rows: {listed(dict.fromkeys(models), most=10)}"
        )
    if file.missing:
        yield f"no column gives {listed(file.missing)}"
    for column, cells in file.notes.unreadable.items():
        # A row whose model id cannot be read is reported as skipped instead.
        if column not in file.layout.candidates("model_id"):
            row, cell = next(iter(cells.items()))
            yield (
                f"{counted(len(cells), 'cell')} of {one_line(column)} could not be read and went "
                f'to "extra", such as "{one_line(str(cell), 40)}" in row {row + 1}'
            )


def _describe(files: Sequence[FileReport]) -> Iterator[str]:
    """Yield the lines that `inspect` prints for a group of files with one layout."""
    if len(files) > 1:
        yield f"{counted(len(files), 'file')} with the same columns"
    for file in files:
        yield f"{file.name}: {counted(file.rows, 'row')}"
    yield f"\n  {'Field':<16} Read from"
    yield from _field_lines(files[0])
    skipped = Counter[str]()
    for file in files:
        skipped.update(file.notes.skipped)
        skipped.update({why: len(rows) for why, rows in file.notes.rows_without_stack.items()})
    for why, rows in skipped.items():
        yield f"  {'skipped':<16} {counted(rows, 'row')} with {why}"
    yield f"\n  {'Column':<20} {'Type':<22} Some values"
    for column in files[0].column_types:
        types = " or ".join(
            dict.fromkeys(one_line(file.column_types[column], 40) for file in files)
        )
        seen = dict.fromkeys(each for file in files for each in file.examples.get(column, ()))
        examples = " | ".join(list(seen)[:EXAMPLES_SHOWN]) or "(empty)"
        yield f"  {one_line(column):<20} {types:<22} {examples}"


def _field_lines(file: FileReport) -> Iterator[str]:
    """Yield the lines that say where each field comes from, and one for the unused columns."""
    for name in fields.BY_NAME:
        origins = list(_origins(file, name))
        if not origins:
            origins = [_why_no_origin(file, name)]
        for origin in origins:
            yield f"  {name:<16} {origin}"
    yield f"  {'unused':<16} {listed(sorted(file.layout.unused), most=1000) or 'none'}"


def _origins(file: FileReport, name: str) -> Iterator[str]:
    """Describe where the values of one field come from."""
    layout, notes = file.layout, file.notes
    if name in layout.field_columns:
        yield _column_and_reason(layout.field_columns[name])
    if name in layout.ambiguous:
        yield f"ambiguous, none used: {listed(layout.ambiguous[name])}"
    if name == "packages" and notes.has_packages_from_scripts:
        yield f"{_FROM_SCRIPTS}, where no column gives them"
    if name == "versions" and layout.version_columns:
        yield f"{listed(sorted(layout.version_columns))} (a column for each)"
    if name == "versions" and notes.versions_from_scripts:
        yield f"{_FROM_SCRIPTS}, for {listed(sorted(notes.versions_from_scripts))}"


def _why_no_origin(file: FileReport, name: str) -> str:
    if name in file.missing:
        return "missing"
    return file.fields_in_doubt.get(name, "set to null in the settings")


def _column_and_reason(chosen: FieldColumn) -> str:
    """Name a field's column and how it was found: "elapsed_ms (guessed from its name, in ms)"."""
    unit = f", in {chosen.unit}" if chosen.unit else ""
    return f"{one_line(chosen.column)} ({chosen.found_by}{unit})"
