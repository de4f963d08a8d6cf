"""Highlight Python scripts, one top-level block at a time.

The dataset's scripts differ in only a few lines. So the caller cuts a script into blocks, and can
highlight each distinct block once for the whole site.
"""

import re
from functools import lru_cache
from itertools import groupby

from pygments.lexers.python import PythonLexer
from pygments.token import STANDARD_TYPES, Comment, Keyword, Name, Number, Operator, String

LONGEST_BLOCK_CHARS = 20_000

_LEXER = PythonLexer()
_COLOURED_TOKENS = (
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
    (?: [^\#"'\\\n]++                                        # plain code
      | \#[^\n]*+                                            # a comment
      | \"\"\" (?:[^"\\]++ | \\. | "(?!""))*+ (?:\"\"\")?    # a string in triple quotes
      | ''' (?:[^'\\]++ | \\. | '(?!''))*+ (?:''')?
      | " (?:[^"\\\n]++ | \\.)*+ "?                          # a string on one line
      | ' (?:[^'\\\n]++ | \\.)*+ '?
      | \\\n?                                                # a backslash that continues a line
      | \n(?=[\s)\]}])                                       # a break before an indent or a closer
    )*+ \n?
    """,
    re.VERBOSE | re.DOTALL,
)


def blocks(script: str) -> list[str]:
    """Cut a script into blocks, before each unindented line that is not inside a string."""
    return [block for block in _BLOCK.findall(script) if block]


def classed_pieces(block: str) -> list[tuple[str, str]]:
    """Split a block into pieces, each as a CSS class and a text. Plain text has the class ""."""
    if len(block) > LONGEST_BLOCK_CHARS:  # Some of the lexer's patterns are slow on long, odd text.
        return [("", block)]
    tokens = _LEXER.get_tokens_unprocessed(block)  # Each is a position, a kind and a text.
    return [
        (css_class, "".join(text for _, _, text in group))
        for css_class, group in groupby(tokens, lambda token: _class_of(token[1]))
    ]


@lru_cache
def _class_of(kind: tuple[str, ...]) -> str:
    """Return Pygments' class for a token's family, or "" for the tokens that stay plain."""
    for family in _COLOURED_TOKENS:
        if kind[: len(family)] == family:
            return STANDARD_TYPES[family]
    return ""
