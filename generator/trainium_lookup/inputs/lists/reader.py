"""Read a file as a list of models: decide its kind, parse it, and judge its values.

A parser gives *values*, which are pieces of text with their line and *place*, such as a model
column or a comment. `judge.py` then decides which of them are models.
"""

import ast
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from trainium_lookup.inputs.lists.data import json_values, toml_values, yaml_values
from trainium_lookup.inputs.lists.judge import judge
from trainium_lookup.inputs.lists.markdown import Fence, parse_markdown, prose_values, readme_values
from trainium_lookup.inputs.lists.model_list import ModelList, Row, Table
from trainium_lookup.inputs.lists.name_finder import NameFinder
from trainium_lookup.inputs.lists.plain_list import list_values
from trainium_lookup.inputs.lists.python_code import parse_python, python_values
from trainium_lookup.inputs.lists.separated import has_header, separated_rows, separator_of
from trainium_lookup.inputs.lists.shell import shell_values
from trainium_lookup.inputs.lists.table import positions_of, read_table
from trainium_lookup.inputs.lists.values import Place, Record, Value
from trainium_lookup.inputs.lists.variables import with_variables_followed
from trainium_lookup.inputs.lists.vocabulary import looks_like, says
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line

Parser = Callable[[str], list[Value]]

# The parser for each suffix of a file's name, which is also how a Markdown fence names a language.
PARSERS: dict[str, Parser] = {
    **dict.fromkeys(("json", "jsonl", "ndjson", "ipynb"), json_values),
    **dict.fromkeys(("yaml", "yml"), yaml_values),
    "toml": toml_values,
    **dict.fromkeys(("py", "python"), python_values),
    **dict.fromkeys(
        ("sh", "bash", "zsh", "shell", "sbatch", "slurm", "env", "envrc"), shell_values
    ),
    **dict.fromkeys(("dockerfile", "makefile", "mk", "ini", "cfg", "tf", "tfvars"), shell_values),
}
_TABLE_SUFFIXES = ("csv", "tsv")
_MARKDOWN_SUFFIXES = ("md", "markdown")


def read_list(file: TextFile, known_ids: Collection[str], columns: Sequence[str] = ()) -> ModelList:
    """Return the models that a file lists.

    `known_ids` are the dataset's, in lower case. With `columns`, the file is a table of which only
    those columns are read.
    """
    finder = NameFinder(known_ids)
    text = re.sub(r"\r\n?", "\n", file.text.removeprefix("\ufeff"))
    kind = _kind_of(file.name)
    tables: list[Table] = []
    try:
        if columns:
            tables, values = _read_columns(text, kind, finder, columns)
        elif kind in PARSERS:
            values = _read_with(PARSERS[kind], text, finder)
        elif kind:
            tables, values = _read_text(text, kind, finder)
        else:
            tables, values = _read_unknown_kind(text, finder)
    except RecursionError as error:
        raise Problem("It is nested too deeply to be read.") from error
    entries, skipped = judge(values, finder)
    return ModelList(entries, skipped, tables)


def _kind_of(name: str) -> str:
    """Return the part of a file's name that tells its kind, or "" if none does."""
    first, *rest = PurePath(name).name.lower().removeprefix(".").split(".")
    if rest and rest[-1] in (*PARSERS, *_TABLE_SUFFIXES, *_MARKDOWN_SUFFIXES):
        return rest[-1]
    # Some files have their kind first, as `.env.local` and `Dockerfile.neuron` do.
    return first if first in ("env", "envrc", "dockerfile", "makefile") else ""


def _read_unknown_kind(text: str, finder: NameFinder) -> tuple[list[Table], list[Value]]:
    """Read a text as data or code if it clearly is that, and otherwise as a list or a table."""
    if parser := _parser_that_takes(text, finder):
        return [], _read_with(parser, text, finder)
    return _read_text(text, "", finder)


def _parser_that_takes(text: str, finder: NameFinder) -> Parser | None:
    """Return the first parser that takes a whole text and finds a key in it that says model."""
    lines = text.split("\n")
    for parser in (json_values, toml_values, python_values, yaml_values, shell_values):
        with suppress(Problem):
            if _could_be_for(parser, lines, finder) and any(map(_has_model_key, parser(text))):
                return parser
    return None


def _could_be_for(parser: Parser, lines: Sequence[str], finder: NameFinder) -> bool:
    """Whether a text could be meant for this parser, and is no list or table that it also takes."""
    if parser is python_values:
        # To Python, the line `owner/name` is a division.
        statements = parse_python("\n".join(lines)).body
        return not any(map(_does_nothing, statements))
    if parser is yaml_values:
        has_key = any(re.search(r":(?:\s|$)", line) for line in lines)
        # A line such as "Search team:" is a heading in a list, and no key.
        has_heading = any(re.fullmatch(r"[A-Z][a-z].*:\s*", line) for line in lines)
        return has_key and not has_heading
    if parser is shell_values:
        return not has_header(lines, finder) and not any(
            _is_line_of_list(line, finder) for line in lines
        )
    return True


def _does_nothing(statement: ast.stmt) -> bool:
    """Whether a statement has no effect, as the lines `gpt2` and `chat: gpt2` have none."""
    if isinstance(statement, ast.Expr):
        return not isinstance(statement.value, ast.Call | ast.Constant | ast.Await)
    return isinstance(statement, ast.AnnAssign) and statement.value is None


def _is_line_of_list(line: str, finder: NameFinder) -> bool:
    """Whether a line is Markdown or starts with an id. An indented id may be part of a command."""
    if looks_like(line, "bullet") or line.startswith(("```", "|")):
        return True
    return not line.startswith((" ", "\t")) and finder.starts_with_id(line)


def _has_model_key(value: Value) -> bool:
    return value.place is Place.KEY and says(value.text, "model", "many_models")


def _read_with(parser: Parser, text: str, finder: NameFinder) -> list[Value]:
    """Parse data or code into values.

    If a key in data holds a known id, as `id` may in a list of records, then it holds a model
    wherever else it stands at the same depth.
    """
    values = with_variables_followed(parser(text))
    model_keys = set()
    for value in values:
        whole = finder.whole_id(value.text) if value.place is Place.DATA else None
        if whole and whole.certain:
            model_keys.add((value.key, _depth(value.record)))
    for position, value in enumerate(values):
        if value.place is Place.DATA and (value.key, _depth(value.record)) in model_keys:
            values[position] = replace(value, place=Place.MODEL)
    return values


def _depth(record: Record) -> int:
    return 1 + _depth(record.parent) if record.parent else 0


def _read_text(text: str, kind: str, finder: NameFinder) -> tuple[list[Table], list[Value]]:
    """Read Markdown, a table or a plain list."""
    lines = text.split("\n")
    if kind not in _TABLE_SUFFIXES:
        document = parse_markdown(lines)
        if document.tables or document.fences:
            tables, values = _read_tables(document.tables, "|", finder, ())
            read_lines = prose_values if document.tables else readme_values
            values += read_lines(document.other_lines, finder)
            for fence in document.fences:
                values += _fence_values(fence, finder)
            return tables, values
    if separator := separator_of(lines, finder):
        return _read_tables([separated_rows(lines, separator)], separator, finder, ())
    if kind in _TABLE_SUFFIXES:
        separated_rows(lines, ",")  # A single column must have its quotes closed too.
    return [], list(list_values(dict(enumerate(lines, 1)), finder))


def _fence_values(fence: Fence, finder: NameFinder) -> Iterator[Value]:
    """Yield the values of a fenced block. It may be a fragment, so its parser may refuse it."""
    parser = PARSERS.get(fence.language) or _parser_that_takes(fence.text, finder)
    values = None
    if parser:
        with suppress(Problem):
            values = _read_with(parser, fence.text, finder)
    if values is None:
        values = list(prose_values(dict(enumerate(fence.text.split("\n"), 1)), finder))
    return (replace(value, line=value.line + fence.line - 1) for value in values)


def _read_tables(
    parsed: Sequence[Sequence[Row]], separator: str, finder: NameFinder, columns: Sequence[str]
) -> tuple[list[Table], list[Value]]:
    """Read each of several tables. With `columns`, leave out those that have none of them."""
    tables, values = [], []
    for rows in parsed:
        if found := read_table(rows, separator, finder, columns):
            table, its_values = found
            tables.append(table)
            values += its_values
    return tables, values


def _read_columns(
    text: str, kind: str, finder: NameFinder, columns: Sequence[str]
) -> tuple[list[Table], list[Value]]:
    """Read only the named columns, of every table that has one of them."""
    lines = text.split("\n")
    separator = "|"
    parsed = [] if kind in _TABLE_SUFFIXES else parse_markdown(lines).tables
    if not parsed:
        separator = separator_of(lines, finder, columns) or ","
        parsed = [separated_rows(lines, separator)]
    tables, values = _read_tables(parsed, separator, finder, columns)
    # If no table has the columns, the error lists the titles that the tables do have.
    described = tables or _read_tables(parsed, separator, finder, ())[0]
    titles = [title for table in described for title in table.titles]
    for column in columns:
        if not positions_of([column], titles):
            first_line = next(filter(None, lines), "nothing")
            header = one_line(listed(titles) or first_line, 300)
            raise Problem(f'The header has no column "{one_line(column)}". It has: {header}')
    return tables, values
