"""What `pull` and the feed tell of new stacks and changed verdicts."""

import re
from pathlib import Path

import feedparser
import pytest

from support import data
from trainium_lookup.site.outputs import feed

NEXT_CC = "2.29.100.0+aaaaaaaa"


def rows(compiler=data.NEW_CC, **results):
    """One stack's rows: `rows(big="PASS")` is a pass of acme/big."""
    return [data.row(f"acme/{name}", label, neuronx_cc=compiler) for name, label in results.items()]


def changes_in(out):
    return re.findall(r"(?m)^  acme/(\S+): (\w+) -> (\w+)$", out)


@pytest.fixture
def pull(hub, lookup):
    """Publish a file for each table on the Hub, pull, and return what follows the first line."""

    def run(*tables, options=()):
        hub.commit(data.files_of(*tables))
        return lookup("pull", *options).out.partition("\n")[2]

    return run


def test_a_first_pull_and_a_pull_with_no_change_are_short(pull):
    first = pull(rows(big="PASS", small="FAIL"))
    assert "first pull" in first
    assert data.NEW_CC in first
    again = pull(rows(big="PASS", small="FAIL"))
    assert "no verdict changed" in again
    assert (len(first.splitlines()), len(again.splitlines())) == (2, 1)


def test_a_new_stack_is_named_and_lost_passes_come_first(pull):
    old = rows(fixed="FAIL", dropped="PASS", broken="PASS", steady="PASS", idle="EXCLUDED")
    pull(old)
    new = rows(NEXT_CC, fixed="PASS", dropped="EXCLUDED", broken="FAIL", steady="PASS", new="FAIL")
    out = pull(old, new)
    assert NEXT_CC in out.splitlines()[0]
    assert "partial" not in out
    assert changes_in(out) == [
        ("broken", "pass", "fail"),
        ("dropped", "pass", "excluded"),
        ("fixed", "fail", "pass"),
        ("new", "untested", "fail"),
    ]


def test_a_partial_stack_changes_only_the_models_that_it_ran(pull):
    old = rows(a="PASS", b="PASS", c="PASS", d="PASS", e="PASS")
    pull(old)
    out = pull(old, rows(NEXT_CC, a="FAIL"))
    assert NEXT_CC in out.splitlines()[0]
    assert "partial" in out.splitlines()[0]
    assert changes_in(out) == [("a", "pass", "fail")]
    out = pull(old, rows(NEXT_CC, a="FAIL", b="PASS"))
    assert changes_in(out) == []


def test_a_rerun_of_the_same_stack_is_told(pull):
    pull(rows(big="PASS"))
    out = pull(rows(big="PASS"), [data.row("acme/big", "FAIL", tested_at=data.day(25))])
    assert changes_in(out) == [("big", "pass", "fail")]
    assert "New stack" not in out


def test_a_pass_lost_on_an_older_stack_is_told_with_that_stack(pull):
    pull(rows(big="PASS"), rows(data.OLD_CC, big="PASS"))
    out = pull(rows(big="PASS"), rows(data.OLD_CC, big="FAIL"))
    assert changes_in(out) == [("big", "pass", "fail")]
    assert data.OLD_CC in out
    assert data.NEW_CC not in out


def test_a_model_that_left_the_dataset_has_lost_its_pass(pull):
    pull(rows(a="PASS", b="PASS", gone="PASS"))
    assert changes_in(pull(rows(a="PASS", b="PASS"))) == [("gone", "pass", "untested")]


def test_many_changes_fit_on_a_screen_and_the_rest_are_counted(pull):
    before = {f"m{number}": "FAIL" for number in range(60)} | {"last": "PASS"}
    after = dict.fromkeys(before, "PASS") | {"last": "FAIL"}
    pull(rows(**before))
    out = pull(rows(**before), *(rows(f"2.{minor}.1.0", **after) for minor in range(30, 40)))
    named = changes_in(out)
    assert len(out.splitlines()) < 24
    assert named[0] == ("last", "pass", "fail")
    assert f"{len(before) - len(named)} more" in out.splitlines()[-1]


def test_a_restored_snapshot_is_compared_with(hub, lookup, pull):
    hub.commit(data.files_of(rows(big="PASS")))
    lookup("build", "--snapshot", "elsewhere")
    out = pull(rows(big="FAIL"), options=["--restore", "site"])
    assert changes_in(out) == [("big", "pass", "fail")]


def test_a_damaged_snapshot_is_not_compared_with(pull):
    tables = rows(big="PASS"), rows(data.OLD_CC, big="FAIL")
    pull(*tables)
    Path("snapshot/data/0.parquet").write_bytes(b"damaged")
    out = pull(*tables)
    assert "not known" in out
    assert changes_in(out) == []


def test_the_feed_names_the_regressed_and_the_fixed_models(build, monkeypatch):
    monkeypatch.setattr(feed, "MOST_NAMES", 2)
    old = rows(data.OLD_CC, a="PASS", b="PASS", c="PASS", mended="FAIL", steady="PASS")
    site = build(*old, *rows(a="FAIL", b="FAIL", c="FAIL", mended="PASS", steady="PASS"))
    newest, oldest = feedparser.parse((site / "feed.xml").read_bytes()).entries
    regressed, fixed = newest.summary.split("Regressed")[1].split("Fixed")
    assert re.findall(r"acme/\w+|\d+ more", regressed) == ["acme/a", "acme/b", "1 more"]
    assert re.findall(r"acme/\w+", fixed) == ["acme/mended"]
    assert "acme/" not in oldest.summary
