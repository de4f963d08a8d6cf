"""`check --best-stack`, and the other options that choose stacks for a whole list."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from support import orcas
from support.data import row
from support.facts import mentions
from support.schema import validator
from trainium_lookup.snapshot.contents import Parent

OWN_HEADER = "model_id,result,neuronx_cc,library,library_version\n"


def runs(compiler, version, *, passing="", failing="", library="transformers"):
    """Make the rows of one stack, from the names of the models that pass and fail on it."""
    stack = {"neuronx_cc": compiler, "library": library, "library_version": version}
    if library != "transformers":
        stack["task"] = "text-to-image"
    labels = dict.fromkeys(passing.split(), "PASS") | dict.fromkeys(failing.split(), "FAIL")
    return [row(f"a/{name}", label, **stack) for name, label in labels.items()]


@pytest.fixture
def ask(lookup):
    def run(rows, names, *options, status=0, models=()):
        source = orcas.write(Path("data"), rows, models)
        ids = [f"a/{name}" for name in names.split()]
        return lookup("check", *ids, "--from", source, *options, status=status)

    return run


@pytest.fixture
def best(ask):
    """Return the best stacks, after checking that the models were answered on them."""

    def run(*arguments, **options):
        answer = json.loads(ask(*arguments, "--best-stack", "--json", **options).out)
        assert {each["stack"] for each in answer["models"]} == set(answer["best_stacks"])
        assert answer["best_stack"] == answer["best_stacks"][0]
        return answer["best_stacks"]

    return run


TWO_COMPILERS = [
    *runs("2.1", "5.1", passing="x y", failing="z"),
    *runs("2.2", "5.1", passing="x z", failing="y"),
]
TWO_LIBRARIES = [
    *TWO_COMPILERS,
    *runs("2.1", "0.1", passing="p q", library="diffusers"),
    *runs("2.1", "0.2", passing="p", failing="q", library="diffusers"),
    *runs("2.2", "0.2", passing="p", failing="q", library="diffusers"),
]
PARTIAL = [*TWO_COMPILERS, *runs("2.3", "5.1", passing="y")]


def test_the_best_stack_runs_the_most_models_and_is_the_newest_of_equals(best):
    assert best(TWO_COMPILERS, "x y") == ["2.1-transformers-5.1"]
    assert best(TWO_COMPILERS, "x y z", status=1) == ["2.2-transformers-5.1"]


def test_a_quantized_copy_counts_where_its_original_passes(best):
    copy = orcas.listed("copy", 8, quantization="awq")
    models = [orcas.listed("y", 8), replace(copy, parents=(Parent("a/y", "quantized"),))]
    assert best(TWO_COMPILERS, "x copy", models=models, status=1) == ["2.1-transformers-5.1"]
    assert best(TWO_COMPILERS, "z copy", models=models, status=1) == ["2.2-transformers-5.1"]


def test_a_base_that_passes_decides_only_between_equals(best):
    models = [
        orcas.listed("y", 8),
        orcas.listed("t1", 8, base="y"),
        orcas.listed("t2", 8, base="y"),
    ]
    assert best(TWO_COMPILERS, "x t1", models=models, status=1) == ["2.1-transformers-5.1"]
    assert best(TWO_COMPILERS, "z t1 t2", models=models, status=1) == ["2.2-transformers-5.1"]


def test_a_partial_stack_is_the_best_only_if_no_other_is_allowed(best):
    assert best(PARTIAL, "y") == ["2.1-transformers-5.1"]
    assert best(PARTIAL, "y", "--neuronx-cc", "2.3") == ["2.3-transformers-5.1"]


def test_two_libraries_share_one_compiler(best, ask, sample_site):
    assert best(TWO_LIBRARIES, "x p q") == ["2.1-diffusers-0.1", "2.1-transformers-5.1"]
    assert best(TWO_LIBRARIES, "x z p") == ["2.2-transformers-5.1", "2.2-diffusers-0.2"]
    answer = json.loads(ask(TWO_LIBRARIES, "x z p", "--all-stacks", "--json").out)
    validator(sample_site, "check").validate(answer)
    assert answer["best_stacks"] == ["2.2-transformers-5.1", "2.2-diffusers-0.2"]


def test_a_compiler_that_lacks_a_library_is_no_choice_for_a_fleet_that_uses_it(best):
    rows = [*TWO_COMPILERS, *runs("2.1", "0.1", passing="p", library="diffusers")]
    assert best(rows, "x z p", status=1) == ["2.1-transformers-5.1", "2.1-diffusers-0.1"]


def test_other_options_narrow_the_choice(best):
    assert best(TWO_COMPILERS, "y", "--neuronx-cc", "2.2", status=1) == ["2.2-transformers-5.1"]
    narrowed = best(TWO_LIBRARIES, "p q y", "--library-version", "0.2", status=1)
    assert narrowed == ["2.1-diffusers-0.2", "2.1-transformers-5.1"]


def test_a_stack_that_only_own_results_have_must_be_better_and_not_just_newer(best):
    Path("own.csv").write_text(OWN_HEADER + "a/y,pass,2.9.0,transformers,5.1.0\n")
    assert best(TWO_COMPILERS, "y", "--own", "own.csv") == ["2.1-transformers-5.1"]
    with Path("own.csv").open("a") as file:
        file.write("a/z,pass,2.9.0,transformers,5.1.0\n")
    assert best(TWO_COMPILERS, "y z", "--own", "own.csv") == ["2.9.0-transformers-5.1"]


def test_a_library_version_leaves_the_other_librarys_models_alone(ask):
    answer = json.loads(ask(TWO_LIBRARIES, "x q", "--library-version", "0.1", "--json").out)
    stacks = [each["stack"] for each in answer["models"]]
    assert stacks == ["2.2-transformers-5.1", "2.1-diffusers-0.1"]
    assert mentions(ask(TWO_LIBRARIES, "x", "--library-version", "0.1").err, "none", "models")


@pytest.mark.parametrize("form", [(), ("--format", "markdown"), ("--format", "csv")])
def test_a_partial_stack_counts_for_the_models_that_it_ran_and_is_marked(ask, form):
    lines = ask(PARTIAL, "x y", *form).out.splitlines()
    marked = [line for line in lines if "2.3" in line.replace("trn2.3xlarge", "")]
    assert marked
    assert all("partial" in line for line in marked)
    assert not any("a/x" in line for line in marked)


def test_each_compilers_build_stands_once_in_a_plan(ask):
    text = ask(TWO_LIBRARIES, "x y z p q", "--best-stack", "--format", "markdown", status=1).out
    assert (text.count("neuronx-cc==2.1"), text.count("neuronx-cc==2.2")) == (1, 1)


def test_a_pass_keeps_its_warning_of_a_newer_failure_and_gets_no_next_step(ask):
    out = ask(TWO_COMPILERS, "y", "--best-stack").out
    assert "failed" in out
    assert "Next:" not in out
    # Plain check reads no errors, so it must not tell of a cause.
    assert "cause" not in out


def test_a_note_about_a_model_stands_before_the_step_that_names_another(ask):
    rows = [*runs("2.1", "5.0", passing="y", failing="x"), *runs("2.2", "5.0", failing="x y")]
    out = ask(rows, "x", "--neuronx-cc", "2.1", status=1).out
    assert out.index("failed") < out.index("Next:")
