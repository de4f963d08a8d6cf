"""Find the model id in what a person or a tool wrote.

An id is `owner/name` on the Hugging Face Hub. Text around it may leave the model the same, as a Hub
URL or `@main` does, or may name other weights, as `:Q4_K_M` does. A result must never be given for
other weights than those that were tested, so the two cases are kept apart.

site_src/assets/js/shell/ids.js does the same in the browser, and tests hold both to one table.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from trainium_lookup.names.vocabulary import SAME_WEIGHTS

# A function that tells whether the dataset has a model of some id.
IsKnown = Callable[[str], object]

_ID_PART = r"[A-Za-z0-9_.-]{1,96}"
# The Hub allows neither "--" nor ".." in an id.
_MODEL_ID = re.compile(rf"(?!.*(?:--|\.\.))(?:{_ID_PART}/)?{_ID_PART}")
# This captures the path of an address on the Hub, without its query or anything after a colon.
_HUB_URL = re.compile(
    r"(?:(?:https?://)?(?:www\.)?(?:huggingface\.co|hf\.co)/|hf://)(?:models/)?([^?#:]*).*", re.I
)
# These may follow a model's id in its address, as in owner/name/tree/main.
_REPO_TABS = {"tree", "blob", "resolve", "raw", "commit", "commits", "discussions"}
# An address on the Hub that starts with one of these is about something other than a model.
_NOT_MODELS = {"datasets", "spaces", "collections", "buckets", "docs", "blog", "papers"}
# These are the typographic hyphens, dashes and minus, and then the characters that have no width.
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_SPACES_AND_QUOTES = " \t\r\n\"'`<>“”‘’«»"
_CACHE_FOLDER = re.compile(r"(?:^|[/\\])models--([\w.-]+)(?:[/\\]|$)", re.ASCII)
_SAME_WEIGHTS = [re.compile(form, re.I | re.ASCII) for form in SAME_WEIGHTS]
# This matches endings such as @revision and :Q4_K_M.
_TRAILING_TAGS = re.compile(r"(?:@[\w./-]*|:[\w.-]+)+$", re.ASCII)


class PlainId(NamedTuple):
    """A model id without whatever stood around it.

    `keeps_weights` is false if what was removed, such as `:Q4_K_M`, may name other weights.
    """

    id: str
    keeps_weights: bool


# Every id is tested once for each file of the dataset, and again for the Hub's listings.
@lru_cache(maxsize=2**16)
def is_model_id(text: str) -> bool:
    """Tell whether a text has the form of a Hub id, with or without an owner."""
    return _MODEL_ID.fullmatch(text) is not None


def normalized(text: str) -> str:
    """Undo what word processors and chat programs do to a name, such as changing its dashes."""
    text = unicodedata.normalize("NFKC", text)
    return _INVISIBLE.sub("", _DASHES.sub("-", text))


def parse_model_id(text: str) -> str | None:
    """Return the id in a pasted id or Hub URL, or None if the text is neither."""
    text = normalized(text).strip(_SPACES_AND_QUOTES)
    if url := _HUB_URL.fullmatch(text):
        parts = url[1].strip("/").split("/")
        if parts[0] in _NOT_MODELS:
            return None
        # An old id has no owner, as in huggingface.co/gpt2/tree/main.
        has_no_owner = len(parts) > 2 and parts[1] in _REPO_TABS and parts[2] not in _REPO_TABS
        text = parts[0] if has_no_owner else "/".join(parts[:2])
    text = text.removesuffix("/")
    return text if is_model_id(text) else None


def id_in_cache_path(path: str) -> str | None:
    """Return the id in a path of the Hub's cache, such as `hub/models--owner--name/snapshots`."""
    folder = _CACHE_FOLDER.search(path)
    return parse_model_id(folder[1].replace("--", "/")) if folder else None


def plain_id(text: str, is_known: IsKnown) -> PlainId | None:
    """Find the id in a name to which a tool has added a prefix, a revision, a tag or a path.

    An id that the dataset knows wins over one that it does not.
    """
    if is_known(text):
        return PlainId(text, keeps_weights=True)
    name = normalized(text).strip(_SPACES_AND_QUOTES).replace("\\", "/")
    same_weights = _ids_with_same_weights(name)
    if known := _first_known(same_weights, is_known):
        return PlainId(known, keeps_weights=True)
    if known := _first_known(_possible_ids_inside(name), is_known):
        return PlainId(known, keeps_weights=False)
    if same_weights:
        return PlainId(same_weights[0], keeps_weights=True)
    without_tags = _TRAILING_TAGS.sub("", name)
    unknown = id_in_cache_path(name) or parse_model_id(name) or parse_model_id(without_tags)
    return PlainId(unknown, keeps_weights=False) if unknown else None


def id_named_by(text: str, is_known: IsKnown) -> str | None:
    """Return the id in a name, but only if the name is known to mean that model's own weights."""
    plain = plain_id(text, is_known)
    return plain.id if plain and plain.keeps_weights else None


def _ids_with_same_weights(name: str) -> list[str]:
    """List the ids that are left after removing only what is known not to change the weights."""
    matches = [pattern.search(name) for pattern in _SAME_WEIGHTS]
    ids = [match[1] for match in matches if match]
    # The Hub's cache writes the slash of an id as "--".
    if "models--" in name:
        ids = [each.replace("--", "/") for each in ids]
    return [each for each in ids if is_model_id(each)]


def _possible_ids_inside(name: str) -> list[str]:
    """List the parts of a name that could be an id, whatever stands around them."""
    parts = re.split("[/@:]", name)
    ids = [f"{owner}/{model}" for owner, model in pairwise(parts)] + [parts[0]]
    if cached := id_in_cache_path(name):
        ids.insert(0, cached)
    return ids


def _first_known(ids: list[str], is_known: IsKnown) -> str | None:
    return next((each for each in ids if each and is_known(each)), None)
