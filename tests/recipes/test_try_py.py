"""try.py is really run here, with small stand-ins for torch, transformers and the Hub's client."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import sites
from tools import make_sample
from trainium_lookup.recipes.script import NotAdaptable, adapted
from trainium_lookup.records import Stack

STAND_INS = {
    "huggingface_hub.py": """
import os
def snapshot_download(repo_id, local_dir="cache"):
    assert not os.path.isabs(repo_id)
    os.makedirs(local_dir, exist_ok=True)
    with open(os.path.join(local_dir, "config.json"), "w") as file:
        file.write(repo_id)
    return local_dir
""",
    "torch/__init__.py": """
from contextlib import nullcontext as no_grad
bfloat16 = None
""",
    "torch/distributed/__init__.py": """
DeviceMesh = None
def is_initialized(): return True
def get_rank(): return 0
def get_world_size(): return 1
""",
    "torch/distributed/run.py": """
import os, runpy, sys
os.environ["LOCAL_RANK"] = "0"
runpy.run_path(sys.argv[-1], run_name="__main__")
""",
    "transformers/__init__.py": """
import json, os
class Anything:
    def __init__(self, *args, **options): pass
    def __call__(self, *args, **options): return self
    def __getitem__(self, key): return self
    def __getattr__(self, name):
        return object.__getattribute__(self, name) if "__" in name else self
    def tolist(self): return [1, 2]
    @classmethod
    def from_pretrained(cls, folder, **options):
        with open(os.path.join(folder, "config.json")) as file:
            print("loaded", json.dumps([str(folder), file.read()]))
        return cls()
AutoConfig = AutoTokenizer = AutoModelForCausalLM = GenerationConfig = Anything
""",
    "transformers/generation/configuration_utils.py": "CompileConfig = dict",
}
SAMPLE = make_sample.script(
    make_sample.Invented("acme/big", 1, 0), Stack("1.0", "transformers", "5.0"), 1, []
)
OPENING = """\
import os, shutil, subprocess, sys, tempfile
from pathlib import Path
from huggingface_hub import snapshot_download
from transformers import AutoModelForCausalLM as Model
NAME = "acme/big"
ROOT = os.environ["SWEEP_MODEL_DIR"]
"""
SHAPES = {
    "like the dataset's": SAMPLE,
    "patches a library": OPENING
    + """
original = Model.__init__
def patched(self, *args, **options):
    options.setdefault("add_bos_token", True)
    original(self, *args, **options)
Model.__init__ = patched
Model.from_pretrained(NAME)._name_or_path = NAME
""",
    "by its id": OPENING + "Model.from_pretrained(NAME)",
    "deletes what was downloaded": OPENING
    + "folder = snapshot_download(NAME)\nModel.from_pretrained(folder)\nshutil.rmtree(folder)",
    "joins the id as it is": OPENING
    + """
folder = Path(ROOT) / NAME
shutil.rmtree(folder, ignore_errors=True); os.makedirs(folder)
snapshot_download(repo_id=NAME, local_dir=str(folder))
Model.from_pretrained(str(folder))
shutil.rmtree(folder)
""",
    "deletes all of the scratch folder": OPENING
    + """
from shutil import rmtree as wipe
def test(path):
    Model.from_pretrained(path)
    return wipe(ROOT), wipe(path)
test(snapshot_download(NAME, local_dir=tempfile.mkdtemp()))
""",
}
PLACES = [
    "mine",
    'it\'s "$(mine)" \\ {0}\né日',
    "scratch",
    "scratch/acme__big",
    "scratch/local__checkpoint",
    "scratch/local/checkpoint/step-5",
]


@pytest.fixture
def run(tmp_path):
    for name, text in STAND_INS.items():
        file = tmp_path / "libraries" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    environment = os.environ | {
        "PYTHONPATH": str(tmp_path / "libraries"),
        "SWEEP_MODEL_DIR": str(tmp_path / "scratch"),
        "RUN_MADE_UP_SCRIPT": "1",
    }

    def run(script, target):
        """Return what try.py printed, and the folder and config of each thing that it loaded."""
        (tmp_path / "try.py").write_bytes(adapted(script.encode(), "acme/big", target, []))
        command = [sys.executable, "-S", "try.py"]
        out = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
        lines = [line for line in out.splitlines() if line.startswith("loaded ")]
        return out, {tuple(json.loads(line.removeprefix("loaded "))) for line in lines}

    return run


def checkpoint(folder):
    (folder / "inner").mkdir(parents=True)
    (folder / "config.json").write_text("mine")
    (folder / "inner" / "weights").write_text("precious")
    return folder


def state(folder):
    return sites.contents(folder), sorted(folder.rglob("*")), folder.stat().st_mtime_ns


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("shape", SHAPES)
def test_it_loads_the_folder_and_leaves_it_as_it_was(run, tmp_path, shape, place):
    folder = checkpoint(tmp_path / place)
    before = state(folder)
    _, loaded = run(SHAPES[shape], folder)
    assert loaded == {(str(folder), "mine")}
    assert state(folder) == before


@pytest.mark.parametrize("link", ["scratch", "scratch/local__checkpoint", "shortcut"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_link_to_the_folder_does_no_harm(run, tmp_path, shape, link):
    folder = checkpoint(tmp_path / "mine")
    (tmp_path / link).parent.mkdir(exist_ok=True)
    (tmp_path / link).symlink_to(folder)
    before = state(folder)
    run(SHAPES[shape], tmp_path / link)
    assert (state(folder), (tmp_path / link).is_symlink()) == (before, True)


def test_for_a_hub_model_it_downloads_compares_and_cleans_up(run, tmp_path):
    out, loaded = run(SAMPLE, "team/bot")
    assert loaded == {(str(tmp_path / "scratch/team__bot"), "team/bot")}
    assert out.splitlines()[-1] == "[support] cpu match: Y"
    assert list((tmp_path / "scratch").iterdir()) == []


@pytest.mark.parametrize(
    "line",
    [
        'os.remove(os.path.join(model.name_or_path, "config.json"))',
        "model.save_pretrained(model.name_or_path)",
        'os.system("rm -r " + ROOT)',
        'subprocess.run(["rm", "-r", ROOT])',
        'subprocess.run("rm -r *", shell=True)',
        'shutil.move(ROOT, "old")',
        'Path(ROOT).replace("old")',
        'Path(ROOT, "config.json").unlink()',
        'open(ROOT + "/config.json", "w")',
        "import atexit; atexit.register(shutil.rmtree, ROOT)",
        "wipe = shutil.rmtree; wipe(ROOT)",
        "list(map(os.rmdir, [ROOT]))",
        'getattr(shutil, "rmtree")(ROOT)',
        'exec("shutil.rmtree(ROOT)")',
        "from os import *",
        "import torch; torch.save(model, ROOT)",
        "import helpers; helpers.tidy()",
        "folder = model.name_or_path",
        'Path.unlink(Path(ROOT, "config.json"))',
        "list(map(Path.replace, [ROOT], [NAME]))",
        'wipe = Path(ROOT, "config.json").unlink; wipe()',
        "import functools; functools.partial(model.save_pretrained, ROOT)()",
        "from torch import save; keep = save; keep(model, ROOT)",
        'subprocess.call(["torchrun", "tidy.py", __file__])',
        'words = ["torchrun", __file__]; words[:] = ["rm", ROOT]; subprocess.call(words)',
    ],
)
def test_a_script_that_may_change_files_is_refused_for_a_folder_only(line):
    script = f"{OPENING}model = Model.from_pretrained(NAME)\n{line}\n".encode()
    with pytest.raises(NotAdaptable, match="on line 8"):
        adapted(script, "acme/big", Path("/my/bot"), [])
    assert b"team/bot" in adapted(script, "acme/big", "team/bot", [])
