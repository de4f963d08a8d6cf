"""Read a list of models as people save it. site_src/assets/js/model-list.js is its twin."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Sequence

from trainium_lookup.errors import Problem
from trainium_lookup.ids import parse_model_id
from trainium_lookup.text import listed

_SEPARATORS = "\t,;|"
# The names of a model column, the surest first. The last count only beside other columns.
_HEADERS = (
    re.compile(r"(hf|hub|huggingface)?(model|repo|repository)(repo)?ids?|(hf|hub|huggingface)id"),
    re.compile(r"(hf|hub|huggingface)?(models?|repo|repository)"),
    re.compile(r"(hf|hub|huggingface|model|repo)(model)?(name|url|link|path)(orpath)?|checkpoint"),
    re.compile(r"id|name|url"),
)
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(content: bytes, source: str) -> str:
    encoding = next((name for bom, name in _BOMS if content.startswith(bom)), None)
    if encoding is None and 0 in content[:2]:
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    try:
        text = content.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        text = "\0" if encoding else content.decode("cp1252", "replace")
    if "\0" in text:
        raise Problem(f"{source} is not a text file. Save the list as plain text, CSV or TSV.")
    return text


def parse(text: str) -> list[str]:
    """The entries of a plain list, or of a table's model column. None is dropped for being odd."""
    lines = re.split(r"\r\n|\r|\n", text.replace("\ufeff", "").replace("\x1a", ""))
    try:
        header = _find_header(lines)
        if header is None:
            entries = [entry for line in lines for entry in _entries(line)]
        else:
            start, separator, column = header
            rows = _rows("\n".join(lines[start + 1 :]), separator)
            cells = (row[column] for row in rows if len(row) > column and not _is_comment(row[0]))
            title = _rows(lines[start], separator)[0][column]
            entries = [_uncommented(cell) for cell in cells if cell != title]
    except csv.Error as error:
        raise Problem(f"The list of models cannot be read as a table: {error}.") from error
    return [entry for entry in entries if re.search(r"\w", entry)]


def _find_header(lines: Sequence[str]) -> tuple[int, str, int] | None:
    """Its line, separator and model column. It is the last such line above the models."""
    found = None
    for number, line in enumerate(lines):
        entries = list(_entries(line))
        ids = [entry for entry in entries if "/" in (parse_model_id(entry) or "")]
        # A title may have a slash, but a line of ids alone is never passed over as one.
        if ids and (found or len(ids) == len(entries)):
            break
        if not ids and (column := _model_column(line)):
            if found and not column[2]:
                continue
            found = number, column[0], column[1]
        elif found and len(entries) > 1 and _has_cell(line, found[1], found[2]):
            break
    return found


def _model_column(line: str) -> tuple[str, int, bool] | None:
    """The separator, the model column, and whether there are other columns."""
    separator = max(_SEPARATORS, key=lambda each: len(_rows(line, each)[0]))
    cells = _rows(line, separator)[0]
    names = [re.sub("[^a-z]", "", cell.lower()) for cell in cells]
    several = sum(map(bool, names)) > 1
    if _is_comment(line) and not (several and len(cells[0].strip()) == 1):
        return None  # But "#" alone is a common name for a column of row numbers.
    for pattern in _HEADERS if several else _HEADERS[:-1]:
        columns = [index for index, name in enumerate(names) if pattern.fullmatch(name)]
        if len(columns) > 1:
            rivals = listed(cells[index] for index in columns)
            raise Problem(f"The list has more than one model column: {rivals}. Keep one.")
        if columns:
            return separator, columns[0], several
    return None


def _has_cell(line: str, separator: str, column: int) -> bool:
    row = _rows(line, separator)[0]
    return len(row) > max(column, 1) and parse_model_id(row[column]) is not None


def _entries(line: str) -> Iterator[str]:
    for cell in re.split(f"[{_SEPARATORS}]", _uncommented(line)):
        entry = re.sub(r"^([-*•]|\d+[.)])\s+", "", cell.strip().strip("\"'"))
        words = entry.split()
        yield from words if all("/" in word for word in words) else [entry]


def _rows(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = [row or [""] for row in reader] or [[""]]
    # An unclosed quote would swallow every row after it.
    if "\n" in text and any("\n" in cell for cell in rows[-1]) and text.count('"') % 2:
        raise csv.Error("a quote is never closed")
    return rows


def _is_comment(text: str) -> bool:
    return text.lstrip().startswith(("#", "//"))


def _uncommented(text: str) -> str:
    return re.sub(r"(^|\s)(#|//).*", "", text).strip()
