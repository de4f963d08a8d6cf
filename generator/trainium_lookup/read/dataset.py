"""Read a snapshot's files into results, with an account of how."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from trainium_lookup import limits
from trainium_lookup.read import fields
from trainium_lookup.read.labels import classify
from trainium_lookup.read.layout import Layout, check_settings, resolve
from trainium_lookup.read.parquet import Budget, Table
from trainium_lookup.read.report import FileReport, LabelCount, Report, unit_caution
from trainium_lookup.read.rows import RowReader
from trainium_lookup.records import Result, Unplaced
from trainium_lookup.settings import Settings
from trainium_lookup.snapshot.contents import CARD, Snapshot
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line

EVERYTHING = (*fields.BY_NAME, "extra")
VERDICTS = (*fields.REQUIRED, "target", "tested_at", "exclusion")


@dataclass(frozen=True, slots=True)
class Dataset:
    results: Sequence[Result]
    report: Report
    made_up: bool
    unplaced: Sequence[Unplaced] = ()

    def require_usable(self) -> None:
        """Refuse a dataset that would make a wrong or an empty site."""
        for file in self.report.files:
            for name in (*fields.REQUIRED, "target"):
                if rivals := file.layout.ambiguous.get(name):
                    cause = f"has more than one column that could be {name}: {listed(rivals)}"
                elif name == "target" and (column := file.layout.hardware_column):
                    cause = f"has no target column, but {one_line(column)} names other hardware"
                elif name in file.missing and name in fields.REQUIRED:
                    cause = f"has no {name} column. It has: {listed(file.columns)}"
                else:
                    continue
                raise Problem(
                    f'{file.name} {cause}.\nName the column under "columns" in mkdocs.yml, and '
                    f"pass that file with --config:\n\n"
                    f"  plugins:\n    - trainium-lookup:\n        columns:\n"
                    f"          {name}: COLUMN"
                )
        if not self.results:
            why = "; ".join(doubt for doubt in self.report.doubts() if "skipped" in doubt)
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


def read(snapshot: Snapshot, settings: Settings, wanted: Collection[str] = EVERYTHING) -> Dataset:
    """File by file, since each may have its own columns and types."""
    limits.enforce(len(snapshot.files.get(CARD, b"")), limits.CARD_BYTES, CARD, "bytes")
    budget = Budget()
    tables = [Table(name, content, budget) for name, content in snapshot.tables.items()]
    check_settings(settings, tables)
    made_up = snapshot.sample or any(table.made_up for table in tables)
    results: list[Result] = []
    reports = []
    for table in console.progress([table for table in tables if table.rows], "Reading"):
        layout = resolve(table, settings, wanted)
        reader = RowReader(table, layout, wanted)
        found = reader.results(settings.labels)
        results += found
        cautions = dict(_cautions(table, layout, found, wanted))
        missing = [name for name in _missing(layout, settings, wanted) if name not in cautions]
        reports.append(
            FileReport(
                table.name, table.rows, table.columns, layout, missing, cautions, reader.losses
            )
        )
        table.release()
    limits.enforce(len({each.stack for each in results}), limits.STACKS, "The dataset", "stacks")
    targets = Counter(result.target for result in results)
    report = Report(reports, _count_labels(results, settings), targets)
    return Dataset(results, report, made_up)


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
    for name, source in layout.feeders.items():
        if name in wanted and fields.BY_NAME[name].units and not source.unit:
            examples = table.cells(source.column).examples()
            if any(str(cell).replace(".", "").strip().isdigit() for cell in examples):
                yield name, unit_caution(name)


def _count_labels(results: Sequence[Result], settings: Settings) -> list[LabelCount]:
    counts = pd.Series([each.label or "" for each in results], dtype=object).value_counts()
    chosen = {label.casefold() for label in settings.labels}
    return [
        LabelCount(
            label or None,
            classify(label or None, settings.labels),
            rows,
            label.casefold() in chosen,
        )
        for label, rows in zip(counts.index, counts.tolist(), strict=True)
    ]
