"""How a dataset was read: in full for `inspect`, and in short wherever it is built."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from trainium_lookup.read import fields
from trainium_lookup.read.hardware import Sighting
from trainium_lookup.read.layout import Feeder, Layout
from trainium_lookup.read.rows import Losses
from trainium_lookup.records import Status, is_trn2
from trainium_lookup.support.text import counted, listed, one_line

EXAMPLES = 3
_URGENCY = (Status.FAIL, Status.OTHER, Status.PASS, Status.EXCLUDED)


@dataclass(frozen=True, slots=True)
class FileReport:
    """`missing` are the fields that were looked for and have no column.

    `cautions` are doubts about a column's cells, by field. `hardware` is other hardware that the
    file names although it has no target. `types` and `examples` cover a struct's members too.
    """

    name: str
    rows: int
    columns: Sequence[str]
    types: Mapping[str, str]
    examples: Mapping[str, Sequence[str]]
    layout: Layout
    missing: Sequence[str]
    cautions: dict[str, str]
    losses: Losses
    hardware: Sighting | None


@dataclass(frozen=True, slots=True)
class LabelCount:
    label: str | None
    status: Status
    rows: int
    chosen: bool

    @property
    def is_unknown(self) -> bool:
        return self.status is Status.OTHER and not self.chosen


@dataclass(frozen=True, slots=True)
class Report:
    """`passed_over` are the files that hold no tests, and `ignored` those left out on request.

    `unread` are Parquet files in the source's folder that are no part of the dataset.
    """

    files: Sequence[FileReport]
    labels: Sequence[LabelCount]
    targets: Mapping[str | None, int]
    passed_over: Sequence[FileReport] = ()
    ignored: Sequence[str] = ()
    unread: Sequence[str] = ()

    def skips(self) -> list[str]:
        """The rows that decide nothing, with their models where those are known."""
        skipped = sum((file.losses.skipped for file in self.files), Counter[str]())
        lines = [f"skipped {counted(rows, 'row')} with {why}" for why, rows in skipped.items()]
        for file in self.files:
            for why, rows in file.losses.unplaced.items():
                # A lost failure matters most, so it is the last to be left unnamed.
                worst = sorted(rows, key=lambda row: _URGENCY.index(row.status))
                names = dict.fromkeys(
                    f"{row.model_id} ({row.label or 'no label'})" for row in worst
                )
                lines.append(
                    f"skipped {counted(len(rows), 'row')} with {why} in {file.name}: "
                    f"{listed(names)}"
                )
        return lines

    def doubts(self) -> list[str]:
        """Everything that was guessed or done without, each said once."""
        names: dict[str, list[str]] = {}
        for file in self.files:
            for doubt in _doubts_about(file):
                names.setdefault(doubt, []).append(file.name)
        doubts = [
            doubt if len(files) == len(self.files) else f"{doubt} ({listed(files, most=2)})"
            for doubt, files in names.items()
        ]
        doubts += self.skips()
        doubts += [
            f"passed over {file.name}, which has neither results nor a compiler "
            '(see "ignore_files")'
            for file in self.passed_over
        ]
        if self.unread:
            doubts.append(
                f"did not read {listed(self.unread)}: only the files under data/, or else at the "
                'top, are read, and of a snapshot only its own (see "ignore_files")'
            )
        unknown = [
            f"{_label(count)} ({counted(count.rows, 'row')})"
            for count in self.labels
            if count.is_unknown
        ]
        if unknown:
            doubts.append(f"unknown labels count as other, never as a pass: {listed(unknown, 8)}")
        for target, rows in self.targets.items():
            if target and fields.NEARLY_TRN2.search(target) and not is_trn2(target):
                what = f"{one_line(target)} ({counted(rows, 'row')})"
                doubts.append(f"the target {what} is not taken for trn2, and decides no status")
        return doubts

    def __str__(self) -> str:
        alike: dict[object, list[FileReport]] = {}
        for file in (*self.files, *self.passed_over):
            alike.setdefault((frozenset(file.types), *_fields_of(file)), []).append(file)
        lines = [line for files in alike.values() for line in (*_describe(files), "")]
        if self.ignored:
            lines += [f"Ignored: {listed(self.ignored, most=1000)}", ""]
        lines.append("Labels")
        lines += [
            f"  {_label(count):<24} {count.status:<9} {count.rows:>9,}" for count in self.labels
        ]
        lines += ["", "Targets"]
        for target, rows in self.targets.items():
            role = "decides" if target is None or is_trn2(target) else "listed"
            lines.append(f"  {one_line(target or '(empty)', 60):<24} {role:<9} {rows:>9,}")
        doubts = self.doubts()
        lines += ["", "Guessed or done without" if doubts else "Nothing was guessed."]
        return "\n".join([*lines, *(f"  {doubt}" for doubt in doubts)])


def _doubts_about(file: FileReport) -> Iterator[str]:
    for name, source in file.layout.feeders.items():
        if source.is_guess:
            yield f"{name} is read from {_origin(source)}"
    for name, caution in file.cautions.items():
        yield f"{name} {caution}"
    for name, columns in file.layout.ambiguous.items():
        yield f"{name} is ambiguous: it could be any of {listed(columns)}, so neither is used"
    if models := file.losses.borrowed:
        yield (
            f"{counted(len(models), 'row')} with an empty compiler, library or library version "
            f"took that of the file's other rows: {listed(dict.fromkeys(models), most=10)}"
        )
    if file.missing:
        yield f"no column gives {listed(file.missing)}"
    ids = file.layout.feeders.get("model_id")
    for column, cells in file.losses.unreadable.items():
        if ids is None or column != ids.column:
            row, cell = next(iter(cells.items()))
            yield (
                f"{counted(len(cells), 'cell')} of {one_line(column)} could not be read and went "
                f'to extra, such as "{one_line(str(cell), 40)}" in row {row + 1}'
            )


def _describe(files: Sequence[FileReport]) -> Iterator[str]:
    """Files that have the same columns, and use them in the same way."""
    if len(files) > 1:
        yield f"{counted(len(files), 'file')} that read alike"
    yield from (f"{file.name}: {counted(file.rows, 'row')}" for file in files)
    yield f"\n  {'Field':<16} Read from"
    yield from _fields_of(files[0])
    skipped = Counter[str]()
    for file in files:
        skipped.update(file.losses.skipped)
        skipped.update({why: len(rows) for why, rows in file.losses.unplaced.items()})
    for why, rows in skipped.items():
        yield f"  {'skipped':<16} {counted(rows, 'row')} with {why}"
    yield f"\n  {'Column':<20} {'Type':<22} Some values"
    for column in files[0].types:
        types = " or ".join(dict.fromkeys(one_line(file.types[column], 40) for file in files))
        seen = dict.fromkeys(each for file in files for each in file.examples.get(column, ()))
        some = " | ".join(list(seen)[:EXAMPLES]) or "(empty)"
        yield f"  {one_line(column):<20} {types:<22} {some}"


def _fields_of(file: FileReport) -> Iterator[str]:
    layout = file.layout
    for name in fields.BY_NAME:
        if name in layout.feeders:
            found = _origin(layout.feeders[name])
        elif name in layout.ambiguous:
            found = f"ambiguous, none used: {listed(layout.ambiguous[name])}"
        elif name == "versions" and layout.version_columns:
            continue
        else:
            found = "missing" if name in file.missing else file.cautions.get(name, "set to none")
        yield f"  {name:<16} {found}"
    if layout.version_columns:
        yield f"  {'versions':<16} {listed(sorted(layout.version_columns))} (a column for each)"
    yield f"  {'unused':<16} {listed(sorted(layout.unused), most=1000) or 'none'}"


def _origin(source: Feeder) -> str:
    return f"{one_line(source.column)} ({source.how}{f', in {source.unit}' if source.unit else ''})"


def _label(count: LabelCount) -> str:
    return "(empty)" if count.label is None else one_line(count.label, 60)
