"""What is said of a model that nobody ran, and the model's own page."""

import re
from urllib.parse import urljoin

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import orcas, sites
from support.data import NEW, OLD, SCRIPT, catalog_of, known, row
from support.facts import mentions, numbers
from trainium_lookup.present import related
from trainium_lookup.query.answer import answer_for
from trainium_lookup.snapshot.contents import Listings

VERDICT, RELATED = "//*[contains(@class,'verdict')]", "//*[@class='related']"


def page(name):
    return f"models/a/{name}/index.html"


@pytest.mark.parametrize(
    ("name", "blockers"),
    [
        ("packed", ["quantized"]),
        ("huge", ["too-large"]),
        ("coded", []),
        ("hearing", ["task"]),
        ("larger", []),
        ("blank", []),
    ],
)
def test_blockers_come_from_the_reason_or_the_facts(orca_site, name, blockers):
    assert sites.api(orca_site, f"models/a/{name}")["blockers"] == blockers
    # The dataset's own reason says the first, so it is not said again.
    derived = sites.texts(orca_site, page(name), f"{VERDICT}/p[@class='blocker']")
    assert len(derived) == (0 if name == "packed" else len(blockers))


@pytest.mark.parametrize(
    ("reason", "blockers"),
    [
        ("not prioritized", []),
        ("not quantized, but low priority", []),
        ("no custom code needed", []),
        ("Doesn't need trust_remote_code; not too large", []),
        ("remote code is not required, quantized: false", []),
        ("neither quantized nor custom code", []),
        ("the task is fine but it was not prioritized", []),
        ("quantized models are not supported", ["quantized"]),
        ("no support for custom code", ["custom-code"]),
        ("not prioritized, AWQ", ["quantized"]),
        ("QUANTIZED_CHECKPOINT", ["quantized"]),
        ("weights don't fit on 4 devices", ["too-large"]),
        ("too_large", ["too-large"]),
        ("needs trust_remote_code=True", ["custom-code"]),
        ("task fill-mask is not supported yet", ["task"]),
    ],
)
def test_a_reason_is_understood_in_several_wordings(reason, blockers):
    catalog = catalog_of(row(), row("a/b", "EXCLUDED", exclusion=reason))
    assert list(catalog.blockers(catalog.model("a/b"))) == blockers


def test_custom_code_blocks_only_an_architecture_that_never_passed():
    models = [orcas.listed(name, 1, name[0], custom_code=True) for name in ("x1", "x2", "y1", "y2")]
    catalog = catalog_of(row("a/x1"), row("a/y1", "FAIL"), listings=Listings(tuple(models)))
    assert [catalog.blockers(catalog.model(f"a/{n}")) for n in ("x2", "y2")] == [
        (),
        ("custom-code",),
    ]


def test_a_model_takes_its_bases_architecture_and_names_the_base_despite_a_blocker(
    lookup, tmp_path
):
    copies = (
        orcas.listed("bare", None, None, "mid-chat"),
        orcas.listed("q", 7, None, "lynx", quantization="x"),
    )
    lookup("build", "--from", orcas.write(tmp_path / "orcas", models=(*orcas.MODELS, *copies)))
    site = tmp_path / "site"
    assert len(sites.api(site, "models/a/bare")["evidence"]) == 4
    assert mentions(sites.text(site, page("q"), "//*[@id='evidence']/p"), "a/lynx", "failed")


def related_of(catalog, name):
    return answer_for(catalog, catalog.model(name), catalog.overview_stack).related


def test_a_size_that_reads_the_same_is_not_called_larger():
    listings = Listings((orcas.listed("x", 7.21), orcas.listed("y", 7.24)))
    catalog = catalog_of(row("a/x"), listings=listings)
    assert "larger" not in " ".join(related.evidence_summary(related_of(catalog, "a/y")))


def test_facts_do_not_block_a_model_that_was_run():
    listings = Listings((orcas.listed("b", 400, quantization="fp8"),))
    catalog = catalog_of(row("a/b"), listings=listings)
    assert catalog.blockers(catalog.model("a/b")) == ()


def test_evidence_goes_by_relation_and_then_size_and_changes_no_status(orca_site):
    model = sites.api(orca_site, "models/a/tuned")
    assert [tuple(each.values()) for each in model["evidence"]] == [
        ("a/mid-chat", "base", NEW, "fail", 8 * orcas.B, 2, OLD),
        ("a/mid", "same-size", NEW, "pass", 8 * orcas.B, 2, NEW),
        ("a/small", "same-architecture", NEW, "pass", 600_000_000, 1, NEW),
        ("a/large", "same-architecture", OLD, "pass", 34 * orcas.B, 8, OLD),
    ]
    assert model["status"] == "excluded"
    assert "excluded ·" in (orca_site / "models/a/tuned/badge.svg").read_text()
    tally = sites.text(orca_site, page("tuned"), "//*[@id='evidence']/p")
    assert mentions(tally, 4, "orca", "0.6B", "34B", "3 passed", "1 failed", "4 passed")
    notes = sites.text(orca_site, page("tuned"), "//p[@class='note']")
    assert mentions(notes, "16.0 GB", "bfloat16", "trn2.3xlarge")
    step = sites.text(orca_site, page("tuned"), "//*[@data-action='try']")
    assert mentions(step, "a/mid-chat", "neuronx-cc 2.9")


def test_a_larger_model_does_not_look_covered(orca_site):
    evidence = sites.text(orca_site, page("larger"), "//*[@id='evidence']/p")
    assert mentions(evidence, "70B", "larger", "34B")
    assert sites.page(orca_site, page("huge")).xpath(f"{RELATED}/@id") == ["alternatives"]
    assert "mid-chat" not in sites.text(orca_site, page("huge"), RELATED)


def test_with_no_relative_the_page_says_so(orca_site):
    assert related.NO_RELATIVE in sites.text(orca_site, page("alone"))
    assert related.CANNOT_COMPARE in sites.text(orca_site, page("blank"))


sizes = st.sampled_from([1, 2, 3, 7, 8, 70])
generated_models = st.tuples(
    st.sampled_from("xy"), sizes, st.sampled_from(["PASS", "FAIL", "EXCLUDED"])
)


@given(st.lists(generated_models, min_size=1, max_size=30))
def test_evidence_equals_a_pandas_query(models):
    frame = pd.DataFrame(models, columns=["kind", "billions", "result"]).rename(lambda n: f"{n:02}")
    listings = Listings(
        tuple(orcas.listed(m.Index, m.billions, m.kind) for m in frame.itertuples())
    )
    catalog = catalog_of(
        *(known(f"a/{m.Index}", m.result) for m in frame.itertuples()), listings=listings
    )
    for model in frame[frame.result == "EXCLUDED"].itertuples():
        run = frame[(frame.result != "EXCLUDED") & (frame.kind == model.kind)]
        nearest = (run.billions - model.billions).abs().sort_values(kind="stable").head(10)
        evidence = related_of(catalog, f"a/{model.Index}").evidence
        assert [(each.model.id, each.relation == "same-size") for each in evidence] == [
            (f"a/{name}", gap == 0) for name, gap in nearest.items()
        ]


def test_a_models_page_has_its_instance_its_steps_and_one_history(orca_site):
    assert "trn2.3xlarge" in sites.text(orca_site, page("mid"), "//*[@data-action='run']")
    facts = sites.texts(orca_site, page("mid"), "//*[@class='specs']//dd")
    assert facts == ["orca", "8B", "apache-2.0"]
    assert "python3 run.py" in sites.texts(orca_site, page("mid"), "//ol//pre")
    assert sites.texts(orca_site, page("mid"), "//*[@data-script]") == [SCRIPT.strip()]
    assert sites.texts(orca_site, page("mid"), "//main//*[contains(@class,'status')]") == [
        *("Pass", "Untested")
    ]


def test_a_failure_names_where_it_passes_and_older_steps_say_so(orca_site):
    links = sites.page(orca_site, page("mid-chat")).xpath(f"{VERDICT}//@href")
    targets = [urljoin(f"/{page('mid-chat')}", link) for link in links]
    assert f"/models/a/mid-chat/{OLD}/index.html" in targets
    assert "another stack" in sites.text(orca_site, page("mid-chat"), "//*[@id='run']")
    assert "no tested stack" in sites.text(orca_site, page("lynx"), VERDICT)
    assert sites.texts(orca_site, page("lynx"), "//*[@id='run']") == []


def test_home_counts_what_was_not_run(orca_site):
    rest = sites.text(orca_site, "index.html", "//*[@class='rest']")
    assert re.findall(r"\d+", rest) == ["9", "6", "3"]


def test_each_architecture_that_was_run_has_a_row(orca_site):
    path = "architectures/index.html"
    assert sites.page(orca_site, path).xpath("//tbody/tr/@id") == ["orca", "lynx"]
    text = sites.text(orca_site, path, "//*[@id='orca']")
    assert numbers(text) == ["3", "1", "4", "9"]
    assert mentions(text, "orca", "3 pass", "1 fail", "0.6B", "34B")
    assert sites.broken_links(orca_site) == []
