"""Make sure that a script cannot change a checkpoint's folder, wherever that folder is.

The dataset's script downloads its model into a scratch folder, and deletes that folder at the end.
A checkpoint needs no scratch folder, so those calls are taken out. All that is left must be listed
here as known to change no file. A script that uses anything else is refused.
"""

# ruff: noqa: SIM905 (long lists of names read better as text)

import ast
import builtins
import re
from collections.abc import Collection

from trainium_lookup.recipes.script_code import NotAdaptable, ScriptCode
from trainium_lookup.recipes.script_loading import is_download
from trainium_lookup.support.text import one_line

_SCRATCH_FOLDER_FUNCTIONS = {"os.makedirs", "shutil.rmtree"}

# Everything under these names is safe.
_SAFE_IMPORTS = """
    __future__ collections contextlib copy dataclasses datetime functools gc itertools json math
    random re statistics textwrap time traceback typing warnings
    argparse.ArgumentParser argparse.Namespace io.BytesIO logging.getLogger pathlib.Path
    os.cpu_count os.environ os.getenv os.getpid os.path os._exit
    sys.argv sys.executable sys.exit sys.stderr sys.stdout tempfile.mkdtemp
""".split()
# These libraries can also save files, so only their classes and `_SAFE_METHODS` may be called.
_MODEL_LIBRARIES = """
    PIL diffusers numpy sentence_transformers torch torch_mlir torch_neuronx transformers
""".split()
_SAFE_METHODS = """
    add_argument append copy endswith extend flush format get index items join keys lower
    parse_args pop rstrip setdefault split splitlines startswith strip update upper values
    debug error exception info warning
    all any argmax bool cat clone compile contiguous cpu detach device eval float inference_mode
    item manual_seed max mean min no_grad numel ones parameters size sum synchronize tensor to
    tolist topk unsqueeze zeros
    barrier destroy_process_group get_rank get_world_size init_device_mesh init_process_group
    is_available is_initialized spawn start_processes
    apply_chat_template batch_decode convert decode encode from_pretrained generate load_image new
    pipeline resize set_seed
""".split()
_SAFE_BUILTINS = """
    __doc__ __file__ __name__
    abs all any bool dict enumerate float hasattr int isinstance iter len list map max min
    next print range repr reversed round set sorted str sum tuple type zip
""".split()
# A function may be passed on and called under another name, as in `map(Path.unlink, files)`.
# So a name with one of these words in it is refused even where it is not called.
_MAY_CHANGE_FILES = re.compile(
    r"save|write|dump|export|open|unlink|remove|rename|move|rmdir|rmtree|mkdir|touch|chmod|link_to",
    re.IGNORECASE,
)
# A loaded model, config or tokenizer tells the folder that it came from by this attribute.
_TELLS_THE_FOLDER = re.compile(r"_?name_or_path")

# These start a program, which is safe only if it is the script itself, as its ranks.
_STARTERS = {"subprocess.call", "subprocess.check_call", "subprocess.run", "os.execv", "os.execvp"}
_LAUNCHERS = (["sys.executable", "'-m'", "'torch.distributed.run'"], ["'torchrun'"])


def scratch_folder_calls(code: ScriptCode) -> list[ast.Call]:
    """Return the calls that make, fill or remove a folder, which a checkpoint does not need."""
    return [
        call
        for call in code.calls
        if is_download(code, call) or code.imported_name(call.func) in _SCRATCH_FOLDER_FUNCTIONS
    ]


def check_changes_no_file(code: ScriptCode, removed: Collection[ast.Call]) -> None:
    """Raise `NotAdaptable` unless all but the `removed` calls is known to change no file."""
    gone = {node for call in removed for node in ast.walk(call)}
    unknown = [
        node
        for node in code.nodes
        if isinstance(node, ast.Name | ast.Attribute | ast.alias)
        and node not in gone
        and not _is_safe(code, node)
    ]
    if unknown:
        first = min(unknown, key=lambda node: node.lineno)
        raise NotAdaptable(
            f"The script uses `{one_line(ast.unparse(first), 80)}` on line {first.lineno}, and we "
            "cannot be sure that this leaves your folder as it is.\n"
            "If you adapt run.py by hand, give it a copy: it may delete the folder that it loads."
        )


def _is_safe(code: ScriptCode, node: ast.Name | ast.Attribute | ast.alias) -> bool:
    if isinstance(node, ast.alias):
        return node.name != "*"
    parent, call = code.parents[node], code.call_of(node)
    if _is_known_to_be_unsafe(code, node):
        return False
    if imported := code.imported_name(node):
        # Of `os.path.join`, only the whole name is judged, and not `os` or `os.path`.
        return isinstance(parent, ast.Attribute) or _is_safe_import(code, imported, call)
    if isinstance(node, ast.Attribute):
        return call is None or _is_safe_method(node.attr, call)
    builtin = getattr(builtins, node.id, None)
    is_exception = isinstance(builtin, type) and issubclass(builtin, BaseException)
    # A variable may have a builtin's name, such as `id`. A call of that name may mean the builtin.
    is_variable = code.defines(node.id) and not (builtin and call)
    return is_variable or is_exception or node.id in _SAFE_BUILTINS


def _is_known_to_be_unsafe(code: ScriptCode, node: ast.Name | ast.Attribute) -> bool:
    """Tell whether a name gives the checkpoint's path away, or sounds as if it changed files."""
    imported = code.imported_name(node) or ""
    if isinstance(node.ctx, ast.Store) or not (imported or isinstance(node, ast.Attribute)):
        return False
    if imported.startswith(("sys.stdout.", "sys.stderr.")):
        return False
    name = code.short_name(node)
    return bool(_TELLS_THE_FOLDER.fullmatch(name) or _MAY_CHANGE_FILES.search(name))


def _is_safe_import(code: ScriptCode, name: str, call: ast.Call | None) -> bool:
    if "|" in name or name.startswith("pathlib.Path."):
        return False
    if any(name == safe or name.startswith(f"{safe}.") for safe in _SAFE_IMPORTS):
        return True
    if name in _STARTERS:
        return bool(call and call.args and _starts_own_ranks(code, call.args[-1]))
    if name.partition(".")[0] not in _MODEL_LIBRARIES:
        return False
    last = name.rpartition(".")[2]
    return call is None or last[0].isupper() or _is_safe_method(last, call)


def _is_safe_method(name: str, call: ast.Call) -> bool:
    # A string's `replace` takes two arguments. A path's takes one, and moves a file.
    return name in _SAFE_METHODS or (name == "replace" and len(call.args) > 1)


def _starts_own_ranks(code: ScriptCode, command: ast.AST) -> bool:
    """Whether the command is PyTorch's launcher, given this very script."""
    if isinstance(command, ast.Name):
        # The list may be changed after it was written, as in `command[0] = …`.
        values = code.values_of(command.id)
        uses = [each for each in code.nodes if isinstance(each, ast.Name) and each.id == command.id]
        is_changed = any(
            isinstance(code.parents[use], ast.Subscript | ast.Attribute) for use in uses
        )
        if len(values) != 1 or is_changed:
            return False
        command = values[0]
    if not isinstance(command, ast.List):
        return False
    words = [ast.unparse(word) for word in command.elts]
    is_launcher = any(words[: len(launcher)] == launcher for launcher in _LAUNCHERS)
    # The launcher runs the first file that it is given.
    files = [word for word in words if "__file__" in word or ".py" in word or ".sh" in word]
    return is_launcher and bool(files) and "__file__" in files[0]
