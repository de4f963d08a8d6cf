"""Look up what the names in a Python script stand for, from its syntax tree. It is never run."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from trainium_lookup.support.errors import Problem

# This joins the full names of something that is imported from two places, as in "a.load|b.load".
# The result equals no real name, so it is never taken for a function that we know.
AMBIGUOUS = "|"


class NotAdaptable(Problem):
    """The script cannot be adapted to another model. The message says why."""


class ScriptCode:
    """A parsed script, with an index of its imports and of the values that its names are given.

    Scopes are ignored: a name may hold any value that the script gives it anywhere.
    """

    def __init__(self, tree: ast.Module) -> None:
        self.tree = tree
        self.nodes = list(ast.walk(tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.calls = [node for node in self.nodes if isinstance(node, ast.Call)]
        # The full names that each name was imported as, such as {"dist": {"torch.distributed"}}.
        self.imports: dict[str, set[str]] = defaultdict(set)
        self._values: dict[str, list[ast.AST]] = defaultdict(list)
        for node in self.nodes:
            self._index_names(node)

    def values_of(self, name: str) -> list[ast.AST]:
        """Return every expression that is assigned or passed to the name.

        Where no expression gives the value, as for a loop's variable or a `def`, the list has the
        node that sets the name instead.
        """
        return self._values.get(name, [])

    def defines(self, name: str) -> bool:
        """Tell whether the script itself sets the name, other than by an import."""
        return name in self._values

    def call_of(self, function: ast.AST) -> ast.Call | None:
        """Return the call in which a node is the function, or None if it is not called there."""
        parent = self.parents.get(function)
        return parent if isinstance(parent, ast.Call) and parent.func is function else None

    def imported_name(self, node: ast.AST) -> str | None:
        """Return the full name of something imported, such as `shutil.rmtree` for `rmtree`."""
        match node:
            case ast.Name(name) if name in self.imports:
                return AMBIGUOUS.join(sorted(self.imports[name]))
            case ast.Attribute(owner, attribute):
                module = self.imported_name(owner)
                return f"{module}.{attribute}" if module else None
        return None

    def short_name(self, node: ast.AST) -> str:
        """Return the last part of a name, such as `generate` for `model.generate`."""
        match node:
            case ast.Name(name) | ast.Attribute(attr=name):
                return (self.imported_name(node) or name).rpartition(".")[2]
        return ""

    def _index_names(self, node: ast.AST) -> None:
        """Add to the index any name that the node imports or sets."""
        match node:
            case ast.Import(aliases):
                for alias in aliases:
                    module = alias.name if alias.asname else alias.name.partition(".")[0]
                    self.imports[alias.asname or module].add(module)
            case ast.ImportFrom(module, aliases):
                for alias in aliases:
                    self.imports[alias.asname or alias.name].add(f"{module}.{alias.name}")
            case ast.Name(name, ast.Store()):
                match self.parents[node]:
                    case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
                        self._values[name].append(value)
                    case _:
                        self._values[name].append(node)
            case ast.arg(name):
                self._values[name] += list(self._passed_to(node)) or [node]
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.ExceptHandler(name=str(name)):
                self._values[name].append(node)

    def _passed_to(self, parameter: ast.arg) -> Iterator[ast.AST]:
        """Yield the value that each call of a function gives to one of its parameters.

        Where that is unknown, as when the function is passed on and not called, yield that place.
        """
        function = self.parents[self.parents[parameter]]
        if not isinstance(function, ast.FunctionDef) or parameter not in function.args.args:
            return
        parameters = function.args.posonlyargs + function.args.args
        defaults = dict(zip(reversed(parameters), reversed(function.args.defaults), strict=False))
        for use in self.nodes:
            if isinstance(use, ast.Name) and use.id == function.name:
                if call := self.call_of(use):
                    given = argument(call, parameters.index(parameter), parameter.arg)
                    yield given or defaults.get(parameter, call)
                else:
                    yield use


def argument(call: ast.Call, position: int | None, keyword: str) -> ast.expr | None:
    """Return the argument that a call gives by that keyword, or else at that position."""
    named = {each.arg: each.value for each in call.keywords}
    if keyword in named or position is None or position >= len(call.args):
        return named.get(keyword)
    return call.args[position]
