"""Rewrite the test script of a model that passed, so that it loads another. The result is try.py.

For a model on the Hub, only the strings that equal the tested id change. For a checkpoint's folder,
the loaders, such as `from_pretrained`, are given its path, and the download and its deletion are
taken out. The text is edited in place, which keeps its comments, and is then parsed again as a
check. A script is refused if it might load other weights, or change the folder.
"""

import ast
import platform
import re
import tokenize
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

from trainium_lookup.recipes.script_code import NotAdaptable, ScriptCode
from trainium_lookup.recipes.script_loading import is_download, loader_sources
from trainium_lookup.recipes.script_names import literals_naming
from trainium_lookup.recipes.script_safety import check_changes_no_file, scratch_folder_calls
from trainium_lookup.recipes.steps import LONGEST_PATH
from trainium_lookup.support.text import one_line

__all__ = ["NotAdaptable", "adapted"]

# For a checkpoint, this replaces the model's id. The path must not, since a script makes the name
# of the folder that it deletes from that id.
_CHECKPOINT_ID = "local/checkpoint"
_FOLDER_VARIABLE = "YOUR_CHECKPOINT"
# A shebang or a coding line, which work only at the very top.
_MUST_STAY_ON_TOP = re.compile(rb"#!|[ \t\f]*#.*?coding[:=]")
_BOM = b"\xef\xbb\xbf"

# The source text that takes the place of each node.
_Edits = Mapping[ast.expr | ast.stmt, str]


def adapted(script: bytes, script_model: str, target: str | Path, notes: Sequence[str]) -> bytes:
    """Return the script, changed to load `target` in place of `script_model`.

    `target` is a Hub id or a checkpoint's folder. `notes` are lines for the comment at the top.
    Raises `NotAdaptable`.
    """
    code = ScriptCode(_parsed(script))
    literals = literals_naming(script_model, code.tree)
    sources = loader_sources(code, literals)
    # Python obeys a "coding:" in the first two lines, so those hold no text from outside.
    comment = ["This script has never run on this model in this form. It is adapted."]
    if isinstance(target, Path):
        edits = _edits_for_folder(code, literals, sources)
        definition = f"{_FOLDER_VARIABLE} = {str(target)!r}"
        comment += [
            f"Only its loaders are given {_FOLDER_VARIABLE}, and they only read that folder.",
            "The calls that downloaded the model and deleted it afterwards are taken out.",
        ]
    else:
        edits, definition = dict.fromkeys(literals, repr(target)), None
        comment += ["The strings that equal the tested model's id are changed."]
    comment += [f"This model: {target}", *notes]

    result = _rewritten(script, code.tree, edits, comment, definition)
    # An edit of the text can change more than its node, so the same edits are made to the tree.
    if ast.dump(_parsed(result)) != ast.dump(_edited_tree(code.tree, edits, definition)):
        raise NotAdaptable("The script is written so that its model cannot be swapped safely.")
    return result


def _edits_for_folder(
    code: ScriptCode, literals: Sequence[ast.expr], sources: Sequence[ast.expr]
) -> _Edits:
    """Return edits that give a folder to the loaders alone, and drop the script's scratch folder.

    `literals` are the strings that equal the model's id, and `sources` are the loaders' arguments.
    """
    if code.defines(_FOLDER_VARIABLE):
        raise NotAdaptable(f"The script has a variable {_FOLDER_VARIABLE} of its own.")
    removed = scratch_folder_calls(code)
    check_changes_no_file(code, removed)
    edits: dict[ast.expr | ast.stmt, str] = dict.fromkeys(literals, repr(_CHECKPOINT_ID))
    for call in removed:
        parent = code.parents[call]
        if isinstance(parent, ast.Expr):  # The call is a whole statement.
            edits[parent] = "pass"
        elif is_download(code, call):
            edits[call] = repr(_CHECKPOINT_ID)
        else:
            edits[call] = "None"
    edits.update(dict.fromkeys(sources, _FOLDER_VARIABLE))
    inside_another = {inner for node in edits for inner in ast.walk(node) if inner is not node}
    return {node: text for node, text in edits.items() if node not in inside_another}


def _rewritten(
    script: bytes, tree: ast.Module, edits: _Edits, comment: Sequence[str], definition: str | None
) -> bytes:
    """Return the script with the edits and the new lines, and every other byte as it was.

    The `comment` goes at the top. The `definition` of the folder's variable is the first statement.
    """
    encoding = _encoding(script)
    body = script.removeprefix(_BOM)
    lines = body.splitlines(keepends=True)
    line_end = re.search(rb"\r\n?|\n", body)
    newline = line_end[0].decode() if line_end else "\n"

    def offset(line: int, column: int = 0) -> int:
        """Turn a place that the parser gives into an index of the script's bytes."""
        # The parser counts columns in bytes of UTF-8, whatever the script's own encoding.
        text = b"".join(lines[line - 1 : line]).decode(encoding, "replace")
        before = text.encode()[:column].decode(errors="replace")
        return sum(map(len, lines[: line - 1])) + len(before.encode(encoding, "replace"))

    top = offset(_count_lines_kept_on_top(lines) + 1)
    header = "".join(f"# {one_line(line, LONGEST_PATH)}{newline}" for line in comment)
    changes = [(top, top, header)]  # Each is a start, an end, and the text to put between them.
    if definition:
        after_preamble = [offset((node.end_lineno or 0) + 1) for node in _preamble(tree)]
        place = max(after_preamble, default=top)
        changes.append((place, place, f"{newline}{definition}{newline}"))
    for node, text in edits.items():
        end = offset(node.end_lineno or 0, node.end_col_offset or 0)
        changes.append((offset(node.lineno, node.col_offset), end, _quoted_alike(text, body[:end])))

    # Working from the end keeps the offsets of the earlier changes right.
    changes.sort(key=lambda change: change[0])
    for start, end, text in reversed(changes):
        body = body[:start] + text.encode(encoding, "backslashreplace") + body[end:]
    return _BOM + body if script.startswith(_BOM) else body


def _quoted_alike(text: str, original: bytes) -> str:
    """Put a plain string in double quotes, if the text that it replaces ends with one."""
    if original.endswith(b'"') and re.fullmatch(r"'[\w./-]*'", text):
        return text.replace("'", '"')
    return text


def _edited_tree(tree: ast.Module, edits: _Edits, definition: str | None) -> ast.AST:
    """Make the edits to the syntax tree itself, and return it."""

    class Editor(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            if isinstance(node, ast.stmt) and node in edits:
                return ast.parse(edits[node]).body[0]
            if isinstance(node, ast.expr) and node in edits:
                return ast.parse(edits[node], mode="eval").body
            return self.generic_visit(node)

    if definition:
        tree.body.insert(len(_preamble(tree)), ast.parse(definition).body[0])
    return Editor().visit(tree)


def _preamble(tree: ast.Module) -> list[ast.stmt]:
    """Return the statements that must stay first: the docstring and `__future__` imports."""
    docstring = tree.body[:1] if ast.get_docstring(tree) is not None else []
    imports = (node for node in tree.body if isinstance(node, ast.ImportFrom))
    return [*docstring, *(node for node in imports if node.module == "__future__")]


def _count_lines_kept_on_top(lines: Sequence[bytes]) -> int:
    """Count the lines at the top that must stay there, for a shebang or a coding line."""
    count = 0
    for number, line in enumerate(lines[:2], start=1):
        if line.strip() and not line.lstrip().startswith(b"#"):
            break
        if _MUST_STAY_ON_TOP.match(line):
            count = number
    return count


def _parsed(script: bytes) -> ast.Module:
    """Parse a script, or raise `NotAdaptable` if it is not valid Python."""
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
    """Return the encoding in which Python would read the script."""
    lines = iter(script.splitlines(keepends=True))
    try:
        return tokenize.detect_encoding(lambda: next(lines, b""))[0].removesuffix("-sig")
    except SyntaxError as error:
        raise NotAdaptable(f"The script does not parse: {one_line(str(error))}.") from None
