"""Split Markdown into its tables, its fenced blocks and its other lines."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from markdown_it import MarkdownIt

from trainium_lookup.inputs.lists.model_list import Row
from trainium_lookup.inputs.lists.name_finder import NameFinder
from trainium_lookup.inputs.lists.plain_list import list_values, text_and_comment
from trainium_lookup.inputs.lists.values import Place, Value
from trainium_lookup.inputs.lists.vocabulary import looks_like

# The pipes at the two ends of a table's line, and those between its cells. `\|` is no separator.
_OUTER_PIPES = re.compile(r"^[\s>]*\||(?<!\\)\|\s*$")
_INNER_PIPE = re.compile(r"(?<!\\)\|")


@dataclass(frozen=True, slots=True)
class Fence:
    """A fenced block, with the language that it is marked as and the line of its first text."""

    language: str
    text: str
    line: int


@dataclass(frozen=True, slots=True)
class Document:
    """The parts of a Markdown text. `other_lines` are keyed by their numbers."""

    tables: list[list[Row]]
    fences: list[Fence]
    other_lines: dict[int, str]


def parse_markdown(lines: Sequence[str]) -> Document:
    """Return the tables, the fenced blocks and the other lines of a text."""
    document = Document([], [], dict(enumerate(lines, 1)))
    parser = MarkdownIt("commonmark").enable("table").disable(["code", "html_block", "inline"])
    for token in parser.parse("\n".join(lines)):
        if token.map is None:
            continue
        # The parser counts lines from 0, and its end is the line after the last.
        first_line, last_line = token.map[0] + 1, token.map[1]
        if token.type == "fence":
            language = token.info.strip().partition(" ")[0].lower()
            document.fences.append(Fence(language, token.content, first_line + 1))
        elif token.type == "table_open":
            document.tables.append([])
        elif token.type == "tr_open":
            document.tables[-1].append(Row(first_line, _cells(lines[first_line - 1])))
        if token.type in ("fence", "table_open"):
            for number in range(first_line, last_line + 1):
                document.other_lines[number] = ""
    return document


def prose_values(lines: Mapping[int, str], finder: NameFinder) -> Iterator[Value]:
    """Yield the values of the lines around tables. A paragraph that lists an id is a plain list."""
    for paragraph in _paragraphs(lines):
        if any(_lists_an_id(finder.tidied(line), finder) for line in paragraph.values()):
            yield from list_values(paragraph, finder)
            continue
        for number, line in paragraph.items():
            text, comment = text_and_comment(line)
            yield Value(text, number, Place.NEAR_MODELS)
            yield Value(comment, number, Place.COMMENT)


def readme_values(lines: Mapping[int, str], finder: NameFinder) -> Iterator[Value]:
    """Yield the values of a text with no table: a plain list, apart from its wrapped sentences."""
    listed: dict[int, str] = {}
    for paragraph in _paragraphs(lines):
        has_bullet = any(looks_like(line, "bullet") for line in paragraph.values())
        if looks_like(" ".join(paragraph.values()), "sentence") and not has_bullet:
            yield from prose_values(paragraph, finder)
        else:
            listed |= paragraph
    yield from list_values(listed, finder)


def _paragraphs(lines: Mapping[int, str]) -> Iterator[dict[int, str]]:
    """Yield each run of lines that have text, and each run of blank lines between them."""
    for _, numbered in groupby(lines.items(), key=lambda each: bool(each[1].strip())):
        yield dict(numbered)


def _lists_an_id(line: str, finder: NameFinder) -> bool:
    """Whether a line starts with an id, or is a bullet point that has one."""
    has_bullet = looks_like(line, "bullet")
    return finder.starts_with_id(line) or (has_bullet and bool(finder.likely_ids(line)))


def _cells(line: str) -> tuple[str, ...]:
    """Split a table's line into cells.

    The parser's cells are not used, since it drops any cell beyond the header's last, and one of
    those may hold a model.
    """
    if looks_like(line, "comment_line"):
        return (line,)
    cells = _INNER_PIPE.split(_OUTER_PIPES.sub("", line))
    return tuple(cell.strip().replace("\\|", "|") for cell in cells)
