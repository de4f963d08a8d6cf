"""Tell a package from the other words that pip would try to install."""

import re

from packaging.requirements import InvalidRequirement, Requirement

# Any word is a valid requirement, and anyone may publish a package of that name.
_WORDS = re.compile(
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
VERSION = re.compile(r"v?\d+(\.[\w.+*-]+)?")
# A file, which pip would open or someone meant it to, or a name with its version run into it.
_NO_NAME = re.compile(
    r".*\.(whl|zip|tar|t[gbxl]z|gz|bz2|xz|lz|lzma|txt|toml|yml|md|sh)|.*-v?\d+\.\d.*|cu\d+",
    re.IGNORECASE,
)


def is_plain_word(word: str) -> bool:
    """Whether it is a word of a sentence, or stands in for an answer."""
    return _WORDS.fullmatch(word) is not None


def parse(entry: str) -> Requirement | None:
    """The requirement, if `entry` plainly names a package."""
    if not (entry.isascii() and entry.isprintable()):
        return None
    try:
        requirement = Requirement(entry)
    except (InvalidRequirement, RecursionError):
        return None
    name = requirement.name
    is_other = is_plain_word(name) or VERSION.fullmatch(name) or _NO_NAME.fullmatch(name)
    return None if is_other else requirement
