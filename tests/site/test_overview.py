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
HISTORY_STATUSES = "//table[contains(@class,'history')]//*[contains(@class,'status')]"
LABELS = {"p": "PASS", "f": "FAIL", "x": "EXCLUDED", "o": "FLAKY"}


def history(name, marks, make=row):
    """Make a model's rows. `marks` has a letter for each stack, oldest first, or a dot for none."""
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
    assert grid.ran_same_models == (not {*"x."} & {*marks})


def test_the_grid_has_each_run_model_and_each_cell_leads_to_its_own_result(build):
    site = build(*history("a/b", "xfp"), *history("a/c", "p.p"), *history("a/never", "xxx"))
    page = sites.page(site, STACKS)
    columns = page.xpath("//table[@class='matrix']/thead//a/@href")
    assert [link.split("/")[-2].split("-")[-1] for link in columns] == ["5.2", "5.1", "5.0"]
    assert sites.texts(site, STACKS, "//table[@class='matrix']/tbody//th/a") == ["a/b", "a/c"]
    cells = page.xpath("//table[@class='matrix']//td/a")
    assert [cell.text for cell in cells] == ["Pass", "Fail", "Excluded", "Pass", "Untested", "Pass"]
    assert cells[2].get("href") == "../models/a/b/index.html#excluded"
    assert cells[4].get("href") == "../models/a/c/index.html#no-result"
    for cell in cells[:2]:
        tone = sites.page(site / "stacks", cell.get("href")).find_class("verdict")[0].classes
        assert cell.text.lower() in tone


@pytest.mark.parametrize(("marks", "is_warned"), [("pf", False), ("px", True)])
def test_stacks_warns_of_rates_that_cover_different_models(build, marks, is_warned):
    site = build(*history("a/b", marks), *history("a/c", "pp"))
    assert ("not" in sites.text(site, STACKS, "//*[@class='lede']").split()) == is_warned


def test_the_chart_has_a_bar_for_each_rate_newest_first(build):
    site = build(*history("a/b", "ppf"), *history("a/c", "pff"))
    heights = sites.page(site, STACKS).xpath("//*[@class='bars']//@style")
    assert heights == ["height: 0%", "height: 50%", "height: 100%"]


def test_an_excluded_row_of_an_older_stack_leads_to_its_exclusion(build):
    site = build(row(), row(result="EXCLUDED", neuronx_cc=OLD_CC, selected=True))
    (link,) = sites.page(site, f"stacks/{OLD}/index.html").xpath("//td[@class='lead']/a/@href")
    assert link.endswith("models/acme/model/index.html#excluded")
    assert sites.broken_links(site) == []


def test_a_strip_a_rows_marks_and_a_history_all_start_with_the_newest(build):
    site = build(*history("a/b", "xfp"))
    model = sites.page(site, "models/a/b/index.html")
    statuses = ["pass", "fail", "excluded"]
    assert model.xpath("//*[@class='strip']/*/@class") == statuses
    assert [each.text.lower() for each in model.xpath(HISTORY_STATUSES)] == statuses
    assert sites.page(site, "index.html").xpath("//*[@class='marks']/a/@class") == statuses
    assert "newest" in model.xpath("//*[@class='strip']/*")[0].text_content()


def test_a_model_that_was_only_ever_excluded_reads_excluded_in_its_strip(build):
    site = build(row(), row("a/b-GGUF", "EXCLUDED", task="text-to-image"))
    assert sites.texts(site, "models/a/b-gguf/index.html", "//*[@class='strip']//b") == ["Excluded"]


@pytest.mark.parametrize(("older", "row_count"), [("xxxx", 6), ("xx.x", 10), ("pppp", 10)])
def test_older_stacks_share_a_line_only_if_none_ran_and_all_agree(build, older, row_count):
    site = build(*history("a/b", older + "p" * 6), *history("a/c", "p" * 10))
    assert len(sites.page(site, "models/a/b/index.html").xpath(HISTORY_STATUSES)) == row_count


def test_a_strip_shows_an_own_result_as_own_and_in_order(build):
    Path("own.csv").write_text(
        "model_id,result,neuronx_cc,library,library_version\n"
        "acme/model,fail,2.30.1.0,transformers,5.20.2\n"
    )
    site = build(row(), options=("--own", "own.csv"))
    cells = sites.page(site, "models/acme/model/index.html").xpath("//*[@class='strip']/*")
    assert [(cell.get("class"), "own" in cell.text_content()) for cell in cells] == [
        ("fail", True),
        ("pass", False),
    ]


def test_all_models_offers_the_results_as_csv(build):
    links = sites.page(build(row()), "models/index.html").xpath("//a[@download]/@href")
    assert links == ["../api/v1/results.csv"]


def test_home_gives_the_passing_models_share_of_the_ranked_downloads(hub, lookup):
    lookup("build")
    # 30 and 5 downloads pass, 20 are excluded, and 10 have no row.
    assert "53.8%" in sites.text(Path("site"), "index.html", "//*[@class='score']")


def test_with_no_downloads_home_gives_no_share(build):
    score = sites.text(build(row()), "index.html", "//*[@class='score']")
    assert (score.startswith("100%"), "downloads" in score) == (True, False)


def test_changes_names_the_cause_of_a_regression(build):
    site = build(row(result="FAIL", error="KeyError: 'rope'"), row(neuronx_cc=OLD_CC))
    where = "//*[@data-kind='regressed']//a[contains(@href,'errors/')]"
    assert sites.texts(site, f"stacks/{NEW}/changes/index.html", where) == ["KeyError: 'rope'"]


def test_the_api_page_names_a_model_of_the_data(build):
    assert "Only/One" in sites.text(build(row("Only/One")), "api/index.html")


def test_a_teams_own_home_page_keeps_the_search_box(build):
    Path("docs").mkdir()
    Path("docs/index.md").write_text("# Us")
    Path("my.yml").write_text("docs_dir: docs")
    site = build(row(), options=("--config", "my.yml"))
    assert len(sites.page(site, "index.html").xpath("//form[@role='search']")) == 1


def test_a_count_in_short_is_never_rounded_up():
    counts = (999, 1000, 1999, 999_999, 12_900_000, 3 * 10**9)
    assert [*map(compact, counts)] == ["999", "1k", "1.9k", "999k", "12M", "3B"]
