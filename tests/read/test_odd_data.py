"""Odd shapes of data give no false pass, and ordinary ones are not refused."""

import json
import re
import shlex
from pathlib import Path

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import data
from support.data import NEW, NEW_CC, OLD_CC, catalog_of, dataset_of, day, known, parquet, row
from support.facts import mentions
from trainium_lookup import limits, settings
from trainium_lookup.catalog.recipe import PIP_INSTALL
from trainium_lookup.read.dataset import ALL_FIELDS, VERDICT_FIELDS, read
from trainium_lookup.records import RowWithoutStack, Status
from trainium_lookup.snapshot.contents import Snapshot
from trainium_lookup.support.errors import Problem

LIBRARY_ONLY = f"{PIP_INSTALL} transformers==5.20.2"


def usable(files, wanted=ALL_FIELDS, **options):
    contents = {
        name: rows if type(rows) is bytes else parquet(rows) for name, rows in files.items()
    }
    dataset = read(Snapshot(contents), settings.parse(options, "a test"), wanted)
    dataset.require_usable()
    return dataset


@pytest.mark.parametrize("empty", [None, "", " ", "N/A", "unknown", "-"])
@pytest.mark.parametrize("part", ["neuronx_cc", "library", "library_version"])
def test_a_row_takes_the_stack_on_which_its_file_agrees(part, empty):
    dataset = dataset_of([row(), row("acme/gap", "FAIL", **{part: empty})])
    assert [each.stack.id for each in dataset.results] == [NEW, NEW]
    assert dict(dataset.results[1].versions)["transformers"] == "5.20.2"
    (doubt,) = dataset.report.doubts()
    assert doubt.endswith("acme/gap")


@pytest.mark.parametrize(
    ("others", "compiler"),
    [([row(), row(library_version="5.1")], NEW_CC), ([row()], OLD_CC), ([], NEW_CC)],
)
def test_a_row_that_cannot_be_placed_is_kept_and_named(others, compiler):
    gap = row("acme/gap", "FAIL", neuronx_cc=compiler, library_version=None)
    dataset = dataset_of([*others, gap], [row()])
    assert dataset.rows_without_stack == [
        RowWithoutStack(
            "acme/gap",
            Status.FAIL,
            "FAIL",
            "data/0.parquet",
            compiler,
            "transformers",
            None,
            day(20),
            "text-generation",
        )
    ]
    assert "in data/0.parquet: acme/gap (FAIL)" in "".join(dataset.report.doubts())


def test_a_row_with_an_unreadable_target_is_unplaced():
    dataset = dataset_of([row(), row("acme/gap", target="x" * 300)])
    assert [(each.model_id, each.neuronx_cc) for each in dataset.rows_without_stack] == [
        ("acme/gap", NEW_CC)
    ]


@pytest.mark.parametrize("wanted", [ALL_FIELDS, VERDICT_FIELDS])
@pytest.mark.parametrize(
    "cell",
    [
        "Trn3",
        b"inf2.xlarge",
        "ran on trn1n.32xlarge",
        "worker-trn1-07",
        "--model-type transformer --target=trn1",
        "s3://runs/trn1/log.txt",
        "aws/inf2",
        "NVIDIA H100",
        "dtype: bf16\nchip: trn1\n",
        '{"machine": {"kind": "trn1"}}',
        "{'machines': ['Inferentia2']}",
        ["nightly", "trn1"],
        {"a": {"b": [{"model": "trainium1"}]}},
        {"trn1": True},
        ["x"] * limits.ITEMS_IN_CELL + ["trn1"] + ["x"] * limits.ITEMS_IN_CELL,
    ],
    ids=lambda cell: str(cell)[:20],
)
def test_other_hardware_in_any_cell_is_refused_until_a_setting_settles_it(cell, wanted):
    files = {"data/a.parquet": [known(about=None), known(about=cell)]}
    with pytest.raises(Problem, match=r"(?s)about.* other hardware.*target: null"):
        usable(files, wanted)
    assert len(usable(files, wanted, columns={"target": None}).results) == 2


@pytest.mark.parametrize(
    "files",
    [
        {"data/inf2/a.parquet": [known()]},
        *(
            {"data/a.parquet": [known(about=cell)]}
            for cell in (
                *("ci/trn1-nightly", "awsTrn1", "NVIDIA A10G", "p4d.24xlarge", "tpu-v5e"),
                *('{"a": 1}\n{"on": "trn1"}', "os: x\non: AWS Trainium1  # big", "trn1\ntrn1"),
            )
        ),
        {"data/sweep_trn1.parquet": [known()]},
        {"data/trn1/a.parquet": [known(target=None)]},
        {"data/a.parquet": [known(host=f"h{n}") for n in range(99)] + [known(host="trn1")]},
        {"data/a.parquet": [known(env='{"torch": "2.1", "on": "trn1"}')]},
        {"data/a.parquet": pa.Table.from_pylist([known()], metadata={"on": "trn1"})},
    ],
)
def test_other_hardware_is_found_in_paths_footers_and_late_rows(files):
    with pytest.raises(Problem, match=r"(?s)other hardware.*ignore_files"):
        usable(files, VERDICT_FIELDS)


@pytest.mark.parametrize("wrap", [dict, json.dumps])
def test_the_setting_that_the_message_gives_reads_each_rows_hardware(wrap):
    rows = [known(f"acme/{kind}", about=wrap({"box": {"kind": kind}})) for kind in ("trn1", "trn2")]
    with pytest.raises(Problem, match=r"target: about\.box\.kind\n"):
        usable({"data/a.parquet": rows})
    found = usable({"data/a.parquet": rows}, columns={"target": "about.box.kind"}).results
    assert [each.is_for_trn2 for each in found] == [False, True]


@pytest.mark.parametrize("wanted", [ALL_FIELDS, VERDICT_FIELDS])
@pytest.mark.parametrize(
    "cells",
    [
        {"error": "no trn1"},
        {"details": {"traceback": "no trn1"}},
        {"exclusion": "trn1 only"},
        {"about": "This kernel was first written for trn1"},
        {"about": "[INFO] start\nwarning: trn1 kernels are deprecated\n"},
        {"payload": 'import os\nchip = "trn1"\n'},
        {"model_id": "acme/inf1-bert", "job": "logs/7/acme--inf1-bert.txt"},
        {"parent": "https://huggingface.co/acme/tiny-inf2"},
        {"about": {"on": "trn2.48xlarge", "reference": "cpu", "loss": "inf", "cuda": "no"}},
        {"run": "0c1d2e3f-a100-4b5c-8d9e-0f1a2b3c4d5e"},
    ],
)
def test_ordinary_mentions_of_hardware_are_not_refused(cells, wanted):
    (result,) = usable({"data/trn2/a.parquet": [known(**cells)]}, wanted).results
    assert result.is_for_trn2


def test_an_empty_target_beside_other_hardware_is_reported():
    (doubt,) = dataset_of([row(target=None), row(target="trn1")]).report.doubts()
    assert re.match("target .*empty", doubt)


def test_a_file_that_holds_no_tests_is_skipped_with_a_warning():
    files = {"data/a.parquet": [row()], "data/index.parquet": [{"model_id": "a/b", "on": "trn1"}]}
    (doubt,) = usable(files).report.doubts()
    assert doubt.startswith("skipped data/index.parquet")


@pytest.mark.parametrize("pattern", ["data/old/b.parquet", "b.*", "old/", "data/**/old/*.parquet"])
@pytest.mark.parametrize("unusable", [b"PAR1", [{"result": "FAIL"}], [{"neuronx_cc": "2.1"}]])
def test_any_other_unusable_file_is_an_error_until_it_is_ignored(unusable, pattern):
    files = {"data/gold/ab.parquet": [row()], "data/old/b.parquet": unusable}
    with pytest.raises(Problem, match=r'ignore_files: \["data/old/b.parquet"\]'):
        usable(files)
    dataset = usable(files, ignore_files=[pattern])
    assert (len(dataset.results), dataset.report.doubts()) == (1, [])
    assert "Ignored: data/old/b.parquet" in str(dataset.report)


def test_ignoring_every_file_is_an_error(lookup):
    Path("my.yml").write_text("plugins: [trainium-lookup: {ignore_files: '*'}]")
    arguments = ("--from", data.write(Path("rows"), [row()]), "--config", "my.yml")
    assert "ignore_files" in lookup("check", "a/b", *arguments, status=2).err


def install(packages, **more):
    catalog = catalog_of(row(packages=packages, **more))
    return catalog.recipe(catalog.model("acme/model").result).install


@pytest.mark.parametrize(
    "entry",
    [
        "TBD",
        "todo",
        "Unknown",
        "1.0.3",
        "v2",
        "see README",
        "requirements.txt",
        "av-14.0.1",
        "true",
    ],
)
def test_what_is_no_package_is_shown_and_never_installed(entry):
    for cell in (entry, [entry]):
        found = install(cell)
        assert (found.command, found.left_out[0][0]) == (LIBRARY_ONLY, entry)


@given(
    st.lists(st.sampled_from(["av", "timm", "ruamel.yaml", "TBD", "1.2", "'", "\\", "None"])),
    st.sampled_from([" ", ", ", "\n", "' '", "''", ";"]),
    st.sampled_from(["{}", "['{}']", "'{}'", "pip install {}"]),
)
def test_a_command_holds_only_names_that_the_cell_lists(words, separator, form):
    entries = shlex.split(
        install(form.format(separator.join(words))).command.removeprefix(LIBRARY_ONLY)
    )
    assert {entry.partition("==")[0] for entry in entries} <= {"av", "timm", "ruamel.yaml"}


def test_an_extra_that_conflicts_with_a_tested_version_is_left_out():
    fitting = ["transformers[vision]>=5", "torch==2.14.0", "av<1"]
    clashing = ["Transformers<5", "torch>=3", "torch @ https://example.org/t"]
    found = install(fitting + clashing, torch="2.14.0+cpu")
    assert shlex.split(found.command.removeprefix(LIBRARY_ONLY)) == fitting
    assert [entry for entry, _ in found.left_out] == clashing
    assert mentions(found.left_out[1][1], "conflicts", "torch 2.14.0+cpu")


@pytest.mark.parametrize("path", ["trn1", "trn1/data", "trn1/data/0.parquet"])
def test_other_hardware_in_a_folder_above_the_source_is_refused(lookup, tmp_path, path):
    (tmp_path / "trn1/data").mkdir(parents=True)
    (tmp_path / "trn1/data/0.parquet").write_bytes(parquet([known()]))
    assert "other hardware" in lookup("check", "acme/model", "--from", path, status=2).err


@pytest.mark.parametrize("cell", ["uv add timm", "git clone a", "a 1.0 cu121", "flash attention 2"])
def test_a_command_or_a_description_is_not_taken_for_packages(cell):
    assert dataset_of([known(packages=cell)]).results[0].packages == (cell,)
