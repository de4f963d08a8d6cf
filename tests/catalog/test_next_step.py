"""The next step and the alternatives: examples, and their rules over generated catalogs."""

import math

import pytest
from hypothesis import given

from support import orcas, sites
from support.catalogs import catalogs
from support.data import NEW, OLD, OLD_CC, catalog_of, known
from support.facts import mentions
from trainium_lookup import upstream
from trainium_lookup.catalog.model_names import owner_of
from trainium_lookup.present import next_steps
from trainium_lookup.query.answer import answer_for
from trainium_lookup.snapshot.contents import Facts, HubModel, Listings, Parent


@pytest.mark.parametrize(
    ("name", "step", "facts"),
    [
        ("mid", ("run", "a/mid", NEW), ["trn2.3xlarge"]),
        ("large", ("pin", "a/large", OLD), ["Pin", OLD_CC, "transformers 5.20.2"]),
        ("lynx", ("replace", "a/mid", NEW), ["a/mid", "another model"]),
        ("packed", ("replace", "a/mid", NEW), ["a/mid", "instead"]),
        ("hearing", ("replace", None, None), ["index.html?status=pass"]),
        ("tuned", ("try", "a/mid-chat", OLD), ["Try", "a/mid-chat"]),
        ("larger", ("try", None, None), ["Try", upstream.SETUP_URL]),
        ("blank", ("identify", None, None), ["config.json"]),
    ],
)
def test_the_page_and_the_json_give_one_step(orca_site, name, step, facts):
    assert tuple(sites.api(orca_site, f"models/a/{name}")["next_step"].values()) == step
    (shown,) = sites.page(orca_site, f"models/a/{name}/index.html").find_class("next-step")
    assert shown.get("data-action") == step[0]
    assert mentions(f"{shown.text_content()} {shown.find('a').get('href')}", *facts)


def test_alternatives_give_size_licence_instance_and_reason(orca_site):
    rows = sites.texts(
        orca_site, "models/a/packed/index.html", "//*[@id='alternatives']//tbody//td"
    )
    assert rows[:5] == ["a/mid", "8B", "apache-2.0 another licence", "trn2.3xlarge", "Its original"]
    page = "models/a/hearing/index.html"
    assert sites.text(orca_site, page, "//*[@id='alternatives']") == next_steps.NONE_PASSED
    assert next_steps.TITLE not in sites.text(orca_site, page)


def test_a_page_gives_the_status_that_tables_give_and_the_same_step(lookup, tmp_path):
    models = (*orcas.MODELS, orcas.listed("rowless", 400))
    lookup("build", "--from", orcas.write(tmp_path / "orcas", models=models))
    site, pages = tmp_path / "site", [f"models/a/{each}/index.html" for each in ("huge", "rowless")]
    headlines = [sites.text(site, page, "//*[@class='headline']").split()[0] for page in pages]
    assert headlines == ["Excluded", "Untested"]
    where = "//*[@class='blocker' or @class='next-step' or @id='alternatives']"
    assert len({sites.text(site, page, where) for page in pages}) == 1


def hub(model_id, *parents, downloads=1, quantization=None):
    facts = Facts("orca", parameters=orcas.B, quantization=quantization)
    return HubModel(model_id, "text-generation", downloads, False, parents, facts)


ORCAS = (
    hub("sea-labs/Orca-3-8B", downloads=1000),
    hub("mirror/Orca-3-8B", Parent("sea-labs/Orca-3-8B", "finetune")),
    hub("fan/Orca-3-8B-Pirate"),
)


@pytest.mark.parametrize(
    ("name", "parent", "expected"),
    [
        ("Orca-3-8B-GGUF", None, ("use-original", True)),
        ("sea-labs_Orca-3-8B-i1-GGUF", None, ("replace", False)),
        ("Orca-3-8B-packer-bnb-4bit", None, ("use-original", True)),
        ("Orca-3-8B-FP8-dynamic", None, ("use-original", True)),
        ("Orca-3-8B-AWQ-medical", None, ("replace", False)),
        ("Orca-3-8B-Pirate-GGUF", None, ("replace", False)),
        ("anything", Parent("mirror/Orca-3-8B", "quantized"), ("use-original", False)),
        ("anything", Parent("sea-labs/Sea-Orca-3-8B", "quantized"), ("use-original", True)),
        ("Orca-3-8B-GGUF", Parent("private/Orca-3-8B", "quantized"), ("replace", False)),
        ("tuned-4bit", Parent("sea-labs/Orca-3-8B", "finetune"), ("replace", False)),
    ],
)
def test_only_a_copy_leads_to_an_original_and_a_name_says_so(name, parent, expected):
    copy = hub(f"packer/{name}", *filter(None, [parent]), quantization="gguf")
    catalog = catalog_of(*(known(each.id) for each in ORCAS), listings=Listings((*ORCAS, copy)))
    step = answer_for(catalog, catalog.model(copy.id), catalog.overview_stack).next_step
    assert (step.action, step.by_name) == expected
    assert step.action == "replace" or step.model.id == "sea-labs/Orca-3-8B"


@given(catalogs)
def test_every_step_and_alternative_names_a_pass(catalog):
    for model in catalog.models.values():
        for stack in catalog.stacks:
            answer = answer_for(catalog, model, stack)
            step, others = answer.next_step, answer.alternatives
            assert (step.action == "run") == answer.verdict.passed
            assert (step.action in ("run", "pin")) == bool(model.passes) == (step.model is model)
            if step.model:
                assert step.model.results[step.result.stack].status == "pass"
            if step.action == "replace":
                assert step.model == (others[0].model if others else None)
            for each in others:
                assert (each.model.results[stack].status, each.model.task) == ("pass", model.task)


@given(catalogs)
def test_alternatives_are_the_best_of_all_that_pass(catalog):
    passing = [each for each in catalog.models.values() if each.status == "pass"]
    for model in catalog.models.values():
        own = catalog.profile(model)

        def order(other, own=own):
            size, theirs = own.parameters, other.facts.parameters
            is_alike = bool(own.architecture) and own.architecture == other.facts.architecture
            return (
                other is not (own.original and own.original.model),
                not (size and theirs and size / 2 <= theirs <= size * 2),
                [owner_of(other.id) == own.publisher, is_alike, True].index(True),
                abs(size - theirs) if size and theirs else math.inf,
                other.id.lower(),
            )

        same_task = [each for each in passing if each.task == model.task]
        if "too-large" in own.blockers:
            same_task.sort(key=lambda m: (order(m)[0], -(m.facts.parameters or 0), m.id.lower()))
            del same_task[5:]
        expected = [] if model in passing else sorted(same_task, key=order)[:5]
        assert [
            each.model for each in answer_for(catalog, model, catalog.overview_stack).alternatives
        ] == expected
