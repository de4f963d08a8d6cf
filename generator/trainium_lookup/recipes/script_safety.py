"""Make sure that a test script cannot change the folder of the checkpoint that it is given.

The dataset's script downloads its model into a scratch folder, and deletes that folder at the end.
A checkpoint needs no scratch folder, so those calls are taken out. Every name that is left must
then pass two tests, or the script is refused:

1. It is on one of the lists of what is known to change no file.
2. It is not one of the few names that those lists would let through by accident.

The second test is needed because the lists cannot be exact. They admit a whole module, any class of
a library such as torch, and any attribute that is only read, since a script uses too many of these
to list. Without it, `torch.package.PackageExporter(path)` would pass as a class,
`map(torch.save, …)` as a name that is not called, and `model.name_or_path`, which holds the
checkpoint's path, as an attribute. The second test only ever refuses, and makes nothing safe.
"""

# ruff: noqa: SIM905 (long lists of names read better as text)

import ast
import builtins
import re
from collections.abc import Collection

from trainium_lookup.recipes.script_code import AMBIGUOUS, NotAdaptable, ScriptCode
from trainium_lookup.recipes.script_loading import is_download
from trainium_lookup.support.text import one_line

_SCRATCH_FOLDER_FUNCTIONS = {"os.makedirs", "shutil.rmtree"}

# The first test: what is known to change no file.

# These may be imported and used, and so may everything inside them, such as `os.path.join`.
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
# These may be called on any object, and as functions of the `_MODEL_LIBRARIES`.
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
# These start a program. That is safe only if they start the script itself, once for each core.
_PROGRAM_STARTERS = """
    os.execv os.execvp subprocess.call subprocess.check_call subprocess.run
""".split()
# How the command for PyTorch's launcher begins, as the source text of each item of its list.
_LAUNCHERS = (["sys.executable", "'-m'", "'torch.distributed.run'"], ["'torchrun'"])

# The second test: what is refused even where the lists above admit it.

# A class or function with one of these words in its name may write, also if it is only passed on.
_WORDS_FOR_CHANGING_FILES = re.compile(
    r"save|write|dump|export|open|unlink|remove|rename|move|rmdir|rmtree|mkdir|touch|chmod|link_to",
    re.IGNORECASE,
)
# A loaded model, config or tokenizer has its folder's path in this attribute. Only the calls that
# load it are meant to know that path.
_PATH_ATTRIBUTE = re.compile(r"_?name_or_path")


def scratch_folder_calls(code: ScriptCode) -> list[ast.Call]:
    """Return the calls that make, fill or remove a folder, which a checkpoint does not need."""
    return [
        call
        for call in code.calls
        if is_download(code, call) or code.imported_name(call.func) in _SCRATCH_FOLDER_FUNCTIONS
    ]


def check_changes_no_file(code: ScriptCode, removed: Collection[ast.Call]) -> None:
    """Raise `NotAdaptable` unless the script, without the `removed` calls, changes no file."""
    removed_nodes = {node for call in removed for node in ast.walk(call)}
    unknown = [
        node
        for node in code.nodes
        if isinstance(node, ast.Name | ast.Attribute | ast.alias)
        and node not in removed_nodes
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
    """Tell whether a name, an attribute or an import passes both of this module's tests."""
    if isinstance(node, ast.alias):
        # An import is judged where its name is used. `import *` hides which names those are.
        return node.name != "*"
    return _is_listed_as_safe(code, node) and not _is_refused_despite_lists(code, node)


def _is_listed_as_safe(code: ScriptCode, node: ast.Name | ast.Attribute) -> bool:
    """Tell whether the lists admit a name, as an import, a method, a variable or a builtin."""
    call = code.call_of(node)
    if imported := code.imported_name(node):
        # Of `os.path.join`, only the whole name is judged, and not `os` or `os.path`.
        is_part_of_longer_name = isinstance(code.parents[node], ast.Attribute)
        return is_part_of_longer_name or _is_safe_import(code, imported, call)
    if isinstance(node, ast.Attribute):
        return call is None or _is_safe_method(node.attr, call)
    builtin = getattr(builtins, node.id, None)
    is_exception = isinstance(builtin, type) and issubclass(builtin, BaseException)
    # A variable may have a builtin's name, such as `id`. A call of that name may mean the builtin.
    is_variable = code.defines(node.id) and not (builtin and call)
    return is_variable or is_exception or node.id in _SAFE_BUILTINS


def _is_refused_despite_lists(code: ScriptCode, node: ast.Name | ast.Attribute) -> bool:
    """Tell whether a name reads the checkpoint's path, or has a word for changing files in it."""
    if isinstance(node.ctx, ast.Store):
        return False  # Setting it, as in `config._name_or_path = …`, reads and calls nothing.
    imported = code.imported_name(node) or ""
    if isinstance(node, ast.Name) and not imported:
        return False  # The script may call a variable of its own anything.
    if imported.startswith(("sys.stdout.", "sys.stderr.")):
        return False  # These write only to the terminal.
    name = code.short_name(node)
    return bool(_PATH_ATTRIBUTE.fullmatch(name) or _WORDS_FOR_CHANGING_FILES.search(name))


def _is_safe_import(code: ScriptCode, name: str, call: ast.Call | None) -> bool:
    """Tell whether the lists admit an imported `name`. `call` is None if it is not called here."""
    if AMBIGUOUS in name:
        return False
    if name.startswith("pathlib.Path."):
        return False  # Making a path is safe, but `Path.replace` and its like are not.
    if any(name == safe or name.startswith(f"{safe}.") for safe in _SAFE_IMPORTS):
        return True
    if name in _PROGRAM_STARTERS:
        return bool(call and call.args and _launches_this_script(code, call.args[-1]))
    if name.partition(".")[0] not in _MODEL_LIBRARIES:
        return False
    short_name = name.rpartition(".")[2]
    is_class = short_name[0].isupper()
    return call is None or is_class or _is_safe_method(short_name, call)


def _is_safe_method(name: str, call: ast.Call) -> bool:
    """Tell whether a call of the method with this name changes no file."""
    # A string's `replace` takes two arguments. A path's takes one, and moves a file.
    return name in _SAFE_METHODS or (name == "replace" and len(call.args) > 1)


def _launches_this_script(code: ScriptCode, command: ast.AST) -> bool:
    """Tell whether a command runs PyTorch's launcher on this very script."""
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
