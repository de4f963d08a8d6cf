import json
import re
from datetime import date, datetime, timedelta
from decimal import Decimal

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.data import NEW, NEW_CC, SCRIPT, dataset_of, day, known, parquet, row
from trainium_lookup.read.dataset import read
from trainium_lookup.read.fields import classify
from trainium_lookup.read.values import is_blank
from trainium_lookup.settings import Settings
from trainium_lookup.snapshot.contents import Snapshot
from trainium_lookup.support.errors import Problem


def only(*tables, **settings):
    (result,) = dataset_of(*tables, **settings).results
    return result


def doubts(*tables, **settings):
    return "\n".join(dataset_of(*tables, **settings).report.doubts())


def test_expected_names_take_no_guess():
    assert doubts([row()]) == ""


@pytest.mark.parametrize(
    ("column", "cell", "field", "expected"),
    [
        ("tp", 4.0, "neuron_cores", 4),
        ("NumCores", "8", "neuron_cores", 8),
        ("Wall Time (min)", 2, "wall_time_s", 120),
        ("durationSeconds", "90.5", "wall_time_s", 90.5),
        ("elapsed_ms", 1500, "wall_time_s", 1.5),
        ("runtime_in_hours", 0.5, "wall_time_s", 1800),
        ("duration", timedelta(minutes=3), "wall_time_s", 180),
        ("duration", "12 min 5 s", "wall_time_s", 725),
        ("wall_time_min", "00:12:05", "wall_time_s", 725),
        ("peak_hbm_gib", 1, "hbm_peak_gb", 1.073741824),
        ("peak-memory-bytes", 12_500_000_000, "hbm_peak_gb", 12.5),
        ("PeakDeviceMemoryMB", Decimal("500"), "hbm_peak_gb", 0.5),
        ("max_memory", "2 GiB", "hbm_peak_gb", 2.147483648),
        ("test_date", "2026-10-20", "tested_at", day(20)),
        ("date", date(2026, 10, 20), "tested_at", day(20)),
        ("timestamp", 1792454400000, "tested_at", day(20)),
        ("TESTED_AT", "2026-10-20T02:00:00+02:00", "tested_at", day(20)),
        ("run_date", "20 Oct 2026", "tested_at", day(20)),
        ("run_date", "20/10/2026", "tested_at", day(20)),
        ("pipeline_tag", "Text Generation", "task", "text-generation"),
        ("is_selected", "yes", "selected", True),
        ("instance_type", "trn1.32xlarge", "target", "trn1.32xlarge"),
        ("Error Message", " two\n  lines\n", "error", " two\n  lines\n"),
        ("skip_reason", "too large", "exclusion", "too large"),
        ("reproduction_script", SCRIPT.encode(), "run_py", SCRIPT),
        ("payload", SCRIPT, "run_py", SCRIPT),
    ],
)
def test_plausible_names_and_types_are_read_and_reported(column, cell, field, expected):
    rows = [known(**{column: cell})]
    assert getattr(only(rows), field) == expected
    assert only(rows).extra == {}
    assert re.search(f"{field} .* {re.escape(column)} .*guessed", doubts(rows))


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("compile_time_s", 5),
        ("host_memory_gb", 5),
        ("device", "neuron"),
        ("code", "NCC_EOOM001"),
        ("log", "Traceback (most recent call last):\nimport x"),
        ("script", "scripts/run.py"),
        ("peak_memory", 12_500_000_000),
        ("neuron_cores", 2.5),
        ("wall_time_s", "12,5"),
        ("wall_time_s", "12:05"),
        ("wall_time_s", -1),
        ("tested_at", "01/02/2026"),
        ("tested_at", "now"),
        ("model_version", "2"),
        ("error", False),
    ],
)
def test_what_is_in_doubt_is_kept_and_feeds_nothing(column, cell):
    result = only([known(**{column: cell})])
    assert result.extra == {column: cell}
    facts = (result.wall_time_s, result.hbm_peak_gb, result.neuron_cores, result.tested_at)
    assert {*facts, result.target, result.run_py, result.error} == {None}


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (["a>=1", None, "b"], ("a>=1", "b")),
        ('["a>=1", "b"]', ("a>=1", "b")),
        ("['a>=1', 'b']", ("a>=1", "b")),
        ("a>=1 b", ("a>=1", "b")),
        ("a>=1,<2, b[x,y]", ("a>=1,<2", "b[x,y]")),
        ("a >= 1  # why\r\n\nb", ("a >= 1", "b")),
        ("pip install 'a>=1' b", ("a>=1", "b")),
        ('a; python_version < "3.12"', ('a; python_version < "3.12"',)),
        ('{"a": "1.0", "b": ">=2"}', ("a==1.0", "b>=2")),
        ([{"name": "a", "version": "1"}], ("a==1",)),
        ("a; rm -rf b", ("a; rm -rf b",)),
        ("[]", ()),
        ("N/A", ()),
        (["none"], ()),
        ("pip install -U a b", ("a", "b")),
        ("apt install ffmpeg", ("apt install ffmpeg",)),
        ("timm and einops", ("timm and einops",)),
        ("['av' 'decord'\n 'timm>=1']", ("av", "decord", "timm>=1")),
        ("('av', 'decord')", ("av", "decord")),
        ("av 14.0.1 decord", ("av==14.0.1", "decord")),
        ("av v14.0, decord", ("av==v14.0", "decord")),
        ("'av''decord'", ("'av''decord'",)),
        ("to be decided, sorry", ("to be decided, sorry",)),
        ("av latest", ("av latest",)),
    ],
)
def test_packages_come_in_many_forms(cell, expected):
    assert only([known(requirements=cell)]).packages == expected


@pytest.mark.parametrize(
    "columns",
    [
        {"torch_neuronx": ["2.14"]},
        {"TorchNeuronxVersion": ["2.14"]},
        {"versions": [{"torch_neuronx": "2.14"}]},
        {"stack": ['{"torch-neuronx": "2.14"}']},
        {"stack_versions": [["torch_neuronx==2.14"]]},
        {"versions": pa.array([[("Torch_Neuronx", "2.14")]], pa.map_(pa.string(), pa.string()))},
    ],
)
def test_versions_come_in_many_forms(columns):
    table = pa.table({name: [cell] for name, cell in known().items()} | columns)
    expected = {"neuronx-cc": NEW_CC, "transformers": "5.20.2", "torch-neuronx": "2.14"}
    assert dict(only(table).versions) == expected


def test_the_stack_can_stand_among_the_versions():
    rows = [
        {
            "repo": "a/b",
            "outcome": "pass",
            "versions": {"neuronx_cc": NEW_CC, "transformers": "5.20.2"},
        }
    ]
    assert only(rows).stack.id == NEW
    assert re.search("(?m)^library .*versions", doubts(rows))


def test_categories_narrow_floats_and_delta_text_are_read():
    table = pa.Table.from_pylist([known(), known("a/b", "FAIL")])
    table = table.set_column(1, "result", table["result"].dictionary_encode())
    table = table.append_column("hbm_peak_gb", pa.array([12.3, None], pa.float32()))
    delta = {"use_dictionary": ["result"], "column_encoding": {"model_id": "DELTA_BYTE_ARRAY"}}
    content = parquet(table, row_group_size=1, **delta)
    results = read(Snapshot({"data/a.parquet": content}), Settings()).results
    found = [(each.model_id, each.status, each.hbm_peak_gb) for each in results]
    assert found == [("acme/model", "pass", 12.3), ("a/b", "fail", None)]


def test_fields_are_found_inside_structs():
    rows = [known(metrics={"duration_min": 2, "status": "ok"}, env={"target": "trn3", "nki": "1"})]
    result = only(rows)
    assert (result.wall_time_s, result.target) == (120, "trn3")
    assert result.extra == {"metrics": {"status": "ok"}}
    assert only(rows, columns={"error": "metrics.status"}).error == "ok"


def test_a_partition_in_the_path_is_a_column():
    files = {"data/target=trn3/part.parquet": parquet([known()])}
    assert [each.target for each in read(Snapshot(files), Settings()).results] == ["trn3"]


def test_tensor_parallelism_is_not_the_cores_beside_expert_parallelism():
    assert only([known(tp=1, ep=16)]).neuron_cores is None


def test_a_target_that_only_resembles_trn2_is_reported():
    assert doubts([row(target="trn2 (LNC=2)"), row(target="trn2.48xl"), row(target="trn1")]) == ""
    assert "trn2-sim" in doubts([row(), row(target="trn2-sim")])


def test_each_file_has_its_own_columns():
    first, second = dataset_of([known(error=None)], [known("a/b", failure_text="x", new=1)]).results
    assert (first.error, first.extra, second.error, second.extra) == (None, {}, "x", {"new": 1})


def test_of_two_plausible_columns_neither_is_used():
    rows = [known(error="one", traceback="two")]
    assert (only(rows).error, only(rows).extra) == (None, {"error": "one", "traceback": "two"})
    assert re.search("(?m)^error .*error, traceback", doubts(rows))


def test_a_known_column_beats_a_plausible_one():
    result = only([known(result="FAIL", status="pass")])
    assert (result.status, result.extra) == ("fail", {"status": "pass"})


def test_settings_come_first_and_settle_doubts():
    rows = [row(result="GOOD", took=2, why="mine")]
    columns = {"wall_time_s": {"column": "took", "unit": "minutes"}, "error": "why", "task": None}
    settings = {"columns": columns, "labels": {"good": "pass"}}
    result = only(rows, **settings)
    assert (result.wall_time_s, result.error, result.task, result.status) == (
        120,
        "mine",
        None,
        "pass",
    )
    assert doubts(rows, **settings) == ""


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"eror": "error"}, "unknown field eror"),
        ({"error": "nope"}, "nope.* no file"),
        ({"wall_time_s": {"column": "torch", "unit": "weeks"}}, "unknown unit weeks"),
    ],
)
def test_a_slip_in_the_settings_is_an_error(columns, message):
    with pytest.raises(Problem, match=message):
        dataset_of([row()], columns=columns)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([{"thing": "a/b", "outcome": "PASS"}], "no model_id .*thing, outcome"),
        ([known(hardware="trn1", instance="trn2")], "more than one.* target"),
        ([known("not an id")], "empty.* 1 row .*model id"),
        ([known(target="trn1")], "no rows .*trn2.* trn1"),
        (pa.Table.from_pylist([known()]).slice(0, 0), "empty.* no rows"),
    ],
)
def test_an_unusable_dataset_says_why(rows, message):
    with pytest.raises(Problem, match=message):
        dataset_of(rows).require_usable()


def test_assumptions_about_cells_are_reported():
    found = doubts(
        [known(library_version=5.1, duration=3, result="ODD"), known(None, library_version=5.1)]
    )
    for fact in (r"library_version .*5\.10", "wall_time_s .*seconds", "1 row .*model id", "ODD"):
        assert re.search(fact, found)


@pytest.mark.parametrize(
    ("status", "labels"),
    [
        ("pass", ["PASS", "pAsS", "Passed"]),
        ("fail", ["fAiL", "failed", "ERROR", "Timed out", "OOM", "out-of-memory", "CompileError"]),
        ("fail", ["OUTPUT_MISMATCH", "OutOfMemory", "FAIL (compile)", "TIMEOUT"]),
        ("fail", ["FAIL_NOT_FLUENT", "FAIL_FORWARD_PASS", "OOMKilled", "failing"]),
        ("excluded", ["EXCLUDED", "skip", "SKIPPED_OOM", "not run"]),
        (
            "other",
            ["OK", "SUCCESS", "PASS*", "PASS_WITH_ERRORS", "NO_ERROR", "XFAIL", "bypass", None],
        ),
    ],
)
def test_labels_are_classed_only_when_plain(status, labels):
    assert {label: classify(label, {}) for label in labels} == dict.fromkeys(labels, status)


@given(st.text() | st.builds("{}PASS{}".format, st.text(max_size=2), st.text(max_size=2)))
def test_nothing_else_is_ever_a_pass(label):
    assert (classify(label, {}) == "pass") == (label.lower() in ("pass", "passed"))


scalars = (
    st.text()
    | st.text('0123456789.:-/ eEsmGB[]{}",')
    | st.binary()
    | st.integers(-(2**63), 2**63 - 1)
    | st.floats()
    | st.booleans()
    | st.datetimes(datetime.min, datetime.max)  # noqa: DTZ901
    | st.timedeltas(timedelta(days=-9999), timedelta(days=9999))
)
cells = scalars | scalars.map(lambda cell: [cell]) | scalars.map(lambda cell: {"key": cell})


@given(cells)
def test_any_cell_in_any_column_is_read_or_kept(cell):
    names = [*(row().keys() - known().keys() - {"target"}), "versions", "unknown"]
    result = only([known(**dict.fromkeys(names, cell))])
    assert result.status == "pass"
    json.dumps([result.extra, result.wall_time_s, result.hbm_peak_gb], allow_nan=False)
    if not is_blank(cell):
        for name in ("selected", "tested_at", "run_py"):
            assert getattr(result, name) is not None or name in result.extra or cell == b""


@given(st.text(min_size=1).filter(lambda text: not is_blank(text)))
def test_error_text_is_verbatim(error):
    assert only([known(error=error)]).error == error


@given(
    st.sampled_from(["_", "-", " ", ".", ""]), st.sampled_from([str.upper, str.title, str.lower])
)
def test_case_and_separators_of_names_do_not_matter(separator, case):
    usual = only([row()])
    renamed = only([{case(name).replace("_", separator): cell for name, cell in row().items()}])
    assert [getattr(renamed, name) for name in usual.__slots__] == [
        getattr(usual, name) for name in usual.__slots__
    ]
