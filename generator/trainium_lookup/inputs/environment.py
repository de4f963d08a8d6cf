"""Read a listing of a machine's versions, such as `pip list` prints.

A version is taken only from a line in a known format. If a package is mentioned only in some other
way, that is an error. Ignoring the mention would make a command assume the newest version.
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
# A pasted prompt and its command, such as "(venv) me@host:~$ pip install transformers==5.9.0".
_COMMAND = re.compile(r"^ *(?:\(.{0,200}?\) *)?(?:\S*|\[?[\w.-]+@.*?|PS .*?)[$#%>❯] .*", _FLAGS)
_COMMENT = re.compile(r"(?:^| )#.*", _FLAGS)
# The start of a line on which a JSON object or array begins.
_JSON_START = re.compile(r'^ *(?=\[\s*[{"]|\{)', _FLAGS)
# What may stand before a package's name: a bullet, a quotation mark, a tree's branch, or the tag
# that PyTorch's collect_env adds.
_MARGIN = r"^(?:\[(?:pip3?|conda)\])?[-+*`\"' |│├└─]{0,80}"
# A version such as 5.9.0 or 2.28.7631.0+8f7b0cf5, or the start of one, such as 2.28.*.
_VERSION = r"v?(\d+(?:\.\d[\w.+-]*?)?\.\*|\d+\.\d[\w.+-]*?)"
# Each is a whole line, or two, in which NAME is the package and VERSION is its version.
_FORMATS = (
    # The columns of pip, uv, conda and Poetry, but no sentence, as in "transformers 5.9 is old".
    r"NAME +VERSION(?:  .*| (?-i:(?![a-z]+\b))[\w/~.(].*)?",
    # A row of a table or a CSV.
    r"NAME[` ]*[|│,][` ]*VERSION[` ]*(?:[|│].*)?",
    # pip freeze, a pinned requirement, and conda's export.
    r"NAME(?:\[.*\])? *={1,3} *VERSION(?:=\w+|[\"'`],?| *;.*| +\\| +--hash.*)?",
    # pip freeze, for a package that was installed from a wheel's file.
    r"NAME @ \S*/NAME-VERSION-(?:cp|py)\d[\w.-]*\.whl\S*",
    # pipdeptree.
    r"NAME \[required: .*, installed: VERSION\]",
    # The reports of optimum-cli, transformers and collect_env, and a key of YAML or TOML.
    r"NAME[`*]*(?: version)? *[:=] *[`\"']?(?:==)?VERSION[`\"']?(?: \(.*\))?",
    # neuronx-cc --version.
    r"NAME version VERSION",
    # pip show, and a lock file.
    r"name *[:=] *\"?NAME\"? *\n *version *[:=] *\"?VERSION\"?",
    # The last line of pip install.
    r"Successfully installed (?:\S+ )*NAME-VERSION(?: .*)?",
)


def version_in(listing: TextFile, package: str) -> str | None:
    """Return the package's exact version, or None if the listing leaves it out."""
    version = version_or_prefix_in(listing, package)
    if version and is_prefix(version):
        raise _no_exact_version(listing, package)
    return version


def version_or_prefix_in(listing: TextFile, package: str) -> str | None:
    """Return the package's version, which may be only a prefix such as 2.28.*, or None."""
    text, name = _cleaned(listing.text), _pattern_for_name(package)
    stated = _versions_stated(text, name)
    if not stated:
        if _is_mentioned(text, name):
            raise _no_exact_version(listing, package)
        return None
    most_exact = max(stated, key=lambda version: (not is_prefix(version), len(version)))
    if not all(_agrees(most_exact, version) for version in stated):
        raise Problem(
            f"{listing.name} has more than one version of {package}: {listed(stated, 6)}."
        )
    return most_exact


def _pattern_for_name(package: str) -> str:
    """Make a pattern for a package's name, in which "-" and "_" count as the same."""
    pattern = "[-_]".join(map(re.escape, package.split("-")))
    # `neuronx-cc --version` calls the compiler by another name.
    return f"(?:{pattern}|neuronx compiler)" if package == COMPILER else pattern


def _versions_stated(text: str, name: str) -> list[str]:
    """List the distinct versions on the lines of a known format that match a `name` pattern."""
    versions: list[str] = []
    for template in _FORMATS:
        line = template.replace("VERSION", _VERSION).replace("NAME", name)
        versions += re.findall(f"{_MARGIN}{line} *$", text, _FLAGS)
    return list(dict.fromkeys(versions))


def _is_mentioned(text: str, name: str) -> bool:
    """Tell whether a package starts a line, is an editable install, or stands before a version."""
    as_entry = rf"(?:{_MARGIN}|egg=|^-e .*/){name}(?![\w/.-])"
    before_version = rf"(?<![\w./\\-]){name}(?![\w/.-])(?:\W{{0,80}}version)?\W{{1,80}}v?\d+\.\d"
    return re.search(f"{as_entry}|{before_version}", text, _FLAGS) is not None


def _agrees(version: str, stated: str) -> bool:
    """Tell whether `stated` is the same version, or its start."""
    return has_prefix(version, stated) if is_prefix(stated) else is_same(version, stated)


def _no_exact_version(listing: TextFile, package: str) -> Problem:
    return Problem(
        f"{listing.name} lists {package} with no exact version in a known format. "
        "Give what `pip list` prints."
    )


def _cleaned(text: str) -> str:
    """Return a listing without its comments and shell prompts, and with any JSON as plain lines."""
    # A tab or a no-break space separates columns, as two spaces do.
    text = re.sub(r"[\t\u00a0]", "  ", without_colours(text))
    parts, end = [], 0
    for start in _JSON_START.finditer(text):
        if start.start() >= end:
            with suppress(ValueError, RecursionError):  # It is not JSON after all.
                value, stop = json.JSONDecoder().raw_decode(text, start.end())
                parts += [text[end : start.start()], *_json_lines(value)]
                end = stop
    text = "\n".join([*parts, text[end:]])
    text = _COMMENT.sub("", _COMMAND.sub("", text))
    return unquote(text)  # A wheel's URL writes the "+" of a version as %2B.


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
