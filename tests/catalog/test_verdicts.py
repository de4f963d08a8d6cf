"""No false pass where a model has more rows than one, or a stack fewer than it should."""

import json
from pathlib import Path

import pytest

from support import data, sites
from support.data import NEW, OLD, OLD_CC, dataset_of, day, row
from support.facts import mentions
from trainium_lookup.catalog.assemble import assemble
from trainium_lookup.records import RowWithoutStack, Status
from trainium_lookup.snapshot.contents import Snapshot

MODEL, RESULT = "models/acme/model/index.html", f"models/acme/model/{NEW}/index.html"
VERDICT = "//*[contains(@class,'verdict')]"


def test_a_pass_for_one_task_does_not_replace_a_failure_for_another(build):
    site = build(row(result="FAIL", task="image-text-to-text", tested_at=day(1)), row())
    model = sites.api(site, "models/acme/model")
    assert (model["status"], model["superseded"]) == ("fail", [])
    assert [(each["task"], each["status"]) for each in model["other_tasks"]] == [
        ("text-generation", "pass")
    ]
    for path in (MODEL, RESULT):
        notes = sites.text(site, path, f"{VERDICT}/*[@class='aside']")
        assert mentions(notes, "fail", "image-text-to-text", "pass", "text-generation")


def test_a_rerun_decides_and_the_verdict_says_what_differed(build):
    failed = row(result="FAIL", tested_at=day(1), dtype="float32", torch="2.13.0")
    site = build(failed, row(neuron_cores=2, dtype="bfloat16"))
    for path in (MODEL, RESULT):
        verdict = sites.text(site, path, VERDICT)
        assert verdict.startswith("Passed")
        for fact in ("2026-10-01", "cores 1 (now 2)", "2.13.0 (now 2.14.0)", "float32 (now bf"):
            assert fact in verdict


@pytest.mark.parametrize(
    ("stray", "status"),
    [
        ({}, "other"),
        ({"tested_at": day(21)}, "other"),
        ({"tested_at": day(19)}, "pass"),
        ({"tested_at": day(19), "task": "fill-mask"}, "other"),
        ({"neuronx_cc": OLD_CC}, "pass"),
        ({"neuronx_cc": "3.0"}, "other"),
        ({"status": Status.EXCLUDED}, "pass"),
    ],
)
def test_a_pass_does_not_stand_over_a_failure_that_may_be_its_rerun(stray, status):
    usual = {"model_id": "acme/model", "status": Status.FAIL, "label": "FAIL", "file": "a"}
    catalog = assemble(
        Snapshot({}), dataset_of([row()]).results, [RowWithoutStack(**usual | stray)]
    )
    assert catalog.model("acme/model").status == status


def test_an_exclusion_clears_no_failure_for_another_tasks_pass():
    rows = [row(result="FAIL", tested_at=day(1)), row(result="EXCLUDED"), row(task="fill-mask")]
    assert data.catalog_of(*rows).model("acme/model").status == "fail"


def test_a_later_failure_on_unknown_hardware_is_named_and_puts_the_pass_in_doubt(build):
    site = build(row(), row(result="FAIL", target="unknown", tested_at=day(21)))
    assert sites.api(site, "models/acme/model")["status"] == "other"
    assert mentions(sites.text(site, MODEL, VERDICT), "FAIL", "2026-10-21", "data/0.parquet")


PARTIAL = [*(row(f"a/{n}", neuronx_cc=OLD_CC) for n in range(5)), row("a/0"), row("a/1")]


def test_a_partial_stack_shows_no_rate_and_gives_no_pass_to_a_model_that_it_did_not_run(
    build, lookup
):
    site = build(*PARTIAL)
    assert [each["partial"] for each in sites.api(site, "index")["stacks"]] == [True, False]
    link = sites.page(site, f"stacks/{NEW}/index.html").xpath("//*[@class='caution']/a/@href")
    assert link[0].endswith(f"{OLD}/index.html")
    assert "%" not in sites.text(site, f"stacks/{NEW}/index.html", "//*[@class='lede']")
    assert sites.text(site, "stacks/index.html").count("100%") == 1
    assert (site / "feed.xml").read_text().count("100%") == 1
    asked = ("--from", data.write(Path("rows"), PARTIAL), "--neuronx-cc", "2.28")
    lookup("check", "a/4", *asked, status=1)


def test_a_partial_stack_counts_only_for_the_models_that_it_ran(build, lookup):
    site = build(*PARTIAL[:-1], row("a/1", "FAIL"), row("a/2", "EXCLUDED"))
    expected = {
        "a/0": (NEW, "pass"),
        "a/1": (NEW, "fail"),
        "a/2": (OLD, "pass"),
        "a/4": (OLD, "pass"),
    }
    for name, (stack, status) in expected.items():
        ask = (name, "--from", site, "--json")
        published = sites.api(site, f"models/{name}")
        exit_status = 0 if status == "pass" else 1
        shown = json.loads(lookup("show", *ask, status=exit_status).out)
        checked = json.loads(lookup("check", *ask, status=exit_status).out)["models"][0]
        for each in (published, shown, checked):
            assert (each["stack"], each["status"]) == (stack, status)
        assert status in (site / f"models/{name}/badge.svg").read_text()


def test_half_as_many_runs_is_not_partial_and_libraries_are_apart():
    assert data.catalog_of(*PARTIAL[1:]).partial == {}
    assert data.catalog_of(*PARTIAL[:5], row(library="diffusers")).partial == {}
    assert mentions(data.catalog_of(*PARTIAL).doubts[0], "partial", "2 models")
