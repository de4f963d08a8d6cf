import csv
import io
import json
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from support import sites
from support.data import NEW, NEW_CC, OLD_CC, day, known, row

PARQUET, CSV = "api/v1/results.parquet", "api/v1/results.csv"
COLUMNS = [
    *("model_id", "neuronx_cc", "library", "library_version", "neuron_cores", "result", "status"),
    *("stack", "task", "wall_time_s", "hbm_peak_gb", "tested_at", "exclusion", "cause"),
]


def csv_rows(site):
    return list(csv.DictReader(io.StringIO((site / CSV).read_bytes().decode(), newline="")))


def test_the_table_agrees_with_each_models_json(sample_site):
    table = pq.read_table(sample_site / PARQUET).to_pylist()
    expected = {}
    for path in (sample_site / "api/v1/models").glob("*/*.json"):
        model = json.loads(path.read_bytes())
        expected |= {(model["model_id"], each["stack"]): each for each in model["results"]}
    assert sorted((each["model_id"], each["stack"]) for each in table) == sorted(expected)
    for cells, written in zip(table, csv_rows(sample_site), strict=True):
        result = expected[cells["model_id"], cells["stack"]]
        cells["tested_at"] = f"{cells['tested_at']:%Y-%m-%dT%H:%M:%SZ}"
        assert [cells[key] for key in COLUMNS[4:]] == [result[key] for key in COLUMNS[4:]]
        assert written == {key: "" if cell is None else str(cell) for key, cell in cells.items()}


def test_upstreams_query_works_whatever_the_dataset_calls_its_columns(build):
    stack = {"compiler": NEW_CC, "lib": "transformers", "lib_version": "5.10"}
    site = build({"repo": "Acme/Model", "outcome": "PASS", "tp": 4.0, **stack})
    table = pd.read_parquet(site / PARQUET)
    found = table[table.model_id == "Acme/Model"][COLUMNS[1:6]]
    assert found.to_numpy().tolist() == [[NEW_CC, "transformers", "5.10", 4, "PASS"]]
    assert list(table.columns) == list(csv_rows(site)[0]) == COLUMNS


def test_an_empty_column_keeps_its_type(build, sample_site):
    bare = pq.read_schema(build(known()) / PARQUET)
    assert bare.types == pq.read_schema(sample_site / PARQUET).types[: len(COLUMNS)]


def test_only_the_datasets_results_are_in_it(build, lookup):
    stack = ("--neuronx-cc", NEW_CC, "--library-version", "5.20.2")
    for model in ("acme/model", "team/private"):
        lookup("record", model, "--result", "pass", "--own", "own.csv", *stack)
    site = build(
        row(result="PASS", tested_at=day(1)),
        row(result="FAIL"),
        row(task="summarization"),
        row("acme/other", target="inf2"),
        options=("--own", "own.csv"),
    )
    assert sites.api(site, "models/acme/model")["own_results"]
    found = [(each["stack"], each["task"], each["status"]) for each in csv_rows(site)]
    assert found == [(NEW, "text-generation", "fail"), (NEW, "summarization", "pass")]


def test_no_cell_of_the_csv_is_a_formula(build):
    reasons = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "a\r=1", 'a",=1', "\x1b[2J"]
    rows = [row(f"acme/m{n}", "EXCLUDED", exclusion=text) for n, text in enumerate(reasons)]
    site = build(*rows, row("acme/z", "=cmd()", task="@a", library_version="+5"))
    written = csv_rows(site)
    assert len(written) == len(rows) + 1
    for cell in (cell for each in written for cell in each.values()):
        assert not cell.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r", "\x1b"))
    assert list(pd.read_parquet(site / PARQUET).exclusion)[:-1] == reasons


def test_the_same_results_give_the_same_bytes(build):
    rows = [row("acme/a"), row("acme/b", "FAIL"), row("acme/a", neuronx_cc=OLD_CC)]
    site = build(*rows)
    first = [(site / path).read_bytes() for path in (PARQUET, CSV)]
    site = build(rows[1], rows[2], rows[0])
    assert [(site / path).read_bytes() for path in (PARQUET, CSV)] == first


def test_the_samples_table_says_that_it_is_made_up(sample_site, lookup):
    assert all("made up" in each["notice"] for each in csv_rows(sample_site))
    table = pd.read_parquet(sample_site / PARQUET)
    assert table.notice.str.contains("made up").all()
    Path("copy.parquet").write_bytes((sample_site / PARQUET).read_bytes())
    assert lookup("inspect", "--from", "copy.parquet").out.startswith("Sample data")
