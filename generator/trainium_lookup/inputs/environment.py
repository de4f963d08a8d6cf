"""Read a listing of a machine's versions, such as `pip list` prints.

A version counts only on a line of a known format. One that stands elsewhere is refused, unless a
known line has that package too, since leaving it out would check the newest version in its place.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from trainium_lookup.catalog.versions import has_prefix, is_prefix, is_same
from trainium_lookup.causes.reasons import without_colours
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed

COMPILER = "neuronx-cc"
BACKEND = "torch-neuronx"

_FLAGS = re.IGNORECASE | re.MULTILINE
_COMMAND = re.compile(r"^ *(?:\(.{0,200}?\) *)?(?:\S*|\[?[\w.-]+@.*?|PS .*?)[$#%>❯] .*", _FLAGS)
_COMMENT = re.compile(r"(?:^| )#.*", _FLAGS)
_JSON_START = re.compile(r'^ *(?=\[\s*[{"]|\{)', _FLAGS)
# A bullet, a quotation mark, a tree's branch, or the tag that PyTorch's collect_env adds.
_MARGIN = r"^(?:\[(?:pip3?|conda)\])?[-+*`\"' |│├└─]{0,80}"
_VERSION = r"v?(\d+(?:\.\d[\w.+-]*?)?\.\*|\d+\.\d[\w.+-]*?)"
# Each is a whole line, or two, in which NAME is the package and VERSION is its version.
_FORMATS = (
    # The columns of pip, uv, conda and Poetry. A sentence goes on with a word in lower case.
    r"NAME +VERSION(?:  .*| (?-i:(?![a-z]+\b))[\w/~.(].*)?",
    r"NAME[` ]*[|│,][` ]*VERSION[` ]*(?:[|│].*)?",
    # pip freeze, a pinned requirement, and conda's export.
    r"NAME(?:\[.*\])? *={1,3} *VERSION(?:=\w+|[\"'`],?| *;.*| +\\| +--hash.*)?",
    r"NAME @ \S*/NAME-VERSION-(?:cp|py)\d[\w.-]*\.whl\S*",
    r"NAME \[required: .*, installed: VERSION\]",
    # The reports of optimum-cli, transformers and collect_env, and a key of YAML or TOML.
    r"NAME[`*]*(?: version)? *[:=] *[`\"']?(?:==)?VERSION[`\"']?(?: \(.*\))?",
    r"NAME version VERSION",
    # pip show, and a lock file.
    r"name *[:=] *\"?NAME\"? *\n *version *[:=] *\"?VERSION\"?",
    r"Successfully installed (?:\S+ )*NAME-VERSION(?: .*)?",
)


def version_in(listing: TextFile, package: str) -> str | None:
    """Return the package's exact version, or None if the listing leaves it out."""
    version = version_or_prefix_in(listing, package)
    if version and is_prefix(version):
        raise _inexact(listing, package)
    return version


def version_or_prefix_in(listing: TextFile, package: str) -> str | None:
    """Return the package's version, which may be only a prefix such as 2.28.*, or None."""
    text = _statements(listing.text)
    spelled = "[-_]".join(map(re.escape, package.split("-")))
    # `neuronx-cc --version` calls the compiler by another name.
    name = f"(?:{spelled}|neuronx compiler)" if package == COMPILER else spelled
    lines = (each.replace("VERSION", _VERSION).replace("NAME", name) for each in _FORMATS)
    found = (each for line in lines for each in re.findall(f"{_MARGIN}{line} *$", text, _FLAGS))
    stated = list(dict.fromkeys(found))
    fullest = max(stated, key=lambda each: (not is_prefix(each), len(each)), default=None)
    if fullest is None:
        unread = rf"(?:{_MARGIN}|egg=|^-e .*/){name}(?![\w/.-])"
        in_passing = rf"(?<![\w./\\-]){name}(?![\w/.-])(?:\W{{0,80}}version)?\W{{1,80}}v?\d+\.\d"
        if re.search(f"{unread}|{in_passing}", text, _FLAGS):
            raise _inexact(listing, package)
    elif not all(_agrees(fullest, each) for each in stated):
        raise Problem(
            f"{listing.name} has more than one version of {package}: {listed(stated, 6)}."
        )
    return fullest


def _agrees(version: str, stated: str) -> bool:
    return has_prefix(version, stated) if is_prefix(stated) else is_same(version, stated)


def _inexact(listing: TextFile, package: str) -> Problem:
    return Problem(
        f"{listing.name} lists {package} with no exact version in a known format. "
        "Give what `pip list` prints."
    )


def _statements(text: str) -> str:
    """Return a listing without its comments and shell prompts, and with any JSON as plain lines."""
    text = re.sub(r"[\t\u00a0]", "  ", without_colours(text))
    parts, end = [], 0
    for start in _JSON_START.finditer(text):
        if start.start() >= end:
            with suppress(ValueError, RecursionError):  # It only began as JSON does.
                value, stop = json.JSONDecoder().raw_decode(text, start.end())
                parts += [text[end : start.start()], *_json_lines(value)]
                end = stop
    return unquote(_COMMENT.sub("", _COMMAND.sub("", "\n".join([*parts, text[end:]]))))


def _json_lines(value: object, key: str = "") -> Iterator[str]:
    """Yield a "name: version" line for each package in some JSON."""
    match value:
        # A package's record may also name what it requires, which says nothing of the machine.
        case {"name": name, "version": version}:
            yield f"{name}: {version}"
        case {"version": version} if key:
            yield f"{key}: {version}"
        case dict():
            for name, each in value.items():
                yield from _json_lines(each, name)
        case list():
            for each in value:
                yield from _json_lines(each)
        case _:
            yield f"{key}: {value}" if key else str(value)
