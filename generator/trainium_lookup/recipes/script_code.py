"""A script's syntax tree, with answers about the names in it. The script is never run."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from trainium_lookup.support.errors import Problem


class NotAdaptable(Problem):
    """The script cannot be adapted to another model. The message says why."""


class ScriptCode:
    """Scopes are ignored: a name may hold any value that the script gives it anywhere."""

    def __init__(self, tree: ast.Module) -> None:
        self.tree = tree
        self.nodes = list(ast.walk(tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.calls = [node for node in self.nodes if isinstance(node, ast.Call)]
        self.imports: dict[str, set[str]] = defaultdict(set)
        self._values: dict[str, list[ast.AST]] = defaultdict(list)
        for node in self.nodes:
            self._note_names(node)

    def values_of(self, name: str) -> list[ast.AST]:
        """Return all that the name is set to. Where no expression tells, the node that sets it."""
        return self._values.get(name, [])

    def defines(self, name: str) -> bool:
        """Whether the script itself sets the name, other than by an import."""
        return name in self._values

    def call_of(self, function: ast.AST) -> ast.Call | None:
        """Return the call in which a node is the function, or None if it is not called there."""
        parent = self.parents.get(function)
        return parent if isinstance(parent, ast.Call) and parent.func is function else None

    def imported_name(self, node: ast.AST) -> str | None:
        """Return the full name of something imported, such as `shutil.rmtree` for `rmtree`."""
        match node:
            case ast.Name(name) if name in self.imports:
                # A name that is imported from two places then matches nothing that we know.
                return "|".join(sorted(self.imports[name]))
            case ast.Attribute(owner, attribute) if module := self.imported_name(owner):
                return f"{module}.{attribute}"
        return None

    def short_name(self, node: ast.AST) -> str:
        """Return the last part of a name, such as `generate` for `model.generate`."""
        match node:
            case ast.Name(name) | ast.Attribute(attr=name):
                return (self.imported_name(node) or name).rpartition(".")[2]
        return ""

    def _note_names(self, node: ast.AST) -> None:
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
        """Yield a parameter's value in each use of its function, or the use if that is unclear."""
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
