"""The home page's figures, the grid, and what leads from a list to a result."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import sites
from support.data import NEW, OLD, OLD_CC, catalog_of, known, row
from trainium_lookup.catalog.grid import grids_of
from trainium_lookup.present.formats import compact

STACKS = "stacks/index.html"
LABELS = {"p": "PASS", "f": "FAIL", "x": "EXCLUDED", "o": "FLAKY"}


def history(name, marks, make=row):
    """A letter for each stack, oldest first. A dot is no row."""
    return [
        make(name, LABELS[mark], library_version=f"5.{at}")
        for at, mark in enumerate(marks)
        if mark != "."
    ]


@given(st.text("pfxo.", min_size=1, max_size=8))
def test_only_runs_make_a_change_or_a_flip(marks):
    rows = history("a/b", f"{marks}p", known) + history("a/steady", "p" * (len(marks) + 1), known)
    (grid,) = grids_of(catalog_of(*rows))
    found = {each.model.id: (each.has_changed, each.flips) for each in grid.rows}
    decided = "".join(mark for mark in f"{marks}p" if mark in "pf")
    assert found == {
        "a/b": ("f" in marks or "o" in marks, "pf" in decided),
        "a/steady": (False, False),
    }
    assert grid.is_like_for_like == (not {*"x."} & {*marks})


def test_the_grid_has_each_run_model_and_each_cell_leads_to_its_own_result(build):
    site = build(*history("a/b", "xfp"), *history("a/c", "p.p"), *history("a/never", "xxx"))
    page = sites.page(site, STACKS)
    assert sites.texts(site, STACKS, "//table[@class='matrix']//th/a") == [
        *("2.28 · 5.0", "2.28 · 5.1", "2.28 · 5.2", "a/b", "a/c")
    ]
    cells = page.xpath("//table[@class='matrix']//td/a")
    assert [cell.text for cell in cells] == ["Excluded", "Fail", "Pass", "Pass", "Untested", "Pass"]
    assert cells[4].get("href") == "../models/a/c/index.html#no-result"
    for cell in cells[:4]:
        tone = sites.page(site / "stacks", cell.get("href")).find_class("verdict")[0].classes
        assert cell.text.lower() in tone


@pytest.mark.parametrize(
    ("marks", "words"), [("pf", "all ran the same"), ("px", "did not all run")]
)
def test_stacks_says_truly_whether_they_ran_the_same_models(build, marks, words):
    assert words in sites.text(build(*history("a/b", marks), *history("a/c", "pp")), STACKS)


def test_the_chart_puts_each_rate_on_its_scale(build):
    site = build(*history("a/b", "ppf"), *history("a/c", "pff"))
    assert sites.page(site, STACKS).xpath("//circle/@cy") == ["0.0%", "50.0%", "100.0%"]


@pytest.mark.parametrize(("pages", "end"), [("all", f"{OLD}/index.html"), ("runs", "#excluded")])
def test_an_excluded_row_of_an_older_stack_leads_to_its_exclusion(build, pages, end):
    Path("my.yml").write_text(f"plugins: [{{trainium-lookup: {{result_pages: {pages}}}}}]")
    older = row(result="EXCLUDED", neuronx_cc=OLD_CC, selected=True)
    site = build(row(), older, options=("--config", "my.yml"))
    (link,) = sites.page(site, f"stacks/{OLD}/index.html").xpath("//td[@class='lead']/a/@href")
    assert link.endswith(end)
    assert sites.broken_links(site) == []


def test_home_gives_the_passing_models_share_of_the_ranked_downloads(hub, lookup):
    lookup("build")
    # 30 and 5 downloads pass, 20 are excluded, and 10 have no row.
    assert "53.8% of the downloads of the Hub’s top 4" in sites.text(Path("site"), "index.html")


def test_with_no_downloads_home_gives_no_share(build):
    score = sites.text(build(row()), "index.html", "//*[@class='score']")
    assert (score.startswith("100%"), "downloads" in score) == (True, False)


def test_changes_names_the_cause_of_a_regression(build):
    site = build(row(result="FAIL", error="KeyError: 'rope'"), row(neuronx_cc=OLD_CC))
    where = "//*[@data-kind='regressed']//a[contains(@href,'errors/')]"
    assert sites.texts(site, f"stacks/{NEW}/changes/index.html", where) == ["KeyError: 'rope'"]


def test_the_api_page_names_a_model_of_the_data(build):
    assert "to an id, such as Only/One." in sites.text(build(row("Only/One")), "api/index.html")


def test_a_teams_own_home_page_keeps_the_search_box(build):
    Path("docs").mkdir()
    Path("docs/index.md").write_text("# Us")
    Path("my.yml").write_text("docs_dir: docs")
    site = build(row(), options=("--config", "my.yml"))
    assert len(sites.page(site, "index.html").xpath("//form[@role='search']")) == 1


def test_a_count_in_short_is_never_rounded_up():
    counts = (999, 1000, 1999, 999_999, 12_900_000, 3 * 10**9)
    assert [*map(compact, counts)] == ["999", "1k", "1.9k", "999k", "12M", "3B"]
