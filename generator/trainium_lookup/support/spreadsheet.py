"""Keep a spreadsheet from running the cells of a CSV as formulas."""

import re

# A spreadsheet takes a cell that starts with one of these characters for a formula. Text that
# already has apostrophes before one gets another, so that removing one always restores the text.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")


def as_cell(text: str) -> str:
    """Put an apostrophe before a text if a spreadsheet would take it for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    """Remove the apostrophe that `as_cell` added, if it added one."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
