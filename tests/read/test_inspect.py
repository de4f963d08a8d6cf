from pathlib import Path

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from support import data
from trainium_lookup.read.layout import FoundBy
from trainium_lookup.read.proposal import proposed_config

FROM = ("--from", "rows")


def inspect(lookup, *tables, options=(), status=0):
    data.write(Path("rows"), *tables)
    return lookup("inspect", *FROM, *options, status=status).out


def config_in(out):
    return out[out.index("plugins:") :]


def settings_in(config):
    return yaml.safe_load(config)["plugins"][0]["trainium-lookup"] or {}


def without(row, *columns):
    return {column: cell for column, cell in row.items() if column not in columns}


def test_each_field_and_label_is_explained(lookup):
    rows = [data.known(tp=2, mystery=1), data.known("a/b", "Odd"), data.known("?")]
    out = " ".join(inspect(lookup, rows).split())
    assert f"model_id model_id ({FoundBy.EXPECTED_NAME})" in out
    assert f"neuron_cores tp ({FoundBy.SIMILAR_NAME})" in out
    assert "error missing" in out
    assert "unused mystery" in out
    assert "skipped 1 row" in out
    assert "Labels PASS pass 1 Odd other 1" in out


def test_each_column_has_its_type_and_a_few_values(lookup):
    rows = [data.row(f"acme/m{n}", took=n / 2, job={"host": "a"}, void=None) for n in range(9)]
    out = " ".join(inspect(lookup, rows).split())
    assert "model_id string acme/m0 | acme/m1 | acme/m2 result string PASS" in out
    assert "took double 0.0 | 0.5 | 1.0" in out
    assert "job.host string a void null (empty)" in out
    assert "plugins:" not in out


def test_files_with_the_same_columns_are_described_once(lookup):
    failed = dict(reversed(data.row("acme/b", "FAIL").items()))
    out = inspect(lookup, [data.row()], [data.row(more=1)], [failed])
    assert "\ndata/0.parquet: 1 row\ndata/2.parquet: 1 row\n" in out
    assert out.count(f"model_id ({FoundBy.EXPECTED_NAME})") == 2
    assert "null or string" in out


def test_the_config_settles_every_guess_and_keeps_the_users_settings(lookup):
    row = without(data.row(), "neuron_cores", "wall_time_s", "selected", "error")
    row |= {"tp": 2, "duration": 12, "why": "a"}
    Path("my.yml").write_text("plugins: [trainium-lookup: {columns: {error: why}}]")
    tables = [row, row | {"model_id": "a/b", "result": "yes"}], [{"downloads": 3}]
    config = config_in(inspect(lookup, *tables, options=["--config", "my.yml"]))
    assert settings_in(config) == {
        "columns": {
            "error": "why",
            "neuron_cores": "tp",
            "selected": None,
            "wall_time_s": {"column": "duration", "unit": "seconds"},
        },
        "labels": {"yes": "other"},
        "ignore_files": ["data/1.parquet"],
    }
    Path("my.yml").write_text(config)
    out = lookup("inspect", *FROM, "--config", "my.yml", "--strict").out
    assert "plugins:" not in out


@pytest.mark.parametrize(
    ("row", "field", "column", "hint"),
    [
        (without(data.row(thing="a/b"), "model_id"), "model_id", "thing", "unused: thing"),
        (without(data.row(status="PASS", outcome="x"), "result"), "result", "status", "outcome"),
        (without(data.row(box="trn1"), "target"), "target", "null", "in box"),
    ],
)
def test_what_only_the_user_can_choose_is_left_as_a_comment(lookup, row, field, column, hint):
    config = config_in(inspect(lookup, [row], status=2))
    assert hint in config
    Path("my.yml").write_text(config)
    lookup("inspect", *FROM, "--config", "my.yml", status=2)
    Path("my.yml").write_text(config.replace(f"# {field}: COLUMN", f"{field}: {column}"))
    lookup("inspect", *FROM, "--config", "my.yml", "--strict")


CELLS = {
    "status": "FAIL",
    "outcome": "PASS",
    "state": "odd",
    "tp": 2,
    "cores": 4,
    "duration": 90,
    "elapsed_ms": 5000,
    "time": "soon",
    "device": "trn1",
    "reason": "too large",
    "metrics": {"hbm": 3},
    "blob": data.SCRIPT,
}
ROWS = st.builds(
    lambda columns, label, keep: (
        (data.known(result=label) if keep else without(data.known(), "result"))
        | {column: CELLS[column] for column in columns}
    ),
    st.lists(st.sampled_from(sorted(CELLS)), max_size=5),
    st.text(max_size=6),
    st.booleans(),
)


@given(st.lists(ROWS, min_size=1, max_size=3))
@example([data.known(result="a\nb: pass"), data.known(result="\u202e\x85😀 #")])
@example([data.known(time=3), data.known(time="soon")])
def test_the_config_as_it_is_changes_no_result(rows):
    tables = [[row] for row in rows]
    guessed = data.dataset_of(*tables)
    config = proposed_config(guessed.report, guessed.settings)
    settled = data.dataset_of(*tables, **settings_in(config))
    assert list(map(repr, settled.results)) == list(map(repr, guessed.results))
