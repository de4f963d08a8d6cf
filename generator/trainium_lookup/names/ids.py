"""Model ids. site_src/assets/js/shell/ids.js is the browser's twin."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from trainium_lookup.names.vocabulary import SAME_WEIGHTS

# Whether the dataset has a model of this id.
Knows = Callable[[str], object]

_PART = r"[A-Za-z0-9_.-]{1,96}"
_MODEL_ID = re.compile(rf"(?!.*(?:--|\.\.))(?:{_PART}/)?{_PART}")
_HUB_URL = re.compile(
    r"(?:(?:https?://)?(?:www\.)?(?:huggingface\.co|hf\.co)/|hf://)(?:models/)?([^?#:]*).*", re.I
)
_REPO_TABS = {"tree", "blob", "resolve", "raw", "commit", "commits", "discussions"}
_NOT_MODELS = {"datasets", "spaces", "collections", "buckets", "docs", "blog", "papers"}
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_WRAPPING = " \t\r\n\"'`<>“”‘’«»"
_CACHE_FOLDER = re.compile(r"(?:^|[/\\])models--([\w.-]+)(?:[/\\]|$)", re.ASCII)
_SAME_WEIGHTS = [re.compile(form, re.I | re.ASCII) for form in SAME_WEIGHTS]
_TAG = re.compile(r"(?:@[\w./-]*|:[\w.-]+)+$", re.ASCII)


class PlainId(NamedTuple):
    id: str
    keeps_weights: bool


@lru_cache(maxsize=2**16)  # Each stands in every file of the dataset, and in the listings.
def is_model_id(text: str) -> bool:
    return _MODEL_ID.fullmatch(text) is not None


def normalized(text: str) -> str:
    """Undo what word processors and chat programs do to a name."""
    if text.isascii():
        return text
    return _INVISIBLE.sub("", _DASHES.sub("-", unicodedata.normalize("NFKC", text)))


def parse_model_id(text: str) -> str | None:
    """The id in what someone pasted, be it an id or a Hub URL."""
    text = normalized(text).strip(_WRAPPING)
    if url := _HUB_URL.fullmatch(text):
        parts = url[1].strip("/").split("/")
        if parts[0] in _NOT_MODELS:
            return None
        ownerless = len(parts) > 2 and parts[1] in _REPO_TABS and parts[2] not in _REPO_TABS
        text = "/".join(parts[: 1 if ownerless else 2])
    text = text.removesuffix("/")
    return text if is_model_id(text) else None


def id_in_cache_path(path: str) -> str | None:
    """The id in a path of the Hub client's cache, such as `hub/models--owner--name/snapshots/…`."""
    folder = _CACHE_FOLDER.search(path)
    return parse_model_id(folder[1].replace("--", "/")) if folder else None


def plain_id(text: str, knows: Knows) -> PlainId | None:
    """The id in a name as tools decorate it, and whether the name is known to be those weights."""
    if knows(text):
        return PlainId(text, True)
    if is_model_id(text) and not (text.endswith(".git") or any(map(knows, text.split("/")))):
        return PlainId(text, True)  # It has no decoration, as most have not.
    name = normalized(text).strip(_WRAPPING).replace("\\", "/")
    forms = (form.search(name) for form in _SAME_WEIGHTS)
    ids = (each[1].replace("--", "/") if "models--" in name else each[1] for each in forms if each)
    same = list(filter(is_model_id, ids))
    if found := next(filter(knows, same), None):
        return PlainId(found, True)
    parts = re.split("[/@:]", name)
    inside = [id_in_cache_path(name), *map("/".join, pairwise(parts)), parts[0]]
    if found := next((each for each in inside if each and knows(each)), None):
        return PlainId(found, False)
    if same:
        return PlainId(same[0], True)
    found = inside[0] or parse_model_id(name) or parse_model_id(_TAG.sub("", name))
    return PlainId(found, False) if found else None


def id_named_by(text: str, knows: Knows) -> str | None:
    """The id of the very model that a name stands for."""
    plain = plain_id(text, knows)
    return plain.id if plain and plain.keeps_weights else None
