"""Parse pip requirements, and refuse the words that only look like the name of a package."""

import re

from packaging.requirements import InvalidRequirement, Requirement

# pip takes any word for a package, and anyone may publish one with that name. These words are far
# likelier to be part of a sentence, a command or a placeholder.
_PLAIN_WORDS = re.compile(
    "above|additional|after|all|already|also|an|and|any|are|as|ask|at|be|before|below|but|by|check"
    "|coming|default|defaults|dependencies|depends|deps|ditto|docs|empty|etc|extra|extras|false"
    "|fixme|for|from|if|in|included|install|installed|is|it|later|latest|maybe|missing|na|nan"
    "|need|needed|needs|newer|nightly|nil|no|none|not|nothing|null|of|on|only|optional|or|package"
    "|packages|pending|placeholder|please|plus|preinstalled|probably|python|readme|required"
    "|requirements|requires|same|see|soon|standard|sudo|tba|tbc|tbd|the|to|todo|true|undefined"
    "|unknown|unspecified|use|uses|varies|various|version|via|when|wip|with|without|xxx|yes|yet"
    "|unavailable|add|apt|brew|clone|conda|download|git|mamba|pip|run|update|upgrade",
    re.IGNORECASE,
)
# This matches a version on its own, such as 2 or v1.0.3, which pip would take for a name too.
VERSION = re.compile(r"v?\d+(\.[\w.+*-]+)?")
# This matches the name of a file, a name joined to its version as in av-14.0, or a CUDA build.
_FILE_OR_BUILD = re.compile(
    r".*\.(whl|zip|tar|t[gbxl]z|gz|bz2|xz|lz|lzma|txt|toml|yml|md|sh)|.*-v?\d+\.\d.*|cu\d+",
    re.IGNORECASE,
)


def is_plain_word(word: str) -> bool:
    """Tell whether a word is ordinary English, or a placeholder such as TBD."""
    return _PLAIN_WORDS.fullmatch(word) is not None


def parse_requirement(text: str) -> Requirement | None:
    """Parse text as a requirement, or return None unless it plainly names a package."""
    if not (text.isascii() and text.isprintable()):
        return None
    try:
        requirement = Requirement(text)
    except (InvalidRequirement, RecursionError):
        return None
    name = requirement.name
    if is_plain_word(name) or VERSION.fullmatch(name) or _FILE_OR_BUILD.fullmatch(name):
        return None
    return requirement
