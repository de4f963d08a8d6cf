"""Write the plan as CSV: the team's own table, with our columns added.

check/plan-csv.js writes the same bytes in the browser.
"""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.inputs.lists.model_list import ModelList, Table
from trainium_lookup.present import plan as words
from trainium_lookup.present import wording
from trainium_lookup.query.fleet import ListedModel
from trainium_lookup.query.plan import Plan
from trainium_lookup.support.spreadsheet import as_cell
from trainium_lookup.support.text import visible

# "-5", "+1,200.50" or "-3%"
_SIGNED_NUMBER = re.compile(r"[+-]\d[\d.,]*%?", re.ASCII)


def plan_as_csv(plan: Plan, only_list: ModelList | None) -> bytes:
    """Return the plan as a CSV file. Give `only_list` if all entries are from one file."""
    separator = ","
    if only_list and len(only_list.tables) == 1:
        (table,) = only_list.tables
        rows = list(_team_table(plan, table))
        # A spreadsheet that saves with semicolons does not open commas as columns.
        if table.separator == ";":
            separator = ";"
    else:
        rows = [["model", *words.CSV_COLUMNS]]
        rows += ([each.entry.text, *_our_cells(plan, [each])] for each in plan.entries)
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(map(_as_text, row) for row in rows)
    # Without the byte order mark, Excel reads UTF-8 as another encoding.
    return file.getvalue().encode("utf-8" if file.getvalue().isascii() else "utf-8-sig")


def _team_table(plan: Plan, table: Table) -> Iterator[list[str]]:
    """Yield the team's rows with our cells added, and then the entries from outside the table."""
    # A row is known by its line. Entries that are in no row stand under None.
    by_row: dict[int | None, list[ListedModel]] = {}
    for each in plan.entries:
        by_row.setdefault(each.entry.row.line if each.entry.row else None, []).append(each)
    width = max(map(len, [table.titles, *(row.cells for row in table.rows)]))
    missing_titles = [f"column {number}" for number in range(len(table.titles) + 1, width + 1)]
    titles = [*table.titles, *missing_titles]
    # If the table is an earlier plan, its old answers make way for the new ones.
    kept_columns = [column for column, title in enumerate(titles) if title not in words.CSV_COLUMNS]

    def team_cells(cells: Sequence[str]) -> list[str]:
        return [cells[column] if column < len(cells) else "" for column in kept_columns]

    yield [*team_cells(titles), *words.CSV_COLUMNS]
    for row in table.rows:
        yield [*team_cells(row.cells), *_our_cells(plan, by_row.get(row.line, []))]
    for outside in by_row.get(None, ()):
        yield [*team_cells([outside.entry.text]), *_our_cells(plan, [outside])]


def _our_cells(plan: Plan, models: Sequence[ListedModel]) -> list[str]:
    """Return the cells that we add to a row.

    If the row has several models, the first that does not pass gives all but the detail.
    """
    if not models:
        return [""] * len(words.CSV_COLUMNS)
    deciding = next((each for each in models if not each.verdict.passed), models[0])
    if len(models) == 1:
        detail = _detail(plan, deciding)
    else:
        detail = " ".join(f"{words.shown_name(each)}: {_detail(plan, each)}" for each in models)
    if plan.catalog.sample:
        detail = wording.SAMPLE_MARK + detail
    step = deciding.answer.next_step
    return [
        deciding.verdict.status,
        deciding.verdict.stack.id,
        instance_of(step.result) or "",
        step.action,
        # A file that is all ASCII needs no byte order mark.
        detail.replace("’", "'"),
    ]


def _detail(plan: Plan, model: ListedModel) -> str:
    """Put a model's next step into words, with the plan's remarks and why it has no pass."""
    answer, verdict = model.answer, model.verdict
    sentences = []
    if verdict.source == "own":
        sentences.append(f"({words.OWN})")
    if verdict.stack in plan.catalog.partial:
        sentences.append(f"({words.PARTIAL_STACK})")
    sentences.append(str(words.next_step(answer)))
    passed = answer.next_step.result
    if passed and passed.stack != verdict.stack:
        other = words.stack_words(plan.catalog)[passed.stack]
        sentences.append(words.PINS.format(compiler=other.compiler_pin, library=other.library_pin))
    sentences += words.remarks(answer)
    if why_no_pass := words.why_no_pass(answer):
        sentences.append(f"Cause: {why_no_pass}" if verdict.ran else why_no_pass)
    return " ".join(sentences)


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from taking a cell for a formula. A signed number stays a number."""
    return cell if _SIGNED_NUMBER.fullmatch(cell) else as_cell(visible(cell))
