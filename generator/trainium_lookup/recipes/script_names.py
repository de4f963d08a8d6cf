"""Find the strings that name a script's model, and refuse one that also names it in other ways."""

import ast
import re
from collections.abc import Iterator

from trainium_lookup.recipes.script_code import NotAdaptable

_MESSAGE_CALLS = {"print", "debug", "info", "warn", "warning", "error", "exception", "critical"}
# Names of variables and keywords whose text is read by people or by the model, and loads nothing.
_PROSE = re.compile(r"(.*_)?(help|description|epilog|prompt|message|note|title|banner)s?", re.I)
_REVISION_NAME = re.compile(r"(?i:.*revision.*|(.*[_-])?(rev|commit|sha|branch)([_-].*)?)")
_REVISION_TEXT = re.compile(
    r"--rev|revision\W{0,2}[=:]|\b[0-9a-f]{40}\b|\brefs/|/(resolve|snapshots)/|(^|\}|%s)@", re.I
)


def literals_naming(model_id: str, tree: ast.Module) -> list[ast.expr]:
    """Return the string literals that equal the id, or raise `NotAdaptable`."""
    harmless = {inner for node in _loading_nothing(tree) for inner in _strings_in(node)}
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    # Before Python 3.12, the parser does not tell exactly where the parts of an f-string stand.
    formatted = {
        inner
        for node in ast.walk(tree)
        if isinstance(node, ast.JoinedStr)
        for inner in ast.walk(node)
        if inner is not node
    }
    expressions = (node for node in ast.walk(tree) if isinstance(node, ast.expr))
    strings = {node: text for node in expressions if (text := _text_of(node)) is not None}
    literals = [
        node
        for node, text in strings.items()
        if text == model_id and node not in docstrings and node not in formatted
    ]
    accounted_for = harmless | {inner for node in literals for inner in ast.walk(node)}
    others = {node: text for node, text in strings.items() if node not in accounted_for}

    if line := min(_revision_lines(model_id, tree, others), default=None):
        raise NotAdaptable(
            f"The script pins a revision of {model_id} on line {line}, which another model lacks."
        )
    if not literals:
        raise NotAdaptable(f"The script does not name its model by the string {model_id!r}.")
    mention = _mention_of(model_id)
    if lines := [node.lineno for node, text in others.items() if mention.search(text)]:
        raise NotAdaptable(
            f"The script also names {model_id} within a string on line {min(lines)}, "
            "so it might still load that model."
        )
    return literals


def _text_of(node: ast.AST) -> str | None:
    match node:
        case ast.Constant(str(text)) | ast.JoinedStr([ast.Constant(str(text))]):
            return text
        case ast.Constant(bytes(content)):
            return repr(content)
    return None


def _mention_of(model_id: str) -> re.Pattern[str]:
    """Return a pattern for the id in any case, in a path or cache folder, or without its owner."""
    whole = "(/|--)".join(map(re.escape, model_id.split("/")))
    name = re.escape(model_id.rpartition("/")[2])
    return re.compile(rf"((?<![a-z0-9]){whole}|(^|\}}/|%s/|^/){name}$)(?![\w-]|\.\w)", re.I)


def _loading_nothing(tree: ast.Module) -> Iterator[ast.AST]:
    """Yield the expressions that load nothing: messages, prose and what is never read."""
    read = {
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
                is_unread = isinstance(node, ast.Assign) and node in tree.body and name not in read
                if is_unread or _PROSE.fullmatch(name):
                    yield value


def _is_message(call: ast.Call) -> bool:
    match call.func:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name in _MESSAGE_CALLS
    return False


def _strings_in(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the parts of an expression's own text, and not what it passes to a call."""
    yield node
    match node:
        case ast.JoinedStr() | ast.FormattedValue() | ast.BinOp() | ast.List() | ast.Tuple():
            for part in ast.iter_child_nodes(node):
                yield from _strings_in(part)
        case ast.Call(ast.Attribute(template, "format")):
            yield from _strings_in(template)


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
        is_key = re.fullmatch(r"[\w-]{1,80}", text) and _REVISION_NAME.fullmatch(text)
        if is_key or _REVISION_TEXT.search(text) or f"{model_id}@".lower() in text.lower():
            yield string.lineno
