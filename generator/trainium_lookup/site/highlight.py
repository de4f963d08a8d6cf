"""Highlight scripts. They differ in a few lines, so each top-level block is highlighted once."""

import re
from functools import lru_cache
from itertools import groupby

from pygments.lexers.python import PythonLexer
from pygments.token import STANDARD_TYPES, Comment, Keyword, Name, Number, Operator, String

LONGEST_BLOCK = 20_000

_LEXER = PythonLexer()
_COLOURED = (
    Comment,
    Keyword,
    String,
    Number,
    Name.Function,
    Name.Class,
    Name.Builtin,
    Operator.Word,
)
# A block goes on to a line break before an unindented line. Strings and comments are matched
# whole, so that a line break inside one ends no block.
_BLOCK = re.compile(
    r"""
    (?: [^\#"'\\\n]++
      | \#[^\n]*+
      | \"\"\" (?:[^"\\]++ | \\. | "(?!""))*+ (?:\"\"\")?
      | ''' (?:[^'\\]++ | \\. | '(?!''))*+ (?:''')?
      | " (?:[^"\\\n]++ | \\.)*+ "?
      | ' (?:[^'\\\n]++ | \\.)*+ '?
      | \\\n?
      | \n(?=[\s)\]}])
    )*+ \n?
    """,
    re.VERBOSE | re.DOTALL,
)


def blocks(script: str) -> list[str]:
    """Cut a script into blocks, before each unindented line that is not inside a string."""
    return [block for block in _BLOCK.findall(script) if block]


def runs(block: str) -> list[tuple[str, str]]:
    """Split a block into runs of text of one CSS class. The class of plain text is empty."""
    if len(block) > LONGEST_BLOCK:  # Some of the lexer's patterns are slow on long, odd text.
        return [("", block)]
    tokens = groupby(_LEXER.get_tokens_unprocessed(block), lambda token: _class_of(token[1]))
    return [(name, "".join(text for *_, text in run)) for name, run in tokens]


@lru_cache
def _class_of(kind: tuple[str, ...]) -> str:
    """Return Pygments' class for a token's family, or "" for the tokens that stay plain."""
    return next((STANDARD_TYPES[each] for each in _COLOURED if kind[: len(each)] == each), "")
