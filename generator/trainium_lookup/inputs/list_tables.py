"""The rule for a table. list-tables.js is the browser's twin."""

import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse, groupby, takewhile, zip_longest
from typing import NamedTuple

from trainium_lookup.inputs.list_patterns import CELL, PATTERNS, SAMPLE, SEPARATORS
from trainium_lookup.inputs.list_words import (
    Record,
    Role,
    Value,
    Words,
    split_comment,
    tidied,
    titled,
)
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line


class Row(NamedTuple):
    """Its cells are as written, and it stands on the lines from `line` to `last_line`."""

    line: int
    last_line: int
    cells: list[str]


class Table(NamedTuple):
    """`header` is None where the first row is data. Blank lines and comments are no rows."""

    header: Row | None
    rows: list[Row]

    @property
    def titles(self) -> list[str]:
        return self.header.cells if self.header else []


def tables_in(lines: Sequence[str], words: Words) -> list[Table]:
    if not (runs := _markdown_rows(lines)):
        sample = [line for line in lines[:SAMPLE] if not PATTERNS.no_row.search(line)]
        best = max(SEPARATORS, key=lambda separator: _votes(sample, separator))
        runs = [_separated_rows(lines, best)] if _votes(sample, best) * 2 > len(sample) else []
    return [_with_header(rows, words) for rows in runs]


def _votes(sample: Sequence[str], separator: str) -> int:
    """How many lines it parts into cells. A header counts for them all."""
    votes = 0
    for line in sample:
        cells = list(filter(str.strip, re.split(separator, PATTERNS.aside.sub("", line))))
        if (
            len(cells) > 1
            and not PATTERNS.no_cells.search(line)
            and not PATTERNS.code.search(cells[0])
        ):
            votes += len(sample) + 1 if any(titled(cell, "bare") for cell in cells) else 1
    is_one_list = len(sample) == 1 and separator == "," and not PATTERNS.date.search(sample[0])
    return 0 if is_one_list else votes


def _separated_rows(lines: Sequence[str], separator: str) -> list[Row]:
    """Not by the csv module, for which a quote that is never closed swallows the rest."""
    text, cell = "\n".join(lines) + "\n", re.compile(CELL.replace("SEPARATOR", separator))
    rows, cells, line = list[Row](), list[str](), 1
    if '"' not in text:  # The same, only sooner.
        split = re.compile(separator).split
        rows, text = [Row(at, at, split(each)) for at, each in enumerate(lines, 1)], ""
    for quoted, plain, end in cell.findall(text):
        cells.append(plain or quoted.replace('""', '"'))
        if end == "\n":
            rows.append(Row(line, line + "".join(cells).count("\n"), cells))
            cells, line = [], rows[-1].last_line + 1
    is_no_row = PATTERNS.no_row.search
    return [row for row in rows if row.last_line > row.line or not is_no_row(lines[row.line - 1])]


def _markdown_rows(lines: Sequence[str]) -> list[list[Row]]:
    """Each run of lines with pipes that has a rule in it, or a pipe at the start of every line."""
    runs = []
    for has_pipes, numbered in groupby(enumerate(lines, 1), lambda each: "|" in each[1]):
        run = dict(numbered) if has_pipes else {}
        is_framed = all(line.startswith("|") for line in run.values())
        if is_framed or any(map(PATTERNS.rule.search, run.values())):
            rows = ((at, line) for at, line in run.items() if not PATTERNS.no_row.search(line))
            runs.append([Row(at, at, _markdown_cells(line)) for at, line in rows])
    return list(filter(None, runs))


def _markdown_cells(line: str) -> list[str]:
    cells = PATTERNS.outer_pipes.sub("", line.replace("\\|", "\0")).split("|")
    return [cell.strip().replace("\0", "|") for cell in cells]


def _with_header(rows: list[Row], words: Words) -> Table:
    """Of the rows above the first id, the widest that says model, or else the first wide one."""

    def is_opening(row: Row) -> bool:
        ids = (each for cell in row.cells for each in words.ids(tidied(cell)))
        return all(PATTERNS.two_words.search(each) and not words.knows(each) for each in ids)

    def rank(row: Row) -> int:
        width = sum(bool(cell.strip()) for cell in row.cells)
        is_named = any(titled(cell, "says_model", "bare") for cell in row.cells)
        return 0 if width < 2 else width if is_named else 1

    header = max(takewhile(is_opening, rows[:SAMPLE]), key=rank, default=None)
    return Table(header, rows[rows.index(header) + 1 :] if header else rows)


def table_values(table: Table, index: int, words: Words, columns: Sequence[str]) -> Iterator[Value]:
    """Every name in the cells of each model column. Given `columns`, only their cells."""
    titles, chosen = table.titles, _indexes(columns, table.titles)
    roles: dict[int, Role] = dict.fromkeys(chosen, "names") if chosen else _roles(table, words)
    base = next((at for at, title in enumerate(titles) if titled(title, "base")), None)
    read = {base, *(at for at, role in roles.items() if role != "spared")}
    if table.header and not chosen:
        is_named = any(titled(title, "says_model", "bare") for title in titles)
        for at, title in enumerate(map(tidied, titles)):
            is_data = roles.get(at) == "labels" and not is_named and not words.is_title(title)
            yield Value(title, table.header.line, "names" if is_data else "net", Record())
    for number, (line, _, cells) in enumerate(table.rows):
        stated = cells[base].strip() if base is not None and base < len(cells) else ""
        record = Record(base=stated or None, place=(index, number))
        is_shifted = bool(titles and any(cells[len(titles) :]))
        is_short = len(cells) < len(titles)
        has_own = is_short and "labels" in map(roles.get, range(len(cells)))
        for at, cell in enumerate(cells):
            if at not in read and len(cells) > 1 and words.is_inert(cell):
                continue
            role, title = roles.get(at, "net"), titles[at] if at < len(titles) else ""
            if chosen or cell == title:
                role = "net" if cell == title else role
            elif len(cells) == 1:
                role = "ids" if titled(cell, "says_models") else "names"
            elif role != "labels" and is_shifted:
                role = "ids"  # It cannot be trusted to stand under its title.
            elif role == "net" and is_short and not (has_own and PATTERNS.two_words.search(cell)):
                role = "ids"
            for offset, part in enumerate(cell.split("\n")):
                # Two stray quotes make one cell of the rows between them.
                is_row = offset and role in ("spared", "net") and PATTERNS.lost_row.search(part)
                if chosen and at not in roles and not is_row:
                    continue
                text, comment = split_comment(tidied(part).strip())
                if role != "net" or words.within(text):
                    yield Value(text, line + offset, "ids" if is_row else role, record, title)
                if comment:
                    yield Value(comment, line + offset, "comment", record)
            line += cell.count("\n")


def _roles(table: Table, words: Words) -> dict[int, Role]:
    def saying(kind: str) -> set[int]:
        return {at for at, title in enumerate(table.titles) if titled(title, kind)}

    spared = saying("spared")
    models = saying("says_model") - spared
    width = len(table.titles)
    full_rows = (row.cells for row in table.rows if len(row.cells) >= width)
    for at, column in enumerate(zip_longest(*full_rows, fillvalue="")):
        cells = () if at in models | spared else filterfalse(words.is_inert, set(column))
        if any(word.look == "model" for cell in cells for word in words.within(tidied(cell))):
            models.add(at)
    return {
        at: "spared" if at in spared else "labels" for at in spared | (models or saying("bare"))
    }


def _indexes(columns: Sequence[str], titles: Sequence[str]) -> list[int]:
    wanted = {column.strip().lower() for column in columns}
    return [at for at, title in enumerate(titles) if tidied(title).strip(" *`").lower() in wanted]


def tables_with(columns: Sequence[str], lines: Sequence[str], words: Words) -> list[Table]:
    """The tables under the first row that has these titles, whatever the text looks like."""
    markdown = _markdown_rows(lines)
    tables = [
        Table(header, rows[rows.index(header) + 1 :])
        for rows in markdown or (_separated_rows(lines, separator) for separator in SEPARATORS)
        if (header := next((row for row in rows[:SAMPLE] if _indexes(columns, row.cells)), None))
    ]
    if tables and not markdown:
        tables = [max(tables, key=lambda table: len(table.titles))]
    titles = [title for table in tables or tables_in(lines, words) for title in table.titles]
    for column in columns:
        if not tables or not _indexes([column], titles):
            has = one_line(listed(titles) or next(filter(None, lines), "nothing"), 300)
            raise Problem(f'The header has no column "{one_line(column)}". It has: {has}')
    return tables
