"""Read Python, by turning its assignments, calls and literals into a tree of keys and strings.

`model = "x"` and `load(model="x")` both become what `{"model": "x"}` is in data. A string that is
given to no name gets an empty key. The code is never run.
"""

import ast
import io
import re
import tokenize
import warnings
from collections.abc import Iterator
from dataclasses import replace

from trainium_lookup.inputs.lists.shell import command_values, has_flag
from trainium_lookup.inputs.lists.tree import Node, Pairs, Text, tree_values
from trainium_lookup.inputs.lists.values import Place, Value
from trainium_lookup.inputs.lists.variables import with_variables_followed
from trainium_lookup.inputs.lists.vocabulary import says
from trainium_lookup.support.errors import Problem

# Functions whose first argument is a model.
_LOADERS = {"from_pretrained", "load_model", "LLM", "SentenceTransformer", "snapshot_download"}


def python_values(text: str) -> list[Value]:
    """Return the values of a module's strings, and its comments."""
    module = parse_python(text)
    tree = Pairs(list(_pairs_in(module)))
    strings = [each for value in tree_values(tree, Place.CODE) for each in _read_string(value)]
    values = []
    for value in with_variables_followed(strings):
        # A variable that is left was given no string, so it is an argument or a loaded model.
        is_variable = re.fullmatch(r"\$\w+", value.text)
        values.append(replace(value, text="") if is_variable else value)
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.COMMENT:
            values.append(Value(token.string, token.start[0], Place.COMMENT))
    return values


def parse_python(text: str) -> ast.Module:
    """Parse a module, or raise a problem that names the line at fault."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        raise Problem(f"It is not valid Python, on line {error.lineno}: {error.msg}.") from error


def _read_string(value: Value) -> Iterator[Value]:
    """Yield a string as it is, or as prose if it is a message, or as its words if a command."""
    if value.place is not Place.CODE or len(value.text.split()) < 2:
        yield value
    elif value.key == "__doc__" or not has_flag(value.text):
        is_list_of_ids = all("/" in word for word in value.text.split())
        yield value if is_list_of_ids else replace(value, place=Place.PROSE)
    else:
        words = [(word.strip("\"'"), value.line) for word in value.text.split()]
        yield from command_values(words, value.record)


def _pairs_in(node: ast.AST) -> Iterator[tuple[Text, Node]]:
    """Yield each expression in some statements, with the name that it is given to, if any."""
    if isinstance(node, ast.Assign):
        for target in node.targets:
            yield from _assigned(target, node.value)
    elif isinstance(node, ast.AnnAssign | ast.AugAssign) and node.value:
        yield from _assigned(node.target, node.value)
    elif isinstance(node, ast.For):
        yield from _assigned(node.target, node.iter)
        for statement in (*node.body, *node.orelse):
            yield from _pairs_in(statement)
    elif isinstance(node, ast.arguments):
        # The defaults belong to the last of the positional arguments.
        positional = reversed([*node.posonlyargs, *node.args])
        defaults = [
            *zip(positional, reversed(node.defaults), strict=False),
            *zip(node.kwonlyargs, node.kw_defaults, strict=True),
        ]
        for argument, default in defaults:
            if default:
                yield Text(argument.arg, argument.lineno), _tree_of(default)
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        yield Text("__doc__", node.lineno), _tree_of(node.value)
    elif isinstance(node, ast.expr):
        yield Text("", node.lineno), _tree_of(node)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _pairs_in(child)


def _assigned(target: ast.expr, value: ast.expr) -> Iterator[tuple[Text, Node]]:
    """Yield a value with the name that it is assigned to. `a, b = x, y` gives two pairs."""
    if (
        isinstance(target, ast.Tuple)
        and isinstance(value, ast.Tuple)
        and len(target.elts) == len(value.elts)
    ):
        for each, its_value in zip(target.elts, value.elts, strict=True):
            yield from _assigned(each, its_value)
    else:
        yield Text(_name_of(target), target.lineno), _tree_of(value)


def _name_of(node: ast.expr) -> str:
    """Return the last name in `name`, `a.name` or `a["name"]`."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute):
        return node.attr
    if isinstance(node, ast.Subscript):
        return _string_in(node.slice) or _name_of(node.value)
    return ""


def _string_in(node: ast.expr | None) -> str:
    """Return the text of a string literal, or "" for any other expression."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _tree_of(node: ast.expr) -> Node:
    """Return the strings that an expression may stand for. A variable is written as `$name`."""
    if isinstance(node, ast.Constant):
        return Text(node.value, node.lineno) if isinstance(node.value, str) else []
    if isinstance(node, ast.Name):
        return Text(f"${node.id}", node.lineno)
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return [_tree_of(item) for item in node.elts]
    if isinstance(node, ast.Dict):
        keys = [Text(_string_in(key), (key or node).lineno) for key in node.keys]
        return Pairs(list(zip(keys, map(_tree_of, node.values), strict=True)))
    if isinstance(node, ast.Call):
        return _call(node)
    if isinstance(node, ast.IfExp):
        return [_tree_of(node.body), _tree_of(node.orelse), _unnamed(node.test)]
    if isinstance(node, ast.BoolOp):
        return [_tree_of(each) for each in node.values]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return [_tree_of(node.left), _tree_of(node.right)]
    if isinstance(node, ast.JoinedStr):
        text = "".join(_string_in(part) or "${}" for part in node.values)
        # A model whose name is only partly written out cannot be checked, so it is an entry.
        if re.match(r"[\w-]+/", text):
            return Text(text, node.lineno)
    return _unnamed(*ast.iter_child_nodes(node))


def _unnamed(*nodes: ast.AST) -> Pairs:
    """Return the strings in expressions whose result is not one of those strings."""
    return Pairs([(Text("", 0), Pairs(list(_pairs_in(node)))) for node in nodes])


def _call(call: ast.Call) -> Node:
    """Return a call's arguments, each under its keyword or under what the function takes."""
    function, arguments = _name_of(call.func), call.args
    keywords = [(Text(each.arg or "", each.lineno), _tree_of(each.value)) for each in call.keywords]
    flags = [each for each in map(_string_in, arguments) if each.startswith("--")]
    if function in _LOADERS and arguments:
        keywords.append((Text("model", call.lineno), _tree_of(arguments[0])))
        arguments = arguments[1:]
    elif function in ("get", "getenv", "setdefault") and len(arguments) == 2:
        # Both `model = get("X", "name")` and `x = get("MODEL", "name")` may give that model.
        default = _tree_of(arguments[1])
        if says(_string_in(arguments[0]), "model"):
            default = Pairs([(Text("model", call.lineno), default)])
        return [default, _unnamed(call.func, arguments[0])]
    elif flags:
        # In `add_argument("--model", default="name")`, the keywords stand under the flag.
        option = Pairs([(Text(flags[0], call.lineno), Pairs(keywords))])
        return [option, _unnamed(call.func, *arguments)]
    return Pairs([*keywords, *_unnamed(call.func, *arguments).pairs])
