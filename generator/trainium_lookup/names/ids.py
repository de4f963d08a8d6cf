"""Model ids. site_src/assets/js/shell/ids.js is the browser's twin."""

import re
import unicodedata
from collections.abc import Callable

from trainium_lookup.names.vocabulary import CONVERSIONS, QUANTIZATION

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
# Git's address before an id, and after it ".git", a revision or a provider.
_AROUND = re.compile(
    r"^git@(?:hf|huggingface)\.co:|(?:\.git/?|@[\w./-]+)$|(/[\w.-]+):[\w.-]+$", re.ASCII
)
# A size, a step or a quantization. No provider or mode has a digit or one of these words.
_WEIGHTS = "|".join((r"\d", QUANTIZATION, *CONVERSIONS))
_OTHER_WEIGHTS = re.compile(_WEIGHTS, re.I | re.ASCII)
WEIGHTS_TAG = rf":(?=[\w.-]*[a-z])(?=[\w.-]*(?:{_WEIGHTS}))[\w.-]+(?![\w.-]|/\w)"
_TAGGED = re.compile(rf"^([^?#]*/[\w.@:-]+?){WEIGHTS_TAG}", re.I | re.ASCII)
_RELATIVE_PATH = re.compile(r"(?!(?:dataset|space)s?/)\w[\w-]*(?:/[\w.-]+){2,}", re.ASCII)


def is_model_id(text: str) -> bool:
    return _MODEL_ID.fullmatch(text) is not None


def normalized(text: str) -> str:
    """Undo what word processors and chat programs do to a name."""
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


def without_weights_tag(text: str) -> str:
    """`owner/name` for `owner/name:Q4_K_M`, and any other text as it is."""
    tagged = _TAGGED.match(text)
    return tagged[1] if tagged else text


def id_named_by(text: str, knows: Knows) -> str | None:
    """The id that one name stands for, in any of the ways in which tools write it.

    Only the dataset can tell `router/owner/name` from `owner/name/mode`. Any other folder or
    address is no id, since the weights in it may be anything, and neither is a quantized copy.
    """
    text = normalized(text).strip(_WRAPPING)
    if without_weights_tag(text) != text:
        return None
    name = _AROUND.sub(r"\1", text)
    readings = [parse_model_id(text)]
    if _RELATIVE_PATH.fullmatch(name):
        parts = name.split("/")
        if not knows("/".join(parts[:2])):
            readings.append("/".join(parts[-2:]))
        elif not _OTHER_WEIGHTS.search("/".join(parts[2:])):
            readings.append("/".join(parts[:2]))
    known = next((each for each in readings if each and knows(each)), None)
    return known or id_in_cache_path(text) or parse_model_id(name)
