import json
import os
import pty
import re
import shlex
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from support import data, hostile, kin, sites
from support.checkpoint_cases import CASES, DISGUISED, LISTS, REFUSALS, adapter, config
from support.data import NEW, NEW_CC, OLD, OLD_CC, SCRIPT, row
from support.schema import validator


@pytest.fixture
def show(lookup, kin_site):
    def run(*arguments, status):
        return lookup("show", *arguments, "--from", kin_site / "snapshot.zip", status=status)

    return run


def folder(text, name="config.json"):
    Path("ckpt").mkdir(exist_ok=True)
    Path("ckpt", name).write_text(text, encoding="utf-8")
    return "./ckpt"


def words(ran):
    return " ".join(ran.out.split())


def test_a_pass_shows_the_steps_of_its_page(show, kin_site):
    ran = show("https://huggingface.co/A/Mid", status=0)
    assert "using 2 cores. The smallest instance for that is trn2.3xlarge" in words(ran)
    assert "only judged fluent" in words(ran)
    commands = sites.texts(kin_site, "models/a/mid/index.html", "//ol//pre")
    assert re.findall(r"(?m)^ {5}(\S.*)", ran.out) == commands


def test_a_failure_shows_its_error_and_the_command_for_a_pass(show):
    ran = show("a/mid-chat", status=1)
    assert "| ValueError: made up" in ran.out
    assert f"It passes with: neuronx-cc {OLD_CC}" in words(ran)
    command = shlex.split(ran.out.partition("newest pass:")[2].replace("\\\n", ""))
    assert "python3 run.py" in show(*command[2:], status=0).out
    assert "It passes on no tested stack." in show("a/lynx", status=1).out


def test_a_model_that_nobody_ran_shows_blockers_and_evidence(show):
    assert "3 passed and 1 failed" in words(show("a/tuned", status=1))
    blocked = words(show("a/packed", status=1))
    assert re.match("a/packed: Excluded from testing Quantized.*Models to run instead", blocked)
    assert "Near names: a/small" in words(show("a/smoll", status=1))


@pytest.mark.parametrize("model", [each.id for each in kin.MODELS] + ["no/such"])
def test_the_answer_fits_80_columns_and_its_json_is_the_sites(show, kin_site, model):
    status = 0 if model in ("a/small", "a/mid") else 1
    out = show(model, status=status).out
    assert (max(map(len, out.splitlines())) <= 80, "\x1b" in out) == (True, False)
    answer = json.loads(show(model, "--json", status=status).out)
    validator(kin_site, "show").validate(answer)
    if answer["model_id"]:
        own = sites.api(kin_site, f"models/{model}")
        assert {key: answer[key] for key in answer.keys() & own.keys()}.items() <= own.items()
        assert answer["result"] == next((r for r in own["results"] if r["stack"] == NEW), None)


def test_a_terminal_gets_colour(kin_site):
    terminal, follower = pty.openpty()
    command = [sys.executable, "-m", "trainium_lookup", "show", "a/mid", "--from", "snapshot.zip"]
    environment = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    subprocess.run(command, cwd=kin_site, stdout=follower, env=environment, check=True)
    assert os.read(terminal, 100).startswith(b"\x1b[32m\x1b[1ma/mid: Passed")


@pytest.mark.parametrize("model", ["acme/error", "acme/label", "acme/reason", "acme/stack"])
def test_text_from_the_data_stays_inert(lookup, hostile_site, model):
    source = ("--from", hostile_site / "snapshot.zip")
    ran = lookup("show", model, *source, status=0 if model == "acme/stack" else 1)
    assert hostile.TEXT[:12] in ran.out
    assert not re.search("[\x00-\x08\x0b-\x1f\u202e]", ran.out + ran.err)


def test_save_writes_the_scripts_bytes_and_overwrites_nothing(lookup):
    script = b"x = '\xff'\r\n\x0c"
    rows = data.write(Path("rows"), [row(run_py=script), row("a/bare", run_py=None)])
    for _ in range(2):
        lookup("show", "acme/model", "--from", rows, "--save", "new/folder")
    assert Path("new/folder/run.py").read_bytes() == script
    Path("run.py").write_text(SCRIPT)
    assert "left alone" in lookup("show", "acme/model", "--from", rows, "--save", ".", status=2).err
    assert Path("run.py").read_text() == SCRIPT
    assert "no script" in lookup("show", "a/bare", "--from", rows, "--save", "x", status=2).err


@pytest.mark.parametrize(("text", "stated", "blockers", "evidence"), CASES)
def test_a_checkpoint_is_untested_and_gets_its_relatives(show, text, stated, blockers, evidence):
    answer = json.loads(show(folder(text), "--json", status=1).out)
    keys = ("architecture", "base_model", "quantization", "custom_code")
    assert tuple(answer[key] for key in keys) == stated
    assert (answer["status"], answer["result"], answer["blockers"]) == ("untested", None, blockers)
    assert [each["model_id"] for each in answer["evidence"]] == [f"a/{name}" for name in evidence]


@pytest.mark.parametrize(("text", "cause"), [*REFUSALS, ("[]", "one JSON object")])
def test_a_config_that_says_too_little_is_an_error(show, text, cause):
    assert cause in show(folder(text), status=2).err


def test_a_folder_with_no_config_is_an_error(show):
    folder("", "notes.txt")
    for name in ("./ckpt", "ckpt"):
        assert "has no config.json" in show(name, status=2).err
    assert "does not exist" in show("./gone", status=2).err


def test_a_folder_named_like_a_passing_model_is_still_untested(show):
    Path("a/mid").mkdir(parents=True)
    Path("a/mid/config.json").write_text(config(model_type="orca"))
    assert "Nobody has run this checkpoint" in show("a/mid", status=1).out


def test_parameters_are_counted_from_the_headers_alone(show):
    folder(config(model_type="orca"))
    shards = {name: f"model-{name}.safetensors" for name in "ab"}
    folder(json.dumps({"weight_map": shards}), "model.safetensors.index.json")
    for name, file in shards.items():
        tensor = {"dtype": "BF16", "shape": [4 * kin.B, 1], "data_offsets": [0, 8 * kin.B]}
        header = json.dumps({name: tensor}).encode()
        Path("ckpt", file).write_bytes(struct.pack("<Q", len(header)) + header)
    answer = json.loads(show("ckpt/config.json", "--json", status=1).out)
    assert (answer["parameters"], answer["evidence"][0]["relation"]) == (8 * kin.B, "same-size")
    Path("ckpt", shards["b"]).unlink()
    ran = show("ckpt", "--json", status=1)
    assert (json.loads(ran.out)["parameters"], "size is unknown" in ran.err) == (None, True)


@pytest.mark.parametrize(
    ("names", "size", "expected"),
    [
        (["consolidated"], 5, 5),
        (["m-00001-of-00002", "m-00002-of-00002", "adapter_model"], 5, 10),
        (["m-00001-of-00002"], 5, None),
        (["model"], -5, None),
        (["model"], 10**400, None),
    ],
)
def test_weights_with_no_index_count_only_if_they_are_whole(show, names, size, expected):
    folder(config(model_type="orca"))
    for name in names:
        header = json.dumps({name: {"dtype": "BF16", "shape": [size], "data_offsets": [0, 0]}})
        Path(f"ckpt/{name}.safetensors").write_bytes(
            struct.pack("<Q", len(header)) + header.encode()
        )
    assert json.loads(show("ckpt", "--json", status=1).out)["parameters"] == expected


def test_an_adapter_leads_to_its_bases_recipe_and_the_hub_hears_nothing_of_it(hub, lookup):
    out = lookup("show", folder(adapter("acme/big"), "adapter_config.json"), status=1).out
    assert "The recipe of acme/big is that model’s own:\n  trainium-lookup show acme/big" in out
    assert not [each.path for each in hub.requests if "acme" in each.path or "ckpt" in each.path]
    assert not Path("snapshot").exists()


def test_check_does_not_pass_a_config_for_the_base_that_it_names(lookup, kin_site):
    arguments = ("check", "--file", "ckpt/config.json", "--from", kin_site / "snapshot.zip")
    for text in (config(_name_or_path="a/mid", model_type="orca"), *dict(DISGUISED)):
        folder(text)
        assert "show" in lookup(*arguments, status=2).err
    for text in LISTS:
        folder(text)
        assert "1 of 1 model passed" in lookup(*arguments).out


@pytest.mark.parametrize(
    ("listing", "expected"),
    [
        (f"neuronx-cc   {OLD_CC}\nsentence-transformers 1.0\ntransformers  5.20.2\n", OLD),
        (f"neuronx_cc=={OLD_CC}\r\ntransformers==5.20.2\r\ntransformers-neuronx==0.1", OLD),
        (f"NeuronX Compiler version {OLD_CC}\n\nPython version 3.12.7\n", OLD),
        (f"- `neuronx-cc` version: {NEW_CC}\n- `transformers` version: 5.20.2", NEW),
        (f"Name: neuronx-cc\nVersion: {OLD_CC}\n---\nName: transformers\nVersion: 5.20.2", OLD),
        (json.dumps([{"name": "neuronx-cc", "version": OLD_CC}], indent=2), OLD),
        ("neuronx-cc @ file:///w/neuronx_cc-2.9.412.0%2B0c0c0c0c-cp312-linux.whl", OLD),
        ("  - neuronx-cc=2.9.412.0=pypi_0\n  - transformers=5.20.2=pypi_0", OLD),
        (f"neuronx-cc {NEW_CC}\ntransformers 5.20.3", "never tested with .*\n.*tested: 5.20.2"),
        (f"neuronx-cc {NEW_CC}\ntransformers 5.20.2.dev0", "never tested"),
        (f"neuronx-cc {NEW_CC}\ntransformers==5.20.2-beta.1", "never tested"),
        (f"neuronx-cc=={NEW_CC}\n-e git+https://example.org/t@1a#egg=transformers", "no exact"),
        (f"neuronx-cc {NEW_CC}\ntransformers 5.20", "never tested"),
        ("neuronx-cc 2.28.7631.0+00000000", "never tested"),
        ("neuronx-cc 2.10.1.0", re.escape(f"tested: {NEW_CC}, {OLD_CC}")),
        (f"neuronx-cc {NEW_CC}\ntransformers>=5.20.2", "no exact version"),
        (f"neuronx-cc {NEW_CC}\ntransformers @ git+https://example.org/t@1a2b", "no exact version"),
        (f"neuronx-cc {NEW_CC}\nneuronx-cc {OLD_CC}", "more than one version"),
        ("neuronx-cc-devel 2.9.412.0\ntransformers 5.20.2", "names no version of the neuronx-cc"),
    ],
)
def test_env_takes_the_machines_stack_and_never_rounds(show, listing, expected):
    Path("env").write_bytes(listing.encode())
    status = {OLD: 0, NEW: 1}.get(expected, 2)
    ran = show("a/mid-chat", "--env", "env", "--json", status=status)
    assert re.search(expected, ran.err) if status == 2 else json.loads(ran.out)["stack"] == expected


def test_env_looks_only_at_the_libraries_of_the_models_asked_for(lookup):
    rows = data.write(Path("rows"), [row(), row("a/painter", library="diffusers")])
    Path("env").write_text(f"neuronx-cc {NEW_CC}\ndiffusers 5.20.2\ntransformers 1.0")
    lookup("check", "a/painter", "--env", "env", "--from", rows)
    lookup("check", "a/painter", "acme/model", "--env", "env", "--from", rows, status=2)
    ran = lookup("check", "--file", "-", "--env", "-", "--from", rows, status=2)
    assert "standard input" in ran.err
