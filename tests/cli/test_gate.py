"""`check --baseline STACK`, and the docs' examples for a terminal and for CI."""

import json
import re
from pathlib import Path

import pytest

from support import data
from support.data import row
from support.facts import mentions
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


def changed_versions(out):
    """List each package that the output says has changed, with its old and its new version."""
    return re.findall(r"(?m)^ +([\w-]+) ([\d.]+) \w+ ([\d.]+)$", out)


def test_only_a_lost_pass_fails_and_only_the_compiler_changes(gate):
    out = gate("steady library broken private painter steady", "2.27", status=0).out
    assert changed_versions(out) == [("neuronx-cc", "2.27.1", "2.28.1")]
    not_compared = out.partition("Not counted")[0]
    assert re.findall(r"(?m)^  (a/\w+) \(", not_compared) == ["a/broken", "a/private", "a/painter"]
    assert mentions(out.splitlines()[-1], "2 models", "none")


def test_a_pass_lost_only_on_the_newest_library_is_named_and_fails_nothing(gate):
    asked = ("steady library broken", "2.27", "--neuronx-cc", "2.28")
    out = gate(*asked, status=0).out
    assert re.search(r"newest.* transformers 5\.20.*\n +a/library .*pass.*fail.*\n\S", out)
    assert re.search(r"lost[^/]* a/library\.", gate(*asked, "--json", status=0).err)
    pinned = gate(*asked, "--library-version", "5.9", status=0)
    assert "newest" not in pinned.out + pinned.err


def test_the_library_that_a_listing_is_assumed_to_have_is_the_one_checked(gate):
    Path("env").write_text("NeuronX Compiler version 2.28.1")
    ran = gate("library", "2.27", "--env", "env", status=1)
    assert mentions(ran.err, "assumed", "5.20")
    assert "Regressed:\n  a/library" in ran.out


def test_a_baseline_that_is_the_target_gets_a_warning(gate):
    assert "same stack" in gate("steady", "2.28", "--json", status=0).err
    assert "same stack" not in gate("steady", "2.27", "--json", status=0).err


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
    ("name", "options", "status", "count", "packages"),
    [
        ("steady", "2.26", 0, "Two", ["neuronx-cc", "transformers"]),
        ("library", "2.27 --library-version 5.20", 1, "Two", ["neuronx-cc", "transformers"]),
        ("library", "2.28.1-transformers-5.9", 1, "One", ["transformers"]),
        ("steady", "2.28", 0, "Nothing", []),
    ],
)
def test_the_gate_names_the_packages_that_changed(gate, name, options, status, count, packages):
    out = gate(name, *options.split(), status=status).out
    assert re.search(f"{count} .*changed", out)
    assert [package for package, _, _ in changed_versions(out)] == packages


def test_a_change_of_library_gives_both_versions(gate):
    out = gate("library", "2.28.1-transformers-5.9", status=1).out
    assert changed_versions(out) == [("transformers", "5.9", "5.20")]


def test_a_model_that_is_now_excluded_has_lost_its_pass(gate):
    out = gate("dropped", "2.27", status=1).out
    assert re.search(r"No longer run.*\n +a/dropped .*pass.*excluded", out)


def test_nothing_to_compare_or_an_untested_baseline_is_an_error(gate):
    assert mentions(gate("broken private", "2.27", status=2).err, "nothing", "compared")
    assert mentions(gate("steady", "2.5", status=2).err, "--baseline 2.5", "not tested")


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
    assert re.search("No stack .*diffusers", out)
    assert re.search(r"No longer run.*\n +a/painter .*pass.*untested", out)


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
