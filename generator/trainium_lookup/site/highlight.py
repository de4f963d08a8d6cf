"""Highlight Python scripts, one top-level block at a time.

The dataset's scripts differ in only a few lines. So the caller cuts a script into blocks, and can
highlight each distinct block once for the whole site.
"""

import re
from functools import lru_cache
from itertools import groupby

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Operator, String

LONGEST_BLOCK_CHARS = 20_000

_LEXER = PythonLexer()
# The HTML element that colours each family of tokens. A script has hundreds of such tokens, and a
# site has thousands of scripts, so a <span> with a class would add a tenth to the site's size.
_ELEMENTS = {Keyword: "b", Operator.Word: "b", Comment: "i", String: "u"}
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


def coloured_pieces(block: str) -> list[tuple[str, str]]:
    """Split a block into pieces, each as an HTML element's name and a text. Plain text has ""."""
    if len(block) > LONGEST_BLOCK_CHARS:  # Some of the lexer's patterns are slow on long, odd text.
        return [("", block)]
    tokens = _LEXER.get_tokens_unprocessed(block)  # Each is a position, a kind and a text.
    return [
        (element, "".join(text for _, _, text in group))
        for element, group in groupby(tokens, lambda token: _element_for(token[1]))
    ]


@lru_cache
def _element_for(kind: tuple[str, ...]) -> str:
    """Return the element that colours a kind of token, or "" for the tokens that stay plain."""
    for family, element in _ELEMENTS.items():
        if kind[: len(family)] == family:
            return element
    return ""
