"""Cells of a CSV that someone may open in a spreadsheet."""

import re

# A spreadsheet computes a cell that starts so. Apostrophes before such a start count too: they
# get one more, so that taking one away always gives the text back.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")


def as_cell(text: str) -> str:
    """`text`, with an apostrophe before it if a spreadsheet would take it for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    """The inverse of `as_cell`."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
