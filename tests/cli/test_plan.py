"""`check` for a fleet: the plan as text, Markdown, CSV and JSON."""

import csv
import io
import json
import re
from pathlib import Path

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from support import data
from support.data import NEW, OLD, row
from support.facts import mentions
from support.schema import validator
from trainium_lookup.support import markdown

FLEET = """\
Team,Model,base_model,Cost
Chat,a/mid,,-5
"Ops, EU",a/mid-chat,,=1+1
# Not yet decided
Search,a/lynx,,"two
lines"
Legal,ours/private,a/small,é
Lab,ours/unknown,n/a,
Lab,./ckpt,,
Both,"a/small, a/large",,
Nobody,,,
"""


@pytest.fixture
def check(lookup, orca_site):
    Path("fleet.csv").write_text(FLEET, encoding="utf-8")
    Path("ckpt").mkdir()
    Path("ckpt/config.json").write_text('{"model_type": "orca", "_name_or_path": "a/mid"}')

    def run(*arguments, file="fleet.csv", status=1):
        source = ("--from", orca_site / "snapshot.zip")
        return lookup("check", "--file", file, *arguments, *source, status=status)

    return run


def rendered(text):
    return lxml.html.fromstring(MarkdownIt("commonmark").enable("table").render(text))


def tables(text):
    return [
        [[cell.text_content() for cell in row] for row in table.xpath("tbody/tr")]
        for table in rendered(text).xpath("//table")
    ]


def test_the_json_has_each_models_step_and_the_best_stack(check, orca_site):
    plan = json.loads(check("--all-stacks", "--json").out)
    validator(orca_site, "check").validate(plan)
    assert [(m["status"], m["source"], *m["next_step"].values()) for m in plan["models"]] == [
        ("pass", "dataset", "run", "a/mid", NEW),
        ("fail", "dataset", "pin", "a/mid-chat", OLD),
        ("fail", "dataset", "replace", "a/mid", NEW),
        ("untested", None, "try", "a/small", NEW),
        ("untested", None, "identify", None, None),
        ("untested", None, "try", "a/mid", NEW),
        ("pass", "dataset", "run", "a/small", NEW),
        ("excluded", "dataset", "pin", "a/large", OLD),
    ]
    assert plan["models"][1]["statuses"] == {NEW: "fail", OLD: "pass"}
    assert plan["stacks"] == [{"id": NEW, "passes": 2}, {"id": OLD, "passes": 2}]
    assert (plan["best_stack"], plan["best_stacks"]) == (NEW, [NEW])


def test_plain_text_has_a_step_for_each_model_that_does_not_pass(check):
    out = check("--all-stacks").out
    assert out.count("Next: ") == 6
    assert "x+  a/mid-chat" in out


def test_the_markdown_groups_the_models_and_keeps_the_teams_columns(check):
    text = check("--format", "markdown").out
    needs, *groups, _, _ = tables(text)
    assert [count for _, count in needs] == ["2", "2", "2", "1", "1"]
    assert [[each[:2] for each in group] for group in groups] == [
        [["a/mid", "Chat"], ["a/small", "Both"]],
        [["a/mid-chat", "Ops, EU"], ["a/large", "Both"]],
        [["ours/private", "Legal"], ["./ckpt", "Lab"]],
        [["a/lynx", "Search"]],
        [["ours/unknown", "Lab"]],
    ]
    assert (text.count(data.NEW_CC), text.count(data.OLD_CC)) == (1, 1)
    replaced = groups[3][0][-1]
    assert "ValueError: made up" in replaced
    assert "“apache-2.0”, not “mit”" in replaced


def test_two_teams_that_use_one_model_each_keep_their_row(check):
    Path("list").write_text("Team,Model\nChat,a/mid\nWeb,a/mid\nWeb,A/MID\n")
    needs, rows = tables(check("--format", "markdown", file="list", status=0).out)
    assert (needs[0][1], [team for _, team, _ in rows]) == ("1", ["Chat", "Web"])


def test_a_row_tells_of_a_failed_base_and_of_an_adapter(check):
    Path("lora").mkdir()
    Path("lora/adapter_config.json").write_text('{"base_model_name_or_path": "a/mid"}')
    Path("list").write_text("model,base_model,path\nus/tuned,a/lynx,\nus/lora,,lora\n")
    _, (tuned, lora), *_ = tables(check("--format", "markdown", file="list").out)
    assert "a/lynx, failed" in tuned[-1]
    assert mentions(lora[-1], "merge", "a/mid")


def test_of_many_stacks_the_markdown_compares_three(lookup):
    rows = [row(result="FAIL" if n > 44 else "PASS", library_version=f"5.{n}.0") for n in range(48)]
    asked = ("check", "acme/model", "--all-stacks", "--from", data.write(Path("rows"), rows))
    assert all(len(line) <= 80 for line in lookup(*asked, status=1).out.splitlines()[3:])
    text = lookup(*asked, "--format", "markdown", status=1).out
    versions = [re.search(r"transformers ([\d.]+)", each[0])[1] for each in tables(text)[-1]]
    assert versions == ["5.44", "5.43", "5.42"]
    assert re.search(r"best stack .* transformers 5\.44 .* 1 \D+ 0\b", text)


@pytest.mark.parametrize("separator", ",;")
def test_the_csv_is_the_teams_table_with_ours_added(check, separator):
    theirs = list(csv.reader(io.StringIO(FLEET)))
    with Path("fleet.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(theirs)
    out = check("--format", "csv").out
    rows = list(csv.reader(io.StringIO(out.removeprefix("\ufeff")), delimiter=separator))
    theirs[2][3], theirs[3] = "'=1+1", [*theirs[3], "", "", ""]
    assert (out[0], [each[:4] for each in rows]) == ("\ufeff", theirs)
    assert rows[0][4:6] == ["trainium_status", "trainium_stack"]
    assert rows[1][4:8] == ["pass", NEW, "trn2.3xlarge", "run"]
    assert (rows[-2][4], rows[-1][4:]) == ("excluded", [""] * 5)
    Path("again.csv").write_text(out, encoding="utf-8", newline="")
    assert check("--format", "csv", file="again.csv").out.count("\r\n") == len(rows)


def test_any_other_list_gives_one_column_and_the_same_exit_status(check):
    Path("list").write_text("a/mid\na/small\n")
    assert check("--format", "csv", file="list", status=0).out.startswith("model,trainium_status")
    assert "Choose one" in check("--format", "csv", "--json", status=2).err


def test_a_comment_after_the_last_row_stays_in_the_csv(check):
    Path("list").write_text("Team,Model\nChat,a/mid\n# Ask in May\n\n")
    assert check("--format", "csv", file="list", status=0).out.endswith("# Ask in May,,,,,,\r\n")


def test_with_no_pass_no_stack_is_recommended(check):
    Path("list").write_text("a/lynx\n")
    out = check("--best-stack", "--format", "markdown", file="list").out
    assert re.search("No stack .*pass", out)
    assert "best stack" not in out


def test_an_own_result_is_marked_in_both_files_and_gives_its_cause(check):
    Path("own.csv").write_text(
        "model_id,result,neuronx_cc,library,library_version,error\n"
        "a/mid,fail,2.29.1.0,transformers,5.20.2,KeyError: ours\n"
    )
    asked = ("--own", "own.csv", "--neuronx-cc", "2.29", "--all-stacks", "--format")
    text = check(*asked, "markdown").out
    (mid,) = (each for table in tables(text)[:-1] for each in table if each[0] == "a/mid")
    assert "fail (own result)" in mid
    assert "KeyError: ours" in mid[-1]
    assert "(own results only)" in text
    assert "(own result) Pin" in check(*asked, "csv").out


@pytest.mark.parametrize("folder", ["ckpt", "missing"])
def test_a_row_with_a_path_gets_own_results_and_never_the_datasets(check, folder):
    Path("list").write_text(f"model,path\na/mid,{folder}\na/mid,\n")

    def sources(*options, status):
        models = json.loads(check("--json", *options, file="list", status=status).out)["models"]
        return [(each["status"], each["source"]) for each in models]

    assert sources(status=1) == [("untested", None), ("pass", "dataset")]
    header = "model_id,result,neuronx_cc,library,library_version\n"
    Path("own.csv").write_text(f"{header}a/mid,pass,{data.OLD_CC},transformers,5.20.2\n")
    assert sources("--own", "own.csv", status=1) == [("untested", None), ("pass", "dataset")]
    assert sources("--own", "own.csv", "--neuronx-cc", "2.9", status=0) == [("pass", "own")] * 2


def test_a_folder_is_never_the_model_of_its_name(check):
    Path("a/mid").mkdir(parents=True)
    Path("a/mid/config.json").write_text("{")
    Path("list").write_text("a/mid\n")
    assert "whole config" in check(file="list").err


@given(
    st.lists(st.sampled_from([*"`*_[]()<>|&!#~\\ a", "<b>", "&amp;", "](http://x.y)"])).map("".join)
)
def test_a_users_text_stays_text_in_markdown(text):
    table = markdown.table(["a", "b", "c"], [[markdown.code(text), markdown.escaped(text), "end"]])
    (row,) = rendered(table).xpath("//tbody/tr")
    assert {each.tag for each in row.iterdescendants()} <= {"td", "code"}
    assert [each.text_content() for each in row[1:]] == [text.strip(), "end"]
    assert row[0].text_content().replace("\\", "") == text.strip().replace("\\", "")
