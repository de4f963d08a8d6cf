import pytest
from playwright.sync_api import expect

from support.browsing import follow


def shown(page):
    return [name.removeprefix("a/") for name in page.locator("tbody .lead a").all_text_contents()]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("license=apache-2.0&size=10&status=pass&instance=trn2.3xlarge", ["small", "mid"]),
        ("status=PASS&size=10B&license=Apache-2.0&instance=TRN2.3xlarge", ["small", "mid"]),
        ("Licence=APACHE-2.0&min-size=1+billion&size=10000000000", ["mid"]),
        ("size=700M", ["small"]),
        ("architecture=lynx", ["lynx"]),
        ("architecture=unheard-of", []),
        ("task=automatic-speech-recognition", ["hearing"]),
        ("size=0.7", ["small"]),
        ("license=apache-2.0&min_size=1&size=10", ["mid"]),
        ("q=mid&status=fail", ["mid-chat"]),
        (
            "status=excluded&architecture=orca&sort=-size",
            ["huge", "larger", "large", "tuned", "packed"],
        ),
    ],
)
def test_the_address_holds_the_filters(visit, orca_site, query, names):
    page = visit(orca_site, f"models/index.html?{query}")
    assert shown(page) == names
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(
    "pair",
    ["size=10GB", "size=1,5", "size=0", "size=-3", "status=fail", "colour=<b>", "constructor=1"],
)
def test_a_filter_that_cannot_be_applied_is_named_and_the_others_hold(visit, orca_site, pair):
    page = visit(orca_site, f"models/index.html?status=pass&{pair}")
    expect(page.get_by_role("alert")).to_contain_text(pair)
    assert set(page.locator("tbody .status").all_text_contents()) == {"Pass"}


def test_an_architecture_leads_to_its_models_and_a_filter_enters_the_address(visit, orca_site):
    page = visit(orca_site)
    follow(page.get_by_role("link", name="Architectures"))
    follow(page.get_by_role("link", name="9 models"))
    page.get_by_label("Licence").select_option("apache-2.0")
    assert shown(page) == ["small", "mid", "large"]
    assert page.url.endswith("?architecture=orca&license=apache-2.0")


def test_the_most_downloaded_come_first_and_the_rest_show_on_request(visit, sample_site):
    page = visit(sample_site, "models/index.html")
    while (more := page.get_by_role("button", name="Show more")).is_visible():
        more.click()
    cells = page.locator("[data-label=Downloads]").all_text_contents()
    downloads = [int(cell.replace(",", "")) for cell in cells]
    assert downloads == sorted(downloads, reverse=True)
    expect(page.locator(".filters")).to_contain_text(f"{len(downloads)} models")
