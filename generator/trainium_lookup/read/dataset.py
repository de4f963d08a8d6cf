"""Read a snapshot's files into results, with an account of how."""

import glob
import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from trainium_lookup import limits
from trainium_lookup.read import fields, values
from trainium_lookup.read.hardware import Sighting, other_hardware
from trainium_lookup.read.labels import classify
from trainium_lookup.read.layout import Layout, check_settings, resolve
from trainium_lookup.read.parquet import Budget, Table
from trainium_lookup.read.report import EXAMPLES, FileReport, LabelCount, Report
from trainium_lookup.read.rows import RowReader
from trainium_lookup.records import VERDICTS, Result, Unplaced, is_trn2
from trainium_lookup.settings import Settings, as_written
from trainium_lookup.snapshot.contents import CARD, Snapshot
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line

EVERYTHING = (*fields.BY_NAME, "extra")
# This also keeps a few values of each column, for the report.
WITH_EXAMPLES = (*EVERYTHING, "examples")


@dataclass(frozen=True, slots=True)
class Dataset:
    """`settings` are those that it was read with: the user's, over the snapshot's own."""

    results: Sequence[Result]
    report: Report
    made_up: bool
    settings: Settings
    unplaced: Sequence[Unplaced] = ()

    def require_usable(self) -> None:
        """Refuse a dataset that would make a wrong or an empty site."""
        for file in self.report.files:
            _require_usable(file)
        if not self.results:
            ignored = '"ignore_files" leaves no rows' if self.report.ignored else ""
            why = "; ".join(self.report.skips()) or ignored
            raise Problem(
                f"The dataset is empty: {why or 'its files have no rows'}.\n"
                "Check the source. `trainium-lookup inspect` shows how it is read."
            )
        if not any(result.decides for result in self.results):
            targets = listed(filter(None, self.report.targets))
            raise Problem(
                f"The dataset has no rows for trn2. Its targets are: {targets}.\n"
                'If those are not hardware, set "target: null" under "columns" in mkdocs.yml.'
            )


def read(
    snapshot: Snapshot,
    settings: Settings,
    wanted: Collection[str] | None = None,
    unread: Sequence[str] = (),
) -> Dataset:
    """File by file, since each may have its own columns and types."""
    wanted, settings = wanted or EVERYTHING, settings.over(snapshot.reading)
    limits.enforce(len(snapshot.files.get(CARD, b"")), limits.CARD_BYTES, CARD, "bytes")
    tables = _open(snapshot, settings)
    if tables:
        check_settings(settings, tables)
    made_up = snapshot.sample or any(table.made_up for table in tables)
    results: list[Result] = []
    reports = []
    for table in console.progress([table for table in tables if table.rows], "Reading"):
        with _or_ignore(table.path):
            found, report = _read_file(table, settings, wanted)
        results += found
        reports.append(report)
    limits.enforce(len({each.stack for each in results}), limits.STACKS, "The dataset", "stacks")
    # If no file holds tests, the likelier fault is that their columns were not recognised.
    used = [file for file in reports if file.layout.holds_tests] or reports
    names = {file.name for file in used}
    summary = Report(
        used,
        _count_labels(results, settings),
        Counter(result.target for result in results),
        passed_over=[file for file in reports if file.name not in names],
        ignored=[name for name in snapshot.tables if settings.ignores(name)],
        unread=[name for name in unread if not settings.ignores(name)],
    )
    unplaced = [row for file in used for rows in file.losses.unplaced.values() for row in rows]
    return Dataset(results, summary, made_up, settings, unplaced)


def earlier_results(snapshot: Snapshot, settings: Settings) -> list[Result]:
    """The rows of a snapshot that today's settings, made for newer files, need not fit."""
    results: list[Result] = []
    for table in _open(snapshot, settings):
        if table.rows:
            layout = resolve(table, settings, VERDICTS)
            results += RowReader(table, layout, VERDICTS).results(settings.labels)
            table.release()
    return results


def _open(snapshot: Snapshot, settings: Settings) -> list[Table]:
    budget, tables = Budget(), []
    for name, content in snapshot.tables.items():
        if not settings.ignores(name):
            with _or_ignore(name):
                tables.append(Table(name, content, budget))
    return tables


def _read_file(
    table: Table, settings: Settings, wanted: Collection[str]
) -> tuple[list[Result], FileReport]:
    layout = resolve(table, settings, wanted)
    reader = RowReader(table, layout, wanted)
    found = reader.results(settings.labels) if layout.holds_tests else []
    cautions = dict(_cautions(table, layout, found, wanted))
    missing = [name for name in _missing(layout, settings, wanted) if name not in cautions]
    waived = "target" in settings.columns and not settings.columns_for("target")
    is_silent = found and not waived and not any(result.target for result in found)
    hardware = other_hardware(table, layout) if is_silent else None
    types = table.types()
    examples = {each: _examples(table, each) for each in types} if "examples" in wanted else {}
    table.release()
    return found, FileReport(
        table.name,
        table.rows,
        table.columns,
        types,
        examples,
        layout,
        missing,
        cautions,
        reader.losses,
        hardware,
    )


def _examples(table: Table, column: str) -> list[str]:
    return [one_line(values.text(cell), 40) for cell in table.cells(column).examples()[:EXAMPLES]]


def _require_usable(file: FileReport) -> None:
    for name in (*fields.REQUIRED, "target"):
        if rivals := file.layout.ambiguous.get(name):
            cause = f"has more than one column that could be {name}: {listed(rivals)}"
        elif name in file.missing and name in fields.REQUIRED:
            cause = f"has no {name} column. It has: {listed(file.columns)}"
        else:
            continue
        raise Problem(
            f'{file.name} {cause}.\nName the column under "columns" in mkdocs.yml, and pass that '
            f"file with --config:\n\n{as_written('columns:', f'  {name}: COLUMN')}\n\n"
            f"Or leave the file out, with {_ignoring(file.name)}."
        )
    if file.hardware:
        raise Problem(_other_hardware(file.name, file.hardware))


def _other_hardware(file: str, seen: Sighting) -> str:
    if seen.column:
        advice = "To read each row's hardware from there"
        setting = as_written("columns:", f"  target: {one_line(seen.column)}")
        others = f"To leave the file out, set {_ignoring(file)}. "
    else:
        advice, setting, others = "To leave the file out", as_written(_ignoring(file)), ""
    return (
        f"{file} has no target column, but {one_line(seen.where)} names other hardware: "
        f"{one_line(seen.text)}\n{advice}, put this in mkdocs.yml and pass that file with "
        f"--config:\n\n{setting}\n\n{others}"
        'If every row did run on Trainium2, set "target: null" under "columns".'
    )


def _ignoring(file: str) -> str:
    return f"ignore_files: [{json.dumps(glob.escape(file), ensure_ascii=False)}]"


@contextmanager
def _or_ignore(file: str) -> Iterator[None]:
    try:
        yield
    except Problem as error:
        raise Problem(
            f"{error}\nTo do without the file, set {_ignoring(one_line(file, 200))} in mkdocs.yml."
        ) from error


def _missing(layout: Layout, settings: Settings, wanted: Collection[str]) -> list[str]:
    found = {*layout.feeders, *layout.ambiguous, *(["versions"] if layout.version_columns else [])}
    waived = {name for name in settings.columns if not settings.columns_for(name)}
    expected = found | (waived - set(fields.REQUIRED))
    return [name for name in fields.BY_NAME if name in wanted and name not in expected]


def _cautions(
    table: Table, layout: Layout, results: Sequence[Result], wanted: Collection[str]
) -> Iterator[tuple[str, str]]:
    for name in ("neuronx_cc", "library", "library_version"):
        if source := layout.feeders.get(name):
            if any(isinstance(cell, float) for cell in table.cells(source.column).examples()):
                yield name, "is stored as a number, which cannot tell 5.1 from 5.10"
        elif results:
            yield name, "is taken from the versions"
    targets = {result.target for result in results}
    if None in targets and any(target and not is_trn2(target) for target in targets):
        yield "target", "is empty in some rows, which count as trn2 although others are not"
    for name, source in layout.feeders.items():
        if name in wanted and fields.BY_NAME[name].units and not source.unit:
            examples = table.cells(source.column).examples()
            if any(str(cell).replace(".", "").strip().isdigit() for cell in examples):
                yield name, f"states no unit, so it is taken as {fields.BY_NAME[name].assumed_unit}"


def _count_labels(results: Sequence[Result], settings: Settings) -> list[LabelCount]:
    counts = Counter(each.label or "" for each in results)
    chosen = {label.casefold() for label in settings.labels}
    return [
        LabelCount(
            label or None,
            classify(label or None, settings.labels),
            rows,
            label.casefold() in chosen,
        )
        for label, rows in counts.most_common()
    ]
