"""What is said of a model that nobody ran, and the model's own page."""

import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import orcas, sites
from support.data import NEW, OLD, SCRIPT, catalog_of, known, row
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


def test_a_base_lends_its_architecture_and_shows_behind_a_blocker(lookup, tmp_path):
    copies = (
        orcas.listed("bare", None, None, "mid-chat"),
        orcas.listed("q", 7, None, "lynx", quantization="x"),
    )
    lookup("build", "--from", orcas.write(tmp_path / "orcas", models=(*orcas.MODELS, *copies)))
    site = tmp_path / "site"
    assert len(sites.api(site, "models/a/bare")["evidence"]) == 4
    assert "a/lynx, which failed in its newest run." in sites.text(site, page("q"), RELATED)


def related_of(catalog, name):
    return answer_for(catalog, catalog.model(name), catalog.home).related


def test_a_size_that_reads_the_same_is_not_called_larger():
    listings = Listings((orcas.listed("x", 7.21), orcas.listed("y", 7.24)))
    catalog = catalog_of(row("a/x"), listings=listings)
    assert "larger" not in " ".join(related.relatives(related_of(catalog, "a/y")))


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
    text = sites.text(orca_site, page("tuned"))
    assert "Of the 4 orca models run, from 0.6B to 34B, 3 passed and 1 failed," in text
    assert "Counting every stack, 4 passed." in text
    assert "16.0 GB in bfloat16. The smallest instance that holds them is trn2.3xlarge" in text
    assert "starting from the script of a/mid-chat, which passed with neuronx-cc 2.9" in text


def test_a_larger_model_does_not_look_covered(orca_site):
    assert "At 70B, it is larger than any that passed (at most 34B)" in sites.text(
        orca_site, page("larger")
    )
    text = sites.text(orca_site, page("huge"), RELATED)
    assert text.startswith("Models to run instead")
    assert "Of the" not in text
    assert "mid-chat" not in text


def test_with_no_relative_the_page_says_so(orca_site):
    assert "No relative of this model was run." in sites.text(orca_site, page("alone"))
    assert "architectures to compare are not known" in sites.text(orca_site, page("blank"))


sizes = st.sampled_from([1, 2, 3, 7, 8, 70])
people = st.tuples(st.sampled_from("xy"), sizes, st.sampled_from(["PASS", "FAIL", "EXCLUDED"]))


@given(st.lists(people, min_size=1, max_size=30))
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
    text = sites.text(orca_site, page("mid"))
    assert "Run it on trn2.3xlarge" in text
    assert "Architectureorca Parameters8B Licenceapache-2.0" in text
    assert "python3 run.py" in sites.texts(orca_site, page("mid"), "//ol//pre")
    assert sites.texts(orca_site, page("mid"), "//*[@data-script]") == [SCRIPT.strip()]
    assert sites.texts(orca_site, page("mid"), "//main//*[contains(@class,'status')]") == [
        *("Pass", "Untested")
    ]


def test_a_failure_names_where_it_passes_and_older_steps_say_so(orca_site):
    assert f"{OLD}/index.html" in sites.page(orca_site, page("mid-chat")).xpath(f"{VERDICT}//@href")
    assert sites.texts(orca_site, page("mid-chat"), "//*[@id='run']") == ["Run it on another stack"]
    assert "It passes on no tested stack." in sites.text(orca_site, page("lynx"), VERDICT)
    assert sites.texts(orca_site, page("lynx"), "//*[@id='run']") == []


def test_home_counts_what_was_not_run(orca_site):
    rest = sites.text(orca_site, "index.html", "//*[@class='rest']")
    assert re.findall(r"\d+", rest) == ["9", "6", "3"]


def test_each_architecture_that_was_run_has_a_row(orca_site):
    path = "architectures/index.html"
    assert sites.page(orca_site, path).xpath("//tbody/tr/@id") == ["orca", "lynx"]
    assert sites.text(orca_site, path, "//*[@id='orca']") == (
        "orca 3 pass 1 fail of 4 run 0.6B to 34B 9 models"
    )
    assert sites.broken_links(orca_site) == []
