"""Find the strings in a script that equal its model's id, so that they can be replaced.

Replacing them must be enough to change the model. So a script is refused if it pins a revision, or
also has the id inside another string, such as a path. Messages and docstrings may hold anything.
"""

import ast
import re
from collections.abc import Iterator

from trainium_lookup.recipes.script_code import NotAdaptable

# Functions and methods whose arguments are only shown to people.
_MESSAGE_CALLS = {"print", "debug", "info", "warn", "warning", "error", "exception", "critical"}
# Names of variables and keywords whose text is read by people or by the model, and loads nothing.
_PROSE = re.compile(r"(.*_)?(help|description|epilog|prompt|message|note|title|banner)s?", re.I)
# A name that may hold a revision, such as `revision`, `MODEL_REV` or `commit_sha`.
_REVISION_NAME = re.compile(r"(?i:.*revision.*|(.*[_-])?(rev|commit|sha|branch)([_-].*)?)")
# Text that may pin one: an option, a commit's hash, a ref, a Hub address, or "@" after an id.
_REVISION_TEXT = re.compile(
    r"--rev|revision\W{0,2}[=:]|\b[0-9a-f]{40}\b|\brefs/|/(resolve|snapshots)/|(^|\}|%s)@", re.I
)


def literals_naming(model_id: str, tree: ast.Module) -> list[ast.expr]:
    """Return the string literals that equal the id, or raise `NotAdaptable`."""
    harmless = {inner for node in _harmless_expressions(tree) for inner in _pieces_of(node)}
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    # Before Python 3.12, the parser does not tell exactly where the parts of an f-string stand.
    in_f_strings = {
        inner
        for node in ast.walk(tree)
        if isinstance(node, ast.JoinedStr)
        for inner in ast.walk(node)
        if inner is not node
    }
    strings = _strings_of(tree)
    literals = [
        node
        for node, text in strings.items()
        if text == model_id and node not in docstrings and node not in in_f_strings
    ]
    accounted_for = harmless | {inner for node in literals for inner in ast.walk(node)}
    others = {node: text for node, text in strings.items() if node not in accounted_for}

    line = min(_revision_lines(model_id, tree, others), default=None)
    if line:
        raise NotAdaptable(
            f"The script pins a revision of {model_id} on line {line}, which another model lacks."
        )
    if not literals:
        raise NotAdaptable(f"The script does not name its model by the string {model_id!r}.")
    mention = _mention_of(model_id)
    lines = [node.lineno for node, text in others.items() if mention.search(text)]
    if lines:
        raise NotAdaptable(
            f"The script also names {model_id} within a string on line {min(lines)}, "
            "so it might still load that model."
        )
    return literals


def _strings_of(tree: ast.Module) -> dict[ast.expr, str]:
    """Return the text of every literal string and bytes in a script, by its node."""
    strings: dict[ast.expr, str] = {}
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(text)) | ast.JoinedStr([ast.Constant(str(text))]):
                strings[node] = text
            case ast.Constant(bytes(content)):
                strings[node] = repr(content)
    return strings


def _mention_of(model_id: str) -> re.Pattern[str]:
    """Return a pattern for the id in any case, in a path or cache folder, or without its owner."""
    whole = "(/|--)".join(map(re.escape, model_id.split("/")))
    name = re.escape(model_id.rpartition("/")[2])
    # The name alone counts as a whole string, or after an owner that is filled in: "{owner}/name".
    without_owner = rf"(^|\}}/|%s/|^/){name}$"
    not_a_longer_name = r"(?![\w-]|\.\w)"
    return re.compile(rf"((?<![a-z0-9]){whole}|{without_owner}){not_a_longer_name}", re.I)


def _harmless_expressions(tree: ast.Module) -> Iterator[ast.AST]:
    """Yield the expressions that load nothing: messages, prose, and constants never read."""
    names_read = {
        node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    }
    for node in ast.walk(tree):
        match node:
            case ast.Call() if _is_message(node):
                yield from node.args
            case ast.Raise(ast.Call(args=arguments)):
                yield from arguments
            case ast.Expr(value) | ast.Assert(msg=ast.expr() as value):
                yield value
            case ast.keyword(str(name), value) | ast.Assign([ast.Name(name)], value):
                is_constant = isinstance(node, ast.Assign) and node in tree.body
                if (is_constant and name not in names_read) or _PROSE.fullmatch(name):
                    yield value


def _is_message(call: ast.Call) -> bool:
    """Tell whether a call only prints or logs its arguments."""
    match call.func:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name in _MESSAGE_CALLS
    return False


def _pieces_of(node: ast.AST) -> Iterator[ast.AST]:
    """Yield an expression and the pieces that it is joined from, but no call's arguments."""
    yield node
    match node:
        case ast.JoinedStr() | ast.FormattedValue() | ast.BinOp() | ast.List() | ast.Tuple():
            for part in ast.iter_child_nodes(node):
                yield from _pieces_of(part)
        case ast.Call(ast.Attribute(template, "format")):
            yield from _pieces_of(template)


def _revision_lines(model_id: str, tree: ast.Module, strings: dict[ast.expr, str]) -> Iterator[int]:
    """Yield the number of each line that may pin a revision of the model."""
    for node in ast.walk(tree):
        match node:
            case ast.keyword(value=ast.Constant(None)):
                pass
            case (
                ast.keyword(str(name))
                | ast.arg(name)
                | ast.Name(name, ast.Store())
                | ast.Attribute(attr=name, ctx=ast.Store())
            ) if _REVISION_NAME.fullmatch(name):
                yield node.lineno
    for string, text in strings.items():
        # A name may also be given as a string, as in {"revision": …}.
        is_key = re.fullmatch(r"[\w-]{1,80}", text) and _REVISION_NAME.fullmatch(text)
        if is_key or _REVISION_TEXT.search(text) or f"{model_id}@".lower() in text.lower():
            yield string.lineno
