"""Find a table's header and model columns, and give each of its cells a place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trainium_lookup.inputs.lists.model_list import Row, Table
from trainium_lookup.inputs.lists.name_finder import (
    NameFinder,
    is_plain_title,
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


def read_table(
    rows: Sequence[Row], separator: str, finder: NameFinder, columns: Sequence[str]
) -> tuple[Table, list[Value]] | None:
    """Return the table that these rows make, and its values.

    With `columns`, only those are read, and the result is None if the table has none of them.
    """
    if columns:
        header = next((row for row in rows[:TOP_LINES] if named(columns, row.cells)), None)
        if header is None:
            return None
    else:
        header = _header_of(rows, finder)
    titles = header.cells if header else ()
    start = rows.index(header) if header else 0
    body = [replace(row, titles=titles) for row in (rows[start + 1 :] if header else rows)]

    values: list[Value] = []
    if columns:
        models = named(columns, titles)
    else:
        models = _model_columns(titles, body, finder)
        for row in rows[:start]:
            place = Place.COMMENT if is_comment(row) else Place.NEAR_MODELS
            values += (Value(cell, row.line, place) for cell in row.cells)
        if header:
            values += _header_values(header, models, finder)
    for row in body:
        is_one_line = len(row.cells) == 1 and (0 not in models or separator == ALIGNED)
        if row.cells == titles or (columns and is_comment(row)):
            continue
        if is_comment(row) or is_one_line:
            lines = dict(enumerate(row.cells[0].split("\n"), row.line))
            record = Record(row=row)
            values += (replace(each, record=record) for each in list_values(lines, finder))
        else:
            values += _row_values(row, models, finder, only_models=bool(columns))
            values += _swallowed_rows(row, models, separator, finder)
    return Table(titles, body, separator), values


def named(columns: Sequence[str], titles: Sequence[str]) -> set[int]:
    """Return the positions of the titles that the user named, in any letter case."""
    wanted = {column.strip().lower() for column in columns}
    plain = (title.replace("\\_", "_").strip().strip("*`").lower() for title in titles)
    return {at for at, title in enumerate(plain) if title in wanted}


def is_comment(row: Row) -> bool:
    """Whether a row is a comment, which the parsers give as a single cell."""
    return len(row.cells) == 1 and looks_like(row.cells[0], "comment_line")


def is_model_title(cell: str, finder: NameFinder) -> bool:
    """Whether a cell is the title of a model column, and not a name such as "customer-llm"."""
    title = unwrapped(finder.tidied(cell))
    if is_plain_title(title):
        return says(title, "identifier", "base")
    is_snake_case = "_" in title and finder.is_title(title.replace("_", " "))
    return says(title, "model") and (is_snake_case or finder.is_title(title))


def _header_of(rows: Sequence[Row], finder: NameFinder) -> Row | None:
    """Choose among the rows above the first id: the widest that says model, or else the first."""
    candidates = []
    for row in rows[:TOP_LINES]:
        if is_comment(row) or not _width(row):
            continue
        if any(_has_id(cell, finder) for cell in row.cells):
            if _width(row) > 1:
                break
        else:
            candidates.append(row)
    with_title = [row for row in candidates if any(is_model_title(c, finder) for c in row.cells)]
    wide = [row for row in candidates if _width(row) > 1]
    if with_title and (not wide or max(map(_width, with_title)) > 1):
        return max(with_title, key=_width)
    return wide[0] if wide else None


def _width(row: Row) -> int:
    return sum(1 for cell in row.cells if cell.strip())


def _has_id(cell: str, finder: NameFinder) -> bool:
    return any(each.certain or each.typical for each in finder.ids(finder.tidied(cell)))


def _model_columns(titles: Sequence[str], rows: Sequence[Row], finder: NameFinder) -> set[int]:
    """Return the columns whose title says model, or that hold a known id or a Hub URL."""
    models = {at for at, title in enumerate(titles) if says(title, "model")}
    full_rows = (row for row in rows if len(row.cells) >= len(titles) and not is_comment(row))
    for at, cell in {each for row in full_rows for each in enumerate(row.cells)}:
        text = finder.tidied(cell)
        # A cell that only mentions a model, as an error message does, makes no model column.
        is_about_it = finder.starts_with_id(text) or len(text.split()) <= 3
        is_path = at < len(titles) and says(titles[at], "path")
        if is_about_it and any(each.certain for each in finder.ids(text)) and not is_path:
            models.add(at)
    models -= {at for at, title in enumerate(titles) if says(title, "ignored")}
    identifiers = [at for at, title in enumerate(titles) if says(title, "identifier")]
    return models or {at for at in identifiers if not says(titles[at], "path")}


def _header_values(header: Row, models: set[int], finder: NameFinder) -> Iterator[Value]:
    """Yield the titles that could be models, since a table's first row may be no header."""
    known_titles = ("setting", "team_column", "ignored")
    is_sure = any(is_model_title(cell, finder) for cell in header.cells)
    has_known_title = any(says(cell, *known_titles) for cell in header.cells)
    for at, cell in enumerate(header.cells):
        title = unwrapped(finder.tidied(cell))
        if is_model_title(cell, finder) or finder.is_title(title):
            continue
        if at in models and not is_sure and finder.could_be_model(title):
            yield Value(title, header.line, Place.MODEL)
        elif at in models and not is_sure and not has_known_title:
            yield Value(title, header.line, Place.UNSURE)
        else:
            for name in finder.dataset_names(title) or finder.model_like_names(title):
                yield Value(name, header.line, Place.CELL)


def _row_values(
    row: Row, models: set[int], finder: NameFinder, *, only_models: bool
) -> Iterator[Value]:
    """Yield a value for each line of each cell."""
    record = Record(row=row)
    line = row.line
    for at, (title, cell) in enumerate(row.titled_cells):
        place = _place_of(row, at, models, finder)
        is_wanted = place in (Place.MODEL, Place.NEAR_MODELS) or says(title, "base", "path")
        may_be_label = place is Place.MODEL and bool(row.titles) and not only_models
        if cell.strip() and (is_wanted or not only_models):
            for number, part in enumerate(cell.split("\n"), line):
                text, comment = split_comment(part)
                yield Value(text, number, place, title, record, may_be_label)
                if comment:
                    yield Value(comment, number, Place.COMMENT)
        line += cell.count("\n")


def _place_of(row: Row, at: int, models: set[int], finder: NameFinder) -> Place:
    """Return the place of a row's cell. In a row of the wrong length, titles are not trusted."""
    title, cell = row.titled_cells[at]
    if at in models:
        is_subheading = says(cell, "many_models") and finder.is_title(cell.strip())
        return Place.PROSE if is_subheading else Place.MODEL
    if row.titles and any(map(str.strip, row.cells[len(row.titles) :])):
        return Place.NEAR_MODELS
    if len(row.cells) < len(row.titles) and all(model >= len(row.cells) for model in models):
        return Place.NEAR_MODELS
    if says(title, "path"):
        # A folder may have any name, but a plain id or a Hub URL is no folder.
        ids = [each.text for each in finder.ids(finder.tidied(cell))]
        is_model = any(finder.knows(each) or looks_like(each, "hub_address") for each in ids)
        return Place.CELL if is_model else Place.IGNORED
    if says(title, "ignored"):
        return Place.IGNORED
    return Place.SETTING if says(title, "setting") else Place.CELL


def _swallowed_rows(
    row: Row, models: set[int], separator: str, finder: NameFinder
) -> Iterator[Value]:
    """Yield the models of rows that two stray quotes have made into the lines of one cell."""
    line = row.line
    for at, cell in enumerate(row.cells):
        for part in cell.split("\n")[1:]:
            line += 1
            pieces = part.split(separator)
            for position, piece in enumerate(pieces):
                is_model_cell = len(pieces) > 1 and position in models and at not in models
                if is_model_cell and finder.whole_id(finder.tidied(piece)):
                    yield Value(piece, line, Place.MODEL, record=Record(row=row))
