"""`show` and the Check page's scripts answer alike for any config."""

import json
import random
from itertools import chain

import pytest

from support import data, orcas
from support.catalogs import rows_and_models
from support.checkpoint_cases import CASES, EIGHT_B, SIZES
from trainium_lookup.catalog.evidence import related_to
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.inputs.checkpoints.config import from_config
from trainium_lookup.inputs.checkpoints.size import estimate_of
from trainium_lookup.present import answer_text, formats, next_steps
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.checkpoints import checkpoint_profile
from trainium_lookup.snapshot.contents import Listings

ANSWER = """([config, stack]) => {
    const found = Lookup.relatives.answer(Lookup.checkpoint.read(config), stack);
    const {lead, rest} = Lookup.nextStep.sentence(found.nextStep, stack);
    return [
        found.profile.blockers,
        found.profile.size,
        found.evidence.map(each => [each.model.id, each.relation]),
        found.alternatives.map(each => [each.model.id, each.why]),
        lead + rest,
        found.notes,
    ];
}"""


def answer(catalog, config, stack):
    checkpoint = from_config(config)
    profile = checkpoint_profile(catalog, checkpoint)
    found = Answer(catalog, Verdict("config", None, stack), checkpoint.facts, profile)
    return [
        list(profile.blockers),
        profile.parameters,
        [[each.model.id, each.relation] for each in related_to(profile, catalog.families).evidence],
        [[each.model.id, each.why] for each in found.alternatives],
        str(next_steps.sentence(catalog, found.next_step)),
        [note.text for note in answer_text.notes(found)],
    ]


def any_config(luck, models):
    base = luck.choice(models).id
    base = luck.choice([base, base, base[2:], f"/data/{base}", "private/base"])
    if luck.random() < 0.2 and base[0] != "/":
        return {"base_model_name_or_path": base}
    options = [
        {"_name_or_path": base},
        EIGHT_B | {"num_hidden_layers": luck.choice([1, 12, 32, 150, 1900])},
        {"tie_word_embeddings": True},
        {"quantization_config": {"quant_method": "awq"}},
        luck.choice(
            [
                {"num_experts": 8},
                {"auto_map": {"AutoModel": "x"}},
                {"architectures": ["XForCausalLM"]},
            ]
        ),
    ]
    chosen = (each.items() for each in options if luck.random() < 0.5)
    return {"model_type": luck.choice(["orca", "lynx", "dodo"])} | dict(chain(*chosen))


@pytest.mark.parametrize("seed", range(2))
def test_any_config_gets_the_same_answer(lookup, scripts, tmp_path, seed):
    rows, models = rows_and_models(luck := random.Random(seed), 60)
    lookup("build", "--from", orcas.write(tmp_path / "orcas", rows, models))
    page = scripts(tmp_path / "site", "checkpoint-report")
    catalog = data.catalog_of(*rows, listings=Listings(models))
    for _ in range(400):
        config, stack = any_config(luck, models), luck.choice(catalog.stacks)
        assert page.evaluate(ANSWER, [config, stack.id]) == answer(catalog, config, stack), config


def test_each_listed_config_gets_the_same_answer(scripts, orca_site):
    page = scripts(orca_site, "checkpoint-report")
    catalog = data.catalog_of(*orcas.ROWS, listings=Listings(orcas.MODELS))
    for text, *_ in CASES:
        config = json.loads(text.lstrip("\ufeff"), parse_constant=lambda _: 0)
        assert page.evaluate(ANSWER, [config, data.NEW]) == answer(
            catalog, config, catalog.overview_stack
        )


@pytest.mark.parametrize(("config", "billions", "is_lower_bound"), SIZES.values(), ids=SIZES)
def test_a_size_is_estimated_from_dimensions(scripts, orca_site, config, billions, is_lower_bound):
    estimate = estimate_of(config)
    assert estimate.is_lower_bound == is_lower_bound
    assert estimate.parameters == (billions and pytest.approx(billions * 1e9, rel=0.04))
    in_script = scripts(orca_site, "checkpoint").evaluate(
        "Lookup.checkpointSize.estimateOf", config
    )
    assert list(in_script.values()) == [
        estimate.parameters,
        is_lower_bound,
        estimate.saved_by_tying,
    ]


def test_the_page_and_python_round_a_size_alike(scripts, orca_site):
    luck = random.Random(0)
    counts = [12_500_000_000, 8_250_000_000, 150_000_000, 99_950_000, 1_500_000_000_000, 50]
    counts += [luck.randrange(1, 4000) * 5 * 10 ** luck.randrange(9) for _ in range(500)]
    ask = "counts => counts.map(Lookup.checkpointSize.format)"
    written = scripts(orca_site, "checkpoint").evaluate(ask, counts)
    assert written == [formats.parameters(count) for count in counts]
    assert written[:3] == ["13B", "8.3B", "0.2B"]


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("orca2", "sea-labs/orca2"),
        ("sea-labs/Sea-Orca-3.1-8B", "sea-labs/Orca-3.1-8B"),
        ("Sea-Orca-3.1-8B", "sea-labs/Orca-3.1-8B"),
        ("sea-labs/Orca-3-8B", "sea-labs/Sea-Orca-3-8B"),
        ("/data/copier/orca2/", "copier/orca2"),
        ("C:\\models\\orca_3.1_8b", "sea-labs/Orca-3.1-8B"),
        ("Orca-31-8B", None),
        ("", None),
    ],
)
def test_an_old_or_ownerless_id_resolves_alike(scripts, orca_site, name, meant):
    ids = [f"sea-labs/{each}" for each in ("orca2", "Orca-3.1-8B", "Sea-Orca-3-8B")]
    ids += [f"sea-labs/Orca-{n}" for n in range(10, 17)] + ["copier/orca2"]
    catalog = data.catalog_of(*map(data.known, ids))
    found = catalog.lineage.likely_meant(name)
    ordered = [{"id": each.id} for each in catalog.originals_first]
    ask = "([models, name]) => Lookup.likelyMeant(models)(name)?.id ?? null"
    in_script = scripts(orca_site, "likely-meant").evaluate(ask, [ordered, name])
    assert (found and found.id, in_script) == (meant, meant)
