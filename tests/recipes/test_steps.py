"""The commands of the steps are given to a real shell, with stand-ins for the programs."""

import csv
import os
import subprocess

import pytest
from msgspec import structs

from support.data import NEW_CC, OLD_CC, catalog_of, row
from trainium_lookup import upstream
from trainium_lookup.cli.terminal import numbered
from trainium_lookup.recipes.steps import Step, steps_for
from trainium_lookup.recipes.trial import Target, trial_script, trial_steps
from trainium_lookup.records import Stack

GETTING = Step(("Get it.",))
SCRIPT = """\
from transformers import AutoModel
TP = 1
AutoModel.from_pretrained("acme/model", trust_remote_code=True)
print("cpu match: Y")
"""


def passed(**cells):
    catalog = catalog_of(row(**{"run_py": SCRIPT, **cells}))
    (result,) = catalog.model("acme/model").results.values()
    return catalog, result


def steps_of(**cells):
    catalog, result = passed(**cells)
    return steps_for(catalog.model("acme/model"), result, catalog.recipe(result), GETTING)


def command(steps, part):
    return next((step.command for step in steps.steps if part in (step.command or "")), None)


def text(steps):
    return " ".join(" ".join(numbered(steps)).split())


def docker_arguments(steps):
    script = 'docker() { printf "%s\\n" "$@"; }\n' + command(steps, "docker run")
    return subprocess.check_output(["bash", "-c", script], text=True).splitlines()


@pytest.mark.parametrize(("cores", "devices"), [(1, 1), (4, 1), (5, 2), (16, 4)])
def test_the_container_gets_the_devices_of_the_cores_and_the_working_folder(cores, devices):
    steps = steps_of(neuron_cores=cores)
    assert docker_arguments(steps) == [
        *("run", "-it", *(f"--device=/dev/neuron{n}" for n in range(devices))),
        *("-v", f"{os.getcwd()}:/mnt/run", "-w", "/mnt/run", upstream.IMAGES[0].name, "bash"),
    ]
    assert upstream.IMAGES[0].ami in text(steps)


@pytest.mark.parametrize(
    "cells",
    [
        {"neuronx_cc": OLD_CC},
        {"neuronx_cc": "2.28"},
        {"neuronx_cc": "2.28.7631.0+0a0a0a0a"},
        {"torch": "2.13.0"},
    ],
)
def test_no_image_is_named_for_other_versions(cells):
    steps = steps_of(**cells)
    assert command(steps, "docker") is None
    assert upstream.SETUP_URL in text(steps)


def test_the_install_holds_torch_and_the_neuron_packages_and_no_others():
    held = ["libneuronxla==2", "neuronx-cc==2", "nki==0.7", "torch==2.14.0", "torch_neuronx==2+b1"]
    listing = " ".join([*held, "tokenizers==0.1", "transformers==4.0"])
    pip = f'pip() {{ if [ $1 = list ]; then printf "%s\\n" {listing}; else cat "$3"; fi; }}\n'
    script = pip + command(steps_of(), "pip install")
    assert subprocess.check_output(["sh", "-c", script], text=True).split() == held


@pytest.mark.parametrize("script", [SCRIPT, "print(1)"])
def test_the_cpu_match_and_the_trust_in_code_are_told_where_the_script_has_them(script):
    catalog, result = passed(run_py=script)
    for steps in (steps_of(run_py=script), trial_steps(catalog, Target("a/b"), result, GETTING)):
        last = structs.replace(steps, steps=steps.steps[-1:])
        assert ("cpu match: Y" in text(last)) == (script == SCRIPT)
        assert ("trust" in text(steps)) == (script == SCRIPT)


def test_a_checkpoint_and_the_files_that_it_links_to_are_mounted_read_only(tmp_path):
    folder, blobs = tmp_path / 'it\'s "a, b": $(id)', tmp_path / "blobs"
    folder.mkdir()
    blobs.mkdir()
    (blobs / "1").write_text("weights")
    (folder / "model.safetensors").symlink_to("../blobs/1")
    catalog, result = passed()
    steps = trial_steps(catalog, Target(folder=folder), result, GETTING)
    mounts = csv.reader(word for word in docker_arguments(steps) if "type=bind" in word)
    assert list(mounts) == [
        ["type=bind", f"src={each}", f"dst={each}", "readonly"] for each in (folder, blobs)
    ]
    assert "hf auth login" not in text(steps)


def test_the_record_command_takes_the_files_that_the_run_writes():
    catalog, result = passed(neuron_cores=4, library="diffusers")
    steps = trial_steps(catalog, Target("a/b", base="acme/model"), result, GETTING)
    assert command(steps, "try.py") == "pip list > versions.txt; python3 try.py 2>&1 | tee run.log"
    assert command(steps, " record ").endswith(
        "--env versions.txt --log run.log --cores 4 --library diffusers --base acme/model"
    )


@pytest.mark.parametrize(("script", "cores"), [(SCRIPT, 8), (SCRIPT.replace("TP", "RANKS"), 1)])
def test_an_own_pass_gives_its_stack_and_its_cores_where_the_script_can_take_them(script, cores):
    catalog, result = passed(run_py=script, packages=["transformers==5.20.2", "pillow"])
    stack = Stack(NEW_CC, "transformers", "5.30.0")
    own = structs.replace(result, stack=stack, versions=(), neuron_cores=8, is_own=True)
    steps = trial_steps(catalog, Target("a/b"), result, GETTING, own_pass=own)
    assert command(steps, "pip install").endswith("stdin transformers==5.30.0 pillow")
    assert "downloads a/b" in steps.caution
    assert command(steps, " record ").endswith(f"--cores {cores}")
    assert f" = {cores}\n".encode() in trial_script(catalog, Target("a/b"), result, own_pass=own)


@pytest.mark.parametrize(("model_id", "warns"), [("our-team/bot", True), ("acme/model", False)])
def test_the_steps_warn_of_a_download_by_a_name_that_a_stranger_may_hold(model_id, warns):
    catalog, result = passed()
    steps = trial_steps(catalog, Target(model_id), result, GETTING)
    assert (f"downloads {model_id}" in steps.caution) is warns
