"""What a pull learns about each checkpoint, and in how many calls."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import json

from support import data
from support.hub import listed, refuse
from trainium_lookup.pull import missing_facts
from trainium_lookup.pull.entries import PROPERTIES_WITH_FACTS, hub_model
from trainium_lookup.snapshot import folders
from trainium_lookup.snapshot.contents import Facts, HubModel

CHECKPOINT = {
    "config": {"model_type": "gryphon", "architectures": ["GryphonLM"], "chat_template": "{{ x }}"},
    "safetensors": {"parameters": {"BF16": 700, "F32": 7}, "total": 3},
    "tags": ["gryphon", "license:mit"],
}
FACTS = Facts("gryphon", ("GryphonLM",), 707, "mit", None, False)


@pytest.fixture
def pull(hub, lookup):
    """Pull from a Hub that lists twenty models in pages of two. The rankings hold one page."""
    hub.page_size = 2
    hub.models = [listed(f"acme/m{n}", 100 - n, 100 - n, **CHECKPOINT) for n in range(20)]
    Path("my.yml").write_text("plugins: [trainium-lookup: {ranking_size: 2}]")

    def run(*rows):
        hub.commit(data.files_of(list(rows)))
        hub.requests.clear()
        run.err = lookup("pull", "--config", "my.yml").err
        return {each.id: each.facts for each in folders.load(Path("snapshot")).listings.models}

    return run


def test_paging_stops_when_the_dataset_is_covered_and_keeps_no_other_model(hub, pull):
    found = pull(data.row("acme/m3"), data.row("ACME/M7", "EXCLUDED"))
    assert found == dict.fromkeys(("acme/m0", "acme/m1", "acme/m3", "acme/m7"), FACTS)
    assert (hub.count("models"), hub.count("model")) == (5, 0)
    assert b"{{ x }}" not in Path("snapshot/listings.json").read_bytes()


def test_past_the_cap_only_run_models_are_asked_for_and_later_pulls_go_on(hub, pull, monkeypatch):
    monkeypatch.setattr(missing_facts, "MOST_EXTRA_PAGES", 1)
    monkeypatch.setattr(missing_facts, "MOST_SINGLE_CALLS", 2)
    rows = [data.row("acme/m9", "EXCLUDED"), *map(data.row, ("acme/gone", "acme/m10", "acme/m11"))]
    assert list(pull(*rows)) == ["acme/m0", "acme/m1", "acme/m10"]
    assert (hub.count("models"), hub.count("model"), pull.err) == (3, 2, "")
    assert pull(*rows)["acme/m11"] == FACTS


def test_a_failure_past_the_rankings_costs_only_facts_and_stored_ones_stay(hub, pull):
    pull(data.row("acme/m5"))
    hub.faults["model"] = refuse(500)
    hub.faults["models"] = lambda ask: refuse(500)(ask) if "start" in ask.query else ask.as_usual()
    found = pull(data.row("acme/m5"), data.row("acme/m6"))
    assert found == dict.fromkeys(("acme/m0", "acme/m1", "acme/m5"), FACTS)
    assert "2 models" in pull.err
    assert pull.err.count("warning") == 1


def test_a_hub_that_refuses_the_facts_still_gives_the_rankings(hub, pull):
    pull(data.row("acme/m0"))
    hub.models[5]["downloads"] = 1000
    hub.faults["models"] = lambda ask: (
        refuse(400)(ask) if "config" in ask.query["expand"] else ask.as_usual()
    )
    found = pull(data.row("acme/m0"))
    assert (found["acme/m0"], found["acme/m5"]) == (FACTS, Facts(license="mit", custom_code=False))
    assert pull.err.count("warning") == 1


@pytest.mark.parametrize(
    ("entry", "quantization"),
    [
        ({"config": {"quantization_config": {"quant_method": "awq"}}, "tags": ["4-bit"]}, "awq"),
        ({"config": {"quantization_config": {"load_in_8bit": True}}}, "bitsandbytes"),
        ({"config": {"quantization_config": {"bits": 4}}, "tags": ["4-bit", "mlx"]}, "4-bit"),
        ({"tags": ["mlx"]}, None),
        ({"config": {"text_config": {"quantization_config": {"bits": 4}}}}, "unnamed"),
        ({"tags": ["base_model:quantized:a/b"]}, "unnamed"),
        ({"config": {}, "tags": ["gguf"]}, "gguf"),
        (CHECKPOINT | {"tags": ["gguf"]}, None),
    ],
)
def test_quantization_comes_from_the_config_or_else_the_tags(entry, quantization):
    assert hub_model({"id": "a/b"} | entry, None).facts.quantization == quantization


@pytest.mark.parametrize(("tags", "needed"), [(["custom_code"], True), ([], False), (None, None)])
def test_custom_code_is_unknown_only_without_tags(tags, needed):
    assert hub_model({"id": "a/b", "tags": tags}, None).facts.custom_code is needed


keys = st.sampled_from(["model_type", "architectures", "parameters", "quantization_config"])
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(keys, inner),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(PROPERTIES_WITH_FACTS), anything))
def test_any_entry_gives_a_model_that_a_snapshot_can_hold(entry):
    model = hub_model({"id": "a/b"} | entry, None)
    assert json.decode(json.encode(model), type=HubModel) == model
