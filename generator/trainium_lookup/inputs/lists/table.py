"""Find a table's header and model columns, and give each of its cells a place.

A cell's *place* tells `judge.py` how to read it. In a *model column* (MODEL), every name is a
model. NEAR_MODELS counts whatever is written like an id. CELL counts a known id, or a whole cell
that is written like an id. PROSE counts only a known id, and UNSURE is reported as skipped.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trainium_lookup.inputs.lists.model_list import Row, Table
from trainium_lookup.inputs.lists.name_finder import (
    NameFinder,
    has_only_title_words,
    split_comment,
    unwrapped,
)
from trainium_lookup.inputs.lists.plain_list import list_values
from trainium_lookup.inputs.lists.values import Place, Record, Value
from trainium_lookup.inputs.lists.vocabulary import looks_like, says

# How many lines at the top tell whether a text is a table, and where its header is.
TOP_LINES = 50
# The separator of columns that are lined up with two or more spaces.
ALIGNED = "  "
# A longer cell is a message, even if it has a known id in it.
_MOST_WORDS_WITH_AN_ID = 3


def read_table(
    rows: Sequence[Row], separator: str, finder: NameFinder, columns: Sequence[str]
) -> tuple[Table, list[Value]] | None:
    """Return the table that these rows make, and its values.

    With `columns`, only those are read, and the result is None if the table has none of them.
    """
    header = _header_with(columns, rows) if columns else _header_of(rows, finder)
    if columns and header is None:
        return None
    titles: tuple[str, ...] = ()
    above: Sequence[Row] = ()
    if header:
        position = rows.index(header)
        titles, above, rows = header.cells, rows[:position], rows[position + 1 :]
    body = [replace(row, titles=titles) for row in rows]

    values: list[Value] = []
    if columns:
        model_columns = positions_of(columns, titles)
    else:
        model_columns = _find_model_columns(titles, body, finder)
        for row in above:
            place = Place.COMMENT if is_comment(row) else Place.NEAR_MODELS
            values += (Value(cell, row.line, place) for cell in row.cells)
        if header:
            values += _header_values(header, model_columns, finder)
    for row in body:
        repeats_header = row.cells == titles
        if repeats_header or (columns and is_comment(row)):
            continue
        # A row of one cell may be a heading or a stray id, so it is read as a list's line is.
        is_stray_line = len(row.cells) == 1 and (0 not in model_columns or separator == ALIGNED)
        if is_comment(row) or is_stray_line:
            lines = dict(enumerate(row.cells[0].split("\n"), row.line))
            record = Record(row=row)
            values += (replace(each, record=record) for each in list_values(lines, finder))
        else:
            values += _row_values(row, model_columns, finder, only_models=bool(columns))
            values += _models_inside_quotes(row, model_columns, separator, finder)
    return Table(titles, body, separator), values


def positions_of(columns: Sequence[str], titles: Sequence[str]) -> set[int]:
    """Return the positions of the titles that the user named, in any letter case."""
    wanted = {column.strip().lower() for column in columns}
    without_markup = (title.replace("\\_", "_").strip().strip("*`") for title in titles)
    return {position for position, title in enumerate(without_markup) if title.lower() in wanted}


def is_comment(row: Row) -> bool:
    """Whether a row is a comment, which the parsers give as a single cell."""
    return len(row.cells) == 1 and looks_like(row.cells[0], "comment_line")


def is_model_title(cell: str, finder: NameFinder) -> bool:
    """Whether a cell is the title of a model column, and not a name such as "customer-llm"."""
    title = unwrapped(finder.tidied(cell))
    if has_only_title_words(title):
        return says(title, "identifier", "base")
    is_snake_case = "_" in title and finder.is_title(title.replace("_", " "))
    return says(title, "model") and (is_snake_case or finder.is_title(title))


def _header_with(columns: Sequence[str], rows: Sequence[Row]) -> Row | None:
    """Return the first row that has one of the titles that the user named."""
    return next((row for row in rows[:TOP_LINES] if positions_of(columns, row.cells)), None)


def _header_of(rows: Sequence[Row], finder: NameFinder) -> Row | None:
    """Guess which of the rows above the first row of data is the header, if any is.

    That is the widest row with a title that says model, or else the first with several cells. A
    lone cell such as "Our models" above a wider row is a caption, and not the header.
    """
    candidates = []
    for row in rows[:TOP_LINES]:
        if is_comment(row) or not _filled_cells(row):
            continue
        if not any(_has_id(cell, finder) for cell in row.cells):
            candidates.append(row)
        elif _filled_cells(row) > 1:
            break
    with_title = [
        row for row in candidates if any(is_model_title(cell, finder) for cell in row.cells)
    ]
    widest = max(with_title, key=_filled_cells, default=None)
    if widest and _filled_cells(widest) > 1:
        return widest
    return next((row for row in candidates if _filled_cells(row) > 1), widest)


def _filled_cells(row: Row) -> int:
    return sum(1 for cell in row.cells if cell.strip())


def _has_id(cell: str, finder: NameFinder) -> bool:
    """Tell whether a cell has a known id, a Hub URL, or a text that is shaped as most ids are."""
    return any(each.certain or each.typical for each in finder.ids(finder.tidied(cell)))


def _find_model_columns(titles: Sequence[str], rows: Sequence[Row], finder: NameFinder) -> set[int]:
    """Return the columns whose title says model, or that hold a known id or a Hub URL.

    If there are none, return those with a title such as "Name" or "ID".
    """

    def titled(kind: str) -> set[int]:
        return {column for column, title in enumerate(titles) if says(title, kind)}

    full_rows = (row for row in rows if len(row.cells) >= len(titles) and not is_comment(row))
    distinct_cells = {each for row in full_rows for each in enumerate(row.cells)}
    with_known_id = {column for column, cell in distinct_cells if _is_known_model(cell, finder)}
    model_columns = (titled("model") | (with_known_id - titled("path"))) - titled("ignored")
    return model_columns or titled("identifier") - titled("path")


def _is_known_model(cell: str, finder: NameFinder) -> bool:
    """Whether a cell names a known model, and does not only mention it as an error message does."""
    text = finder.tidied(cell)
    is_about_it = finder.starts_with_id(text) or len(text.split()) <= _MOST_WORDS_WITH_AN_ID
    return is_about_it and any(each.certain for each in finder.ids(text))


def _header_values(header: Row, model_columns: set[int], finder: NameFinder) -> Iterator[Value]:
    """Yield the titles that could be models, since a table's first row may be no header."""
    has_model_title = any(is_model_title(cell, finder) for cell in header.cells)
    has_known_title = any(says(cell, "setting", "team_column", "ignored") for cell in header.cells)
    for column, cell in enumerate(header.cells):
        title = unwrapped(finder.tidied(cell))
        if is_model_title(cell, finder) or finder.is_title(title):
            continue
        if column in model_columns and not has_model_title and finder.could_be_model(title):
            yield Value(title, header.line, Place.MODEL)
        elif column in model_columns and not has_model_title and not has_known_title:
            yield Value(title, header.line, Place.UNSURE)
        else:
            for name in finder.dataset_names(title) or finder.model_like_names(title):
                yield Value(name, header.line, Place.CELL)


def _row_values(
    row: Row, model_columns: set[int], finder: NameFinder, *, only_models: bool
) -> Iterator[Value]:
    """Yield a value for each line of each cell.

    With `only_models`, the user has named the model columns, so the other columns are left out,
    apart from those of a base model and of a checkpoint's folder, and stray cells.
    """
    record = Record(row=row)
    line = row.line
    for column, (title, cell) in enumerate(row.titled_cells):
        place = _place_of(row, column, model_columns, finder)
        is_wanted = place in (Place.MODEL, Place.NEAR_MODELS) or says(title, "base", "path")
        # A label is a team's nickname for a model whose id stands in the same row.
        may_be_label = place is Place.MODEL and bool(row.titles) and not only_models
        if cell.strip() and (is_wanted or not only_models):
            for number, part in enumerate(cell.split("\n"), line):
                text, comment = split_comment(part)
                yield Value(text, number, place, title, record, may_be_label)
                if comment:
                    yield Value(comment, number, Place.COMMENT)
        line += cell.count("\n")


def _place_of(row: Row, column: int, model_columns: set[int], finder: NameFinder) -> Place:
    """Return the place of a row's cell. In a row of the wrong length, titles are not trusted."""
    title, cell = row.titled_cells[column]
    if column in model_columns:
        is_subheading = says(cell, "many_models") and finder.is_title(cell.strip())
        return Place.PROSE if is_subheading else Place.MODEL
    has_extra_cells = row.titles and any(map(str.strip, row.cells[len(row.titles) :]))
    ends_before_models = len(row.cells) < len(row.titles) and all(
        each >= len(row.cells) for each in model_columns
    )
    if has_extra_cells or ends_before_models:
        return Place.NEAR_MODELS
    if says(title, "path"):
        # A folder may have any name, but a plain id or a Hub URL is no folder.
        ids = [each.text for each in finder.ids(finder.tidied(cell))]
        is_model = any(finder.knows(each) or looks_like(each, "hub_address") for each in ids)
        return Place.CELL if is_model else Place.IGNORED
    if says(title, "ignored"):
        return Place.IGNORED
    return Place.SETTING if says(title, "setting") else Place.CELL


def _models_inside_quotes(
    row: Row, model_columns: set[int], separator: str, finder: NameFinder
) -> Iterator[Value]:
    """Yield the models of rows that two stray quotes have made into the lines of one cell."""
    line = row.line
    for column, cell in enumerate(row.cells):
        for part in cell.split("\n")[1:]:
            line += 1
            pieces = part.split(separator)
            if len(pieces) == 1 or column in model_columns:
                continue
            for position, piece in enumerate(pieces):
                if position in model_columns and finder.whole_id(finder.tidied(piece)):
                    yield Value(piece, line, Place.MODEL, record=Record(row=row))
