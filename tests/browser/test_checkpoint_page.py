from playwright.sync_api import expect

from support.browsing import follow, go_back
from support.checkpoint_cases import CASES, LISTS, REFUSALS, adapter
from support.facts import in_order


def test_the_page_reads_a_config_as_the_command_does(visit, orca_site):
    page = visit(orca_site, "check/index.html")
    for text, stated, blockers, evidence in CASES:
        page.locator("textarea").fill(text)
        expect(page.locator(".verdict.untested")).to_contain_text(stated[0] or "adapter")
        shown = [] if blockers else [f"a/{name}" for name in evidence]
        expect(page.locator("#evidence .lead")).to_have_text(shown)
        expect(page.locator(".blocker")).to_have_count(len(blockers))
        assert "models=&" in page.url
    for text, cause in REFUSALS:
        page.locator("textarea").fill(text)
        expect(page.locator(".verdict.other")).to_contain_text(cause)
        assert "models=&" in page.url


def test_a_list_with_a_configs_key_is_still_a_list(visit, orca_site):
    page = visit(orca_site, "check/index.html")
    for text in LISTS.values():
        page.locator("textarea").fill(text)
        expect(page.locator("tbody .lead")).to_have_text(["a/mid"])


def test_a_dropped_adapter_gets_the_command_for_its_own_folder(visit, orca_site):
    page = visit(orca_site, "check/index.html")
    make = """text => {
        const dropped = new DataTransfer();
        dropped.items.add(new File([text], "adapter_config.json"));
        return dropped;
    }"""
    dropped = page.evaluate_handle(make, adapter("a/mid"))
    page.locator("textarea").dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.locator("#evidence")).to_contain_text(in_order("3 passed", "1 failed"))
    expect(page.locator(".next-step")).to_contain_text("a/mid")
    expect(page.locator("#try")).to_contain_text("show ./your-checkpoint --save")


def test_a_configs_answer_is_on_a_phones_first_screen_and_back_keeps_it(visit, orca_site):
    page = visit(orca_site, "check/index.html", viewport={"width": 375, "height": 812})
    page.locator("textarea").fill(adapter("a/mid"))
    expect(page.locator(".next-step")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Target stack")).to_be_hidden()
    follow(page.locator("#evidence").get_by_role("link", name="a/mid", exact=True).first)
    expect(page.locator("h1")).to_have_text("a/mid")
    go_back(page)
    expect(page.locator(".verdict")).to_contain_text("your adapter")
    assert "mid" not in page.url
    page.locator("textarea").fill("a/mid")
    expect(page.get_by_label("Target stack")).to_be_visible()
