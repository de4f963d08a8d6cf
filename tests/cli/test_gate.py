"""`check --baseline STACK`, and the docs' examples for a terminal and for CI."""

import json
import re
from pathlib import Path

import pytest

from support import data
from support.data import row
from support.schema import validator

HISTORY = {
    # On 2.27 with 5.9, on 2.28 with 5.9, and on 2.28 with 5.20.
    "steady": ("PASS", "PASS", "PASS"),
    "library": ("PASS", "PASS", "FAIL"),
    "compiler": ("PASS", "FAIL", "FAIL"),
    "odd": ("PASS", "FLAKY", "PASS"),
    "dropped": ("PASS", "EXCLUDED", "PASS"),
    "broken": ("FAIL", "FAIL", "FAIL"),
}
STACKS = (("2.27.1", "5.9"), ("2.28.1", "5.9"), ("2.28.1", "5.20"))
ROWS = [
    row("a/steady", neuronx_cc="2.26.1", library_version="5.1"),
    row("a/painter", library="diffusers", neuronx_cc="2.28.1"),
    *(
        row(f"a/{name}", label, neuronx_cc=compiler, library_version=version)
        for name, labels in HISTORY.items()
        for label, (compiler, version) in zip(labels, STACKS, strict=True)
    ),
]


@pytest.fixture
def gate(lookup):
    def run(names, *options, status):
        models = [f"a/{name}" for name in names.split()]
        rows = data.write(Path("rows"), ROWS)
        return lookup("check", *models, "--from", rows, "--baseline", *options, status=status)

    return run


def test_only_a_lost_pass_fails_and_only_the_compiler_changes(gate):
    out = gate("steady library broken private painter steady", "2.27", status=0).out
    assert "One thing changed:\n  neuronx-cc 2.27.1 to 2.28.1\n" in out
    not_compared = out.partition("Not counted")[0]
    assert re.findall(r"(?m)^  (a/\w+) \(", not_compared) == ["a/broken", "a/private", "a/painter"]
    assert out.endswith("Compared 2 models: none lost a pass.\n")


def test_a_pass_lost_only_on_the_newest_library_is_named_and_fails_nothing(gate):
    asked = ("steady library broken", "2.27", "--neuronx-cc", "2.28")
    out = gate(*asked, status=0).out
    assert "newest library, transformers 5.20:\n  a/library (pass, now fail)\nCompared" in out
    assert "a pass is lost by a/library." in gate(*asked, "--json", status=0).err
    pinned = gate(*asked, "--library-version", "5.9", status=0)
    assert "newest" not in pinned.out + pinned.err


def test_the_library_that_a_listing_is_assumed_to_have_is_the_one_checked(gate):
    Path("env").write_text("NeuronX Compiler version 2.28.1")
    ran = gate("library", "2.27", "--env", "env", status=1)
    assert "is assumed: 5.20" in ran.err
    assert "Regressed:\n  a/library" in ran.out


def test_a_baseline_that_is_the_target_gets_a_warning(gate):
    assert "the same stack" in gate("steady", "2.28", "--json", status=0).err
    assert "the same stack" not in gate("steady", "2.27", "--json", status=0).err


def test_the_json_tells_a_regression_from_a_lost_run(gate, sample_site):
    answer = json.loads(gate(" ".join(HISTORY), "2.27", "--json", status=1).out)
    validator(sample_site, "check").validate(answer)
    assert (answer["baseline"], answer["compared"]) == ("2.27.1-transformers-5.9", 5)
    assert (answer["regressed"], answer["lost"]) == (["a/compiler", "a/odd"], ["a/dropped"])
    assert {each["stack"] for each in answer["models"]} == {"2.28.1-transformers-5.9"}
    first = answer["models"][0]
    assert (answer["passed"], first["neuron_cores"], first["instance"]) == (
        False,
        1,
        "trn2.3xlarge",
    )


@pytest.mark.parametrize(
    ("names", "options", "status", "said"),
    [
        ("steady", "2.26", 0, "Two things changed"),
        ("library", "2.27 --library-version 5.20", 1, "Two things changed"),
        ("library", "2.28.1-transformers-5.9", 1, "One thing changed:\n  transformers 5.9 to 5.20"),
        ("steady", "2.28", 0, "Nothing changed"),
        ("dropped", "2.27", 1, "No longer run:\n  a/dropped (pass, now excluded)"),
        ("broken private", "2.27", 2, "nothing was compared"),
        ("steady", "2.5", 2, "--baseline 2.5 was not tested"),
    ],
)
def test_the_gate_says_what_changed(gate, names, options, status, said):
    ran = gate(names, *options.split(), status=status)
    assert said in ran.out + ran.err


def test_a_library_that_the_target_lacks_has_lost_its_passes(lookup):
    rows = [*ROWS[2:], row("a/painter", library="diffusers", neuronx_cc="2.27.1")]
    options = (
        "--from",
        data.write(Path("rows"), rows),
        "--baseline",
        "2.27",
        "--neuronx-cc",
        "2.28",
    )
    out = lookup("check", "a/steady", "a/painter", *options, status=1).out
    assert "No stack of diffusers fits the target." in out
    assert "No longer run:\n  a/painter (pass, now untested)" in out


def test_a_partial_baseline_is_named(lookup):
    rows = data.write(
        Path("rows"), [*ROWS, row("a/steady", neuronx_cc="2.27.1", library_version="5.20")]
    )
    ran = lookup("check", "a/steady", "--from", rows, "--baseline", "2.27")
    assert "2.27.1-transformers-5.20 is partial" in ran.err


def test_a_partial_stack_is_compared_only_for_the_models_that_it_ran(lookup):
    partial = row("a/steady", "FAIL", neuronx_cc="2.29.1", library_version="5.20")
    asked = ("check", "a/steady", "a/odd", "--from", data.write(Path("rows"), [*ROWS, partial]))
    answer = json.loads(lookup(*asked, "--baseline", "2.28", "--json", status=1).out)
    assert (answer["regressed"], answer["lost"]) == (["a/steady"], [])
    stacks = [each["stack"] for each in answer["models"]]
    assert stacks == ["2.29.1-transformers-5.20", "2.28.1-transformers-5.20"]
    named = lookup(*asked, "--baseline", "2.28", "--neuronx-cc", "2.29", "--json", status=1)
    assert json.loads(named.out)["lost"] == ["a/odd"]


def test_the_json_names_the_models_that_were_fixed(gate):
    answer = json.loads(gate("steady odd", "2.28.1-transformers-5.9", "--json", status=0).out)
    assert answer["fixed"] == ["a/odd"]
