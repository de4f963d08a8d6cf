"""The grid and the lists of causes, in a browser."""

import pytest
from playwright.sync_api import expect

from support import sites
from support.browsing import reload
from support.data import row
from support.facts import in_order

HISTORIES = {"a/steady": "ppp", "a/broke": "ppf", "a/gap": "pxp", "a/flaky": "pfp"}
LABELS = {"p": "PASS", "f": "FAIL", "x": "EXCLUDED"}
NAMES = ".matrix tbody th a:visible"


@pytest.fixture(scope="module")
def grid_site(site_from):
    return site_from(
        [
            row(name, LABELS[mark], library_version=f"5.{at}")
            for name, marks in HISTORIES.items()
            for at, mark in enumerate(marks)
        ]
    )


@pytest.mark.parametrize("scripts", [True, False])
def test_the_grid_narrows_with_scripts_or_without(visit, grid_site, scripts):
    page = visit(grid_site, "stacks/index.html", java_script_enabled=scripts)
    page.get_by_role("radio", name="All").press("ArrowRight")
    expect(page.locator(NAMES)).to_have_text(["a/broke", "a/flaky"])
    page.locator("label[for=show-flips]").click()
    expect(page.locator(NAMES)).to_have_text(["a/flaky"])


def test_the_grid_keeps_its_state_and_arrow_keys_pass_over_hidden_rows(visit, grid_site):
    page = visit(grid_site, "stacks/index.html?show=changed")
    page.get_by_role("link", name="a/broke").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_attribute("title", in_order("Fail", "2.28", "5.1"))
    page.get_by_label("Filter the grid").fill("FLA")
    reload(page)
    expect(page.locator(NAMES)).to_have_text(["a/flaky"])
    expect(page.locator(".grids [role=status]")).to_have_text("1 of 4 models")


def test_a_wide_grid_draws_more_rows_as_it_is_scrolled(visit, build):
    first = (row(f"a/{n:02}", run_py=None, library_version="5.0") for n in range(60))
    site = build(*first, *(row("a/00", library_version=f"5.{n}") for n in range(1, 10)))
    page = visit(site, "stacks/index.html")
    last = page.locator(".matrix tbody tr").last
    expect(last).to_be_hidden()
    page.locator(".grid-frame").evaluate("frame => { frame.scrollTop = frame.scrollHeight }")
    expect(last).to_be_visible()


def test_causes_sort_by_the_downloads_of_their_models(visit, sample_site):
    downloads = {
        m["model_id"]: m["downloads"] or 0 for m in sites.api(sample_site, "models")["models"]
    }
    causes = sites.api(sample_site, "errors")["causes"]
    newest = sites.api(sample_site, "index")["stacks"][0]["id"]
    for path, stack in (
        ("errors/index.html", ""),
        (f"stacks/{newest}/failures/index.html", newest),
    ):
        reach = {
            cause["title"]: sum(downloads[name] for name in names)
            for cause in causes
            if (names := {r["model_id"] for r in cause["results"] if stack in ("", r["stack"])})
        }
        page = visit(sample_site, path)
        page.get_by_label("Sort causes").select_option("downloads")
        reload(page)
        titles = page.locator("[data-causes] :is(h2 > a, li[data-text] > a)")
        expect(titles).to_have_text(sorted(reach, key=reach.get, reverse=True))
