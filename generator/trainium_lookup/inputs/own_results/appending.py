"""Add a row to the CSV in which a team records its runs, and leave the rest as it was written."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from trainium_lookup.inputs.own_results.rows import (
    OwnResult,
    cells_of,
    own_results_as_csv,
    read_own,
)
from trainium_lookup.inputs.own_results.sheet import Sheet, as_line, sheet_of
from trainium_lookup.inputs.text_file import TextFile, decoded
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.swap import replacing

_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252")
_BYTE_ORDER_MARK = "\ufeff"


def add_own(path: Path, result: OwnResult) -> list[OwnResult]:
    """Append a result to a CSV, whole or not at all, and return the results that it had before."""
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise Problem(f"{path} is not a file that can be written. Name a CSV with --own.")
    with replacing(path) as new:
        content = path.read_bytes() if path.exists() else b""
        file = _as_text(str(path), content)
        earlier = read_own(file)
        if file.text.strip():
            content = _with_row(file, content, result)
        else:
            content = own_results_as_csv([result])
        if not _reads_back(_as_text(file.name, content), earlier, result):
            raise Problem(f"{path} would not read back as this result, so it is left as it was.")
        with new.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())  # Some file systems report a full disk only now.
    return earlier


def _as_text(name: str, content: bytes) -> TextFile:
    if (text := decoded(content)) is None:
        raise Problem(f"{name} is not a text file. Save it as CSV.")
    return TextFile(name, text)


def _reads_back(file: TextFile, earlier: list[OwnResult], added: OwnResult) -> bool:
    """Tell whether a file has the earlier rows and the added one, with or without its time."""
    return read_own(file) in ([*earlier, added], [*earlier, replace(added, tested_at=None)])


def _with_row(file: TextFile, content: bytes, result: OwnResult) -> bytes:
    """Return the file's bytes with one more row, in the file's own columns and style."""
    sheet, cells = sheet_of(file), cells_of(result)
    # A missing column is added only for a value that the user gave. We fill in the time ourselves.
    given = [column for column, cell in cells.items() if cell and column != "tested_at"]
    added = [column for column in given if column not in sheet.columns]
    lines = _with_columns(sheet, added) if added else list(sheet.lines)
    end = _line_break_of(lines[sheet.header.last_line - 1]) or "\n"
    if not _line_break_of(lines[-1]):
        lines.append(end)
    # A column that the team added itself has no name of ours, and its cell stays empty.
    row = [cells[column] if column else "" for column in (*sheet.columns, *added)]
    return _encoded_like(file, content, "".join(lines) + as_line(row, sheet.separator, end))


def _with_columns(sheet: Sheet, added: list[str]) -> list[str]:
    """Return the sheet's lines with more columns: these titles, and empty cells below them."""
    lines, width = list(sheet.lines), len(sheet.columns) + len(added)
    for row in (sheet.header, *sheet.rows):
        more = added if row is sheet.header else [""] * (width - len(row.cells))
        line = lines[row.last_line - 1]
        widened = sheet.separator.join((line.rstrip("\r\n"), *more))
        lines[row.last_line - 1] = widened + _line_break_of(line)
    return lines


def _line_break_of(line: str) -> str:
    """Return a line's line break, if it has one."""
    return line[len(line.rstrip("\r\n")) :]


def _encoded_like(file: TextFile, content: bytes, text: str) -> bytes:
    """Encode a new text as the file was encoded. `content` are the bytes that it was read from."""
    for encoding in _ENCODINGS:
        for mark in ("", _BYTE_ORDER_MARK):
            with suppress(UnicodeEncodeError):
                if (mark + file.text).encode(encoding) == content:
                    return (mark + text).encode(encoding)
    raise Problem(
        f"The encoding of {file.name} cannot hold this result. Save the file as CSV UTF-8."
    )
