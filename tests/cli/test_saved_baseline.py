"""`check --baseline FILE`, and the workflow that the guide builds on it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from support import data, sites
from support.data import NEW_CC, OLD_CC, row
from support.schema import validator

BEFORE = {"steady": "PASS", "breaks": "PASS", "mended": "FAIL", "skipped": "EXCLUDED"}
ALL = " ".join(BEFORE)


@pytest.fixture
def check(lookup):
    """Run `check` on acme's models, with some of their results changed or, by None, removed."""

    def run(names, *options, status, **changed):
        labels = {name: label for name, label in (BEFORE | changed).items() if label}
        rows = data.write(Path("rows"), [row(f"acme/{n}", label) for n, label in labels.items()])
        ids = [name if "/" in name else f"acme/{name}" for name in names.split()]
        return lookup("check", *ids, "--from", rows, *options, status=status)

    return run


@pytest.fixture
def compare(check, sample_site):
    """Save a baseline of all the models, and return a way to compare a list with it."""
    Path("saved.json").write_text(check(ALL, "--json", status=1).out)

    def run(names, *options, status, **changed):
        ran = check(names, "--baseline", "saved.json", "--json", *options, status=status, **changed)
        answer = json.loads(ran.out)
        validator(sample_site, "check").validate(answer)
        return {key: answer[key] for key in ("regressed", "lost", "fixed") if answer[key]}

    return run


def test_changes_in_both_directions_are_reported_and_only_a_lost_pass_fails(compare):
    assert compare(ALL, status=0) == {}
    assert compare(ALL, status=0, mended="PASS", skipped="FAIL") == {"fixed": ["acme/mended"]}
    assert compare(ALL, status=1, breaks="FAIL") == {"regressed": ["acme/breaks"]}
    assert compare(ALL, status=1, breaks="EXCLUDED") == {"lost": ["acme/breaks"]}
    assert compare(f"{ALL} ours/new", status=0) == {}


@pytest.mark.parametrize("form", [(), ("--format", "markdown"), ("--format", "csv")])
def test_every_form_names_the_changes(compare, check, form):
    ran = check(ALL, "--baseline", "saved.json", *form, status=1, breaks="FAIL", mended="PASS")
    lines = (ran.out + ran.err).splitlines()
    for name, change in (("breaks", "pass, now fail"), ("mended", "fail, now pass")):
        assert any(f"acme/{name}" in line and change in line for line in lines)


def test_saving_again_accepts_a_failure_even_of_the_last_pass(compare, check):
    Path("saved.json").write_text(check("breaks", "--json", status=1, breaks="FAIL").out)
    assert compare("breaks", status=0, breaks="FAIL") == {}


def test_the_same_data_saves_the_same_file(compare, check):
    assert check(ALL, "--json", status=1).out == Path("saved.json").read_text()


def test_a_model_that_left_the_dataset_has_lost_its_pass(compare):
    assert compare(ALL, status=1, breaks=None) == {"lost": ["acme/breaks"]}


def test_a_model_is_the_same_however_its_id_is_written(compare):
    listed = "steady https://huggingface.co/ACME/Breaks"
    assert compare(listed, status=1, breaks="FAIL") == {"regressed": ["acme/breaks"]}
    assert compare(listed, status=1, breaks=None) == {"lost": ["acme/breaks"]}


def test_leaving_the_list_hides_no_lost_pass(compare, check):
    assert compare("steady braeks", status=1, breaks="FAIL") == {"regressed": ["acme/breaks"]}
    assert "acme/breaks" in check("steady", "--baseline", "saved.json", status=0).out


def test_a_row_whose_path_changed_is_the_same_model(compare, check):
    listed = ("steady", "--file", "fleet.csv")
    Path("fleet.csv").write_text("model,path\nacme/breaks,out/tuned\n")
    assert compare(*listed, status=1) == {"lost": ["acme/breaks"]}

    Path("saved.json").write_text(check(*listed, "--json", status=1).out)
    Path("fleet.csv").write_text("model,path\nacme/breaks,out/moved\n")
    assert "in the list" not in check(*listed, "--baseline", "saved.json", status=0).out


def test_a_list_that_shares_no_model_with_the_file_is_an_error(compare, check):
    assert "nothing was compared" in check("ours/x", "--baseline", "saved.json", status=2).err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "does not exist"),
        ("", "is empty"),
        ("[]", "not the output"),
        ('{"passed": true, "models": [', "not the output"),
        ('{"models": [{"model_id": "acme/steady", "status": "pass"}]}', "not the output"),
        ('{"passed": true, "models": []}', "no models"),
    ],
)
def test_an_empty_or_foreign_file_is_an_error(check, content, cause):
    if content is not None:
        Path("saved.json").write_text(content)
    ran = check("steady", "--baseline", "saved.json", "--json", status=2)
    assert (cause in ran.err, ran.out) == (True, "")


@pytest.mark.parametrize("release", [1, 2, 3])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_of_an_earlier_release_works(compare, release, encoding):
    saved = sites.ROOT / f"tests/files/check-release-{release}.json"
    Path("saved.json").write_text(saved.read_text(), encoding=encoding)
    assert compare(f"{ALL} ours/private", status=0) == {}
    changes = compare(ALL, status=1, breaks="FAIL", mended="PASS")
    assert changes == {"regressed": ["acme/breaks"], "fixed": ["acme/mended"]}


def test_an_own_pass_on_an_older_stack_is_to_be_tested_again(lookup):
    header = "model_id,result,neuronx_cc,library,library_version\n"
    Path("own.csv").write_text(f"{header}ours/bot,pass,{OLD_CC},transformers,5.20.2\n")
    rows = data.write(Path("rows"), [row(neuronx_cc=OLD_CC), row(neuronx_cc=NEW_CC)])
    asked = ("check", "ours/bot", "--from", rows)
    saved = lookup(*asked, "--own", "own.csv", "--neuronx-cc", OLD_CC, "--json").out
    Path("saved.json").write_text(saved)
    for baseline in ("saved.json", OLD_CC):
        out = lookup(*asked, "--own", "own.csv", "--baseline", baseline, status=1).out
        assert "tested again" in out
    assert "No longer run" not in out
    assert "--own" in lookup(*asked, "--baseline", "saved.json", status=1).out


def test_the_example_workflow_fails_on_a_lost_pass_and_still_shows_the_plan(compare, check):
    workflow = yaml.safe_load((sites.ROOT / "examples/github-actions.yml").read_text())
    script = workflow["jobs"]["check"]["steps"][-1]["run"]
    check(ALL, status=1, breaks="FAIL")
    Path("saved.json").rename("trainium.json")
    Path("models.txt").write_text("acme/steady\nacme/breaks\n")
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "TRAINIUM_LOOKUP_FROM": "rows",
        "GITHUB_STEP_SUMMARY": "summary.md",
    }
    ran = subprocess.run(["bash", "-e", "-c", script], env=environment, capture_output=True)
    assert ran.returncode == 1, ran.stderr
    assert "`acme/breaks` (pass, now fail)" in Path("summary.md").read_text()
