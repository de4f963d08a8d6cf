"""Read lists of software: the packages to install, and the versions that a row was tested with.

They come from a cell of the dataset, or from the comment with which a row's script opens. An
*entry* is one item of a list of packages. It is usually a pip requirement such as `timm>=1.0`, but
may be any text that could not be split into those.
"""

import re
import shlex
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from packaging.utils import canonicalize_name

from trainium_lookup.read import values
from trainium_lookup.read.values import Unreadable
from trainium_lookup.records import Script, Versions
from trainium_lookup.support import requirements

# This matches the start of a command such as `$ python3 -m pip install`.
_PIP_INSTALL = re.compile(r"\s*(?:[$!%] ?)?(?:uv |python3? -m )?pip3? install\s")
# These options of pip's name no package and no other index. With any other option, a command is
# shown as it is, and none of its words is taken for a package.
_HARMLESS_OPTION = re.compile(
    r"""
    (?<!\S)
    (?: -U | -q | --upgrade | --quiet | --no-cache-dir
      | (?:-c | --constraint) [ =]* (?: <\( [^()]* \) | [\w./~-]+ ) )
    (?!\S)
    """,
    re.VERBOSE,
)
_CONTINUED_LINE = re.compile(r"\\\r?\n")
_COMMENT = re.compile(r"(^|\s)#.*")
_NO_PACKAGES = re.compile(r"\s*(none|nothing|no|n/?a|[-–—])\s*", re.IGNORECASE)
# This matches a comma between two requirements, and not one in `a>=1,<2` or in `a[x,y]`.
_SEPARATING_COMMA = re.compile(r",(?!\s*[<>=!~])(?![\w\s,.-]{0,200}\])")
# This matches what separates the items of `a==1, b: 2; c=3 d=4`.
_BETWEEN_VERSIONS = re.compile(r"[\n,;]|(?<=\w) (?=[\w.-]+==?\w)")
# This matches one such item: `torch==2.14`, `torch=2.14`, `torch: 2.14` or `torch 2.14`.
_NAME_AND_VERSION = re.compile(r"\s*([\w.-]+)\s*(?:==?|:|\s)\s*(\S+)\s*")

# The comments and blank lines before a script's first statement or docstring.
_OPENING_COMMENT = re.compile(r"\ufeff?((?:\s*+#[^\r\n]*+)*+)")
_PINNED_VERSION = re.compile(r"([A-Za-z][\w.-]{0,100})==(\d[\w.+!-]{0,100})")


@dataclass(frozen=True, slots=True)
class OpeningComment:
    """What a script's opening comment lists. `packages` is None if it has no pip command."""

    packages: tuple[str, ...] | None
    versions: Versions


def packages(value: object) -> tuple[str, ...]:
    """Read a cell as one entry for each package.

    Text that is not a list of requirements is kept as one entry, so that it can be shown.
    """
    if isinstance(value, str) and values.is_too_long_to_show(value):
        raise Unreadable
    value = values.parse_structure(value)
    if isinstance(value, str):
        entries = _entries_in_text(value)
    elif isinstance(value, dict):
        entries = [_pinned(name, version) for name, version in value.items()]
    elif isinstance(value, list):
        entries = [entry for item in value for entry in _entries_in_item(item)]
    else:
        raise Unreadable
    return tuple(
        entry for entry in entries if not (values.is_blank(entry) or _NO_PACKAGES.fullmatch(entry))
    )


def versions(value: object) -> dict[str, str]:
    """Read a cell as versions by name. It may be a mapping, a list of pairs, or text."""
    value = values.parse_structure(value)
    if isinstance(value, str):
        value = [part for part in _BETWEEN_VERSIONS.split(value) if part]
    if not isinstance(value, list | dict):
        raise Unreadable
    pairs = value.items() if isinstance(value, dict) else map(_name_and_version, value)
    return {
        values.short_text(package): values.short_text(version)
        for package, version in pairs
        if not values.is_blank(version)
    }


def opening_comment(script: Script) -> OpeningComment:
    """Read the packages and versions from the comment with which a script opens.

    Only two kinds of line count, and all others are taken for prose:

        #   torch==2.14.0
        #   pip install -c <(pip list --format=freeze) transformers==5.22.2 accelerate
    """
    match = _OPENING_COMMENT.match(script.text)
    return _parse_comment(match[1] if match else "")


# The scripts of one stack open alike, so thousands of them have only a few distinct comments.
@lru_cache(maxsize=256)
def _parse_comment(comment: str) -> OpeningComment:
    """Collect a comment's pip commands and pinned versions, as `opening_comment` describes."""
    if values.is_too_long_to_show(comment):
        return OpeningComment(None, ())
    # Bytes that are not UTF-8 stand in a script as surrogates, which a page could not hold.
    comment = comment.encode(errors="replace").decode()
    uncommented = "\n".join(line.lstrip("# \t") for line in comment.splitlines())
    commands = []
    pinned: dict[str, str] = {}
    for line in _logical_lines(uncommented):
        if _PIP_INSTALL.match(line):
            commands.append(line)
        elif match := _PINNED_VERSION.fullmatch(line):
            pinned[canonicalize_name(match[1])] = match[2]
    found = packages("\n".join(commands)) if commands else None
    return OpeningComment(found, tuple(pinned.items()))


def _logical_lines(text: str) -> list[str]:
    """Split text into lines as a shell would: continued lines are joined, and comments dropped."""
    lines = _CONTINUED_LINE.sub(" ", text).splitlines()
    stripped = (_COMMENT.sub("", line).strip() for line in lines)
    return [line for line in stripped if line]


def _entries_in_text(text: str) -> list[str]:
    return [entry for line in _logical_lines(text) for entry in _entries_in_line(line)]


def _entries_in_item(item: object) -> list[str]:
    """Read one item of a list: a requirement, a name with its version, or a whole pip command."""
    if values.is_blank(item):
        return []
    if isinstance(item, dict | tuple):
        return [_pinned(*_name_and_version(item))]
    text = values.text(item).strip()
    return _entries_in_text(text) if _PIP_INSTALL.match(text) else [text]


def _entries_in_line(line: str) -> list[str]:
    """Split a line into requirements, at its commas and spaces.

    A sentence or a command other than pip's stays whole: `a; rm -rf b` must not install `rm`.
    """
    arguments = line
    if command := _PIP_INSTALL.match(line):
        arguments = _HARMLESS_OPTION.sub("", line[command.end() :]).strip()
    if requirements.parse_requirement(arguments):
        return [arguments]
    entries = []
    has_requirement = False
    parts = [part.strip() for part in _SEPARATING_COMMA.split(arguments)]
    for part in filter(None, parts):
        if found := _requirements_in(part):
            entries += found
            has_requirement = True
        elif _is_sentence(part):
            return [line]
        else:
            entries.append(part)
    return entries if has_requirement else [line]


def _requirements_in(text: str) -> list[str]:
    """Split text into requirements at its spaces. Return none if any word is something else."""
    if requirements.parse_requirement(text):
        return [text]
    # Close up `timm >= 1.0`, so that it stays one word.
    without_inner_spaces = re.sub(r"\s?(==|[<>!~]=)\s", r"\1", text)
    try:
        words = shlex.split(without_inner_spaces)
    except ValueError:
        return []
    # Quotes or backslashes can join two names into a third that the text does not list.
    if any(word not in without_inner_spaces for word in words):
        return []
    entries: list[str] = []
    for word in words:
        # A version after a name belongs to it, as in "timm 1.0.3".
        if entries and "." in word and requirements.VERSION.fullmatch(word):
            entries[-1] += f"=={word}"
        else:
            entries.append(word)
    return entries if all(map(requirements.parse_requirement, entries)) else []


def _is_sentence(text: str) -> bool:
    """Tell whether text has several words, one of which is ordinary English."""
    words = text.split()
    return len(words) > 1 and any(map(requirements.is_plain_word, words))


def _pinned(package: object, version: object) -> str:
    """Join a name and a version, such as `1.0` or `>=1.0`, into a requirement."""
    specifier = "" if values.is_blank(version) else values.short_text(version)
    if specifier[:1].isalnum():
        specifier = f"=={specifier}"
    return values.short_text(package) + specifier


def _name_and_version(item: object) -> tuple[Any, Any]:
    """Read a pair, a record of two keys, or text such as `torch==2.14`."""
    if isinstance(item, tuple | list) and len(item) == 2:
        return item[0], item[1]
    if isinstance(item, dict):
        for name, version in (("name", "version"), ("package", "version"), ("key", "value")):
            if item.keys() == {name, version}:
                return item[name], item[version]
    if isinstance(item, str) and (match := _NAME_AND_VERSION.fullmatch(item)):
        return match[1], match[2]
    raise Unreadable
