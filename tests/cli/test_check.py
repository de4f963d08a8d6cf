import io
import json
import re
from pathlib import Path

import pytest

from support import data
from support.check_cases import BAD, CASES, CONFIGS, GOOD, LIST, REFUSALS, ROWS
from support.facts import mentions, numbers

PAIRS = [
    ("2.28.7631.0+aa", "5.10"),
    ("2.28.7631.0+aa", "5.1"),
    ("2.27.1+aa", "5.9.1"),
    ("2.27.1+bb", "5.9.0"),
]


@pytest.fixture
def check(lookup):
    def run(*arguments, status, rows=ROWS):
        return lookup("check", "--from", data.write(Path("rows"), rows), *arguments, status=status)

    return run


def verdicts(ran):
    return [(each["model_id"], each["status"]) for each in json.loads(ran.out)["models"]]


@pytest.mark.parametrize(("text", "expected", "skipped"), CASES)
def test_a_list_gives_its_verdicts_and_names_what_was_skipped(check, text, expected, skipped):
    Path("list").write_bytes(text.encode())
    passing = all(status == "pass" for _, status in expected)
    ran = check("--file", "list", "--json", status=0 if passing else 1)
    assert (verdicts(ran), json.loads(ran.out)["passed"]) == (expected, passing)
    named = json.loads(ran.out)["passed_over"]
    assert named == [{"text": text, "line": line} for text, line in skipped]


def test_a_name_that_may_be_other_weights_is_untested_and_its_plain_id_suggested(check):
    out = check("tuned/acme/good-8b", status=1).out
    assert re.search(r"untested +tuned/acme/good-8b .*plain id.* Acme/Good-8B", out)
    (model,) = json.loads(check("acme/good-8b:qat", "--json", status=1).out)["models"]
    assert (model["model_id"], model["suggestions"]) == (None, ["Acme/Good-8B"])


@pytest.mark.parametrize(
    ("text", "columns", "expected"),
    [
        ("Ours;Model\nacme/good-8b;acme/bad\n# acme/bad", [" ours"], [GOOD]),
        ("Fleet\n\nA,B,notes\nacme/good-8b,x,acme/bad", ["A", "notes"], [GOOD, BAD]),
        ("A\tB\nGriffin\tacme/good-8b", ["A", "B"], [(None, "untested"), GOOD]),
        ('A,B\nacme/good-8b,"soon\nacme/bad,9"', ["A"], [GOOD, BAD]),
        ("Ours\nacme/good-8b", ["Ours"], [GOOD]),
        ("No,A\n1,acme/good-8b\n#N/A,acme/bad", ["A"], [GOOD, BAD]),
        ("No,A\n1,acme/good-8b\n2 acme/bad", ["A"], [GOOD, BAD]),
        (
            "gpt2\n\n|A|B|\n|-|-|\n|acme/good-8b|x|\n\n|B|A|\n|-|-|\n|x|acme/bad|",
            ["A"],
            [GOOD, BAD],
        ),
    ],
)
def test_named_columns_are_all_that_is_read(check, text, columns, expected):
    Path("list").write_text(text)
    options = [f"--column={column}" for column in columns]
    ran = check("--file", "list", "--json", *options, status=0 if expected == [GOOD] else 1)
    assert (verdicts(ran), json.loads(ran.out)["passed_over"]) == (expected, [])


def test_a_column_that_the_header_lacks_is_an_error(check):
    Path("list").write_text("Team,Model\nx,gpt2\n")
    ran = check("--file", "list", "--column", "Model", "--column", "LLM", status=2)
    assert mentions(ran.err, '"LLM"', "Team, Model")
    assert "with --file" in check("gpt2", "--column", "Model", status=2).err


@pytest.mark.parametrize("text", [text for text, config in CONFIGS if config != LIST])
def test_a_config_is_never_judged_as_a_list(check, text):
    Path("list").write_text(text)
    assert "checkpoint’s config" in check("--file", "list", status=2).err


def test_arguments_are_understood_as_the_names_in_a_list_are(check):
    names = ["acme/bad@v2", "hub/models--acme--bad/snapshots/0a", "hf.co/acme/bad.git"]
    assert verdicts(check(*names, "--json", status=1)) == [BAD] * 3


def test_an_entry_keeps_its_spelling_as_the_query(check):
    Path("list").write_text("Page,Model\nhttps://hf.co/gpt2,GPT2\n,hf.co/acme/bad/tree/main?x=1\n")
    models = json.loads(check("--file", "list", "--json", status=1).out)["models"]
    assert [each["query"] for each in models] == ["GPT2", "hf.co/acme/bad/tree/main?x=1"]


def test_a_model_that_is_listed_twice_counts_once(check):
    out = check("acme/good-8b", "hf.co/Acme/Good-8B", "us/x", "US/x@v1", status=1).out
    assert numbers(out.splitlines()[-1]) == ["1", "2"]


def test_the_terminal_names_what_was_skipped_even_in_a_refusal(check):
    Path("list").write_text("\n# acme/bad\n")
    facts = ("Skipped", "list", "line 2", "acme/bad")
    assert mentions(check("--file", "list", status=2).err, *facts)
    Path("list").write_text("gpt2\n# acme/bad\n")
    assert mentions(check("--file", "list", status=0).out, *facts)


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]
)
def test_a_list_reads_in_any_encoding_and_from_stdin(check, monkeypatch, encoding):
    content = "model\tnote\r\nacme/bad\tcafé\r\n".encode(encoding)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert verdicts(check("acme/good-8b", "--file", "-", "--json", status=1)) == [GOOD, BAD]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "lists no models"),
        (b"PK\x03\x04\x00\x00", "text file"),
        *((text.encode(), cause) for text, cause in REFUSALS),
    ],
)
def test_an_empty_or_doubtful_list_is_an_error_and_no_pass(check, content, cause):
    Path("list").write_bytes(content)
    assert cause in check("--file", "list", status=2).err


def test_no_models_at_all_is_an_error(check):
    assert "no models" in check(status=2).err


def test_near_names_are_suggested_and_never_substituted(check):
    out = check("good-8b", status=1).out
    assert re.search(r"untested +good-8b .*near.* Acme/Good-8B", out)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "2.28.7631.0_aa-transformers-5.10"),
        ("--neuronx-cc 2.28", "2.28.7631.0_aa-transformers-5.10"),
        ("--library-version 5.1", "2.28.7631.0_aa-transformers-5.1"),
        (
            "--neuronx-cc 2.27.1+bb --library-version 5.9 --library Transformers",
            "2.27.1_bb-transformers-5.9.0",
        ),
        ("--neuronx-cc 2.27", r"ambiguous\D*2.27.1\+aa, 2.27.1\+bb\.$"),
        ("--library-version 5.9", r"ambiguous\D*5.9.1, 5.9.0"),
        ("--neuronx-cc 2.2", r"not tested\D*2.28.*bb\.$"),
        ("--neuronx-cc 2.33", r"SDK 2.33.0\D+2.28.7631.0"),
        ("--neuronx-cc 2.28.1", r"SDK 2.28.x\D+2.23.6484.0"),
        ("--neuronx-cc 2.28 --library-version 5.9", r": 5.10, 5.1\."),
        ("--library diffusers", ": transformers"),
    ],
)
def test_a_version_is_a_prefix_of_whole_components(check, options, expected):
    rows = [data.row(neuronx_cc=compiler, library_version=version) for compiler, version in PAIRS]
    chosen = "-transformers-" in expected
    ran = check("acme/model", "--json", *options.split(), rows=rows, status=0 if chosen else 2)
    if chosen:
        assert json.loads(ran.out)["models"][0]["stack"] == expected
    else:
        assert re.search(expected, ran.err)


def test_each_model_is_checked_on_its_own_library_unless_one_is_named(check):
    rows = [data.row(), data.row("acme/painter", library="diffusers", neuronx_cc=data.OLD_CC)]
    assert "2 of 2 models" in check("acme/model", "acme/painter", rows=rows, status=0).out
    check("acme/painter", "--library", "transformers", rows=rows, status=1)
