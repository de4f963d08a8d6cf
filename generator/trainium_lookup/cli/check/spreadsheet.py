"""The plan as CSV: the team's own table, with our columns added. check/plan-csv.js is the twin."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.inputs.lists.model_list import ModelList, Table
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.present import next_steps, wording
from trainium_lookup.present import plan as words
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.plan import Plan
from trainium_lookup.support.spreadsheet import as_cell
from trainium_lookup.support.text import visible

_NUMBER = re.compile(r"[+-]\d[\d.,]*%?", re.ASCII)


def as_csv(plan: Plan, only: tuple[TextFile, ModelList] | None) -> bytes:
    """`only` is a file and its reading, if all the entries are from that one."""
    separator, rows = ",", [["model", *words.CSV_COLUMNS]]
    if only and len(only[1].tables) == 1:
        (table,) = only[1].tables
        if table.separator == ";":
            separator = ";"  # Where a spreadsheet saves so, it opens nothing else in columns.
        rows = list(_own_table(plan, only[1], table))
    else:
        rows += ([each.verdict.query, *_ours(plan, [each])] for each in plan.answers)
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(map(_safe, row) for row in rows)
    # Without the mark, Excel reads UTF-8 as another encoding.
    return file.getvalue().encode("utf-8" if file.getvalue().isascii() else "utf-8-sig")


def _own_table(plan: Plan, found: ModelList, table: Table) -> Iterator[list[str]]:
    by_line: dict[int | None, list[Answer]] = {}
    for entry, answer in zip(found.entries, plan.answers, strict=True):
        by_line.setdefault(entry.row.line if entry.row else None, []).append(answer)
    width = max(map(len, [table.titles, *(row.cells for row in table.rows)]))
    titles = [*table.titles, *(f"column {n + 1}" for n in range(len(table.titles), width))]
    # A table that is an earlier plan gets its answers anew.
    kept = [at for at, title in enumerate(titles) if title not in words.CSV_COLUMNS]

    def theirs(cells: Sequence[str]) -> list[str]:
        return [cells[at] if at < len(cells) else "" for at in kept]

    yield [*theirs(titles), *words.CSV_COLUMNS]
    for row in table.rows:
        yield [*theirs(row.cells), *_ours(plan, by_line.get(row.line, []))]
    for outside in by_line.get(None, ()):
        yield [*theirs([outside.verdict.query]), *_ours(plan, [outside])]


def _ours(plan: Plan, answers: Sequence[Answer]) -> list[str]:
    """Of several models in a row, the first that does not pass speaks for it."""
    if not answers:
        return [""] * len(words.CSV_COLUMNS)
    worst = min(answers, key=lambda each: each.verdict.passed)
    details = (
        f"{words.name_of(each)}: " * (len(answers) > 1) + _detail(plan, each) for each in answers
    )
    return [
        worst.verdict.status,
        worst.verdict.stack.id,
        instance_of(worst.next_step.result) or "",
        worst.next_step.action,
        (wording.SAMPLE_MARK * plan.catalog.sample + " ".join(details)).replace("’", "'"),
    ]


def _detail(plan: Plan, answer: Answer) -> str:
    verdict = answer.verdict
    obstacle = words.obstacle(answer)
    cause = f"Cause: {obstacle}" if obstacle and verdict.ran else obstacle
    own = f"({words.OWN})" if verdict.source == "own" else ""
    step = str(next_steps.sentence(plan.catalog, answer.next_step))
    return " ".join(filter(None, (own, step, *words.notes_of(answer), cause)))


def _safe(cell: str) -> str:
    return cell if _NUMBER.fullmatch(cell) else as_cell(visible(cell))
