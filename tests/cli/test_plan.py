"""`check` for a fleet: the plan as text, Markdown, CSV and JSON."""

import csv
import io
import json
from pathlib import Path

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from support import data
from support.data import NEW, OLD, row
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
def check(lookup, kin_site):
    Path("fleet.csv").write_text(FLEET, encoding="utf-8")
    Path("ckpt").mkdir()
    Path("ckpt/config.json").write_text('{"model_type": "orca", "_name_or_path": "a/mid"}')

    def run(*arguments, file="fleet.csv", status=1):
        source = ("--from", kin_site / "snapshot.zip")
        return lookup("check", "--file", file, *arguments, *source, status=status)

    return run


def rendered(text):
    return lxml.html.fromstring(MarkdownIt("commonmark").enable("table").render(text))


def tables(text):
    return [
        [[cell.text_content() for cell in row] for row in table.xpath("tbody/tr")]
        for table in rendered(text).xpath("//table")
    ]


def test_the_json_has_each_models_step_and_the_best_stack(check, kin_site):
    plan = json.loads(check("--all-stacks", "--json").out)
    validator(kin_site, "check").validate(plan)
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
    assert plan["best_stack"] == NEW


def test_plain_text_has_the_steps_and_the_grid(check):
    out = check("--all-stacks").out
    assert (out.count("Next: "), "x+  a/mid-chat" in out) == (8, True)
    assert "It still lacks 6 models: a/mid-chat, a/lynx" in out


def test_the_markdown_opens_with_the_counts(check):
    text = check("--all-stacks", "--format", "markdown").out
    needs, models, _, grid = tables(text)
    assert [count for _, count in needs] == ["2", "2", "0", "1", "2", "1"]
    assert "trn2.3xlarge for 6, trn2.48xlarge for 1, none known for 1" in text
    assert (models[2][0], models[2][-1]) == ("a/lynx", "ValueError: made up")
    assert grid[1] == ["a/mid-chat", "fail", "pass"]


def test_many_stacks_fit_on_a_line(lookup):
    rows = [row(result="FAIL" if n > 44 else "PASS", library_version=f"5.{n}.0") for n in range(48)]
    asked = ("check", "acme/model", "--all-stacks", "--from", data.write(Path("rows"), rows))
    assert max(map(len, lookup(*asked, status=1).out.splitlines())) <= 80
    text = lookup(*asked, "--format", "markdown", status=1).out
    assert tables(text)[-1] == [["acme/model", f"xxx++{' +++++' * 8} +++"]]
    assert "transformers 5.44.0, on which the most pass" in text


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


def test_with_no_pass_there_is_no_stack_that_lacks_anything(check):
    Path("list").write_text("a/lynx\n")
    out = check("--all-stacks", "--format", "markdown", file="list").out
    assert ("No stack has a pass" in out, "lacks" in out) == (True, False)


def test_an_own_result_is_marked_in_both_files_and_gives_its_cause(check):
    Path("own.csv").write_text(
        "model_id,result,neuronx_cc,library,library_version,error\n"
        "a/mid,fail,2.29.1.0,transformers,5.20.2,KeyError: ours\n"
    )
    asked = ("--own", "own.csv", "--neuronx-cc", "2.29", "--all-stacks", "--format")
    _, models, stacks, grid = tables(check(*asked, "markdown").out)
    assert (models[0][-1], grid[0][-1]) == ("KeyError: ours", "fail (own result)")
    assert stacks[-1][1].endswith("(own results only)")
    assert "(own result) Pin" in check(*asked, "csv").out


def test_a_folder_is_never_the_model_of_its_name(check):
    Path("a/mid").mkdir(parents=True)
    Path("a/mid/config.json").write_text("{")
    Path("list").write_text("a/mid\n")
    assert "not a whole config" in check(file="list").err


@given(
    st.lists(st.sampled_from([*"`*_[]()<>|&!#~\\ a", "<b>", "&amp;", "](http://x.y)"])).map("".join)
)
def test_a_users_text_stays_text_in_markdown(text):
    table = markdown.table(["a", "b", "c"], [[markdown.code(text), markdown.text(text), "end"]])
    (row,) = rendered(table).xpath("//tbody/tr")
    assert {each.tag for each in row.iterdescendants()} <= {"td", "code"}
    assert [each.text_content() for each in row[1:]] == [text.strip(), "end"]
    assert row[0].text_content().replace("\\", "") == text.strip().replace("\\", "")
