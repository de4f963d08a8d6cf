"""How a run ended, as `explain` tells it and as `record` holds a result against it."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import data
from support.error_cases import NO_ERRORS, WRAPPERS
from support.run_cases import RUNS, compared, gave_up
from trainium_lookup.causes.reasons import reason_in
from trainium_lookup.causes.runs import read_run
from trainium_lookup.inputs.own_results.rows import read_own
from trainium_lookup.inputs.text_file import read_text

TOKENS = st.text() | st.sampled_from(["Warning", "INFO", "KeyError: x", "[NCC_EOOM001]", "Killed"])


@pytest.fixture
def explain(lookup):
    rows = data.write(Path("rows"), [data.row(result="FAIL", error=compared("N", "'x'", "'y'"))])

    def run(log, *options, status):
        Path("run.log").write_text(log, encoding="utf-8")
        return lookup("explain", "run.log", "--from", rows, *options, status=status).out

    return run


@pytest.fixture
def record(lookup):
    def run(log, result, *options, status=0):
        Path("run.log").write_text(log, encoding="utf-8")
        stack = ("--neuronx-cc", "2.28.1.0", "--library-version", "5.10.0")
        files = ("--own", "own.csv", "--log", "run.log")
        return lookup("record", "a/b", "--result", result, *stack, *files, *options, status=status)

    return run


def stored():
    return [(row.status, row.error) for row in read_own(read_text("own.csv"))]


@pytest.mark.parametrize("name", RUNS)
def test_explain_tells_how_the_run_ended(explain, name):
    case = RUNS[name]
    status = 0 if case.outcome == "tokens-differ" else 1
    answer = json.loads(explain(case.log, "--json", status=status))
    assert answer["outcome"] == case.outcome
    assert (answer["line"] is not None) == case.has_error
    assert (answer["setup_mistake"] or {}).get("id") == case.setup_mistake


@pytest.mark.parametrize("name", RUNS)
def test_ranks_times_and_colours_change_nothing(name):
    case = RUNS[name]
    for wrap in WRAPPERS:
        run = read_run(wrap(case.log))
        assert (run.outcome and run.outcome.id) == case.outcome
        assert (run.failure_line is not None) == case.rules_out_a_pass


@given(TOKENS, TOKENS)
def test_differing_tokens_are_one_cause_whatever_they_are(ours, theirs):
    assert reason_in(compared("N", repr(ours), repr(theirs))).known.id == "tokens-differ"


@pytest.mark.parametrize("error", ["KeyError: 'rope'", "Unsupported: a loop"])
def test_the_scripts_report_of_a_crash_has_the_cause_of_its_traceback(error):
    report = f"[support][rank3] LOAD FAILED after 9.9s: {error}"
    assert reason_in(report).key == reason_in(gave_up("GENERATE", error)).key


def test_explain_says_what_a_good_log_shows_and_what_to_do_about_a_mistake(explain):
    assert "match the CPU" in explain(RUNS["match"].log, status=1)
    assert "neuron-ls" in explain(RUNS["no device"].log, status=1)


@pytest.mark.parametrize("name", RUNS)
def test_a_pass_is_refused_only_if_its_log_says_otherwise(record, name):
    case = RUNS[name]
    if case.rules_out_a_pass:
        record(case.log, "pass", status=2)
        assert not Path("own.csv").exists()
    else:
        record(case.log, "pass")
        assert stored() == [("pass", None)]


@pytest.mark.parametrize("log", [RUNS["match amid noise"].log, *NO_ERRORS])
def test_a_good_log_is_recorded_without_a_warning(record, log):
    assert record(log, "pass").err == ""


def test_only_a_run_on_several_cores_needs_no_comparison(record):
    assert record(RUNS["generated"].log, "pass", "--cores", 4).err == ""
    assert "cpu match" in record(RUNS["generated"].log, "pass", "--cores", 1).err


@pytest.mark.parametrize(
    "log", ["", *(RUNS[n].log for n in ("near-tie", "not compared", "cut short"))]
)
def test_a_log_that_proves_no_pass_gets_a_warning(record, log):
    assert record(log, "pass").err


def test_a_refusal_counts_the_runs_of_a_log(record):
    assert "2 runs" in record(RUNS["differ, then match"].log, "pass", status=2).err


def test_a_failure_is_recorded_as_stated_whatever_the_log_shows(record):
    assert record(compared("N"), "fail").err == ""
    assert "match the CPU" in record(RUNS["match amid noise"].log, "fail").err
    assert "glibc" in record(RUNS["old glibc"].log, "fail").err
    differs, good, mistake = stored()
    assert differs == ("fail", compared("N").split("\n")[-1])
    assert good == ("fail", None)
    assert "GLIBC_2.43" in mistake[1]
