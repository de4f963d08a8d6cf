"""Read a list of models in any format. model-list.js is the browser's twin.

Ids are found by their look. The layout only tells a model from its neighbours, and whatever it
sets aside is reported, since a model that is dropped could turn a failure into a pass.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from trainium_lookup.inputs.list_cells import (
    Cell,
    Likelihood,
    Role,
    Word,
    commented_words,
    read_cell,
    role_of,
    squashed,
    uncommented,
    words_in,
)
from trainium_lookup.inputs.list_layout import Line, Section, sections, separator_of
from trainium_lookup.inputs.list_patterns import PATTERNS
from trainium_lookup.inputs.list_siblings import siblings
from trainium_lookup.names.ids import Knows
from trainium_lookup.support.errors import Problem

NO_MODELS = "lists no models. An empty list is not a pass."
OPEN_QUOTE = "A quote is never closed. Close it or remove it, on line"


@dataclass(frozen=True, slots=True)
class PassedOver:
    text: str
    line: int


@dataclass(frozen=True, slots=True)
class ModelList:
    entries: list[str]
    passed_over: list[PassedOver]


@dataclass(frozen=True, slots=True)
class _Mention:
    text: str
    line: Line
    listed: bool
    is_relative: bool = False


def read_list(text: str, knows: Knows) -> ModelList:
    mentions: list[_Mention] = []
    parts = sections(text, knows)
    for section, following in zip_longest(parts, parts[1:]):
        if header := section.header:
            mentions += _aside(words_in(header.text, knows), header)
        if len(section.titles) > 1:
            mentions += _table(section, knows, odd_quotes=text.count('"') % 2 == 1)
        elif following is None or any(each.listed for each in mentions):
            mentions += _loose(section.lines, knows)
        else:
            mentions += _opening(section, following, knows)
    mentions += _siblings(parts, mentions, knows)
    mentions.sort(key=lambda mention: mention.line.number)
    # A base model with nothing beside it is the model, as in the settings of a training run.
    alone = not any(mention.listed for mention in mentions)
    found = ModelList([], [])
    for mention in mentions:
        if mention.listed or (alone and mention.is_relative):
            found.entries.append(mention.text)
        else:
            breaks = mention.line.text.partition(mention.text)[0].count("\r")
            found.passed_over.append(PassedOver(mention.text, mention.line.number + breaks))
    return found


def _aside(words: Iterable[Word], line: Line) -> list[_Mention]:
    return [_Mention(word.text, line, False) for word in words]


def _siblings(parts: Sequence[Section], found: Sequence[_Mention], knows: Knows) -> list[_Mention]:
    untabled = [section for section in parts if len(section.titles) < 2]
    lines = [line for section in untabled for line in (section.header, *section.lines) if line]
    seen = {(mention.line.number, mention.text) for mention in found}
    fresh = (each for each in siblings(lines, knows) if (each.line.number, each.text) not in seen)
    return [_Mention(each.text, each.line, each.listed) for each in fresh]


def _opening(section: Section, following: Section, knows: Knows) -> list[_Mention]:
    """What stands above the first header is a title, unless something in it is like a model."""
    mentions = list(_loose(section.lines, knows))
    tops_a_table = len(following.titles) > 1

    def is_model(mention: _Mention) -> bool:
        text, line = mention.text, mention.line.text
        if PATTERNS.bullet.search(line) or PATTERNS.sized.search(text) or knows(text):
            return True
        if not tops_a_table and (section.header or " " not in text):
            return True
        # "ML/Infra" in the middle of a title is a team.
        is_team = PATTERNS.plain_words.search(text) and text[0].isupper() and f" {text}" in line
        return not is_team and any(word.likelihood for word in words_in(text, knows))

    if any(mention.listed and is_model(mention) for mention in mentions):
        return mentions
    return [each for line in section.lines for each in _aside(words_in(line.text, knows), line)]


def _table(section: Section, knows: Knows, *, odd_quotes: bool) -> Iterator[_Mention]:
    rows: dict[Line, list[Cell]] = {}
    for line in section.lines:
        cells = line.split(section.separator)
        if odd_quotes and "|" not in line.text and any(map(PATTERNS.open_quote.search, cells)):
            raise Problem(f"{OPEN_QUOTE} {line.number}.")
        if len(cells) > 1 and not line.is_comment:
            rows[line] = [read_cell(cell, knows) for cell in cells]
    roles = _roles(section.titles, list(rows.values()))
    for line, row in rows.items():
        yield from _row(line, row, roles)
    yield from _loose([line for line in section.lines if line not in rows], knows)


def _roles(titles: Sequence[str], rows: Sequence[Sequence[Cell]]) -> list[Role]:
    """A column is for models if its title says so, or says nothing and it holds one."""
    roles = [role_of(title) for title in titles]
    unnamed = Role.MODEL not in roles
    for at, title in enumerate(titles):
        holds = any(
            len(row) == len(titles) and row[at].likelihood is Likelihood.SURE for row in rows
        )
        vague = unnamed and PATTERNS.vague_title.search(squashed(title))
        if roles[at] is Role.OTHER and (holds or vague):
            roles[at] = Role.MODEL
    if Role.MODEL not in roles:
        return [Role.MODEL if role is Role.RELATIVE else role for role in roles]
    return roles


def _row(line: Line, cells: Sequence[Cell], roles: Sequence[Role]) -> Iterator[_Mention]:
    fits = len(cells) >= len(roles)
    # Too many cells: none can be trusted to stand under its title.
    shifted = any(cell.text for cell in cells[len(roles) :])
    placed = list(zip(cells, [*roles, *[Role.OTHER] * len(cells)], strict=False))
    own = [cell for cell, role in placed if role is Role.MODEL]
    has_id = any(cell.likelihood for cell in own)
    name = None if has_id else next((cell.text for cell in own if cell.is_name), None)

    def is_listed(word: Word, role: Role) -> bool:
        if role in (Role.MODEL, Role.SECOND) or shifted or not (has_id or name):
            return word.likelihood > Likelihood.NONE
        if role is Role.RELATIVE or (role is Role.REMARK and has_id and fits):
            return False
        # In a short row, the model may have slipped into a neighbour's column.
        slipped = not fits and not PATTERNS.plain_words.search(word.text)
        return word.likelihood >= (
            Likelihood.MAYBE if slipped or (role is Role.OTHER and name) else Likelihood.SURE
        )

    seen: set[str] = set()
    is_label = False
    # Of an id and its URL, the id is the entry.
    for cell, role in sorted(placed, key=lambda each: "://" in each[0].text):
        fresh = [word for word in cell.words if word.id not in seen]
        yield from (_Mention(word.text, line, is_listed(word, role)) for word in fresh)
        listed = [word for word in fresh if is_listed(word, role)]
        seen.update(word.id for word in listed)
        # A name is the label of an id beside it, but not of one that a remark speaks of.
        alone = role is Role.REMARK and any(word.text == cell.text for word in listed)
        is_label |= alone or (role is Role.OTHER and bool(listed))
    if name and (shifted or not is_label):
        yield _Mention(name, line, True)


def _loose(lines: Sequence[Line], knows: Knows) -> Iterator[_Mention]:
    """Lines under no titles: a plain list, settings, code, prose, or a table with no header."""
    codes = [Line(each.number, "" if each.is_comment else uncommented(each.text)) for each in lines]
    rows = [[read_cell(cell, knows) for cell in code.split(separator_of(code))] for code in codes]
    under = Role.OTHER
    for at, (line, code, cells) in enumerate(zip(lines, codes, rows, strict=True)):
        under = _key_above(code.text, under)
        is_list = not PATTERNS.no_name.search(_without_model_key(code.text))
        # Where lines line up as a table, only a column with an id has names of models.
        alike = [row for row in rows[max(at - 1, 0) : at + 2] if len(row) == len(cells) > 1]
        in_table = len(alike) > 1 or PATTERNS.columns.search(code.text)
        with_ids = {column for row in alike for column, cell in enumerate(row) if cell.likelihood}
        for column, cell in enumerate(cells):
            beside = in_table and with_ids and column not in with_ids
            yield from _loose_cell(line, cell, under, in_list=is_list and not beside)
        aside = words_in(line.text, knows) if line.is_comment else commented_words(line.text, knows)
        yield from _aside(aside, line)


def _key_above(code: str, so_far: Role) -> Role:
    """A key with no value speaks for the items below it."""
    if key := PATTERNS.leading_key.search(code):
        return role_of(key[1]) if key.end() == len(code) else Role.OTHER
    return so_far if not code or PATTERNS.item.search(code) else Role.OTHER


def _loose_cell(line: Line, cell: Cell, under: Role, *, in_list: bool) -> Iterator[_Mention]:
    value = _without_model_key(cell.text)
    name = PATTERNS.wrapping.sub("", value)
    is_placed = value != cell.text or (in_list and under not in (Role.RELATIVE, Role.REMARK))
    if is_placed and Cell(name, cell.words).is_name and not PATTERNS.no_name.search(name):
        yield _Mention(name, line, True)
        yield from _aside((word for word in cell.words if word.text != name), line)
        return
    for word in cell.words:
        if word.likelihood and Role.RELATIVE in (under, word.key):
            yield _Mention(word.text, line, False, is_relative=True)
        else:
            least = Likelihood.SURE if word.key is Role.REMARK else Likelihood.MAYBE
            yield _Mention(word.text, line, word.likelihood >= least)


def _without_model_key(text: str) -> str:
    key = PATTERNS.leading_key.search(text)
    return text[key.end() :] if key and role_of(key[1]) in (Role.MODEL, Role.SECOND) else text
