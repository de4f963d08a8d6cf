import pytest
from playwright.sync_api import expect

from support.browsing import follow, reload
from support.data import OLD, OLD_CC, row
from support.facts import in_order

ROWS = [
    row("a/Orca-7B", neuron_cores=16, wall_time_s=59.0),
    row("a/Orca-70B", "FAIL", neuron_cores=2, wall_time_s=None),
    row("a/Lynx-7B", neuron_cores=4, wall_time_s=600.0),
    row("a/Lynx-1B", "EXCLUDED", selected=True),
]


@pytest.fixture(scope="module")
def site(site_from):
    return site_from([*ROWS, *(each | {"neuronx_cc": OLD_CC} for each in ROWS[:3])])


def shown(page):
    return [name.removeprefix("a/") for name in page.locator("tbody .lead a").all_text_contents()]


def test_the_filter_forgives_as_search_does(visit, site):
    page = visit(site)
    box = page.get_by_role("searchbox", name="Filter models")
    for typed, names in (
        ("orca:7b", ["Orca-7B"]),
        ("(7 B)", ["Orca-7B", "Lynx-7B"]),
        ("zebra", []),
    ):
        box.fill(typed)
        assert shown(page) == names
    box.fill("lynz")
    expect(page.locator(".filters")).to_contain_text(in_order("2 of 4", "near matches"))


def test_the_filter_shows_no_other_model_and_leads_to_the_whole_site(visit, site):
    page = visit(site, "index.html?q=lynx-4")
    assert shown(page) == []
    page.get_by_role("searchbox", name="Filter models").fill("lynx")
    follow(page.locator("main a[href*='search/index.html']"))
    page.wait_for_url("**/search/index.html?q=lynx")


def test_rows_filter_by_status_and_by_most_cores(visit, site):
    page = visit(site)
    page.get_by_label("Most cores").select_option("4")
    assert shown(page) == ["Orca-70B", "Lynx-7B"]
    page.get_by_label("Status").select_option("pass")
    assert shown(page) == ["Lynx-7B"]


@pytest.mark.parametrize(
    ("column", "ascending", "descending"),
    [
        ("Cores", "Orca-70B Lynx-7B Orca-7B Lynx-1B", "Orca-7B Lynx-7B Orca-70B Lynx-1B"),
        ("Wall time", "Orca-7B Lynx-7B Orca-70B Lynx-1B", "Lynx-7B Orca-7B Orca-70B Lynx-1B"),
        ("Model", "Lynx-1B Lynx-7B Orca-7B Orca-70B", "Orca-70B Orca-7B Lynx-7B Lynx-1B"),
        ("Result", "Orca-7B Lynx-7B Orca-70B Lynx-1B", "Lynx-1B Orca-70B Orca-7B Lynx-7B"),
    ],
)
def test_columns_sort_as_numbers_with_empty_cells_last(visit, site, column, ascending, descending):
    page = visit(site)
    for direction, names in (("ascending", ascending), ("descending", descending)):
        page.get_by_role("button", name=column).press("Enter")
        assert shown(page) == names.split()
        expect(page.locator(f"th[aria-sort={direction}]")).to_contain_text(column)


def test_the_state_is_in_the_url_and_survives_a_change_of_stack(visit, site):
    page = visit(site)
    page.get_by_role("searchbox", name="Filter models").fill("7b")
    page.get_by_role("button", name="Cores").click()
    reload(page)
    page.locator(".picker summary").first.click()
    follow(page.get_by_role("link", name=OLD_CC))
    page.wait_for_url(f"**/stacks/{OLD}/index.html?q=7b&sort=cores")
    assert shown(page) == ["Lynx-7B", "Orca-7B"]
    follow(page.locator(".caution a"))
    page.wait_for_url(lambda url: OLD not in url and url.endswith("?q=7b&sort=cores"))


def test_a_filter_in_the_address_that_cannot_be_applied_is_named_until_the_reader_moves_on(
    visit, site
):
    page = visit(site, "index.html?status=x&cores=y&sort=__proto__&size=3&utm_source=mail")
    assert len(shown(page)) == 4
    for pair in ("status=x", "cores=y", "sort=__proto__", "size=3"):
        expect(page.get_by_role("alert")).to_contain_text(pair)
    expect(page.get_by_role("alert")).not_to_contain_text("utm_source")
    page.get_by_label("Status").select_option("pass")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_address_is_read_as_people_type_it(visit, site):
    page = visit(site, "index.html?Status=Passed&cores=16+cores&sort=-Cores")
    assert shown(page) == ["Orca-7B", "Lynx-7B"]
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_long_table_keeps_every_row_in_order(visit, site_from):
    names = [f"m{number}" for number in range(300)]
    page = visit(
        site_from([row(f"a/{name}", run_py=None) for name in names]), "index.html?sort=-model"
    )
    assert shown(page) == names[::-1]
    follow(page.get_by_role("link", name="a/m0", exact=True))
    expect(page.locator("h1")).to_have_text("a/m0")


def test_tables_and_pickers_work_without_javascript(visit, site):
    page = visit(site, java_script_enabled=False)
    page.locator(".picker summary").first.click()
    follow(page.get_by_role("link", name=OLD_CC))
    follow(page.get_by_role("link", name="a/Orca-70B"))
    follow(page.locator(".links a[href$='#stacks']"))
    expect(page.locator(".history .status")).to_have_text(["Fail", "Fail"])
