"""Find where a script loads its model, and make sure that it loads no other.

A script that went on loading other weights would seem to pass, and someone would record that pass.
A loader is a call such as `from_pretrained`. The script is refused unless every loader in it is
known to be given the model's id, or the folder to which that id was downloaded.
"""

import ast
import re
from collections.abc import Collection

from trainium_lookup.recipes.script_code import NotAdaptable, ScriptCode, argument

# The functions that take a Hub id or a folder, with the position and keyword of that argument.
_LOADERS = {"from_pretrained": (0, "pretrained_model_name_or_path"), "pipeline": (1, "model")}
# A class with one of these words in its name has a `from_pretrained` that loads no weights.
_WITHOUT_WEIGHTS = re.compile("Tokenizer|Processor|Config|FeatureExtractor|Scheduler")
# Other functions that may put weights into the model, such as `load_state_dict`, `torch.load` and
# `hf_hub_download`. Those that load its input, such as `load_image`, do not match.
_MAY_LOAD = re.compile(
    r"(?!load_(image|audio|video|dataset)$)(.*_)?(down)?load(_.*)?|_?from_(config|single_file)"
)


def loader_sources(code: ScriptCode, literals: Collection[ast.expr]) -> list[ast.expr]:
    """Return the argument that tells each loader what to load, or raise `NotAdaptable`.

    `literals` are the strings that equal the model's id.
    """
    for node in code.nodes:
        # A loader that is given another name, or is passed on, could be called with anything.
        is_reference = isinstance(node, ast.Attribute) or code.imported_name(node)
        if is_reference and code.short_name(node) in _LOADERS and not code.call_of(node):
            assert isinstance(node, ast.expr)
            raise _may_load_another(node)
    sources = []
    loads_weights = False
    for call in sorted(code.calls, key=lambda each: each.lineno):
        name = code.short_name(call.func)
        is_own_function = isinstance(call.func, ast.Name) and code.defines(call.func.id)
        if is_own_function or code.imported_name(call.func) == "json.load":
            continue
        if name in _LOADERS:
            source = argument(call, *_LOADERS[name])
            if source is None or not _is_model(code, source, literals):
                raise _may_load_another(call)
            sources.append(source)
            loads_weights = loads_weights or _loads_weights(code, call)
        elif _MAY_LOAD.fullmatch(name) and not _is_model(code, call, literals):
            raise _may_load_another(call)
    if not loads_weights:
        raise NotAdaptable("The script does not load its model’s weights in a way that we know.")
    return sources


def is_download(code: ScriptCode, call: ast.Call) -> bool:
    """Tell whether the call downloads a whole repository of the Hub."""
    return code.imported_name(call.func) == "huggingface_hub.snapshot_download"


def _is_model(
    code: ScriptCode,
    node: ast.AST | None,
    literals: Collection[ast.expr],
    seen: Collection[str] = (),
) -> bool:
    """Tell whether the node is surely the model's id, or the folder that it is downloaded to.

    `seen` holds the variables whose values are already being checked. It ends the recursion where
    a function passes a variable on to a parameter of the same name.
    """
    match node:
        case ast.Call() if is_download(code, node):
            return _is_model(code, argument(node, 0, "repo_id"), literals, seen)
        case ast.Call(ast.Name("str"), [inner]):
            return _is_model(code, inner, literals, seen)
        case ast.Name(ctx=ast.Store()):
            return False  # A loop, a `with` or the like sets the variable, to an unknown value.
        case ast.Name(name) if name in code.imports:
            return False
        case ast.Name(name) if name in seen:
            return True
        case ast.Name(name) if code.values_of(name):
            return _holds_model(code, name, literals, {*seen, name})
    return node in literals


def _holds_model(
    code: ScriptCode, variable: str, literals: Collection[ast.expr], seen: Collection[str]
) -> bool:
    """Tell whether a variable is only ever the model, or a folder that only the model fills."""
    values, downloads = code.values_of(variable), _downloads_into(code, variable)
    is_set_once = len(values) == 1
    if downloads and is_set_once and _is_folder_of_one_model(code, values[0], literals, seen):
        return all(_is_model(code, download, literals, seen) for download in downloads)
    return all(_is_model(code, value, literals, seen) for value in values)


def _is_folder_of_one_model(
    code: ScriptCode, folder: ast.AST, literals: Collection[ast.expr], seen: Collection[str]
) -> bool:
    """Tell whether a folder is new or named after the model. Any other may hold older weights."""
    return any(
        code.imported_name(part) == "tempfile.mkdtemp" or _is_model(code, part, literals, seen)
        for part in ast.walk(folder)
    )


def _downloads_into(code: ScriptCode, name: str) -> list[ast.AST]:
    """Return the downloads whose `local_dir` is that variable."""
    return [
        call
        for call in code.calls
        if is_download(code, call)
        and (folder := argument(call, None, "local_dir"))
        and ast.unparse(folder) in (name, f"str({name})")
    ]


def _loads_weights(code: ScriptCode, call: ast.Call) -> bool:
    """Tell whether a loader gives a model, and not only a tokenizer, a config or the like."""
    owner = call.func.value if isinstance(call.func, ast.Attribute) else call.func
    classes: list[ast.AST] = [owner]
    if isinstance(owner, ast.Name):
        classes += code.values_of(owner.id)
    for each in classes:
        is_unknown = isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
        if is_unknown or _WITHOUT_WEIGHTS.search(code.short_name(each)):
            return False
    return True


def _may_load_another(node: ast.expr) -> NotAdaptable:
    """Make the refusal of a script in which this node might load another model."""
    return NotAdaptable(
        f"The script loads something on line {node.lineno} that may not be its model, "
        "so it might test another model."
    )
