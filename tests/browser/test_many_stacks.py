"""Finding one's way on a site with many stacks, two libraries and a partial stack."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from support import sites
from support.browsing import follow, go_back
from support.data import row

PARTIAL = "2.12-transformers-5.1"
COMPLETE = "2.11-transformers-5.1"
DIFFUSERS = "2.11-diffusers-0.30"
RANKING = "tasks/text-generation/downloads/index.html"
PHONE = {"width": 375, "height": 667}
LONG_TASK = "automatic-speech-recognition"


def rows_on(compiler, count, result="PASS"):
    stack = {"neuronx_cc": compiler, "library_version": "5.1"}
    return [row(f"a/m{n:02}", result, run_py=None, **stack) for n in range(count)]


@pytest.fixture(scope="module")
def site(site_from):
    painter = {"library": "diffusers", "library_version": "0.30", "task": "text-to-image"}
    return site_from(
        [
            *rows_on("2.12", 2),
            *rows_on("2.11", 60),
            row("a/ear", neuronx_cc="2.11", library_version="5.1", task=LONG_TASK),
            *rows_on("2.10", 30, "FAIL"),
            *rows_on("2.9", 15),
            *(each for minor in range(9) for each in rows_on(f"2.{minor}", 1)),
            *(
                row("a/painter", neuronx_cc=cc, **painter)
                for cc in ("2.11", "2.10.5", "2.3", "2.2")
            ),
        ]
    )


def stack_of(page):
    return page.locator(".pickers").get_attribute("data-stack")


@pytest.mark.parametrize("path", ["index.html", RANKING])
def test_a_list_opens_on_the_newest_complete_stack_and_links_to_the_partial_one(visit, site, path):
    page = visit(site, path)
    assert stack_of(page) == COMPLETE
    expect(page.locator(".pickers .caution")).to_have_count(0)
    follow(page.locator("p").get_by_role("link", name="partial"))
    assert page.url.endswith(f"stacks/{PARTIAL}/{path}")
    expect(page.locator(".caution")).to_contain_text("partial")
    expect(page.locator(".rate")).to_have_count(0)


@pytest.mark.parametrize("view", ["index.html", RANKING, "changes/index.html"])
def test_the_link_to_the_complete_stack_keeps_the_view_and_its_filters(visit, site, view):
    page = visit(site, f"stacks/{PARTIAL}/{view}?status=pass&sort=-model")
    follow(page.locator("p.caution a"))
    assert page.url.endswith(f"stacks/{COMPLETE}/{view}?status=pass&sort=-model")


def test_the_partial_stack_is_marked_wherever_it_is_shown_or_can_be_picked(site):
    in_picker = f"//*[@class='picker']//a[contains(@href,'{PARTIAL}')]"
    for path, where in (
        (f"stacks/{COMPLETE}/index.html", in_picker),
        (f"stacks/{PARTIAL}/index.html", "//title"),
        ("stacks/index.html", f"//thead//a[contains(@href,'{PARTIAL}')]"),
        ("models/a/m05/index.html", "//*[@class='strip']/*[1]"),
        ("models/a/m05/index.html", "(//table[contains(@class,'history')]//td)[1]"),
    ):
        assert "partial" in sites.text(site, path, where), (path, where)


def test_all_models_marks_the_rows_that_come_from_the_partial_stack(visit, site):
    marked = visit(site, "models/index.html").locator("tbody tr", has_text="partial")
    expect(marked.locator(".lead a")).to_have_text(["a/m00", "a/m01"])


@pytest.mark.parametrize(
    ("stack", "library"), [(COMPLETE, "transformers"), (DIFFUSERS, "diffusers")]
)
def test_choosing_a_compiler_never_switches_the_library(visit, site, stack, library):
    page = visit(site, f"stacks/{stack}/index.html")
    links = page.locator(".picker").first.locator("a").all()
    assert len(links) > 1
    assert all(f"-{library}-" in link.get_attribute("href") for link in links)


def test_another_library_can_be_picked_on_a_compiler_that_lacks_it(visit, site):
    page = visit(site, f"stacks/2.9-transformers-5.1/{RANKING}")
    page.locator(".picker summary").last.click()
    follow(page.get_by_role("link", name="diffusers"))
    assert page.url.endswith(f"stacks/{DIFFUSERS}/tasks/text-to-image/downloads/index.html")


def test_every_task_stays_on_offer_once_a_library_is_picked(visit, site):
    page = visit(site, f"stacks/{DIFFUSERS}/tasks/text-to-image/downloads/index.html?q=m0")
    expect(page.locator(".chips a")).to_have_count(3)
    follow(page.get_by_role("link", name="text-generation"))
    assert page.url.endswith(f"stacks/{COMPLETE}/{RANKING}?q=m0")


def test_home_leads_to_the_second_library(visit, site):
    page = visit(site)
    follow(page.locator("p").get_by_role("link", name="diffusers"))
    assert stack_of(page) == DIFFUSERS


def test_no_link_is_broken(site):
    assert sites.broken_links(site) == []


@pytest.mark.parametrize("width", [1000, 1280])
def test_a_tasks_name_fits_on_one_line_of_the_home_table(visit, site, width):
    page = visit(site, viewport={"width": width, "height": 800})
    long, short = (page.locator("td.task", has_text=name).first for name in (LONG_TASK, "text-"))
    assert long.bounding_box()["height"] == short.bounding_box()["height"]
    assert long.evaluate("cell => cell.scrollWidth <= cell.clientWidth")


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 800}], ids=["phone", "desk"])
def test_back_keeps_the_place_in_the_grid(visit, site, viewport):
    page = visit(site, "stacks/index.html", viewport=viewport)
    page.locator(".grid-frame").first.evaluate("frame => frame.scrollTo(0, frame.scrollHeight)")
    cell = page.locator(".matrix tr", has_text="a/m45").locator(".cell").last
    expect(cell).to_be_visible()
    cell.hover()
    before = cell.bounding_box()
    follow(cell)
    go_back(page)
    page.wait_for_function(
        """([cell, before]) => {
            const now = cell.getBoundingClientRect();
            return Math.hypot(now.x - before.x, now.y - before.y) < 3;
        }""",
        arg=[cell.element_handle(), before],
    )


def test_back_keeps_a_group_of_changes_open(visit, site):
    page = visit(site, f"stacks/{COMPLETE}/changes/index.html")
    page.locator("[data-kind=fixed] summary").click()
    link = page.locator("[data-kind=fixed]").get_by_role("link", name="a/m20")
    follow(link)
    go_back(page)
    expect(link).to_be_in_viewport()


def test_the_grid_reads_its_address_in_any_case_and_names_the_rest(visit, site):
    page = visit(site, "stacks/index.html?show=Flips&status=pass")
    expect(page.get_by_role("radio", name="Flip")).to_be_checked()
    expect(page.get_by_role("alert")).to_contain_text("status=pass")


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] - 1 and other[start] < one[start] + one[size] - 1
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("width", [320, 375, 800])
def test_a_charts_labels_do_not_overlap_or_leave_the_screen(visit, site, width):
    page = visit(site, "stacks/index.html", viewport={"width": width, "height": 700})
    boxes = [each.bounding_box() for each in page.locator(".bars :is(.value, .name):visible").all()]
    assert len(boxes) >= 10
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    assert all(0 <= box["x"] <= width - box["width"] for box in boxes)
