"""The plan as CSV: the team's own table, with our columns added. check/plan-csv.js is the twin."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.inputs.list_patterns import PATTERNS
from trainium_lookup.inputs.list_tables import Table
from trainium_lookup.inputs.model_list import ModelList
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
        lines, (table,) = re.split(r"\r\n?|\n", only[0].text), only[1].tables
        first = table.header or table.rows[0]
        if lines[first.line - 1].count(";") >= len(first.cells) - 1 > 0:
            separator = ";"  # Where a spreadsheet saves so, it opens nothing else in columns.
        rows = list(_own_table(plan, only[1], table, lines))
    else:
        rows += ([each.verdict.query, *_ours(plan, [each])] for each in plan.answers)
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(map(_safe, row) for row in rows)
    # Without the mark, Excel reads UTF-8 as another encoding.
    return file.getvalue().encode("utf-8" if file.getvalue().isascii() else "utf-8-sig")


def _own_table(
    plan: Plan, found: ModelList, table: Table, lines: Sequence[str]
) -> Iterator[list[str]]:
    by_row: dict[int | None, list[Answer]] = {}
    for entry, answer in zip(found.entries, plan.answers, strict=True):
        by_row.setdefault(entry.place[1] if entry.place else None, []).append(answer)
    width = max(len(row.cells) for row in (table.header, *table.rows) if row)
    titles = [*table.titles, *(f"column {n + 1}" for n in range(len(table.titles), width))]
    # A table that is an earlier plan gets its answers anew.
    kept = [at for at, title in enumerate(titles) if title not in words.CSV_COLUMNS]

    def theirs(cells: Sequence[str]) -> list[str]:
        return [cells[at] if at < len(cells) else "" for at in kept]

    def comments(between: Iterable[str]) -> list[list[str]]:
        kept_lines = (line for line in between if not PATTERNS.rule.search(line))
        return [[*theirs([line]), *_ours(plan, [])] for line in kept_lines]

    yield [*theirs(titles), *words.CSV_COLUMNS]
    end = table.header.last_line if table.header else 0
    for number, row in enumerate(table.rows):
        yield from comments(lines[end : row.line - 1])
        yield [*theirs(row.cells), *_ours(plan, by_row.get(number, []))]
        end = row.last_line
    yield from comments(
        filter(PATTERNS.comment_line.search, takewhile(PATTERNS.no_row.search, lines[end:]))
    )
    for outside in by_row.get(None, ()):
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
