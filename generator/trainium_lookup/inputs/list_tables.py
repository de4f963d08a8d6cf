"""The rule for a table. list-tables.js is the browser's twin."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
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
    if not (runs := markdown_rows(lines)):
        sample = [line for line in lines[:SAMPLE] if not PATTERNS.no_row.search(line)]
        best = max(SEPARATORS, key=lambda separator: _votes(sample, separator))
        runs = [separated_rows(lines, best)] if _votes(sample, best) * 2 > len(sample) else []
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


def separated_rows(lines: Sequence[str], separator: str) -> list[Row]:
    text, split = "\n".join(lines) + "\n", re.compile(separator).split
    cell = re.compile(CELL.replace("SEPARATOR", separator))
    rows, at, start = [], 0, 0
    while at < len(lines):
        line, first, end = lines[at], at + 1, start + len(lines[at]) + 1
        is_row = not PATTERNS.no_row.search(line)
        cells = [] if '"' in line else split(line)
        for found in cell.finditer(text, start) if is_row and not cells else ():
            cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
            if found[3] == "\n":
                end = found.end()
                break
        at, start = at + text.count("\n", start, end), end
        if is_row:
            rows.append(Row(first, at, cells))
    return rows


def markdown_rows(lines: Sequence[str]) -> list[list[Row]]:
    """Each run of lines with pipes that has a rule in it, or starts with a pipe."""
    runs: list[list[Row]] = []
    is_table, run = False, list[Row]()
    for number, line in enumerate([*lines, ""], 1):
        if "|" not in line:
            runs += [run] if is_table and run else []
            is_table, run = False, []
            continue
        is_table |= bool(PATTERNS.rule.search(line)) or (line.startswith("|") and not run)
        if not PATTERNS.no_row.search(line):
            cells = PATTERNS.outer_pipes.sub("", line.replace("\\|", "\0")).split("|")
            run.append(Row(number, number, [cell.strip().replace("\0", "|") for cell in cells]))
    return runs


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


def table_values(table: Table, index: int, words: Words, chosen: Sequence[int]) -> Iterator[Value]:
    """Every name in the cells of each model column. Given `chosen` columns, only their cells."""
    titles = table.titles
    roles: dict[int, Role] = dict.fromkeys(chosen, "names") if chosen else _roles(table, words)
    base = next((at for at, title in enumerate(titles) if titled(title, "base")), None)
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
            role, title = roles.get(at, "net"), titles[at] if at < len(titles) else ""
            if chosen or cell == title:
                role = "net" if cell == title else role
            elif len(cells) == 1:
                role = "ids" if titled(cell, "says_models") else "names"
            elif role != "labels" and is_shifted:
                role = "ids"  # It cannot be trusted to stand under its title.
            elif role == "net" and is_short and not (has_own and PATTERNS.two_words.search(cell)):
                role = "ids"
            for offset, part in enumerate(cell.split("\n") if not chosen or at in roles else ()):
                text, comment = split_comment(tidied(part).strip())
                # Two stray quotes make one cell of the rows between them.
                is_row = offset and role == "spared" and PATTERNS.swallowed_row.search(part)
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
    for row in table.rows:
        for at, cell in enumerate(row.cells if len(row.cells) >= len(table.titles) else ()):
            if at not in models and at not in spared and not cell.isdigit():
                models |= {at for word in words.within(tidied(cell)) if word.look == "model"}
    return {
        at: "spared" if at in spared else "labels" for at in spared | (models or saying("bare"))
    }
