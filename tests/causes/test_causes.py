import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import data, hostile, sites
from support.data import NEW, OLD, OLD_CC, catalog_of, day, row
from support.error_cases import (
    CAUSES,
    LOGS,
    NO_ERRORS,
    ROWS,
    STRANGERS,
    WRAPPERS,
    compiled,
    raised,
    relayed,
)
from support.schema import validator
from trainium_lookup.causes.known import KNOWN, docs_url_of_code
from trainium_lookup.causes.outcomes import OUTCOMES
from trainium_lookup.causes.patterns import LIMITS, PATTERNS, SIGNS
from trainium_lookup.causes.reasons import line_at, reason_in, without_colours
from trainium_lookup.causes.setup_mistakes import SETUP_MISTAKES
from trainium_lookup.present import causes as words
from trainium_lookup.present.logs import shown_log
from trainium_lookup.query.explain import explanation_of
from trainium_lookup.support.text import MADE_UP_NOTICE

PIECES = st.lists(st.sampled_from(LOGS + list("\n\r\x1b[]:\"'")) | st.text(max_size=9), max_size=6)


def causes_of(*errors):
    rows = (row(f"a/m{number}", "FAIL", error=error) for number, error in enumerate(errors))
    return list(catalog_of(*rows).causes.values())


def listed_cause(site, word):
    return next(each for each in sites.api(site, "errors")["causes"] if word in each["title"])


@pytest.fixture(scope="module")
def site(site_from):
    return site_from(ROWS)


@pytest.fixture
def ask(lookup, monkeypatch):
    """Pipe a log to `explain`."""
    rows = data.write(Path("rows"), ROWS)

    def run(log, *options, status=0):
        content = log if isinstance(log, bytes) else log.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        return lookup("explain", "--from", rows, *options, status=status)

    return run


@pytest.mark.parametrize("name", CAUSES)
def test_logs_of_one_cause_agree_under_any_wrapper(name):
    logs = [wrap(log) for log in CAUSES[name] for wrap in (str, *WRAPPERS)]
    assert {reason_in(log).key for log in logs} == {reason_in(logs[0]).key}


def test_different_causes_stay_apart():
    ids = [cause.id for cause in causes_of(*LOGS)]
    assert len(set(ids)) == len(CAUSES)
    assert all(re.fullmatch("[a-z0-9][a-z0-9-]{,60}", each) for each in ids)


@given(st.lists(st.integers(0, 10**12), min_size=3, max_size=3), st.uuids())
def test_numbers_paths_and_ids_do_not_split_a_cause(numbers, name):
    def log(a, b, c, name):
        return f"OSError: {a} bytes of {b}.5GB in /tmp/{name}/w ({name}) at {c:#x}, h.{a}.mlp_{b}"

    assert reason_in(log(*numbers, name)).key == reason_in(log(1, 2, 3, "ab12cd")).key


@pytest.mark.parametrize(
    ("errors", "title"),
    [
        (["TimeoutError: idle for 30 s"], "TimeoutError: idle for 30 s"),
        ([f"KeyError: layer {n} of 48 is gone" for n in (1, 2)], "KeyError: layer … of 48 is gone"),
        (CAUSES["no head_dim"], "AttributeError: '…Config' object has no attribute 'head_dim'"),
        (CAUSES["sort"], "NCC_EVRF029: Operation sort is not supported"),
        (CAUSES["lost code"], "Compilation failed: No space left on device"),
        (CAUSES["assert mask"], "AssertionError: assert mask is None"),
        (CAUSES["killed"], "The process was killed by SIGKILL"),
        (CAUSES["compiler, depth"], "Internal compiler error: recursion is too deep"),
        (["?!"], "?!"),
        ([None, " \n"], "FAIL, with no message in the dataset"),
    ],
)
def test_a_title_is_what_the_errors_have_in_common(errors, title):
    assert [cause.title for cause in causes_of(*errors)] == [title]


@given(
    st.sampled_from(["INFO", "WARN", "app", "[DEBUG]"]),
    st.text("abXY019 .:-_|()[]<>/*+?^$\\", max_size=30),
    st.sampled_from([": ", " - ", "> ", "| "]),
)
def test_any_prefix_of_a_relayed_traceback_is_learned(start, middle, end):
    log = raised("KeyError: 'rope'")
    assert reason_in(relayed(f"{start} {{}} {middle}{end}", log)).key == reason_in(log).key


def deciding_line(log):
    reason = reason_in(log)
    return line_at(log, reason.line) if reason and reason.is_error else None


def test_the_deciding_line_is_the_whole_one_without_colours():
    assert deciding_line(raised("\x1b[31mKeyError: 'x'\x1b[0m\nbye")) == "KeyError: 'x'"
    assert deciding_line(CAUSES["no rope"][1]).endswith("of this kind is known")
    assert deciding_line("") is None


@pytest.mark.parametrize("log", NO_ERRORS)
def test_a_log_with_no_error_is_told_so(ask, log):
    assert deciding_line(log) is None
    assert ask(log, status=1).out.startswith(words.NO_ERROR)
    assert json.loads(ask(log, "--json", status=1).out)["line"] is None


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-8-sig"])
def test_a_log_reads_alike_in_any_encoding(ask, encoding):
    answer = json.loads(ask(CAUSES["not English"][0].encode(encoding), "--json").out)
    assert answer["line"] == "ValueError: 模型太大"


@pytest.mark.parametrize("padding", range(1, 5))
def test_a_log_with_null_bytes_is_not_taken_for_utf_16(ask, padding):
    assert "conv3d" in ask(b"\0" * padding + b"\n" + LOGS[0].encode()).out


@pytest.mark.parametrize("code", ["EDVR003", "EDVR004", "ENKI003", "EVRF066"])
def test_a_documented_code_has_its_page(code):
    assert docs_url_of_code(f"NCC_{code}").endswith(f"/{code}.html")


def test_an_id_depends_on_the_cause_alone():
    (one,), (two,) = causes_of("OSError: lost 1"), causes_of("OSError: lost 2", "OSError: lost 3")
    assert one.title != two.title
    assert one.id == two.id == "oserror-lost-9020ae28fc"


def test_only_a_failure_has_a_cause_and_a_superseded_one_counts_no_model():
    old = row(result="FAIL", tested_at=day(1))
    catalog = catalog_of(old, row(error=old["error"]))
    passed, superseded = catalog.model("acme/model").rows
    assert catalog.cause(passed) is None
    assert catalog.cause(superseded).models == []
    assert explanation_of(catalog.causes, old["error"]).cause is catalog.cause(superseded)


def test_a_warnings_code_is_never_the_cause():
    catalog = catalog_of(*ROWS)
    assert explanation_of(catalog.causes, "WARNING [NCC_EOOM001] near the limit").cause is None


@given(PIECES.map("".join))
def test_a_shown_log_is_the_log_and_has_its_cause(log):
    shown = shown_log(log)
    assert shown.text == without_colours(log)
    assert bool(shown.line) == bool(reason_in(log))
    assert "\n" not in shown.line


def test_the_patterns_are_ones_that_older_browsers_read_alike():
    signs = (pattern for sign in SIGNS for pattern in (sign.pattern, sign.level))
    tables = (entry.pattern for entry in (*KNOWN, *OUTCOMES, *SETUP_MISTAKES))
    for pattern in (*PATTERNS.values(), *signs, *tables):
        assert not re.search(r"\(\?[^:=!]|\\[sSAZ]|\{,", pattern)


def test_every_failed_row_leads_to_its_cause(site):
    causes = catalog_of(*ROWS).causes
    listed = sites.api(site, "errors")["causes"]
    cause_of = {each["model_id"]: cause["id"] for cause in listed for each in cause["results"]}
    for number, log in enumerate(LOGS):
        shown = sites.texts(
            site, f"models/acme/m{number}/{NEW}/index.html", "//pre[@class='log copy']"
        )
        for pasted in (log, *shown):
            assert explanation_of(causes, pasted).cause.id == cause_of[f"acme/m{number}"]
    assert sites.broken_links(site) == []


def test_a_causes_page_says_where_each_model_failed_and_passed(site):
    page = listed_cause(site, "conv3d")["page"]
    assert sites.texts(site, page, "//mark") == ["NotImplementedError: conv3d has no kernel"]
    assert "5 models" in sites.text(site, page)
    passes = sites.page(site, page).xpath("//td[@data-label='Passed with']")
    assert [cell.xpath(".//@href") for cell in passes] == [
        [f"../../models/acme/m0/{OLD}/index.html"],
        *[[]] * 4,
    ]
    assert f"../../../{page}" in sites.page(site, f"stacks/{NEW}/failures/index.html").xpath(
        "//@href"
    )


def test_a_partial_stack_is_marked_wherever_a_cause_shows_it(build, lookup):
    complete = [row(f"a/m{number}", neuronx_cc=OLD_CC) for number in range(8)]
    site = build(*complete, row("a/m0", "FAIL", error=LOGS[0]))
    page = listed_cause(site, "conv3d")["page"]
    links = sites.texts(site, page, f"//td//a[contains(@href, '{NEW}')]")
    assert [("partial" in link) for link in links] == [True, True]
    assert "partial" in sites.texts(site, f"stacks/{NEW}/failures/index.html", "//h1")[0]
    Path("run.log").write_text(LOGS[0])
    assert "partial" in lookup("explain", "run.log", "--from", "rows").out


def test_only_a_code_that_aws_documents_is_linked(site):
    links = {
        link
        for cause in sites.api(site, "errors")["causes"]
        for link in sites.page(site, cause["page"]).xpath("//a[contains(@href,'awsdocs')]/@href")
    }
    assert [link.rpartition("/")[2] for link in links] == ["EOOM001.html"]


def test_a_link_to_a_codes_group_still_lands(site):
    assert (
        len(sites.page(site, f"stacks/{NEW}/failures/index.html").xpath("//*[@id='NCC_EVRF029']"))
        == 1
    )


def test_a_long_error_opens_at_its_deciding_line_without_colour_codes(build):
    error = "\x1b[32mstep\x1b[0m\n" * 300 + "\x1b[31mKeyError: 'x'\x1b[0m\n" + "bye\n" * 300
    site = build(row(result="FAIL", error=error))
    (result,) = sites.api(site, "models/acme/model")["results"]
    excerpt, whole = sites.texts(site, result["page"], "//pre[code/mark]")
    assert excerpt.split("\n") == ["…", *["step"] * 6, "KeyError: 'x'", *["bye"] * 6, "…"]
    assert (whole, result["error"]) == (without_colours(error).strip(), error)


def test_explain_gives_the_cause_and_where_its_models_pass(ask, site):
    answer = json.loads(ask(LOGS[1], "--json").out)
    listed = listed_cause(site, "conv3d")
    assert answer["known"]
    assert answer["cause"] == {"id": listed["id"], "title": listed["title"]}
    assert answer["results"][:2] == [
        {"model_id": "acme/m0", "stack": NEW, "passes_on": [OLD]},
        {"model_id": "acme/m1", "stack": NEW, "passes_on": []},
    ]
    assert OLD_CC in ask(LOGS[1]).out


@pytest.mark.parametrize(("log", "nearest"), STRANGERS.items())
def test_another_error_is_not_in_the_dataset_and_at_most_similar(ask, log, nearest):
    answer = json.loads(ask(log, "--json", status=1).out)
    assert (answer["known"], answer["cause"], answer["results"]) == (False, None, [])
    assert nearest in answer["similar"][0]["title"] if nearest else answer["similar"] == []
    text = ask(log, status=1).out
    assert words.UNKNOWN in text
    assert (words.SIMILAR in text) == bool(nearest)


@pytest.mark.parametrize("log", ["NCC_EVRF029", "[ERROR] [NCC_EVRF029]", "failed with NCC_EVRF029"])
def test_a_code_alone_lists_the_causes_that_have_it(ask, log):
    text = ask(log, status=1).out
    assert words.CODE_KNOWN in text
    assert words.UNKNOWN not in text
    assert re.findall(r"Operation (\w+)", text) == ["sort", "scan"]


def test_the_json_fits_the_schema(ask, site):
    validator(site, "errors").validate(sites.api(site, "errors"))
    for log, status in ((LOGS[0], 0), ("NCC_EVRF029", 1)):
        validator(site, "explain").validate(json.loads(ask(log, "--json", status=status).out))


def test_a_log_with_only_a_launchers_words_is_said_to_give_no_reason(ask):
    assert words.VAGUE in ask(CAUSES["only a launcher"][0]).out
    assert words.VAGUE not in ask(CAUSES["killed"][2]).out


@pytest.mark.parametrize("log", ["", " \r\n", "\ufeff", "\x1b[0m\n"])
def test_an_empty_log_is_an_error(ask, log):
    assert "2>&1" in ask(log, status=2).err


def test_a_file_is_read_and_a_missing_one_is_an_error(ask):
    Path("run.log").write_text(LOGS[0], encoding="utf-16")
    assert "conv3d" in ask("", "run.log").out
    assert "gone.log" in ask("", "gone.log", status=2).err


def test_broken_characters_and_binary_noise_get_an_answer(ask):
    noise = bytes(range(256)) * 9
    assert "conv3d" in ask(b"\xa9" + noise + b"\n" + LOGS[0].encode() + b"\n\xe2\x82").out
    ask(noise, status=1)
    ask(b"\0\xff", status=1)


@pytest.mark.parametrize(
    "filler", ["x " * LIMITS.characters, "x\n" * LIMITS.lines], ids=["one line", "many lines"]
)
def test_of_a_long_log_the_end_is_read_and_that_is_said(ask, filler):
    ran = ask(f"[NCC_EOOM001]\n{filler}NotImplementedError: conv3d has no kernel", "--json")
    assert words.TRUNCATED in ran.err
    assert json.loads(ran.out)["truncated"]
    assert "conv3d" in json.loads(ran.out)["cause"]["title"]


def test_the_terminal_gets_a_log_as_text(ask):
    out = ask(raised(f"ValueError: {hostile.TEXT}"), status=1).out
    assert "<script>" in out
    assert not re.search("[\x1b\x07\u202e]", out)


def test_a_dataset_with_no_failure_has_no_cause(build, lookup):
    site = build(row())
    assert sites.api(site, "errors")["causes"] == []
    Path("run.log").write_text(LOGS[0])
    assert words.UNKNOWN in lookup("explain", "run.log", "--from", "rows", status=1).out


def test_a_pipe_works_and_the_sample_is_marked_as_made_up():
    command = [sys.executable, "-m", "trainium_lookup", "explain", "--sample"]
    out = subprocess.check_output(command, input=compiled("[NCC_EOOM001] too big"), text=True)
    assert out.startswith(MADE_UP_NOTICE)
    assert words.KNOWN in out
