"""Read the cells that list software: the extra packages, and the versions of a stack."""

import ast
import json
import re
import shlex
import warnings
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement

from trainium_lookup.read import values
from trainium_lookup.read.values import Unreadable

_INSTALL = re.compile(r"^\s*(?:uv |python3? -m )?pip3? install\s+((-U|-q|--upgrade|--quiet)\s+)*")
_NONE = re.compile(r"\s*(none|nothing|no|n/?a|[-–—])\s*", re.IGNORECASE)
# Any word is a valid requirement, but a line with one of these is a sentence or a command.
_PROSE = {"and", "or", "no", "not", "none", "the", "see", "from", "with", "only", "is", "are"}
_PROSE |= {"install", "needs", "needed", "requires", "required", "extra", "packages", "sudo"}
# A comma that parts two requirements, and not two bounds or two extras of one.
_BETWEEN = re.compile(r",(?!\s*[<>=!~])(?![\w\s,.-]{0,200}\])")
_PINNED = re.compile(r"\s*([\w.-]+)\s*(?:==?|:|\s)\s*(\S+)\s*")


def packages(value: object) -> tuple[str, ...]:
    """One entry for each package. What is not a requirement is kept whole, to be shown."""
    value = _decoded(value)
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
    value = _decoded(value)
    if isinstance(value, str):
        value = [part for part in re.split(r"[\n,;]|(?<=\w) (?=[\w.-]+==?\w)", value) if part]
    if not isinstance(value, list | dict):
        raise Unreadable
    pairs = value.items() if isinstance(value, dict) else map(_pair, value)
    return {
        component_name(values.name(component)): values.name(version)
        for component, version in pairs
        if not values.is_blank(version)
    }


def component_name(written: str) -> str:
    """`torchNeuronxVersion` and `versions.torch_neuronx` are both `torch-neuronx`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|\.", "-", written)
    bare = re.sub(r"^versions?-|-?version$|-ver$", "", values.slug(words[:200]))
    return {"neuronxcc": "neuronx-cc", "torchneuronx": "torch-neuronx"}.get(bare, bare or written)


def _decoded(value: object) -> object:
    """Unwrap JSON, or a list or dict as Python prints it."""
    if isinstance(value, bytes):
        value = values.text(value)
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    for decode in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):
                decoded = decode(value.strip())
            json.dumps(decoded, ensure_ascii=False).encode()  # An escape can be half a character.
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        return decoded
    raise Unreadable


def _split(line: str) -> list[str]:
    """Split a line only if every piece is a requirement: `a; rm -rf b` must not install `rm`."""
    bare = _INSTALL.sub("", line)
    if _is_requirement(bare):
        return [bare]
    chunks = [chunk.strip() for chunk in _BETWEEN.split(bare) if chunk.strip()]
    if len(chunks) > 1:
        return [entry for chunk in chunks for entry in _split(chunk)]
    try:
        pieces = shlex.split(re.sub(r"\s?(==|[<>!~]=)\s", r"\1", bare.strip(", ")))
    except ValueError:
        return [line]
    is_prose = not _PROSE.isdisjoint(piece.lower() for piece in pieces)
    return [line] if is_prose or not all(map(_is_requirement, pieces)) else pieces


def _is_requirement(entry: str) -> bool:
    try:
        Requirement(entry)
    except (InvalidRequirement, RecursionError):
        return False
    return True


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
