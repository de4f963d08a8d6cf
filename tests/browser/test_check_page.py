import pytest
from playwright.sync_api import expect

from support import sites
from support.check_cases import CASES, ROWS
from support.data import OLD, OLD_CC, row


@pytest.fixture(scope="module")
def site(site_from):
    return site_from(ROWS)


def test_the_shared_cases(visit, site):
    page = visit(site, "check/index.html")
    read = """rows => rows.map(row =>
        [row.querySelector('.lead > a')?.textContent ?? null, row.dataset.status])"""
    for text, expected in CASES:
        page.get_by_label("Model ids").fill(text)
        assert list(map(tuple, page.locator("tbody tr").evaluate_all(read))) == expected, text
        passing = all(status == "pass" for _, status in expected)
        expect(page.locator(".verdict.pass")).to_have_count(int(passing))


def test_the_verdict_counts_regressions_apart_and_the_link_holds_it_all(visit, site):
    with sites.served(site) as url:
        page, requests = visit(url, "check/index.html"), []
        page.on("request", lambda request: requests.append(request.url))
        page.get_by_label("Model ids").fill("acme/good-8b\nacme/bad\nacme/old")
        line = "1 of 3 models passed on the target stack: 1 failed (1 regressed), 1 not run."
        expect(page.locator(".verdict")).to_have_text(line)
        expect(page.locator("tbody td:last-child")).to_have_text(
            ["–", "Regressed", "No longer run"]
        )
        page.get_by_label("Target stack").select_option(OLD)
        assert not [
            each
            for each in requests
            if "acme" in each or ("/assets/" not in each and "data:" not in each)
        ]
        assert "acme" not in page.url.partition("#")[0]
        shared = visit(url, page.url.removeprefix(url))
        expect(shared.locator(".verdict")).to_have_text("All 3 models pass on the target stack.")


def test_the_changes_page_opens_the_check_on_its_own_two_stacks(visit, sample_site):
    stack, older = (each["id"] for each in sites.api(sample_site, "index")["stacks"][1:3])
    page = visit(sample_site, f"stacks/{stack}/changes/index.html")
    page.get_by_role("link", name="Check my models").click()
    expect(page.get_by_label("Current stack")).to_have_value(older)
    expect(page.get_by_label("Target stack")).to_have_value(stack)


def test_a_link_to_a_stack_that_is_gone_gives_no_verdict(visit, site):
    page = visit(site, "check/index.html#models=gpt2&target=1.0-transformers-1")
    expect(page.locator(".verdict")).to_contain_text(
        "target stack of this link is not on this site"
    )
    expect(page.locator("tbody tr")).to_have_count(0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("model,Model\na/b,c/d", "more than one model column"),
        ('model,x\ngpt2,"a\nacme/bad,b', "never closed"),
    ],
)
def test_a_doubtful_table_gives_no_verdict(visit, site, text, cause):
    page = visit(site, "check/index.html")
    page.get_by_label("Model ids").fill(text)
    expect(page.locator(".verdict")).to_contain_text(cause)


def test_cores_change_by_the_rule_of_the_changes_page(visit, build):
    before = [row(name, neuronx_cc=OLD_CC) for name in ("a/ran", "a/skip")]
    site = build(*before, row("a/ran", neuron_cores=2), row("a/skip", "EXCLUDED", neuron_cores=2))
    page = visit(site, "check/index.html#models=a/ran%0Aa/skip")
    expect(page.locator("tbody td:last-child")).to_have_text(["Cores changed", "No longer run"])
