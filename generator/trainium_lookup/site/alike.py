"""Render a file once for all the models for which it differs only in the id.

Most rows were not run, and say the same of thousands of models. Such a file is rendered for a
stand-in, whose id is then swapped for each model's. An id is safe in any markup as it stands.
"""

import re
import secrets
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from msgspec.structs import astuple

from trainium_lookup.catalog.model import Model
from trainium_lookup.present import urls
from trainium_lookup.records import Result

# No data can hold it. It has capitals, so that it differs from its own path.
_ID = f"X{secrets.token_hex(8)}/X{secrets.token_hex(8)}"
_BLANKS = f"{_ID}/{_ID.lower()}".encode().split(b"/")
_BLANK = re.compile(b"(%b)" % b"|".join(_BLANKS))


def groups(models: Iterable[Model], key: Callable[[Model], Hashable]) -> list[list[Model]]:
    """`key` must hold all that the file shows of a model that `is_plain`, but for its id."""
    found: dict[Hashable, list[Model]] = {}
    for model in models:
        found.setdefault(key(model) if is_plain(model) else model, []).append(model)
    return list(found.values())


def is_plain(model: Model) -> bool:
    """Whether its path is its id, it was never run, and it has no more than a row a stack."""
    has_more = model.own or model.repeats or model.other_targets or model.unplaced
    return not (model.was_run or has_more) and urls.model_path(model.id) == model.id.lower()


def cells(result: Result) -> Hashable:
    """All of a row but its model's id."""
    _, stack, status, label, versions, extra, *details = astuple(result)
    return stack, status, label, versions, repr(extra), *details


def stand_in(group: Sequence[Model]) -> Model:
    """A group of one needs none."""
    return replace(group[0], id=_ID, like=group[0]) if len(group) > 1 else group[0]


def copies(path: str, content: bytes, group: Sequence[Model]) -> Iterator[tuple[str, bytes]]:
    """A file that was rendered for the group's stand-in, as it is for each of its models."""
    if len(group) < 2:
        yield path, content
        return
    # Parted once, and joined for each: the blanks are at the odd places.
    parts = _BLANK.split(content)
    blanks = parts[1::2]
    for model in group:
        own = model.id.lower()
        values = dict(zip(_BLANKS, f"{model.id}/{own}".encode().split(b"/"), strict=True))
        parts[1::2] = map(values.__getitem__, blanks)
        yield path.replace(_ID.lower(), own), b"".join(parts)
