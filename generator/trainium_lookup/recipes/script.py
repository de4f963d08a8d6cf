"""A relative's script, adapted to another model: `try.py`."""

import ast
import platform
import re
import tokenize
import warnings
from collections.abc import Sequence

from trainium_lookup.recipes.script_names import NotAdaptable, literals_naming
from trainium_lookup.records import Stack
from trainium_lookup.support.text import MADE_UP_NOTICE, one_line

__all__ = ["NotAdaptable", "adapted"]

# A shebang or a coding line, which work only at the very top.
_OPENING = re.compile(rb"#!|[ \t\f]*#.*?coding[:=]")
_BOM = b"\xef\xbb\xbf"


def adapted(
    script: bytes, relative_id: str, new_name: str, stack: Stack, *, sample: bool = False
) -> bytes:
    """`script` with `new_name` in each literal that equals `relative_id`, under a comment.

    `stack` is the one on which the relative passed. Raises `NotAdaptable`.
    """
    tree = _parsed(script)
    encoding = _encoding(script)
    mark, body = _BOM * script.startswith(_BOM), script.removeprefix(_BOM)
    lines = body.splitlines(keepends=True)

    literals = literals_naming(relative_id, tree)
    for node in reversed(literals):
        start = _offset(lines, node.lineno, node.col_offset, encoding)
        end = _offset(lines, node.end_lineno or 0, node.end_col_offset or 0, encoding)
        literal = _literal(new_name, quote=chr(body[end - 1]))
        body = body[:start] + literal.encode(encoding, "backslashreplace") + body[end:]

    line_end = lines[0][len(lines[0].rstrip(b"\r\n")) :] or b"\n"
    comment = b"".join(
        f"# {one_line(line, 5000)}".encode(encoding, "backslashreplace") + line_end
        for line in _comment(relative_id, new_name, stack, sample=sample)
    )
    top = _end_of_opening(lines)
    result = mark + body[:top] + comment + body[top:]
    if ast.dump(_parsed(result)) != ast.dump(_Swap(literals, new_name).visit(tree)):
        raise NotAdaptable("The script is written so that its model cannot be swapped safely.")
    return result


class _Swap(ast.NodeTransformer):
    """What the adapted script must mean."""

    def __init__(self, literals: Sequence[ast.expr], new_name: str) -> None:
        self.literals, self.new_name = set(literals), new_name

    def visit(self, node: ast.AST) -> ast.AST:
        return ast.Constant(self.new_name) if node in self.literals else self.generic_visit(node)


def _parsed(script: bytes) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            # The parser alone lets some faults through, such as a `return` outside a function.
            compile(script, "run.py", "exec", dont_inherit=True)
            return ast.parse(script)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise NotAdaptable(
            f"The script does not parse in Python {platform.python_version()}: "
            f"{one_line(str(error))}."
        ) from None


def _encoding(script: bytes) -> str:
    lines = iter(script.splitlines(keepends=True))
    try:
        return tokenize.detect_encoding(lambda: next(lines, b""))[0].removesuffix("-sig")
    except SyntaxError as error:
        raise NotAdaptable(f"The script does not parse: {one_line(str(error))}.") from None


def _offset(lines: Sequence[bytes], line: int, column: int, encoding: str) -> int:
    """The parser counts columns in bytes of UTF-8, whatever the script's own encoding."""
    before = lines[line - 1].decode(encoding, "replace").encode()[:column].decode()
    return sum(map(len, lines[: line - 1])) + len(before.encode(encoding))


def _literal(text: str, quote: str) -> str:
    """In the script's own kind of quotation marks, where they need no escape."""
    written = repr(text)
    return written if {"'", '"'} & set(text) else f"{quote}{written[1:-1]}{quote}"


def _end_of_opening(lines: Sequence[bytes]) -> int:
    end = 0
    for count, line in enumerate(lines[:2], 1):
        if line.strip() and not line.lstrip().startswith(b"#"):
            break
        if _OPENING.match(line):
            end = sum(map(len, lines[:count]))
    return end


def _comment(relative_id: str, new_name: str, stack: Stack, *, sample: bool) -> list[str]:
    return [
        # No foreign text in the first two lines, where Python would obey a "coding:" in it.
        "This script has never run on this model. It is adapted from another model's script,",
        "and only the strings that equal that model's id were changed.",
        f"  This model: {new_name}",
        f"  Script of:  {relative_id}, which passed with {stack}",
        *[MADE_UP_NOTICE] * sample,
    ]
