import re
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from support import sites
from support.browsing import follow, reload
from support.data import NEW, NEW_CC, row

PHONE, DESK = {"width": 375, "height": 700}, {"width": 1280, "height": 800}
BACKGROUND = "getComputedStyle(document.body).backgroundColor"
LIGHT, DARK = "rgb(255, 255, 255)", "rgb(18, 22, 31)"


def kinds_of_page(site):
    stack, *_, older = (each["id"] for each in sites.api(site, "index")["stacks"])
    results = sites.api(site, f"stacks/{stack}")["results"]
    by_status = {result["status"]: result for result in results}
    related = next(
        path
        for path in sorted(site.glob("models/*/*/index.html"))
        if b"Related" in path.read_bytes()
    )
    models = "%0A".join(["no/such", *(result["model_id"] for result in by_status.values())])
    return [
        *(f"{folder}index.html" for folder in ("", "stacks/", "about/", "api/")),
        *("models/index.html", "architectures/index.html", "errors/index.html"),
        sites.api(site, "errors")["causes"][0]["page"],
        "models/example-labs/gnome-3-400b-chat/index.html",
        by_status["fail"]["page"].replace(f"{stack}/", ""),
        "tasks/image-text-to-text/trending/index.html",
        *(f"stacks/{stack}/{view}/index.html" for view in ("changes", "failures")),
        *(result["page"] for status, result in by_status.items() if status != "excluded"),
        by_status["pass"]["page"].replace(f"{stack}/", ""),
        f"stacks/{older}/index.html",
        next(
            each["page"]
            for each in sites.api(site, f"stacks/{older}")["results"]
            if each["status"] == "pass"
        ),
        related.relative_to(site).as_posix(),
        "search/index.html?q=grifin",
        f"check/index.html#models={models}",
        "404.html",
    ]


def serious_violations(page):
    # Only the faults leave the page: the whole report takes long to hand over.
    page.evaluate(AXE_SCRIPT)
    return page.evaluate("""async () => (await axe.run({resultTypes: ["violations"]})).violations
        .filter(each => ["serious", "critical"].includes(each.impact))
        .map(each => [location.href, each.id, each.nodes[0].html])""")


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.fixture
def rarer_pages(build):
    """Build what the sample lacks: own results, and too many stacks for words in the grid."""
    Path("own.csv").write_text(
        "model_id,result,neuronx_cc,library,library_version,error,note\n"
        f"acme/model,fail,{NEW_CC},transformers,5.20.2,ValueError: made up,Our run\n"
        f"ours/bot,pass,{NEW_CC},transformers,5.20.2,,\n"
    )
    older = (row(result="FAIL" if n % 2 else "PASS", library_version=f"5.{n}") for n in range(12))
    site = build(row(), *older, options=("--own", "own.csv"))
    folders = ("models/acme/model", f"models/acme/model/{NEW}", "models/ours/bot", "stacks")
    return site, [f"{folder}/index.html" for folder in folders]


LOOKS = [{"color_scheme": "light", "viewport": DESK}, {"color_scheme": "dark", "viewport": PHONE}]


def test_own_results_and_a_dense_grid_are_accessible_and_fit(visit, rarer_pages):
    site, paths = rarer_pages
    with sites.served(site) as url:
        for page in (visit(url, **look) for look in LOOKS):
            for path in paths:
                page.goto(url + path)
                assert (serious_violations(page), overflows(page)) == ([], False)


@pytest.mark.parametrize("viewport", [PHONE, DESK], ids=["phone", "desk"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_of_page_is_accessible_and_fits(visit, sample_site, scheme, viewport):
    with sites.served(sample_site) as url:
        page = visit(url, color_scheme=scheme, viewport=viewport)
        page.locator(".picker summary").first.click()
        violations = serious_violations(page)
        page.get_by_role("combobox", name="Search models").fill("grifin")
        expect(page.get_by_role("listbox")).to_be_visible()
        page.keyboard.press("ArrowDown")
        violations += serious_violations(page)
        assert not overflows(page)
        for path in kinds_of_page(sample_site):
            page.goto(url + path)
            if "?" in path:
                expect(page.locator("main .hit").first).to_be_visible()
            violations += serious_violations(page)
            assert not overflows(page), path
    assert violations == []


def test_long_and_hostile_text_neither_overflows_nor_runs(visit, hostile_site):
    page = visit(hostile_site, viewport=PHONE)
    # A forwarding page leaves before it can be looked at. The page that it leads to is here too.
    pages = hostile_site.rglob("index.html")
    paths = [path.as_uri() for path in pages if b'http-equiv="refresh"' not in path.read_bytes()]
    root = hostile_site.as_uri()
    for url in (
        *paths,
        f"{root}/search/index.html?q=acme",
        f"{root}/check/index.html#models=acme/label%0Aacme/reason",
    ):
        page.goto(url)
        if "?" in url:
            expect(page.locator("main .hit")).to_have_count(4)
        assert not overflows(page), url
        assert page.evaluate("window.ran") is None


def test_the_header_is_one_line_on_a_tablet(visit, sample_site):
    page = visit(sample_site, viewport={"width": 800, "height": 600})
    assert page.locator("header").bounding_box()["height"] < 70
    assert not overflows(page)


def test_the_header_has_room_for_own_results_and_the_search_box(visit, rarer_pages):
    page = visit(rarer_pages[0], "stacks/index.html")
    for width in (800, 1000, 1200):
        page.set_viewport_size({"width": width, "height": 600})
        assert page.locator("header").bounding_box()["height"] < 70, width
        assert page.locator("header .finder").bounding_box()["width"] > 100, width


def test_the_scheme_follows_the_system_until_the_reader_chooses(visit, anywhere):
    page = visit(anywhere, color_scheme="dark")
    assert page.evaluate(BACKGROUND) == DARK
    page.get_by_role("button", name="Switch to light mode").click()
    follow(page.get_by_role("link", name="Stacks"))
    expect(page.locator("body")).to_have_css("background-color", LIGHT)
    page.get_by_role("button", name="Switch to dark mode").click()
    page.emulate_media(color_scheme="light")
    expect(page.locator("body")).to_have_css("background-color", LIGHT)


def test_the_scheme_follows_the_system_without_javascript(visit, sample_site):
    assert (
        visit(sample_site, color_scheme="dark", java_script_enabled=False).evaluate(BACKGROUND)
        == DARK
    )


def test_each_status_has_its_own_word_and_shape(visit, sample_site):
    page = visit(sample_site, "about/index.html")
    look = (
        "all => all.map(each => [each.textContent, getComputedStyle(each, '::before').maskImage])"
    )
    words, shapes = zip(*page.locator(".status").evaluate_all(look), strict=True)
    assert len(set(words)) == len(set(shapes) - {"none"}) == 5


def test_a_relatives_pass_has_neither_the_colour_nor_the_mark_of_one(visit, orca_site):
    page = visit(orca_site, "models/a/tuned/index.html")
    look = "each => [getComputedStyle(each).color, getComputedStyle(each, '::before').display]"
    ink = page.locator("h1").evaluate(look)[0]
    assert page.locator("#evidence .pass").first.evaluate(look) == [ink, "none"]


def test_bars_draw_the_counts_and_state_the_denominator(visit, sample_site):
    counts = sites.api(sample_site, "index")["stacks"][0]["counts"]
    run = sum(counts.values()) - counts["excluded"]
    newest = visit(sample_site, "stacks/index.html").locator("table.stacks tbody tr").first
    expect(newest).to_contain_text(re.compile(rf"\b{counts['pass']} \D*{run} models"))
    bar, passed = (newest.locator(each).bounding_box()["width"] for each in ("svg", "rect.pass"))
    assert passed / bar == pytest.approx(counts["pass"] / run, abs=0.01)


@pytest.mark.parametrize(("hours", "stale"), [(14 * 24 - 1, False), (14 * 24 + 1, True)])
def test_old_data_says_so_by_the_readers_clock(visit, sample_site, hours, stale):
    pulled_at = datetime.fromisoformat(sites.api(sample_site, "index")["dataset"]["pulled_at"])
    page = visit(sample_site)
    page.clock.set_fixed_time(pulled_at + timedelta(hours=hours))
    reload(page)
    expect(page.locator("footer")).to_contain_text(f"pulled {pulled_at:%Y-%m-%d}")
    assert page.get_by_text("out of date").is_visible() == stale
