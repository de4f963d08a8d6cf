import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import sites
from support.data import NEW, NEW_CC, OLD, OLD_CC, SCRIPT, day, known, row
from support.facts import mentions
from trainium_lookup.catalog.recipe import PIP_INSTALL
from trainium_lookup.site.highlight import blocks, coloured_pieces
from trainium_lookup.support.text import duration

MODEL, RESULT = "models/acme/model/index.html", f"models/acme/model/{NEW}/index.html"
VERDICT, COMMANDS, NAMES = "//*[contains(@class,'verdict')]", "//ol//pre", "//td[@class='lead']"
PROVENANCE = "//*[@id='data']/following-sibling::p"


@pytest.fixture
def pulled(hub, lookup):
    lookup("build", "--site-url", "https://example.org/t")
    return Path("site")


def test_home_shows_the_selection_on_the_newest_stack(build):
    site = build(row(), row("acme/unselected", selected=False), row("acme/old", neuronx_cc=OLD_CC))
    assert sites.texts(site, "index.html", "//tbody/tr/td") == [
        *(
            "acme/model",
            "text-generation",
            "Pass",
            "",
            "–",
            "1",
            "12 min 5 s",
            "12.5 GB",
            "2026-10-20",
        )
    ]


def test_with_no_selection_marked_selected_is_what_was_run(build):
    site = build(known(), known("acme/skip", "EXCLUDED"))
    assert sites.texts(site, "index.html", NAMES) == ["acme/model"]
    assert "no selection" in sites.text(site, "index.html", "//p[@class='tally']")
    assert "rankings" in sites.text(site, "index.html", "//p[@class='note']")
    assert sites.page(site, "index.html").xpath("//a[contains(@href,'tasks/')]") == []


def test_rankings_keep_the_hubs_order_and_show_what_was_not_run(pulled):
    path = "tasks/text-generation/trending/index.html"
    assert sites.texts(pulled, path, NAMES) == ["acme/tuned", "acme/skip", "acme/big", "acme/gated"]
    results = sites.texts(pulled, path, "//td[@class='result']")
    assert results == ["Untested", "Excluded not prioritized", "Pass", "Pass"]


def test_a_bare_folder_says_why_it_has_no_rankings_and_no_commit(build):
    site = build(row())
    assert "local files" in sites.text(site, "tasks/text-generation/downloads/index.html", VERDICT)
    assert mentions(sites.text(site, "stacks/index.html", PROVENANCE), "commit", "unknown")
    assert set(sites.api(site, "index")["dataset"].values()) == {
        "aws-neuron/torch-neuronx-model-support",
        None,
    }


def test_pickers_keep_the_view_and_offer_only_pairs_that_exist(build):
    pairs = [
        ("2.28", "5.20.2"),
        ("2.28", "5.9.0"),
        ("2.27", "5.10"),
        ("2.27", "5.9.0"),
        ("2.9", "5.1"),
    ]
    site = build(
        *(row(neuronx_cc=compiler, library_version=version) for compiler, version in pairs)
    )
    for view in ("", "changes/", "failures/", "tasks/text-generation/trending/"):
        page = sites.page(site, f"stacks/2.28-transformers-5.9.0/{view}index.html")
        offered = [
            re.sub(r".*stacks/|-transformers", "", link)
            for link in page.xpath("//details[@class='picker']//@href")
        ]
        expected = ["2.28-5.9.0", "2.27-5.9.0", "2.9-5.1", "2.28-5.20.2", "2.28-5.9.0"]
        assert offered == [f"{stack}/{view}index.html" for stack in expected]


def test_a_model_that_only_an_older_stack_ran_says_both(build):
    site = build(row(result="EXCLUDED"), row("a/other"), row(neuronx_cc=OLD_CC, tested_at=day(1)))
    assert "this stack" in sites.text(
        site, MODEL, "//*[@class='verdict excluded']/*[@class='headline']"
    )
    assert re.search("passed.*older stack.*2.9", sites.text(site, MODEL, "//*[@class='aside']"))
    older = sites.text(site, RESULT.replace(NEW, OLD), "//*[@class='verdict pass older']")
    assert re.match(r"Passed[^.]* older stack", older)
    assert f"excluded · neuronx-cc {NEW_CC}" in (site / "models/acme/model/badge.svg").read_text()


@pytest.mark.parametrize(
    ("more", "meaning"),
    [
        ({"neuron_cores": 1}, ["32 tokens", "one core", "were compared", "CPU"]),
        ({"neuron_cores": 8}, ["fluent", "not compared"]),
        ({"task": "text-to-image"}, ["dataset’s card"]),
    ],
)
def test_a_pass_says_what_it_means(build, more, meaning):
    site = build(row(**more))
    for path in (MODEL, RESULT):
        text = sites.text(site, path, VERDICT)
        assert mentions(text, *meaning)
        assert mentions(text, "nothing", "throughput")


def test_the_recipe_has_each_step_in_order(pulled):
    folder = f"models/acme/gated/{NEW}"
    bucket = "hf://buckets/aws-neuron/torch-neuronx-neff-cache"
    download, container, *inside = sites.texts(pulled, f"{folder}/index.html", COMMANDS)
    assert download == f"curl -fLO https://example.org/t/{folder}/run.py"
    assert container.startswith("docker run ")
    assert inside == [
        f"{PIP_INSTALL} transformers==5.20.2 'accelerate>=1.10'",
        "hf auth login",
        f"hf buckets sync {bucket}/neuronxcc-{NEW_CC} /tmp/neff_cache",
        "python3 run.py",
    ]
    first_step = sites.text(pulled, f"{folder}/index.html", "//ol/li[1]")
    assert mentions(first_step, "trn2.3xlarge", "smallest", "1 core")
    assert "hf auth login" not in sites.text(pulled, f"models/acme/big/{NEW}/index.html")


def test_the_recipe_names_the_sdk_only_where_it_is_known(pulled):
    new, old = (
        sites.text(pulled, f"models/acme/big/{each}/index.html", "//ol") for each in (NEW, OLD)
    )
    assert "SDK 2.33.0" in new
    assert "SDK" not in old
    assert mentions(old, "pip", "AWS’s", "index")


def test_the_step_for_versions_lists_them_in_full(build):
    site = build(row())
    for path in (MODEL, RESULT):
        assert sites.texts(site, path, "//ol/li//td")[:2] == [NEW_CC, "5.20.2"]


def test_each_caveat_stands_once_and_no_heading_is_empty(sample_site):
    caveats = ("derived, not tested", "How models are tested", "never run on", "not a failure")
    for path in sample_site.glob("models/*/*/**/index.html"):
        if sites.forwards(path):
            continue
        (main,) = sites.page(sample_site, path).xpath("//main")
        text = " ".join(main.text_content().split())
        assert [each for each in caveats if text.count(each) > 1] == [], path
        assert main.xpath(".//h2[not(following-sibling::*)]") == [], path
        assert main.xpath(".//*[contains(@class,'verdict')]/following-sibling::*[1]/@class") == [
            "next-step"
        ]


def test_a_failures_verdict_has_its_cause_and_deciding_line(build):
    error = "loading\n" * 50 + "KeyError: 'rope'\n"
    site = build(row(result="FAIL", error=error))
    for path in (MODEL, RESULT):
        assert sites.texts(site, path, f"{VERDICT}//pre") == ["KeyError: 'rope'"]
        assert sites.page(site, path).xpath(f"{VERDICT}//a[contains(@href,'errors/')]")


def test_a_strip_has_the_stack_in_question_among_its_neighbours(build):
    site = build(
        *(row(result="FAIL" if n == 8 else "PASS", library_version=f"5.{n}") for n in range(10))
    )
    cells = "//*[@class='strip']/*"
    assert sites.page(site, MODEL).xpath(f"{cells}/@class") == ["pass", "fail", *["pass"] * 4]
    for n in range(10):
        path = RESULT.replace("5.20.2", f"5.{n}")
        assert f"5.{n}" in sites.text(site, path, f"{cells}[@aria-current]").split()


def test_unknown_gating_is_mentioned_after_the_install(build):
    steps = sites.text(build(row()), RESULT, "//ol")
    assert steps.index("pip install") < steps.index("hf auth login")


@pytest.mark.parametrize(
    ("passed_on", "named"), [({"library_version": "5.9.0"}, True), ({"neuronx_cc": OLD_CC}, False)]
)
def test_a_failing_badge_names_the_library_where_that_differs(build, passed_on, named):
    badge = build(row(result="FAIL"), row(**passed_on)) / "models/acme/model/badge.svg"
    assert ("transformers 5.20.2" in badge.read_text()) == named


def test_an_excluded_row_has_no_test_date_and_a_long_reason_reads_cleanly(build):
    reason = "The weights\n  are " + "very " * 40 + "large."
    site = build(row("a/b"), row(result="EXCLUDED", exclusion=reason, selected=True))
    assert sites.texts(site, "index.html", "//tbody/tr/td[last()]") == ["2026-10-20", ""]
    assert re.search(r"\(The weights are (very )+very…\)", sites.text(site, MODEL, VERDICT))
    assert reason in sites.texts(site, MODEL, "//*[@class='whole']")


def test_a_stack_that_is_not_the_newest_has_a_caution_that_links_to_the_newest(build):
    caution = "//*[@class='caution']"
    site = build(row(), row(neuronx_cc=OLD_CC))
    assert sites.page(site, f"stacks/{OLD}/changes/index.html").xpath(f"{caution}/a/@href") == [
        f"../../../stacks/{NEW}/changes/index.html"
    ]
    assert sites.page(site, f"stacks/{NEW}/changes/index.html").xpath(caution) == []


def test_a_failure_offers_its_script_its_group_and_no_missing_cache(pulled):
    path = f"models/acme/big/{OLD}/index.html"
    assert "Reproduce" in sites.text(pulled, path, "//*[@id='run']")
    assert "no folder" in sites.text(pulled, path, "//ol")
    assert "hf buckets sync" not in sites.text(pulled, path, COMMANDS)
    (link,) = sites.page(pulled, path).xpath("//a[contains(@href,'failures')]/@href")
    group = sites.text(
        pulled, f"stacks/{OLD}/failures/index.html", f"//*[@id='{link.partition('#')[2]}']"
    )
    assert group.startswith("1 model ValueError: made up")


def test_failures_are_grouped_largest_first_and_exclusions_counted(build):
    errors = {"a/1": "KeyError: 1", "a/2": "[NCC_A1] x", "a/3": "y [NCC_A1] x"}
    rows = [row(name, "FAIL", error=error) for name, error in errors.items()]
    site = build(*rows, row("a/4", "EXCLUDED"), row("a/5", "EXCLUDED"))
    path = f"stacks/{NEW}/failures/index.html"
    assert sites.texts(site, path, "//section/h2") == ["2 models NCC_A1: x", "1 model KeyError: 1"]
    assert sites.texts(site, path, "//tbody//td") == ["not prioritized", "2"]


def test_no_longer_run_is_not_called_a_regression(build):
    before = [row(name, neuronx_cc=OLD_CC) for name in ("a/broke", "a/dropped")]
    site = build(*before, row("a/broke", "FAIL"), row("a/dropped", "EXCLUDED"))
    path = f"stacks/{NEW}/changes/index.html"
    assert sites.texts(site, path, f"//*[@data-kind='regressed']{NAMES}") == ["a/broke"]
    assert sites.texts(site, path, f"//*[@data-kind='no-longer-run']{NAMES}") == ["a/dropped"]


def test_a_base_models_result_is_evidence_and_no_verdict(pulled, lookup):
    path = "models/acme/tuned/index.html"
    base, *_, note = sites.texts(pulled, path, "//*[@id='evidence']/p")
    assert re.search(r"fine-tune\D+acme/big\D+passed\.", base)
    assert "other models" in note
    *cells, relation = sites.texts(pulled, path, "//*[@id='evidence']//td")
    assert cells == ["acme/big", "Pass", "–", "1"]
    assert "base" in relation
    assert sites.text(pulled, path, VERDICT).startswith("Untested")
    assert "untested ·" in (pulled / "models/acme/tuned/badge.svg").read_text()
    assert "untested" in lookup("check", "acme/tuned", "--offline", status=1).out


def test_a_page_says_what_the_dataset_does_not_give(build):
    site = build(known(result="Timeout", job="nightly-7"))
    for where in ("//tr[th='Cores']/td", "//section[h2[@id='error']]", "//ol"):
        assert "not give" in sites.text(site, RESULT, where), where
    assert sites.texts(site, RESULT, "//tr[th='Label']/td") == ["Timeout"]
    assert sites.texts(site, RESULT, "//tr[th='job']/td") == ["nightly-7"]
    assert not (site / RESULT).with_name("run.py").exists()


def test_rows_that_decide_nothing_are_still_shown(build):
    site = build(row(), row(result="FAIL", tested_at=day(1)), row(result="OOM", target="trn1"))
    superseded = "//section[not(h3)]/ul[@class='rows']/li"
    (only,) = sites.texts(site, RESULT, superseded)
    assert mentions(only, "Fail", "2026-10-01")
    for path in (MODEL, RESULT):
        assert sites.text(site, path, VERDICT).startswith("Passed")
        assert "trn1 Fail OOM" in sites.text(site, path)


@pytest.mark.parametrize("script", [SCRIPT.encode(), b"\xef\xbb\xbfx = 1\r\n\ty = '\xff'"])
def test_the_script_downloads_byte_for_byte(build, script):
    site = build(row(run_py=script))
    assert (site / RESULT).with_name("run.py").read_bytes() == script
    assert sites.page(site, RESULT).xpath("//*[@class='highlight']//u")


@given(
    st.lists(
        st.sampled_from(['"""', "'''", '"', "'", "\\", "#", "\n", " ", "x = 1", "f", "{", "<&"])
    )
)
def test_highlighting_changes_no_text(pieces):
    script = "".join(pieces)
    assert "".join(text for block in blocks(script) for _, text in coloured_pieces(block)) == script


def test_blocks_are_never_cut_inside_a_string():
    pieces = ['a = """\nb \\"""\nc"""\n', "# it's\n", "d = f(\n 1\n)\n\n", "e = 'x\\\ny'\n"]
    assert list(blocks("".join(pieces))) == pieces


@pytest.mark.parametrize(
    ("seconds", "expected"),
    [
        (None, "–"),
        (0.04, "0 s"),
        (9.96, "10 s"),
        (59.6, "1 min 0 s"),
        (725, "12 min 5 s"),
        (3725, "1 h 2 min"),
    ],
)
def test_times_read_as_people_say_them(seconds, expected):
    assert duration(seconds) == expected


def test_every_page_has_its_own_preview_and_its_source(pulled, hub):
    files = [path for path in pulled.rglob("index.html") if not sites.forwards(path)]
    paths = [path.relative_to(pulled).as_posix() for path in files]
    pages = [sites.page(pulled, path) for path in paths]
    for where in (
        "//title/text()",
        "//meta[@name='description']/@content",
        "//meta[@property='og:title']/@content",
    ):
        assert len({page.xpath(where)[0] for page in pages}) == len(pages)
    for path, page in zip(paths, pages, strict=True):
        assert page.xpath("//link[@rel='canonical']/@href") == [f"https://example.org/t/{path}"]
        assert not page.xpath("//meta[@name='robots']")
        assert re.search("model-support.*not affiliated", sites.text(pulled, path, "//footer"))
        assert page.xpath("//footer//@href")[1].endswith("stacks/index.html#data")
    assert re.search(
        rf"{hub.head[:12]}\D+2026-10-21\D+pulled 20",
        sites.text(pulled, "stacks/index.html", PROVENANCE),
    )
    assert (
        "Passed on Trainium2"
        in sites.page(pulled, "models/acme/big/index.html").xpath(
            "//meta[@property='og:title']/@content"
        )[0]
    )
    assert "(https://example.org/t/models/acme/big/badge.svg)" in sites.text(
        pulled, "models/acme/big/index.html"
    )
    assert sites.texts(pulled, "about/index.html", "//*[@class='card']/h3") == ["The card"]


def test_no_link_of_the_sample_is_broken(sample_site):
    assert sites.broken_links(sample_site) == []


def test_everything_in_the_sample_says_that_it_is_made_up(sample_site):
    for path, content in sites.contents(sample_site).items():
        if path.endswith((".html", ".json", ".py", "badge.svg", "feed.xml")) or "/data/" in path:
            assert b"made up" in content, path
        if path.endswith(".html"):
            assert b'<meta name="robots" content="noindex">' in content
            assert not re.search(
                rb"\b(nan|None|NaT)\b|@@", re.sub(rb"(?s)<pre.*?</pre>", b"", content)
            )
    assert all(sites.api(sample_site, "index")["stacks"][0]["counts"].values())
