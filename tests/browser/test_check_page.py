import re
from pathlib import Path
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from support import orcas, sites
from support.browsing import follow, go_back, reload
from support.check_cases import CASES, CONFIGS, LIST, REFUSALS, ROWS
from support.data import NEW, NEW_CC, OLD, OLD_CC, row
from support.facts import in_order
from trainium_lookup.present import urls


@pytest.fixture(scope="module")
def site(site_from):
    return site_from(ROWS)


def shown(page):
    read = """rows => rows.map(row =>
        [row.querySelector('.lead > a')?.textContent ?? null, row.dataset.status])"""
    return list(map(tuple, page.locator(".checked tbody tr").evaluate_all(read)))


def counts(*expected):
    """Return a pattern for a text that has exactly these numbers, in this order.

    A number may come with the word that must follow it, as in "1 failed".
    """
    return re.compile(r"^\D*" + r"\D+".join(map(str, expected)) + r"\D*$")


def test_a_list_and_its_link_give_the_verdicts_that_the_command_gives(visit, site):
    page = visit(site, "check/index.html")
    for text, expected, skipped in CASES:
        page.get_by_label("Model ids").fill(text)
        assert shown(page) == expected, text
        named = page.locator("[data-skipped] li").all_text_contents()
        assert named == [f"Line {line}: {each}" for each, line in skipped]
        passing = all(status == "pass" for _, status in expected)
        expect(page.locator(".verdict.pass")).to_have_count(int(passing and not skipped))
        page.evaluate("history.replaceState(null, ''), dispatchEvent(new Event('hashchange'))")
        assert shown(page) == expected, page.url
        expect(page.locator(".verdict.pass")).to_have_count(int(passing and not skipped))


@pytest.mark.parametrize(
    "text",
    [
        "model: gpt2\ndraft: griffin",
        '{"chat": "gpt2", "law": "griffin"}',
        'MODELS = ["gpt2", "griffin"]',
        "serve gpt2 --draft-model griffin",
    ],
)
def test_data_and_code_show_their_known_ids_and_are_never_green(visit, site, text):
    page = visit(site, "check/index.html")
    page.get_by_label("Model ids").fill(text)
    shared = visit(site, "check/index.html#" + page.url.partition("#")[2])
    for each in (page, shared):
        expect(each.locator(".verdict.other code")).to_contain_text("trainium-lookup check --file")
        assert shown(each) == [("gpt2", "pass")]


def test_the_reader_chooses_among_several_model_columns(visit, site):
    page = visit(site, "check/index.html")
    page.get_by_label("Model ids").fill("Team,Model\nweb,gpt2")
    expect(page.locator("[data-check-columns]")).to_be_hidden()
    page.get_by_label("Model ids").fill("Team,Now,Before\nweb,gpt2,acme/bad")
    ticked = page.locator("[data-check-columns] label:has(:checked)")
    expect(ticked).to_have_text(["Now", "Before"])
    page.get_by_role("checkbox", name="Before").uncheck()
    expect(page.get_by_role("checkbox", name="Before")).to_be_focused()
    reload(page)
    expect(ticked).to_have_text(["Now"])
    expect(page.locator(".verdict.pass")).to_be_visible()
    assert shown(page) == [("gpt2", "pass")]


def test_the_verdict_counts_regressions_apart_and_the_link_holds_it_all(visit, site):
    with sites.served(site) as url:
        page, requests = visit(url, "check/index.html"), []
        page.on("request", lambda request: requests.append(request.url))
        page.get_by_label("Model ids").fill("acme/good-8b\nacme/bad\nacme/old")
        line = counts(1, 3, "1 failed", "1 regressed", "1 not run", "1 lost")
        expect(page.locator(".verdict.fail")).to_have_text(line)
        expect(page.locator(".checked td:nth-child(4)")).to_have_text(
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
        expect(shared.locator(".verdict.pass")).to_have_text(counts(3))


def test_the_changes_page_opens_the_check_on_its_own_two_stacks(visit, sample_site):
    stack, older = (each["id"] for each in sites.api(sample_site, "index")["stacks"][1:3])
    page = visit(sample_site, f"stacks/{stack}/changes/index.html")
    follow(page.get_by_role("link", name="Check my models"))
    expect(page.get_by_label("Current stack")).to_have_value(older)
    expect(page.get_by_label("Target stack")).to_have_value(stack)


def test_a_link_to_a_stack_that_is_gone_gives_no_verdict(visit, site):
    page = visit(site, "check/index.html#models=gpt2&target=1.0-transformers-1")
    expect(page.locator(".verdict:not(.pass)")).to_contain_text(in_order("target", "link", "not"))
    expect(page.locator(".checked tbody tr")).to_have_count(0)


def test_a_list_that_the_command_refuses_gets_its_reason_and_no_rows(visit, site):
    page = visit(site, "check/index.html")
    for text, cause in REFUSALS:
        page.get_by_label("Model ids").fill(text)
        expect(page.locator(".verdict.other")).to_contain_text(cause)
        expect(page.locator(".checked tbody tr")).to_have_count(0)


def test_a_name_that_may_be_other_weights_links_to_its_plain_id(visit, site):
    page = visit(site, "check/index.html#models=acme/good-8b:qat")
    expect(page.locator(".verdict.other")).to_contain_text(re.compile(r"^\D*0\D+1\b"))
    expect(page.locator("td.lead")).to_contain_text(in_order("plain id", "Acme/Good-8B"))


def test_a_config_among_other_text_is_no_list_and_stays_out_of_the_address(visit, site):
    page = visit(site, "check/index.html")
    for text in (text for text, config in CONFIGS if config != LIST):
        page.get_by_label("Model ids").fill(text)
        expect(page.locator(".verdict:not(.pass)")).to_be_visible()
        assert "#models=&" in page.url, text


@pytest.mark.parametrize(
    ("models", "current", "tone", "line"),
    [
        ("acme/bad", OLD, "fail", counts(0, 1, "1 failed", "1 regressed")),
        ("acme/bad", NEW, "other", counts(0, 1, "1 failed")),
        ("us/x%0AUS/x", OLD, "other", counts(0, 1, "1 not run")),
        ("gpt2%0Ahf.co/gpt2", OLD, "pass", re.compile(r"^\D*model passes\D*$")),
    ],
)
def test_the_banner_is_red_only_for_a_lost_pass_and_counts_a_model_once(
    visit, site, models, current, tone, line
):
    page = visit(site, f"check/index.html#models={models}&current={current}&target={NEW}")
    expect(page.locator(f".verdict.{tone}")).to_have_text(line)


def test_a_model_of_another_library_is_judged_on_the_picked_compiler(visit, site):
    page = visit(site, f"check/index.html#models=acme/painter&current={OLD}&target={NEW}")
    expect(page.locator("[data-label=Current]")).to_contain_text(re.compile("Pass on .*diffusers"))
    expect(page.locator("[data-label=Target]")).to_have_text("Untested")


def test_the_link_holds_the_models_of_a_sheet_and_nothing_else(visit, site):
    page = visit(site, "check/index.html")
    sheet = "Lead,Model\nKim,https://hf.co/acme/bad?key=1\nKim,Griffin 7B\nKim,to do: pick"
    page.get_by_label("Model ids").fill(sheet + "\n# Kim")
    state = parse_qs(page.url.partition("#")[2])
    assert state.pop("models") == ["acme/bad\nGriffin 7B\nto do: pick"]
    assert set(state) == {"current", "target"}


def test_a_link_warns_of_what_was_skipped_until_its_list_is_replaced(visit, site):
    page = visit(site, "check/index.html")
    page.get_by_label("Model ids").fill("acme/good-8b\n# acme/bad")
    assert "bad" not in page.url
    shared = visit(site, "check/index.html#" + page.url.partition("#")[2])
    warning = in_order("link", "not checked", 1)
    expect(shared.locator(".verdict")).to_contain_text(warning)
    shared.get_by_label("Target stack").select_option(OLD)
    reload(shared)
    expect(shared.locator(".verdict")).to_contain_text(warning)
    shared.get_by_label("Model ids").fill("Acme/Good-8B\ngpt2")
    expect(shared.locator(".verdict")).not_to_contain_text("Skipped")
    assert "passed-over" not in shared.url


def test_skipping_to_the_content_keeps_the_list_in_the_address(visit, site):
    page = visit(site, "check/index.html#models=gpt2")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to content")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Model ids")).to_be_focused()
    assert page.url.endswith("#models=gpt2")


def test_the_page_says_so_when_its_data_does_not_load(visit, build):
    site = build(*ROWS)
    (site / urls.script_data("check")).unlink()
    with sites.served(site) as url:
        page = visit(url, "check/index.html#models=gpt2", expect_404=True)
        expect(page.locator(".verdict")).to_contain_text("not load")


def test_cores_change_by_the_rule_of_the_changes_page(visit, build):
    before = [row(name, neuronx_cc=OLD_CC) for name in ("a/ran", "a/skip")]
    site = build(*before, row("a/ran", neuron_cores=2), row("a/skip", "EXCLUDED", neuron_cores=2))
    page = visit(site, "check/index.html#models=a/ran%0Aa/skip")
    expect(page.locator(".checked td:nth-child(4)")).to_have_text(
        ["Cores changed", "No longer run"]
    )


FLEET = "Team,Model,base_model\nChat,a/mid,\nOps,a/mid-chat,\nWeb,a/lynx,\nÉté,us/bot,a/small\n"
DROP = """([name, bytes, copies]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(Array(copies).fill(new Uint8Array(bytes)), name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_a_dropped_table_gets_the_commands_plan_and_files(visit, orca_site, lookup):
    Path("fleet.csv").write_text(FLEET, encoding="utf-16")
    page = visit(orca_site, "check/index.html")
    page.evaluate(DROP, ["fleet.csv", list(Path("fleet.csv").read_bytes()), 1])
    leads = [
        in_order("Run it"),
        in_order("Pin", "2.9", "5.20"),
        in_order("a/mid", "instead"),
        in_order("Try"),
    ]
    expect(page.locator(".step a")).to_have_text(leads)
    expect(page.locator(".step code")).to_have_text(["ValueError: made up"] * 2)
    expect(page.locator(".needs b")).to_have_text(["1", "0", "1", "1", "1", "0"])
    expect(page.locator(".fleet tbody tr").nth(1).locator("td")).to_have_text(["Fail", "Pass"])
    asked = ("check", "--file", "fleet.csv", "--from", orca_site / urls.SNAPSHOT, "--all-stacks")
    for form in ("markdown", "csv"):
        with page.expect_download() as saving:
            page.get_by_role("button", name=f"Save as {form}").press("Enter")
        printed = lookup(*asked, "--format", form, status=1).out
        assert Path(saving.value.path()).read_bytes() == printed.encode()


def test_back_and_reload_keep_a_table_that_the_address_does_not_hold(visit, orca_site):
    page = visit(orca_site, "check/index.html")
    page.get_by_label("Model ids").fill(FLEET)
    follow(page.get_by_role("link", name="Try it yourself"))
    for move in (go_back, reload):
        move(page)
        expect(page.get_by_label("Model ids")).to_have_value(FLEET)
        expect(page.locator(".step").last).to_contain_text(in_order("script", "a/small"))
        assert "Chat" not in page.url
    page.evaluate("location.hash = 'models=a/large'")
    expect(page.locator(".checked .lead")).to_have_text(["a/large"])


def test_a_shared_link_keeps_the_bases_and_gives_no_pass_to_a_folder(visit, orca_site):
    page = visit(orca_site, "check/index.html")
    page.get_by_label("Model ids").fill(
        "Team,Model,base_model,path\nChat,us/bot,a/small,\nOps,a/mid,,/secret/run\nWeb,a/small,,\n"
    )
    assert not re.search("secret|Chat", page.url)
    shared = visit(orca_site, "check/index.html#" + page.url.partition("#")[2])
    for each in (page, shared):
        expect(each.locator(".step").first).to_contain_text(in_order("script", "a/small"))
        assert [status for _, status in shown(each)] == ["untested", "untested", "pass"]
        expect(each.locator("[data-skipped]")).to_have_count(0)


def test_the_target_opens_on_a_complete_stack_and_links_to_the_partial_one(visit, build):
    complete = [row(f"a/model-{n}", neuronx_cc=OLD_CC) for n in range(3)]
    page = visit(build(*complete, row("a/model-0")), "check/index.html#models=a/model-1")
    expect(page.get_by_label("Target stack")).to_have_value(OLD)
    page.get_by_role("link", name="partial stack").click()
    expect(page.get_by_label("Target stack")).to_have_value(NEW)
    assert shown(page) == [("a/model-1", "untested")]
    expect(page.locator(".plan")).to_contain_text("partial")


def test_the_best_stack_can_be_made_the_target(visit, orca_site):
    page = visit(orca_site, "check/index.html#models=a/large%0Aa/mid-chat")
    page.get_by_role("button", name="Plan for the best stack").press("Enter")
    expect(page.get_by_label("Target stack")).to_be_focused()
    expect(page.locator(".verdict.pass")).to_have_text(counts(2))


def test_a_link_with_only_a_target_never_opens_on_a_downgrade(visit, build):
    site = build(*(row(library_version=f"5.{n}.0") for n in range(3)))
    newest, middle, oldest = (each["id"] for each in sites.api(site, "index")["stacks"])
    for target, current in ((newest, middle), (middle, oldest), (oldest, oldest)):
        page = visit(site, f"check/index.html#target={target}")
        expect(page.get_by_label("Current stack")).to_have_value(current)


def test_a_long_list_is_counted_whole_and_shown_in_parts(visit, orca_site):
    page = visit(orca_site, "check/index.html")
    page.get_by_label("Model ids").fill(
        "".join(f"us/{'long' * 8}-{n}\n" for n in range(590)) + "a/mid"
    )
    expect(page.locator(".verdict")).to_contain_text(re.compile(r"^\D*1\D+591\b"))
    expect(page.locator(".checked tbody tr")).to_have_count(100)
    page.get_by_role("button", name="Show 491 more").first.press("Enter")
    expect(page.locator(".checked tbody tr").nth(100)).to_be_focused()
    assert shown(page)[590:] == [("a/mid", "pass")]


def test_a_name_with_no_owner_is_suggested_its_model_and_stays_untested(visit, site):
    page = visit(site, "check/index.html#models=good_8b")
    expect(page.locator("td.lead")).to_contain_text(in_order("may be", "Acme/Good-8B"))
    assert shown(page) == [(None, "untested")]


def test_a_dropped_file_that_is_no_list_is_told_what_it_is(visit, site):
    page = visit(site, "check/index.html#models=gpt2")
    for name, copies, kind in (
        ("small.gguf", 1, "GGUF file"),
        ("large.GGUF", 11_000, "GGUF file"),
        ("fleet.xlsx", 1, "text file"),
    ):
        page.evaluate(DROP, [name, [0] * 1000, copies])
        expect(page.locator(".verdict")).to_contain_text(in_order(name, kind))
        expect(page.get_by_label("Model ids")).to_have_value("gpt2")


def test_own_results_decide_and_are_marked(visit, lookup):
    Path("own.csv").write_text(
        "model_id,result,neuronx_cc,library,library_version\n"
        f"a/small,fail,{NEW_CC},transformers,5.20.2\nus/bot,pass,2.29.1.0,transformers,5.20.2\n"
    )
    lookup("build", "--from", orcas.write(Path("orcas")), "--own", "own.csv")
    page = visit(Path("site").resolve(), "check/index.html#models=a/small%0Aus/bot")
    assert shown(page) == [("a/small", "fail"), ("us/bot", "untested")]
    expect(page.locator("[data-label=Target]").first).to_contain_text("own result")
    expect(page.locator(".step").first).to_contain_text(in_order("dataset", "passed"))
    page.get_by_label("Target stack").select_option("2.29.1.0-transformers-5.20.2")
    assert shown(page) == [("a/small", "untested"), ("us/bot", "pass")]
    expect(page.locator(".verdict")).to_contain_text("1 own result")
    expect(page.locator(".fleet tbody tr:last-child td").first).to_have_text("Pass (own result)")
