import zipfile
from pathlib import Path

from playwright.sync_api import expect

from support import sites
from support.browsing import follow


def pasted(page):
    page.evaluate(
        "document.body.append(Object.assign(document.createElement('textarea'), {id: 'pad'}))"
    )
    page.locator("#pad").press("ControlOrMeta+V")
    return page.locator("#pad").input_value()


def test_a_mirror_works_from_home_to_the_script_with_no_network(lookup, visit):
    lookup("mirror", "--sample")
    with zipfile.ZipFile("trainium-lookup.zip") as archive:
        archive.extractall()
    site = Path("trainium-lookup").resolve()
    page = visit(site)
    follow(page.get_by_role("link", name="Trending"))
    page.locator(".picker summary").last.click()
    follow(page.locator(".picker[open] a").last)
    page.get_by_label("Status").select_option("pass")
    follow(page.locator("tbody a").first)
    script = Path(page.url.removeprefix("file://")).with_name("run.py").read_text()
    page.get_by_role("button", name="Copy").last.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert pasted(page) == script
    page.get_by_role("combobox", name="Search models").fill("kraken")
    follow(page.get_by_role("option").first)
    expect(page.locator("h1")).to_contain_text("Kraken")


def test_the_script_downloads_and_copying_needs_no_clipboard_api(visit, sample_site):
    with sites.served(sample_site) as url:
        page = visit(url)
        page.add_init_script("delete Navigator.prototype.clipboard")  # As on plain HTTP.
        follow(page.locator("tr[data-status=pass] a").first)
        with page.expect_download() as download:
            page.get_by_role("link", name="Download run.py").click()
        script = (sample_site / page.url.removeprefix(url)).with_name("run.py")
        assert download.value.path().read_bytes() == script.read_bytes()
        follow(page.locator(".links a[href$='#stacks']"))
        page.locator(".badge summary").click()
        page.get_by_role("button", name="Copy").last.click()
        assert pasted(page).startswith(f"[![Trainium2 result]({url}models/")
