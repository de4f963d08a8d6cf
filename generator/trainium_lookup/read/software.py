"""Read the cells that list software: the extra packages, and the versions of a stack."""

import re
import shlex
from typing import Any

from trainium_lookup.read import cutting, values
from trainium_lookup.read.values import Unreadable
from trainium_lookup.support import requirements

_INSTALL = re.compile(r"^\s*(?:uv |python3? -m )?pip3? install\s+((-U|-q|--upgrade|--quiet)\s+)*")
_NONE = re.compile(r"\s*(none|nothing|no|n/?a|[-–—])\s*", re.IGNORECASE)
# A comma that parts two requirements, and not two bounds or two extras of one.
_BETWEEN = re.compile(r",(?!\s*[<>=!~])(?![\w\s,.-]{0,200}\])")
_PINNED = re.compile(r"\s*([\w.-]+)\s*(?:==?|:|\s)\s*(\S+)\s*")


def packages(value: object) -> tuple[str, ...]:
    """One entry for each package. What is not a requirement is kept whole, to be shown."""
    if isinstance(value, str) and cutting.is_too_long(value):
        raise Unreadable
    value = values.decoded(value)
    if isinstance(value, str):
        lines = (re.sub(r"(^|\s)#.*", "", line).strip() for line in value.splitlines())
        value = [entry for line in lines if line for entry in _split(line)]
    if isinstance(value, dict):
        value = list(value.items())
    if not isinstance(value, list):
        raise Unreadable
    entries = (_entry(item) for item in value if not values.is_blank(item))
    return tuple(entry for entry in entries if not _NONE.fullmatch(entry))


def versions(value: object) -> dict[str, str]:
    value = values.decoded(value)
    if isinstance(value, str):
        value = [part for part in re.split(r"[\n,;]|(?<=\w) (?=[\w.-]+==?\w)", value) if part]
    if not isinstance(value, list | dict):
        raise Unreadable
    pairs = value.items() if isinstance(value, dict) else map(_pair, value)
    return {
        values.name(component): values.name(version)
        for component, version in pairs
        if not values.is_blank(version)
    }


def _split(line: str) -> list[str]:
    """Split a line only if it is no sentence or command: `a; rm -rf b` must not install `rm`."""
    bare = _INSTALL.sub("", line)
    if requirements.parse(bare):
        return [bare]
    chunks = [chunk.strip() for chunk in _BETWEEN.split(bare) if chunk.strip()]
    entries = [_words(chunk) for chunk in chunks]
    unread = [chunk for chunk, found in zip(chunks, entries, strict=True) if not found]
    if len(unread) == len(chunks) or any(map(_is_sentence, unread)):
        return [line]
    return [
        entry for chunk, found in zip(chunks, entries, strict=True) for entry in found or [chunk]
    ]


def _words(chunk: str) -> list[str]:
    """The requirements that spaces part, or none if any word is something else."""
    if requirements.parse(chunk):
        return [chunk]
    tight = re.sub(r"\s?(==|[<>!~]=)\s", r"\1", chunk)
    try:
        words = shlex.split(tight)
    except ValueError:
        return []
    if any(word not in tight for word in words):  # Quotes or backslashes joined two names.
        return []
    entries: list[str] = []
    for word in words:
        if entries and "." in word and requirements.VERSION.fullmatch(word):
            entries[-1] += f"=={word}"
        else:
            entries.append(word)
    return entries if all(map(requirements.parse, entries)) else []


def _is_sentence(chunk: str) -> bool:
    words = chunk.split()
    return len(words) > 1 and any(map(requirements.is_plain_word, words))


def _entry(item: object) -> str:
    if not isinstance(item, dict | tuple):
        return values.text(item).strip()
    package, version = _pair(item)
    bound = "" if values.is_blank(version) else values.name(version)
    return f"{values.name(package)}{'==' if bound[:1].isalnum() else ''}{bound}"


def _pair(item: object) -> tuple[Any, Any]:
    if isinstance(item, tuple | list) and len(item) == 2:
        return item[0], item[1]
    if isinstance(item, dict):
        for name, version in (("name", "version"), ("package", "version"), ("key", "value")):
            if item.keys() == {name, version}:
                return item[name], item[version]
    if isinstance(item, str) and (match := _PINNED.fullmatch(item)):
        return match[1], match[2]
    raise Unreadable
