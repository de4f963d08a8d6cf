"""How scripts are held, and what is read from them."""

import json
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import data
from support.data import NEW_CC, dataset_of, known, row
from trainium_lookup.read.parquet import DataFile

PIP = "pip install -c <(pip list --format=freeze) transformers==5.20.2 timm==1.0.3 av"
PACKAGES = ("transformers==5.20.2", "timm==1.0.3", "av")
SCRIPT = f"""\
#!/usr/bin/env python3
# A made-up test, for an image that has:
#   torch-neuronx==2.14.3+abc
#   neuronx-cc=={NEW_CC}
#   torch==2.14.0
# It also needs:
#   {PIP}
import os

# pip install late
# late==1.0
"""
STACK = {"neuronx-cc": NEW_CC, "transformers": "5.20.2"}
VERSIONS = STACK | {"torch-neuronx": "2.14.3+abc", "torch": "2.14.0"}


def only(cells):
    (result,) = dataset_of([cells]).results
    return result


@pytest.mark.parametrize(
    "script",
    [
        SCRIPT,
        SCRIPT.replace("\n", "\r\n"),
        "\ufeff" + SCRIPT,
        SCRIPT.replace("\n# ", "\n\n# "),
        SCRIPT.replace(" timm", " \\\n#     timm"),
        SCRIPT.replace(" av", "\n#   python -m pip install av  # for video"),
        SCRIPT.replace("torch-neuronx", "Torch_NeuronX"),
        SCRIPT.encode().replace(b"made-up", b"\xff"),
    ],
)
def test_the_opening_comment_gives_what_no_column_does(script):
    result = only(known(run_py=script))
    assert (result.packages, dict(result.versions)) == (PACKAGES, VERSIONS)


@pytest.mark.parametrize("packages", [["einops"], []])
def test_a_column_comes_before_the_script(packages):
    result = only(known(run_py=SCRIPT, packages=packages, torch="2.15", neuronx_cc="2.28"))
    assert result.packages == tuple(packages)
    assert dict(result.versions) == VERSIONS | {"torch": "2.15", "neuronx-cc": "2.28"}


def test_a_script_never_gives_a_row_its_stack():
    assert dataset_of([known(run_py=SCRIPT, neuronx_cc=None)]).results == []


@pytest.mark.parametrize(
    "script",
    [
        "import os\n# pip install av\n# torch==2.14.0\n",
        '"""Made up.\n# pip install av\n"""\nimport os\n',
        "# Never pip install torch here.\n# It fails with torch==2.1\n# nki==unknown\nimport os\n",
    ],
)
def test_other_comments_give_nothing(script):
    result = only(known(run_py=script))
    assert (result.packages, dict(result.versions)) == (None, STACK)


@pytest.mark.parametrize(
    "cell",
    [
        PIP,
        [PIP],
        json.dumps([PIP]),
        f"$ {PIP}\n",
        PIP.replace(" timm", " \\\n    timm"),
        PIP.replace("-c <(pip list --format=freeze)", "-q --constraint=image.txt"),
        "pip install transformers==5.20.2 'timm==1.0.3' av -c <(pip freeze)",
    ],
)
def test_a_whole_pip_command_gives_its_packages(cell):
    assert only(known(packages=cell)).packages == PACKAGES


@pytest.mark.parametrize(
    "command",
    [
        f"{PIP} && rm -rf b",
        f"{PIP}; reboot",
        "pip install --index-url https://example.org av",
        "pip install -r more av",
        "pip install -c <(pip list av",
        "pip install -c <(pip list --format=freeze)",
    ],
)
def test_a_command_that_does_more_is_kept_whole(command):
    assert only(known(packages=command)).packages == (command,)
    assert only(known(run_py=f"# {command}\nimport os\n")).packages == (command,)


def test_inspect_says_what_came_from_the_scripts(lookup):
    cells = row(run_py=SCRIPT)
    del cells["packages"]
    out = lookup("inspect", "--strict", "--from", data.write(Path("rows"), [cells])).out
    packages, versions = (line.split() for line in out.splitlines() if "opening comment" in line)
    assert (packages[0], versions[0], versions[-1]) == ("packages", "versions", "torch-neuronx")


def test_the_install_command_has_the_scripts_packages(build):
    site = build(known(run_py=SCRIPT))
    (result,) = json.loads((site / "api/v1/models/acme/model.json").read_text())["results"]
    assert result["install_command"].endswith(" ".join(PACKAGES))
    assert result["install_command"].count("transformers") == 1


def test_check_compares_a_machine_with_the_versions_in_the_scripts(lookup):
    Path("env.txt").write_text(f"neuronx-cc=={NEW_CC}\ntransformers==5.20.2\ntorch-neuronx==2.9.0")
    rows = data.write(Path("rows"), [known(run_py=SCRIPT)])
    assert "2.14.3+abc" in lookup("check", "acme/model", "--env", "env.txt", "--from", rows).err


def test_check_reads_no_scripts_or_errors_where_columns_give_the_versions(lookup, monkeypatch):
    columns_read, cells = set(), DataFile.cells

    def watched(file, column):
        columns_read.add(column)
        return cells(file, column)

    monkeypatch.setattr(DataFile, "cells", watched)
    lookup("check", "acme/model", "--from", data.write(Path("rows"), [row()]))
    assert "result" in columns_read
    assert not columns_read & {"run_py", "error", "packages"}


@given(st.lists(st.sampled_from([b"\n", b"\r\n", b"\xff", "é".encode(), b"x = 1", b" "])))
def test_a_script_comes_back_byte_for_byte(pieces):
    script = b"import os" + b"".join(pieces)
    (result,) = dataset_of([known(run_py=script)]).results
    assert result.script_bytes == script


def test_scripts_from_one_template_take_a_fraction_of_their_length():
    body = "".join(f"def step_{n}():\n    return {'1 + ' * 80}1\n\n\n" for n in range(30))
    rows = [known(f"acme/m{n}", run_py=f'MODEL_ID = "acme/m{n}"\n\n{body}') for n in range(500)]
    dataset_of(rows[:1])  # What the first reading imports must not be counted.
    tracemalloc.start()
    try:
        results = dataset_of(rows).results
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert [each.run_py for each in results] == [each["run_py"] for each in rows]
    assert held < len(body) * len(rows) / 2
