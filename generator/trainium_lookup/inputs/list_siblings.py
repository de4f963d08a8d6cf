"""Names that only their siblings show to be models. list-siblings.js is the browser's twin.

Nesting is read from indents and brackets alone, so that JSON, YAML, Markdown and code share one
reader, and a fragment of any of them will do.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from trainium_lookup.inputs.list_cells import Cell, Role, read_cell, role_of, squashed, uncommented
from trainium_lookup.inputs.list_layout import Line
from trainium_lookup.inputs.list_patterns import PATTERNS
from trainium_lookup.names.ids import Knows


@dataclass(frozen=True, slots=True, eq=False)
class _Parent:
    """A key or a title, with values below it."""

    key: str
    depth: int = 0
    indent: int = -1


@dataclass(frozen=True, slots=True)
class _Field:
    line: Line
    parent: _Parent
    key: str
    value: str
    is_link: bool = False


@dataclass(frozen=True, slots=True)
class Sibling:
    text: str
    line: Line
    listed: bool


def siblings(lines: Sequence[Line], knows: Knows) -> Iterator[Sibling]:
    families: dict[_Parent, list[tuple[_Field, Cell]]] = defaultdict(list)
    for field in _fields(lines, knows):
        families[field.parent].append((field, read_cell(field.value, knows)))
    keys_of_ids = {
        (field.parent.depth, field.key)
        for family in families.values()
        for field, cell in family
        if cell.likelihood and _says_model(field.key)
    }
    for parent, family in families.items():
        if role_of(parent.key) in (Role.RELATIVE, Role.REMARK):
            continue
        of_models = bool(PATTERNS.models_title.search(squashed(parent.key)))
        # A record describes one model, so its other keys are settings and not labels.
        is_record = any(PATTERNS.heading.search(squashed(field.key)) for field, _ in family)
        with_ids = [(field.key, cell.text) for field, cell in family if cell.likelihood]
        by_label = not is_record and any(
            of_models or (_is_label(key) and " " not in value) for key, value in with_ids
        )
        for field, cell in family:
            if not cell.is_name or PATTERNS.no_name.search(cell.text):
                continue
            if field.is_link:
                if with_ids:
                    yield Sibling(cell.text, field.line, True)
            elif (parent.depth, field.key) in keys_of_ids or (of_models and not field.key):
                yield Sibling(cell.text, field.line, True)
            elif by_label and _is_label(field.key):
                listed = of_models or bool(PATTERNS.with_size.search(cell.text))
                yield Sibling(cell.text, field.line, listed)


def _says_model(key: str) -> bool:
    return role_of(key) is Role.MODEL or bool(PATTERNS.heading.search(squashed(key)))


def _is_label(key: str) -> bool:
    """Whether a key may be a name of the writer's own, such as the use of a model."""
    is_free = role_of(key) is Role.OTHER and not PATTERNS.setting_title.search(squashed(key))
    return bool(key) and is_free


def _fields(lines: Sequence[Line], knows: Knows) -> Iterator[_Field]:
    """Each value that has a key, stands in brackets, or is an item with a link or an id."""
    indented = [_Parent("")]
    bracketed: list[_Parent] = []
    for line in lines:
        code = "" if line.is_comment else uncommented(line.text).rstrip()
        text = PATTERNS.bullet.sub("", code).lstrip()
        if PATTERNS.markdown_title.search(line.text):
            indented = [_Parent(line.text)]
        elif text and not bracketed:
            # A bullet may stand level with its key.
            indent = len(code) - len(text)
            while indented[-1].indent >= indent:
                indented.pop()
            if link := PATTERNS.leading_link.search(text):
                # With an id anywhere in the item, the label is that model's.
                value = text if read_cell(text, knows).likelihood else link[1]
                yield _Field(line, indented[-1], "", value, True)
                continue
            if PATTERNS.title.search(code):
                indented = [_Parent(text)]
        for found in PATTERNS.field.finditer(text):
            key, opening, closing, value = (each or "" for each in found.groups())
            parent = (bracketed or indented)[-1]
            child = _Parent(key, parent.depth + 1, len(code) - len(text))
            if opening and key:
                bracketed.append(child)
            elif opening and (bracketed or not found.start()):
                bracketed.append(parent if bracketed or parent.depth else child)
            elif closing:
                del bracketed[-1:]
            elif key and not value and not bracketed:
                indented.append(child)
            elif PATTERNS.models_title.search(squashed(key)):
                yield from (_Field(line, child, "", each) for each in value.split(","))
            elif key or bracketed or (text != code and read_cell(value, knows).likelihood):
                yield _Field(line, parent, key, value)
