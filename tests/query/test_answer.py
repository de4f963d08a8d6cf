"""One answer about one stack: its rules over generated catalogs, and its examples."""

import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import orcas, sites
from support.catalogs import rows_and_models
from support.data import NEW, NEW_CC, OLD, OLD_CC, catalog_of, known, row
from support.facts import mentions
from trainium_lookup.catalog.profile import size_in_name
from trainium_lookup.inputs.own_results.rows import read_own
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.present import answer_text
from trainium_lookup.present.stack_names import names_of
from trainium_lookup.query.answer import answer_for
from trainium_lookup.query.own import with_own_rows
from trainium_lookup.snapshot.contents import Facts, HubModel, Listings

PARTIAL_CC, AHEAD_CC = "2.29.1.0+0d0d0d0d", "2.30.1.0"
HEADER = "model_id,result,neuronx_cc,library,library_version,base_model"
VERDICT = "//*[contains(@class,'verdict')]"


def own_csv(*rows):
    """Return own results from tuples of a model, a result, a compiler and perhaps a base."""
    lines = (
        f"{model},{result},{compiler},transformers,5.20.2,{''.join(base)}"
        for model, result, compiler, *base in rows
    )
    return "\n".join([HEADER, *lines])


def generated(seed, count):
    """Return rows with a partial stack and a second library, their models, and own results."""
    luck = random.Random(seed)
    rows, models = rows_and_models(luck, count)
    names = [model.id for model in models]
    for name in luck.sample(names, count // 8):
        rows.append(known(name, luck.choice(["PASS", "FAIL", "EXCLUDED"]), neuronx_cc=PARTIAL_CC))
    for name in [*luck.sample(names, count // 8), "d/painter"]:
        result = luck.choice(["PASS", "FAIL"])
        rows.append(known(name, result, library="diffusers", library_version="0.40.0"))
    for each in rows:
        script = f'MODEL_ID = "{each["model_id"]}"\n' if each["result"] != "EXCLUDED" else None
        each |= {"run_py": script, "error": "KeyError: 1" if each["result"] == "FAIL" else None}
    compilers = (OLD_CC, "2.20.1.0", NEW_CC, PARTIAL_CC, AHEAD_CC)
    own = [
        (name, luck.choice(["pass", "fail"]), luck.choice(compilers), luck.choice(names))
        for name in luck.choices([*names, *["ours/bot", "ours/other"] * 3], k=count // 2 + 1)
    ]
    return rows, models, own_csv(*own)


@given(st.integers(0, 10**6), st.integers(1, 40))
def test_each_note_names_its_stack_and_the_recipe_is_that_of_the_steps_pass(seed, count):
    rows, models, own = generated(seed, count)
    catalog = catalog_of(*rows, listings=Listings(models))
    catalog = with_own_rows(catalog, read_own(TextFile("own.csv", own)))
    for model in catalog.models.values():
        assert model.stack not in catalog.own_stacks
        for stack in catalog.askable_stacks:
            answer = answer_for(catalog, model, stack)
            assert answer.verdict.result is (model.own.get(stack) or model.results.get(stack))
            for note, words in zip(answer.notes, answer_text.notes(answer), strict=True):
                assert names_of(catalog).name(note.result.stack) in words.text
                assert ("team" if note.result.is_own else "dataset") in words.text
            noted = [note.result for note in answer.notes]
            for other, result in model.own.items():
                if result.status == "fail" and catalog.is_newer(other, stack):
                    assert result in noted
            if any(each.status == "fail" for each in model.effective_results.values()):
                assert answer_text.meaning(answer) != answer_text.NOBODY_RAN_IT
            step = answer.next_step
            assert (answer.recipe and answer.recipe.passed) is step.result
            if step.result:
                assert step.model.effective_results[step.result.stack].status == "pass"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_the_page_and_show_give_the_same_headline_and_install(lookup, seed):
    rows, models, own = generated(seed, 20)
    Path("own.csv").write_text(own)
    lookup("build", "--from", orcas.write(Path("data"), rows, models), "--own", "own.csv")
    site = Path("site")
    for listed in sites.api(site, "models")["models"]:
        name = listed["model_id"]
        pages = {f"models/{name}/index.html": []}
        for result in sites.api(site, f"models/{name}")["results"]:
            if result["status"] != "excluded" and result["stack"] == OLD:
                pages[result["page"]] = ["--neuronx-cc", OLD_CC, "--library", "transformers"]
        for path, options in pages.items():
            headline = sites.text(site, path, "//*[@class='headline']")
            status = 0 if headline.startswith("Passed") else 1
            out = lookup("show", name, "--from", site, *options, status=status).out
            assert out.startswith(f"{name}: {headline}\n")
            shown = " ".join(out.split())
            step = sites.text(site, path, "//*[@class='next-step']").removeprefix("Next step ")
            assert step in shown
            if not options:
                installs = re.findall(r"\w+==[\d.]+", sites.text(site, path, "//ol//pre"))
                assert all(each in shown for each in installs)


@pytest.fixture
def show(lookup, orca_site):
    """Run `show` on the models of `orcas`, with these own results."""

    def run(own, *arguments, status):
        Path("own.csv").write_text(own_csv(*own))
        ran = lookup("show", *arguments, "--own", "own.csv", "--from", orca_site, status=status)
        ran.out = " ".join(ran.out.split())
        return ran

    return run


def test_an_older_failure_keeps_its_own_cause_and_a_pin_names_both_versions(build):
    site = build(
        row(result="FAIL", error="KeyError: 'new'"),
        row(library_version="5.9.0", neuronx_cc="2.20.1.0"),
        row(result="FAIL", error="OSError: old", library_version="5.8.0", neuronx_cc="2.20.1.0"),
    )
    path = "models/acme/model/2.20.1.0-transformers-5.8.0/index.html"
    assert "OSError" in sites.text(site, path, "//*[@class='why']")
    note = sites.text(site, path, "//*[@class='aside']")
    assert ("KeyError" in note, "2.28" in note, "OSError" in note) == (True, True, False)
    step = sites.text(site, path, "//*[@class='next-step']")
    assert ("2.20.1.0" in step, "5.9.0" in step) == (True, True)


def test_an_own_failure_on_a_newer_stack_is_mentioned(show):
    out = show([("a/mid", "fail", AHEAD_CC)], "a/mid", status=0).out
    assert re.search(r"Note: .*team .*failure .* neuronx-cc 2\.30", out)


@pytest.mark.parametrize(
    ("result", "status", "opening"), [("pass", 0, "Passed"), ("fail", 1, "Failed")]
)
def test_a_private_model_is_headed_by_its_newest_own_result(show, result, status, opening):
    own = [("ours/bot", result, AHEAD_CC, "a/mid"), ("ours/bot", "seems odd", OLD_CC)]
    ran = show(own, "ours/bot", status=status)
    assert ran.out.startswith(f"ours/bot: {opening} on Trainium2 (own result)")
    assert "not a failure" not in ran.out
    assert "pass or passed" in ran.err


@pytest.mark.parametrize("first", [AHEAD_CC, f"{AHEAD_CC}+abcdef12"])
@pytest.mark.parametrize("last", [AHEAD_CC, f"{AHEAD_CC}+abcdef12"])
@pytest.mark.parametrize(("results", "status"), [(("pass", "fail"), 1), (("fail", "pass"), 0)])
def test_the_last_row_decides_with_or_without_the_hash(show, first, last, results, status):
    own = [("ours/bot", results[0], first), ("ours/bot", results[1], last)]
    for asked in (first, last):
        show(own, "ours/bot", "--neuronx-cc", asked, status=status)


def test_a_failure_with_no_hash_replaces_a_pass_on_every_build(show):
    builds = [f"{AHEAD_CC}+{each * 8}" for each in "ab"]
    own = [*(("ours/bot", "pass", each) for each in builds), ("ours/bot", "fail", AHEAD_CC)]
    assert "no tested stack" in show(own, "ours/bot", status=1).out


def test_a_library_that_nothing_else_has_is_likely_a_typo(lookup, orca_site):
    Path("own.csv").write_text(own_csv(("a/mid", "fail", NEW_CC)).replace("formers,", "fromers,"))
    assert "typo" in lookup("check", "a/mid", "--own", "own.csv", "--from", orca_site).err


def test_stacks_of_own_results_sort_by_version():
    own = own_csv(("a/b", "pass", "2.20.1.0"), ("a/b", "pass", AHEAD_CC))
    catalog = catalog_of(row(), row(neuronx_cc=OLD_CC))
    catalog = with_own_rows(catalog, read_own(TextFile("own.csv", own)))
    compilers = [each.neuronx_cc for each in catalog.askable_stacks]
    assert (compilers, catalog.overview_stack.id) == ([AHEAD_CC, NEW_CC, "2.20.1.0", OLD_CC], NEW)


def test_a_base_that_the_team_ran_is_not_called_not_run(show):
    own = [("a/larger", "pass", NEW_CC), ("ours/base", "fail", NEW_CC)]
    for base, verb in (("a/larger", "passed"), ("ours/base", "failed")):
        out = show(own, "ours/new", "--base", base, status=1).out
        assert f"{base}, which {verb} in your team’s" in out


def test_base_must_be_an_id_and_is_not_used_for_a_known_model(show):
    assert "model id" in show([], "ours/new", "--base", "n/a", status=2).err
    assert mentions(show([], "a/tuned", "--base", "a/mid", status=1).err, "--base", "not used")
    answer = json.loads(show([], "ours/new", "--base", "a/mid", "--json", status=1).out)
    assert (answer["base_model"], answer["next_step"]["model_id"]) == ("a/mid", "a/mid")


def test_an_own_pass_ends_in_a_script_or_an_error(lookup):
    Path("own.csv").write_text(
        own_csv(
            ("ours/bot", "pass", AHEAD_CC, "made-up-org/Griffin-3-70B-Instruct"),
            ("ours/lone", "pass", AHEAD_CC),
        )
    )
    options = ("--save", ".", "--sample", "--own", "own.csv")
    lookup("show", "ours/lone", *options, status=2)
    assert not list(Path().glob("*.py"))
    out = lookup("show", "ours/bot", *options).out
    assert "ours/bot" in Path("try.py").read_text()
    assert "transformers==5.20.2" in out


def test_a_failed_fine_tune_is_sent_to_the_stack_where_its_base_passes(lookup):
    rows = [each for each in orcas.ROWS if each["model_id"] != "a/tuned"] + [row("a/tuned", "FAIL")]
    ask = ("show", "a/tuned", "--from", orcas.write(Path("data"), rows))
    step = json.loads(lookup(*ask, "--json", status=1).out)["next_step"]
    assert step == {"action": "try", "model_id": "a/mid-chat", "stack": OLD}
    assert "Its base, a/mid-chat, failed" in lookup(*ask, status=1).out
    orcas.write(Path("again"), [*rows, row("a/tuned", "FAIL", neuronx_cc=OLD_CC)])
    answer = json.loads(lookup("show", "a/tuned", "--from", "again", "--json", status=1).out)
    assert answer["next_step"]["action"] == "replace"


def hub_model(model_id, billions=None, **facts):
    size = billions and billions * orcas.B
    return HubModel(model_id, "text-generation", 9, False, (), Facts(parameters=size, **facts))


def test_a_failed_original_is_named_and_a_size_in_the_name_orders_alternatives():
    models = (
        *(hub_model(f"x/{name}", size) for name, size in (("a", 1), ("b", 30), ("c", 70))),
        hub_model("sea/Orca-36B"),
        HubModel("fan/Orca-36B-GGUF", "text-generation", facts=Facts(quantization="gguf")),
    )
    rows = [*(row(f"x/{name}") for name in "abc"), row("sea/Orca-36B", "FAIL")]
    catalog = catalog_of(*rows, listings=Listings(models))
    answer = answer_for(catalog, catalog.model("fan/Orca-36B-GGUF"), catalog.overview_stack)
    (note,) = answer_text.notes(answer)
    assert "sea/Orca-36B (matched by name), failed" in note.text
    assert [each.model.id for each in answer.alternatives] == ["x/b", "x/c", "x/a"]
    assert answer.facts.parameters is None


@pytest.mark.parametrize(
    ("name", "billions"),
    [
        *(("Orca-0.6b", 0.6), ("Orca3-30B-A3B-GGUF", 30), ("Orca-8x7B", 56), ("orca_135M", 0.135)),
        *(("Orca-7B-1M", 7), ("Orca-4bit", None), ("orca2-mini", None)),
    ],
)
def test_the_size_in_a_name(name, billions):
    assert size_in_name(f"7b/{name}") == (billions and round(billions * orcas.B))


def test_the_datasets_reason_comes_before_one_that_was_derived(lookup):
    models = (*orcas.MODELS, orcas.listed("novel", 8, "dodo", custom_code=True))
    source = orcas.write(Path("data"), [*orcas.ROWS, row("a/novel", "EXCLUDED")], models)
    out = " ".join(lookup("show", "a/novel", "--from", source, status=1).out.split())
    assert re.match("a/novel: Excluded.*not prioritized.*custom code.*likely", out)


def test_an_unknown_model_is_told_the_tested_tasks_before_it_is_asked_for_a_config(show):
    out = show([], "no/such", status=1).out
    assert out.index("text-generation") < out.index("config.json")


def test_a_row_that_was_not_run_forwards_to_its_model(orca_site):
    path = f"models/a/large/{NEW}/index.html"
    page = sites.page(orca_site, path)
    assert page.xpath("//meta[@http-equiv='refresh']/@content") == ["0; url=../index.html"]
    assert page.xpath("//a/@href") == ["../index.html"]
    for fact in ("a/large", NEW_CC, "excluded", "not prioritized"):
        assert fact in page.text_content()
    assert (orca_site / path).stat().st_size < 600
    linking = [
        name
        for name, content in sites.contents(orca_site).items()
        if f"large/{NEW}".encode() in content
    ]
    assert [name for name in linking if not name.startswith("api/")] == []


@pytest.mark.parametrize("command", ["build", "mirror"])
def test_a_site_that_loses_its_own_results_says_so(lookup, orca_site, command):
    Path("own.csv").write_text(own_csv(("ours/bot", "pass", NEW_CC)))
    build = (command, "--from", orca_site)
    lookup(*build, "--own", "own.csv")
    assert "had own results" in lookup(*build).err
    assert "had own results" not in lookup(*build).err
