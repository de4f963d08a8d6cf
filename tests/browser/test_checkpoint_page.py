from playwright.sync_api import expect

from support.checkpoint_cases import CASES, LISTS, REFUSALS, adapter

READ = """text => {
    const checkpoint = Lookup.checkpoint.read(Lookup.configIn(text, Lookup.data.check.configKeys));
    const {architecture, base, quantization, customCode} = checkpoint;
    const {blockers, evidence} = Lookup.checkpoint.related(checkpoint);
    const ids = evidence.map(each => each.model.id);
    return [[architecture, base, quantization, customCode], blockers, ids];
}"""


def test_the_page_reads_a_config_as_the_command_does(visit, kin_site):
    page = visit(kin_site, "check/index.html")
    for text, stated, blockers, evidence in CASES:
        page.locator("textarea").fill(text)
        expect(page.locator(".verdict.untested")).to_contain_text(stated[0] or "adapter")
        assert page.evaluate(READ, text) == [list(stated), blockers, [f"a/{n}" for n in evidence]]
        expect(page.locator(".blocker")).to_have_count(len(blockers))
        assert "models=&" in page.url
    for text, cause in REFUSALS:
        page.locator("textarea").fill(text)
        expect(page.locator(".verdict.other")).to_contain_text(cause)
        assert "models=&" in page.url


def test_a_list_with_a_configs_key_is_still_a_list(visit, kin_site):
    page = visit(kin_site, "check/index.html")
    for text in LISTS:
        page.locator("textarea").fill(text)
        expect(page.locator("tbody .lead")).to_have_text(["a/mid"])


def test_a_dropped_adapter_leads_to_its_bases_recipe(visit, kin_site):
    page = visit(kin_site, "check/index.html")
    make = """text => {
        const dropped = new DataTransfer();
        dropped.items.add(new File([text], "adapter_config.json"));
        return dropped;
    }"""
    dropped = page.evaluate_handle(make, adapter("a/mid"))
    page.locator("textarea").dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.locator(".related")).to_contain_text("3 passed and 1 failed")
    page.get_by_role("link", name="The recipe of a/mid").click()
    expect(page.locator("h1")).to_have_text("a/mid")
