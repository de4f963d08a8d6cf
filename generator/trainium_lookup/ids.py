"""Model ids and stack ids. site_src/assets/js/ids.js is the browser's twin."""

import hashlib
import json
import re
import unicodedata

_PART = r"[A-Za-z0-9_.-]{1,96}"
_MODEL_ID = re.compile(rf"(?!.*(?:--|\.\.))(?:{_PART}/)?{_PART}")
_HUB_URL = re.compile(
    r"(?:(?:https?://)?(?:www\.)?(?:huggingface\.co|hf\.co)/|hf://)(?:models/)?([^?#:]*).*", re.I
)
_REPO_TABS = {"tree", "blob", "resolve", "raw", "commit", "commits", "discussions"}
_NOT_MODELS = {"datasets", "spaces", "collections", "buckets"}
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_WRAPPING = " \t\r\n\"'`<>“”‘’«»"

# In such a stack's id the library is the one run of parts that start with a letter, so the
# id can be split in one way only, and no other stack has it.
_PLAIN_STACK = re.compile(
    r"[0-9][a-z0-9.+]*(-[0-9][a-z0-9.+]*)*"
    r" [a-z][a-z0-9]*(-[a-z][a-z0-9]*)*"
    r" ([0-9][a-z0-9.+-]*|[a-z][a-z0-9.+]*)(?<!\.)"
)


def is_model_id(text: str) -> bool:
    return _MODEL_ID.fullmatch(text) is not None


def parse_model_id(text: str) -> str | None:
    """The id in what someone pasted, be it an id or a Hub URL."""
    text = _INVISIBLE.sub("", _DASHES.sub("-", unicodedata.normalize("NFKC", text)))
    text = text.strip(_WRAPPING)
    if url := _HUB_URL.fullmatch(text):
        parts = url[1].strip("/").split("/")
        if parts[0] in _NOT_MODELS:
            return None
        ownerless = len(parts) > 2 and parts[1] in _REPO_TABS and parts[2] not in _REPO_TABS
        text = "/".join(parts[: 1 if ownerless else 2])
    text = text.removesuffix("/")
    return text if is_model_id(text) else None


def stack_id(neuronx_cc: str, library: str, library_version: str) -> str:
    """A name that is safe in a path and belongs to this stack alone."""
    parts = (neuronx_cc, library, library_version)
    spaced = " ".join(parts)
    if len(spaced) <= 120 and _PLAIN_STACK.fullmatch(spaced):
        return "-".join(parts).replace("+", "_")
    return hashed_slug(*parts)


def hashed_slug(*parts: str) -> str:
    """A path segment for any text: a readable hint, then a digest that tells texts apart."""
    hint = "-".join(re.findall("[a-z0-9]+", " ".join(parts).lower()))[:48]
    return f"~{hint}~{hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]}"
