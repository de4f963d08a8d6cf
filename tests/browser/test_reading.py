"""Moving about the site, on any screen and on paper."""

import re

import pytest
from playwright.sync_api import expect

from support import sites
from support.browsing import follow, go_back, reload
from support.data import NEW, NEW_CC, OLD_CC, row

PHONE = {"width": 375, "height": 667}
RANKING = "tasks/text-generation/trending/index.html"
WAIT_FOR_TWO_FRAMES = """new Promise(done =>
    requestAnimationFrame(() => requestAnimationFrame(done)))"""
TOP_ROW = """() => [...document.querySelectorAll("tbody .lead a")]
    .find(link => link.getBoundingClientRect().top > 100).textContent"""


def test_filters_and_order_survive_a_change_of_tab_or_task(visit, sample_site):
    page = visit(sample_site)
    page.get_by_label("Status").select_option("pass")
    page.get_by_role("button", name="Cores").click()
    for name in ("Trending", "image-text-to-text", "Selected", "Downloads"):
        follow(page.get_by_role("link", name=name, exact=True))
    assert page.url.endswith("downloads/index.html?status=pass&sort=cores")
    expect(page.get_by_label("Status")).to_have_value("pass")


def test_switching_compiler_and_back_returns_to_the_same_stack(visit, build):
    older = {"library_version": "5.9.0"}
    page = visit(build(row(), row(**older), row(neuronx_cc=OLD_CC, **older)))
    for compiler in (OLD_CC, NEW_CC):
        page.locator(".picker summary").first.click()
        follow(page.get_by_role("link", name=compiler))
    assert page.url.endswith(f"stacks/{NEW}/index.html")


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 800}], ids=["phone", "desk"])
@pytest.mark.parametrize("path", [RANKING, "models/index.html"])
def test_back_and_reload_keep_the_place_in_a_long_table(visit, sample_site, path, viewport):
    with sites.served(sample_site) as url:
        page = visit(url, path, viewport=viewport)
        if path != RANKING:
            page.get_by_role("button", name="Show more").click()
        link = page.locator("tbody .lead a").nth(160)
        for _ in range(3):  # The rows around it take their real heights.
            link.evaluate("link => link.scrollIntoView({block: 'center'})")
            page.evaluate(WAIT_FOR_TWO_FRAMES)
        top = page.evaluate(TOP_ROW)
        reload(page)
        page.wait_for_function(f"top => ({TOP_ROW})() === top", arg=top)
        follow(link)
        page.wait_for_url("**/models/*/*/**")
        go_back(page)
        page.wait_for_function(f"top => ({TOP_ROW})() === top", arg=top)


def test_a_link_to_a_folded_group_opens_it(visit, sample_site):
    stack = sites.api(sample_site, "index")["stacks"][0]["id"]
    page = visit(sample_site, f"stacks/{stack}/changes/index.html#library-newly-run")
    expect(page.locator("#library-newly-run table")).to_be_in_viewport()


def test_a_long_picker_opens_at_the_current_stack(visit, build):
    site = build(*(row(neuronx_cc=f"2.{minor}.0") for minor in range(24)))
    page = visit(site, "stacks/2.0.0-transformers-5.20.2/index.html")
    page.locator(".picker summary").first.click()
    expect(page.locator(".picker[open] [aria-current]")).to_be_in_viewport()


def test_a_picker_closes_when_the_focus_leaves_it(visit, sample_site):
    page = visit(sample_site)
    page.locator(".picker summary").last.press("Enter")
    page.locator(".picker[open] a").last.focus()
    page.keyboard.press("Tab")
    expect(page.locator(".picker[open]")).to_have_count(0)


@pytest.mark.parametrize("path", ["index.html", RANKING, "models/index.html"])
def test_a_phones_first_screen_has_a_model(visit, sample_site, path):
    page = visit(sample_site, path, viewport=PHONE)
    expect(page.locator("tbody .lead a").first).to_be_in_viewport(ratio=1)


def test_a_phones_home_has_the_search_three_models_and_every_way_to_sort(visit, sample_site):
    page = visit(sample_site, viewport={"width": 375, "height": 812})
    shown = (
        page.get_by_role("combobox", name="Search models"),
        page.locator("tbody tr").nth(2),
        *page.locator("thead button:visible").all(),
    )
    for each in shown:
        expect(each).to_be_in_viewport(ratio=1)


def test_a_phones_first_screen_has_a_failures_deciding_line(visit, build):
    error = "a line\n" * 200 + f"ValueError: {'a long reason ' * 90}"
    page = visit(
        build(row(result="FAIL", error=error)), "models/acme/model/index.html", viewport=PHONE
    )
    expect(page.locator(".deciding")).to_be_in_viewport(ratio=1)


def test_paper_has_the_whole_script_and_the_versions(visit, sample_site):
    passed = next(m for m in sites.api(sample_site, "models")["models"] if m["status"] == "pass")
    path = f"models/{passed['model_id'].lower()}/index.html"
    page = visit(sample_site, path, java_script_enabled=False)
    page.emulate_media(media="print")
    expect(page.locator(".steps .facts")).to_be_visible()
    script = page.locator("[data-script]")
    assert script.evaluate(
        "code => code.clientHeight > 500 && code.clientHeight >= code.scrollHeight"
    )


def test_a_cards_figures_have_labels(visit, sample_site):
    page = visit(sample_site, viewport=PHONE)
    label = "cell => getComputedStyle(cell, '::after').content"
    assert "time" in page.locator("td.time").first.evaluate(label)
    assert "device memory" in page.locator("td.memory").first.evaluate(label)


def test_names_get_the_room_in_a_ranking_at_1000_px(visit, sample_site):
    page = visit(sample_site, RANKING, viewport={"width": 1000, "height": 700})
    assert page.locator("td.lead").first.bounding_box()["width"] > 340


def test_printing_from_dark_mode_gives_dark_text(visit, sample_site):
    page = visit(sample_site, color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator("h1")).to_have_css("color", "rgb(26, 33, 48)")


@pytest.mark.parametrize("path", [f"{NEW}/index.html", "index.html"])
def test_from_a_disk_the_script_is_saved_and_copied_as_it_is(visit, build, path):
    script = "x = 1\x0c\n# \u202e é\n"
    page = visit(build(row(run_py=script)), f"models/acme/model/{path}")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download run.py").click()
    assert download.value.suggested_filename == "run.py"
    assert download.value.path().read_bytes() == script.encode()
    page.evaluate("navigator.clipboard.writeText = async text => { window.copied = text }; 0")
    page.locator(".highlight .copier").dispatch_event("click")
    assert page.evaluate("window.copied") == script
    expect(page.get_by_text("Paste this Markdown")).to_be_hidden()


def test_nothing_needs_a_browser_newer_than_2022():
    too_new = r"light-dark\(|color-mix\(|:has\(|\(width [<>]|\(\?<[=!]|toSorted|findLast|groupBy"
    for path in (sites.ROOT / "site_src/assets").rglob("*.*"):
        assert re.findall(too_new, path.read_text()) == [], path
