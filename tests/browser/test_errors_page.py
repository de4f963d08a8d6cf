import random
import re
import shutil

import pytest
from playwright.sync_api import expect

from support import hostile, sites
from support.browsing import follow, go_back, reload
from support.data import NEW, catalog_of, row
from support.error_cases import CAUSES, LOGS, NO_ERRORS, ROWS, STRANGERS, WRAPPERS
from support.run_cases import RUNS
from trainium_lookup.causes.patterns import LIMITS
from trainium_lookup.causes.reasons import reason_in
from trainium_lookup.present import causes as words
from trainium_lookup.present import urls
from trainium_lookup.query.explain import explanation_of

PAGE = "errors/index.html"
LONG_LOG = f"{LOGS[0]}\n" + "INFO the workers are being shut down\n" * 4000


@pytest.fixture(scope="module")
def site(site_from):
    return site_from(ROWS)


def drop(page, *contents):
    page.evaluate(
        """contents => {
            const dataTransfer = new DataTransfer();
            for (const each of contents) {
                dataTransfer.items.add(new File([new Uint8Array(each)], "run.log"));
            }
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        [list(each) for each in contents],
    )


def spliced(count):
    """Cut and join logs at random, with characters that the two languages may read differently."""
    luck = random.Random(1)
    odd = "\n\r\t\x00\x85\u00a0\u1680\u2028\u3000\ufeff٣é😀 :"

    def piece():
        log = luck.choice(LOGS)
        start = luck.randrange(len(log))
        return log[start : start + luck.randrange(300)] + luck.choice(odd)

    return ["".join(piece() for _ in range(luck.randint(1, 3))) for _ in range(count)]


def test_the_page_and_the_terminal_give_the_same_answers(visit, site):
    logs = [wrap(log) for log in LOGS for wrap in (str, *WRAPPERS)] + [*STRANGERS, *NO_ERRORS]
    logs += [wrap(case.log) for case in RUNS.values() for wrap in (str, *WRAPPERS)]
    logs += spliced(400)
    page = visit(site, PAGE)
    page.wait_for_function("() => Boolean(Lookup.explain)")
    answers = page.evaluate(
        """logs => logs.map(log => {
            const reason = Lookup.reasons.reasonAmong(Lookup.reasons.linesOf(log));
            const found = Lookup.explain(log);
            const ids = [found.cause?.id, found.similar.map(({id}) => id)];
            const run = [found.outcome?.id, found.setupMistake?.id, found.severalRuns];
            return [reason?.key, reason?.line, !found.line, ...ids, ...run];
        })""",
        logs,
    )
    causes = catalog_of(*ROWS).causes
    for log, answer in zip(logs, answers, strict=True):
        reason, found = reason_in(log), explanation_of(causes, log)
        ids = [found.cause and found.cause.id, [cause.id for cause in found.similar]]
        mistake = found.setup_mistake
        run = [found.outcome and found.outcome.id, mistake and mistake.id, found.several_runs]
        key_and_line = [reason and reason.key, reason and reason.line]
        assert answer == [*key_and_line, not found.line, *ids, *run], log


def test_a_pasted_error_leads_to_its_cause_and_is_sent_nowhere(visit, anywhere, sample_site):
    cause = sites.api(sample_site, "errors")["causes"][0]
    failed = cause["results"][0]
    results = sites.api(sample_site, f"models/{failed['model_id'].lower()}")["results"]
    page, requests = visit(anywhere, PAGE), []
    page.on("request", lambda request: requests.append(request.url))
    page.get_by_label("Your log").fill(
        next(r["error"] for r in results if r["stack"] == failed["stack"])
    )
    expect(page.locator(".explanation h2")).to_have_text(words.KNOWN)
    assert page.url == anywhere + PAGE
    assert not [url for url in requests if "/assets/" not in url and "data:" not in url]
    follow(page.locator(".explanation a"))
    expect(page.locator("h1")).to_have_text(cause["title"])
    expect(page.locator("mark")).to_be_in_viewport()


def test_another_error_is_not_in_the_dataset_and_at_most_similar(visit, site):
    page = visit(site, PAGE)
    answer = page.locator(".explanation")
    for log, nearest in (*STRANGERS.items(), (f"ValueError: {hostile.TEXT}", None)):
        page.get_by_label("Your log").fill(log)
        expect(answer.locator("h2")).to_have_text(words.UNKNOWN)
        if nearest:
            expect(answer).to_contain_text(words.SIMILAR)
            expect(answer.locator("a").first).to_contain_text(nearest)
        else:
            expect(answer.locator("a, img")).to_have_count(0)
    page.get_by_label("Your log").fill(" ")
    expect(answer).to_have_count(0)


def test_a_code_alone_lists_the_causes_that_have_it(visit, site):
    page = visit(site, PAGE)
    page.get_by_label("Your log").fill("NCC_EVRF029")
    expect(page.locator(".explanation h2")).to_have_text(words.CODE_KNOWN)
    expect(page.locator(".explanation a")).to_contain_text(["sort", "scan"])


def test_of_a_long_log_the_end_is_read_and_that_is_said(visit, site):
    page = visit(site, PAGE)
    page.get_by_label("Your log").fill("step\n" * LIMITS.lines + LOGS[0])
    expect(page.locator(".explanation.known")).to_contain_text(words.TRUNCATED)


def test_a_log_with_no_error_is_told_so(visit, site):
    page = visit(site, PAGE)
    page.get_by_label("Your log").fill(NO_ERRORS[0])
    expect(page.locator(".explanation h2")).to_have_text(words.NO_ERROR)
    expect(page.locator(".explanation pre")).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "heading"), [("match", "match"), ("tokens differ", "differ"), ("old glibc", "glibc")]
)
def test_the_answer_opens_with_how_the_run_ended(visit, site, name, heading):
    page = visit(site, PAGE)
    page.get_by_label("Your log").fill(RUNS[name].log)
    expect(page.locator(".explanation h2")).to_contain_text(heading)


def test_the_filter_of_a_stacks_failures_finds_each_error_that_it_prints(visit, site):
    page = visit(site, f"stacks/{NEW}/failures/index.html")
    missed = page.evaluate(
        """() => [...document.querySelectorAll(".cause mark")].flatMap(line => {
            const filter = document.querySelector("[data-cause-filter] input");
            filter.value = line.textContent;
            filter.dispatchEvent(new Event("input"));
            return line.closest(".cause").hidden ? [line.textContent] : [];
        })"""
    )
    assert missed == []
    page.get_by_label("Filter causes").fill("RuntimeError: cannot view [3, -1, 80] as 4x60")
    expect(page.locator(".cause:visible")).to_have_count(1)


def test_a_keystroke_keeps_the_part_of_a_long_log_that_the_box_does_not_show(visit, site):
    page = visit(site, PAGE)
    box, answer = page.get_by_label("Your log"), page.locator(".explanation")
    box.fill(LONG_LOG)
    expect(answer).to_contain_text("conv3d")
    page.evaluate("document.querySelector('.explanation').remove()")
    box.press("x")
    expect(answer).to_contain_text("conv3d")
    box.fill("all set")
    expect(answer).to_contain_text(words.NO_ERROR)


@pytest.mark.parametrize("log", [LOGS[0], LONG_LOG], ids=["short", "long"])
def test_back_keeps_the_answer_and_the_address_never_has_the_log(visit, site, log):
    page = visit(site, PAGE)
    page.get_by_label("Your log").fill(log)
    page.get_by_label("Filter causes").fill("kernel")
    follow(page.locator(".explanation a"))
    expect(page.locator("h1")).to_contain_text("conv3d")
    go_back(page)
    expect(page.locator(".explanation.known")).to_contain_text("conv3d")
    expect(page.get_by_label("Your log")).to_have_value(log[-100_000:])
    assert page.url == f"{site.as_uri()}/{PAGE}?q=kernel"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_dropped_file_is_explained(visit, site, encoding):
    page = visit(site, PAGE)
    drop(page, f"\ufeff{CAUSES['not English'][0]}".encode(encoding))
    expect(page.locator(".explanation.known a")).to_have_text("ValueError: 模型太大")


@pytest.mark.parametrize(("files", "said"), [([b""], "is empty"), ([b"a", b"b"], "one file")])
def test_a_drop_that_cannot_be_taken_says_why(visit, site, files, said):
    page = visit(site, PAGE)
    page.wait_for_function("() => Boolean(Lookup.explain)")
    drop(page, *files)
    expect(page.locator(".explanation")).to_contain_text(said)


def test_the_page_says_so_if_its_data_does_not_load(visit, site, tmp_path):
    for folder in ("assets", "errors"):
        shutil.copytree(site / folder, tmp_path / folder)
    shutil.copy(site / urls.NOT_FOUND, tmp_path)
    (tmp_path / urls.script_data("errors")).unlink()
    with sites.served(tmp_path) as url:
        page = visit(url, PAGE, expect_404=True)
        expect(page.locator(".explanation")).to_contain_text("did not load")
        page.get_by_label("Filter causes").fill("ncc_evrf029")
        expect(page.locator("[data-causes] li:visible")).to_have_count(2)


def test_the_filter_finds_a_code_or_a_phrase_and_the_address_keeps_it(visit, site):
    page = visit(site, PAGE)
    shown = "[data-causes] li:visible a"
    page.get_by_label("Filter causes").fill("ncc_evrf029")
    expect(page.locator(shown)).to_have_count(2)
    page.get_by_label("Filter causes").fill("allocate resource device")
    reload(page)
    expect(page.locator(shown)).to_have_attribute("href", re.compile("device-memory/index.html$"))


def test_a_long_error_opens_in_full_with_one_click(visit, build):
    site = build(row(result="FAIL", error=f"{'a long line ' * 9}\n" * 500 + "KeyError: 'x'"))
    page = visit(site, "models/acme/model/index.html", viewport={"width": 375, "height": 667})
    expect(page.locator("mark:visible")).to_have_text("KeyError: 'x'")
    page.locator("details:has(.log) summary").click()
    expect(page.locator("details .log")).to_be_visible()


def test_a_site_with_no_failure_still_answers(visit, build):
    page = visit(build(row()), PAGE)
    page.get_by_label("Your log").fill(LOGS[0])
    expect(page.locator(".explanation")).to_contain_text(words.UNKNOWN)
