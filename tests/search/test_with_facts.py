"""What search makes of the Hub's facts: a model's architecture, size and licence."""

import pytest

from support import orcas
from support.data import row
from trainium_lookup.cli.app import run
from trainium_lookup.snapshot.contents import Facts, HubModel

# Each has its architecture, its billions of parameters and its result. Most downloaded first.
MODELS = {
    "soft/Pike-3.5-vision": ("pike3_v", 4.2, "PASS"),
    "soft/Pike-3.5-mini": ("pike3", 3.82, "FAIL"),
    "soft/Pike-Small": ("pike3", 24, "PASS"),
    "newt/newt-base-cased": ("newt", 0.1, "PASS"),
    "newt/newt-chat-7b": ("newt", 7, "PASS"),
    "open/open-gpx": ("open-gpx", 0.1, "PASS"),
    "fan/Flax-Prompt-Writer": ("t5", 0.2, "PASS"),
    "fan/carp-large-emoji": ("carp", 0.4, "PASS"),
    "mit/Quill-2B-Base": ("quill", 2, "FAIL"),
    "lab/Stork-7B": ("pike3", 7, "PASS"),
    **{f"big/Orca-{size}B": ("orca", size, "FAIL") for size in range(11, 211)},
}


@pytest.fixture(scope="module")
def search(scripts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("facts")
    listed = []
    for rank, (model_id, (architecture, billions, _)) in enumerate(MODELS.items()):
        facts = Facts(architecture, parameters=int(billions * 1e9), license="mit")
        listed.append(HubModel(model_id, "text-generation", 1000 - rank, False, (), facts))
    rows = [row(model_id, result) for model_id, (*_, result) in MODELS.items()]
    snapshot = orcas.write(folder / "snapshot", rows, tuple(listed))
    assert run(["build", "--from", str(snapshot), "--out", str(folder / "site")]) == 0
    window = scripts(folder / "site", "search")
    return lambda query: window.evaluate("Lookup.search.find", query)


def ids(hits):
    return [hit["id"] for hit in hits]


@pytest.mark.parametrize(
    "query",
    [
        *("perch-base-uncased", "perch-base-cased", "acme/helper-chat-7b", "open/hush-large-v3"),
        *("labs/FLAX.1-dev", "tarp", "tarp-large", "hush small", "hush medium", "hush under 3b"),
    ],
)
def test_an_absent_name_is_offered_no_unrelated_model(search, query):
    found = search(query)
    assert found["matches"] + found["near"] == []
    assert not [topic for topic in found["topics"] if topic["kind"] == "list"]


@pytest.mark.parametrize(
    ("query", "closest"),
    [
        ("acme-newt-support", "newt/newt-base-cased"),
        ("acme-stork-7b-support", "lab/Stork-7B"),
        ("does stork run on trainium", "lab/Stork-7B"),
        ("orka", "big/Orca-11B"),
        ("pike3.5:3.8b", "soft/Pike-3.5-mini"),
    ],
)
def test_an_absent_name_is_offered_its_own_family_as_near(search, query, closest):
    found = search(query)
    assert found["matches"] == []
    assert ids(found["near"])[0] == closest


def test_a_need_lists_the_models_that_fit_it_and_pass(search):
    found = search("small mit language model")
    small_passes = [
        model_id
        for model_id, (_, billions, result) in MODELS.items()
        if billions <= 10 and result == "PASS"
    ]
    assert sorted(ids(found["matches"])) == sorted(small_passes)


def test_words_that_no_filter_answers_are_named(search):
    [topic, *_] = search("fast small mit model for poems")["topics"]
    assert topic["path"] == "models/index.html?license=mit&size=10"
    assert "fast" in topic["note"]
    assert "poems" in topic["note"]


def test_a_size_word_is_a_name_only_where_a_name_has_it(search):
    assert ids(search("pike small")["matches"]) == ["soft/Pike-Small"]
    assert search("newt small")["topics"][0]["path"] == "models/index.html?q=newt&size=10"


def test_a_name_that_holds_the_word_of_a_licence_is_still_a_name(search):
    found = search("mit quill 2b")
    assert not found["topicsLead"]
    assert ids(found["matches"]) == ["mit/Quill-2B-Base"]
