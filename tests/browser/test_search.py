"""The search box and the search page. What a query finds is tested in tests/search."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support import data, search_cases, sites
from support.browsing import follow, go_back


@pytest.fixture(scope="module")
def site(site_from):
    return site_from(search_cases.ROWS)


def test_copies_are_folded_under_their_original_and_stay_unfolded_after_back(visit, wren_site):
    page = visit(wren_site, "search/index.html?q=wren")
    names = page.locator("main .hit b:visible")
    expect(names).to_have_text(
        [
            *(f"maker/Wren-{size}" for size in ("7B", "40B-A3B", "1B")),
            "tuner/Tuner-Wren-7B",
            "tuner/Wren-7B-Spark",
        ]
    )
    page.get_by_text("Copies and quantizations").click()
    follow(page.get_by_role("link", name="copier/Wren-7B"))
    expect(page.locator("h1")).to_have_text("copier/Wren-7B")
    go_back(page)
    expect(names).to_have_count(7)


def test_a_query_by_licence_and_size_opens_the_models_that_it_counted(visit, orca_site):
    page = visit(orca_site, "search/index.html?q=apache+over+1b")
    hit = page.locator("main .hit").first
    passes, count = map(int, re.search(r"(\d+) of (\d+) models", hit.text_content()).groups())
    follow(hit)
    expect(page.locator("tbody tr")).to_have_count(count)
    expect(page.locator("tbody .status.pass")).to_have_count(passes)
    assert 0 < passes < count


def test_an_own_result_is_found_and_never_shown_as_the_status(build, visit):
    Path("own.csv").write_text(
        "model_id,result,neuronx_cc,library,library_version\n"
        f"team/bot,pass,{data.NEW_CC},transformers,5.20.2\n"
    )
    site = build(data.row("a/orca"), options=["--own", "own.csv"])
    for path, entry in (("search", "main .hit"), ("models", "tbody tr")):
        found = visit(site, f"{path}/index.html?q=bot").locator(entry).first
        expect(found).to_contain_text("Own result: pass")
        expect(found.locator(".status")).to_have_text("Untested")


def test_an_architecture_is_a_link_with_no_status(visit, wren_site):
    page = visit(wren_site, "search/index.html?q=FlockForCausalLM")
    address = "models/index.html?architecture=wren_moe"
    hit = page.locator("main .topic").first
    expect(hit).to_have_attribute("href", f"{wren_site.as_uri()}/{address}")
    expect(hit.locator(".status")).to_have_count(0)


def test_a_phrase_of_an_error_leads_to_its_cause(visit, wren_site):
    page, query = visit(wren_site), "tile of 96 rows exceeds"
    page.get_by_role("combobox", name="Search models").fill(query)
    expect(page.locator(".finder [role=status]")).to_contain_text(query)
    follow(page.locator(".finder .hit").first)
    expect(page.locator("h1")).to_contain_text("NCC_EBIG007")


def test_a_topic_leads_only_when_no_model_is_found(visit, wren_site):
    page = visit(wren_site)
    for typed, first in (("wren_moe", "Architecture"), ("WrenMoeModel", "maker/Wren-40B-A3B")):
        page.get_by_role("combobox", name="Search models").fill(typed)
        expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text(first)


def test_the_box_says_that_its_index_is_loading(visit, site):
    with sites.served(site) as url:
        page, held = visit(url), []
        page.route("**/data/search.js", lambda route: held.append(route))
        with page.expect_request("**/data/search.js"):
            page.get_by_role("combobox", name="Search models").fill("gpx2")
        status = page.locator(".finder [role=status]")
        expect(status).to_contain_text("Loading")
        page.unroute("**/data/search.js")
        expect(page.locator(".finder .hit").first).to_contain_text("open/gpx2")


def test_the_box_works_by_keyboard_and_loads_its_index_late(visit, anywhere):
    page = visit(anywhere, "stacks/index.html")
    box = page.get_by_role("combobox", name="Search models")
    assert page.evaluate("typeof lunr + typeof Lookup.data.search") == "undefinedundefined"
    page.keyboard.press("/")
    page.keyboard.type("griffin 70b")
    options = page.get_by_role("option")
    expect(options.first).to_contain_text("Pass")
    expect(options.first).to_contain_text("text-generation · 8 cores")
    expect(box).to_have_attribute("aria-expanded", "true")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    expect(box).to_have_attribute("aria-activedescendant", options.first.get_attribute("id"))
    name = options.first.locator("b").text_content()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(name)


def test_escape_closes_the_list_and_enter_opens_the_shareable_page(visit, site):
    page = visit(site)
    page.get_by_role("combobox", name="Search models").fill("lynz 3.2")
    expect(page.get_by_role("option").first).to_contain_text("Near match")
    page.keyboard.press("Escape")
    expect(page.get_by_role("listbox")).to_be_hidden()
    page.keyboard.press("Enter")
    page.wait_for_url("**/search/index.html?q=lynz+3.2")
    expect(page.locator("main a").first).to_contain_text("meta-lynx/Lynx-3.2-1B")


def test_a_search_with_no_hit_names_the_tested_tasks_and_links_to_the_hub(visit, site):
    page = visit(site, "search/index.html?q=<img src=x>SDXL")
    summary = page.locator("main [role=status]")
    expect(summary).to_contain_text("<img src=x>SDXL")
    expect(summary).to_contain_text("text-generation")
    expect(page.locator("main .status")).to_have_count(0)
    link = page.locator("main a").get_attribute("href")
    assert link.startswith("https://huggingface.co/models?search=")


def test_a_status_on_a_partial_stack_is_marked_and_other_models_keep_theirs(site_from, visit):
    complete = [data.row(f"a/newt-{size}b", neuronx_cc=data.OLD_CC) for size in range(1, 21)]
    site = site_from([*complete, data.row("a/newt-1b", "FAIL")])
    hits = visit(site, "search/index.html?q=newt").locator("main .hit")
    expect(hits.locator(".status.pass")).to_have_count(19)
    marked = hits.filter(has_text="(partial)")
    expect(marked.locator("b")).to_have_text("a/newt-1b")
    expect(marked.locator(".status")).to_have_text("Fail")


def test_prose_can_be_found_and_long_lists_unfold(visit, sample_site):
    page = visit(sample_site, "search/index.html?q=throughput")
    follow(page.get_by_role("link", name="About: Limits"))
    page.wait_for_url("**/about/index.html#limits")
    page = visit(sample_site, "search/index.html?q=llm")
    page.get_by_role("button", name="Show more").click()
    hits = page.locator("main ol > li > .hit")
    expect(hits).to_have_count(100)
    follow(hits.nth(80))
    page.wait_for_url("**/models/**")
    go_back(page)
    expect(hits).to_have_count(100)
    expect(hits.nth(80)).to_be_in_viewport()
