"""What a query finds. The site's own scripts run in Node."""

import random

import pytest

from support import sites
from support.data import row
from support.search_cases import MODELS, ROWS
from trainium_lookup.site.outputs.search import tokenize


@pytest.fixture(scope="module")
def engine(scripts, site_from):
    return scripts(site_from(ROWS), "search")


@pytest.fixture(scope="module")
def wrens(scripts, wren_site):
    return scripts(wren_site, "search")


def summary(engine, query):
    return engine.evaluate("query => Lookup.hits.summary(query, Lookup.search.find(query))", query)


def names_tested_tasks(engine, query):
    return all(task in summary(engine, query) for task in ("image-text-to-text", "text-generation"))


def find(engine, query):
    """List the names that a query finds, with ~ before each near one."""
    found = engine.evaluate("query => Lookup.search.find(query)", query)
    marks = (("matches", ""), ("near", "~"))
    return [mark + each["id"].partition("/")[2] for kind, mark in marks for each in found[kind]]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("BIG/ORCA3-8B", "Orca3-8B"),
        ("orca3-8b", "Orca3-8B"),
        ("gpx2", "gpx2"),
        ("gem-2-9b it", "gem-2-9b-it"),
        ("https://huggingface.co/google/gem-2-9b?x=1", "gem-2-9b"),
        ("hf.co/big/Orca3-8B/tree/main", "Orca3-8B"),
        ("“Orca3–8B”", "Orca3-8B"),
        ("Ｏｒｃａ３－８Ｂ", "Orca3-8B"),
        ("Оrса3-8В", "Orca3-8B"),
        ("Lynx3-8b", "Meta-Lynx-3-8B"),
        ("lynx 3 1 8 b", "Lynx-3.1-8B-Instruct"),
        ("orca2_5 (70B)", "Orca2.5-70B"),
        ("orca3 0 6b", "Orca3-0.6B"),
        ("lynx 3.3", "~Lynx-3_3-49B"),
        ("other lynx 3.3", "Lynx-3_3-49B"),
        ("gpxoss120b", "gpx-oss-120b"),
        ("deep well r 1", "DeepWell-R1"),
        ("well-r1-dist", "~DeepWell-R1-Distill-Orca-7B"),
        ("welldistill", None),
        ("instruct lynx", "Lynx-3.1-8B-Instruct"),
        ("orca3", "Orca3-8B-Base"),
        ("lynx^ -", "Lynx-3.1-8B-Instruct"),
        ("orca25", "~Orca2.5-7B-Instruct"),
        ("lynz 3.2", "~Lynx-3.2-1B"),
        ("deepwlel", "~DeepWell-R1"),
        ("depwell r1", "~DeepWell-R1"),
        ("gpx-oxs-120b", "~gpx-oss-120b"),
        ("0rca2.5", "~Orca2.5-7B-Instruct"),
        ("Lynx.3.1.8B", "~Lynx-3.1-8B-Instruct"),
        ("gpx-oss-2", "~gpx-oss-20b-4bit"),
        ("pike vision", "~Pike-vision-128k"),
        ("wrong-owner/gpx-oss-120b", "~gpx-oss-120b"),
        ("https://huggingface.co/big/Orca2.5-7B", "~Orca2.5-7B-Instruct"),
        ("see [it](https://huggingface.co/open/gpx2).", "gpx2"),
        ("https://huggingface.co/open/gpx2.", "gpx2"),
        ("pike vision 128k", "Pike-vision-128k"),
        ("orca base 3", "Orca3-8B-Base"),
        ("instruct 2.5", "Orca2.5-7B-Instruct"),
        ("8b orca3", "Orca3-8B"),
        ("9b gem 2", "gem-2-9b"),
        ("SDXL", None),
        ("模型", None),
        # A whole name wins, run or not.
        ("deepwell r1", "DeepWell-R1"),
        ("deep ai deep well r1", "DeepWell-R1"),
        ("meta lynx 3.1 8b instruct", "Lynx-3.1-8B-Instruct"),
        ("depwell-r1", "~DeepWell-R1"),
        ("eepwell-r1", "~DeepWell-R1"),
        ("orca3-8n", "~Orca3-8B"),
        ("lynx-32-1b", "~Lynx-3.2-1B"),
        ("tiny-OrcaForCausalLM", "tiny-OrcaForCausalLM"),
        # A quantization is other weights.
        ("ollama run lynx3.1:8b-instruct-q8_0", "~Lynx-3.1-8B-Instruct"),
        ("orca3:8b-q4_K_M", "~Orca3-8B"),
        ("big/Orca3-8B:fp8", "~Orca3-8B"),
        ("big/Orca3-8B@4bit", "~Orca3-8B"),
        ("hf.co/big/Orca3-8B:IQ4_XS", "~Orca3-8B"),
        ("hf.co/big/Orca3-8B-GGUF:Q4_K_M", "~Orca3-8B-GGUF"),
        ("big/Orca3-8B:mlx", "~Orca3-8B"),
        # An Ollama tag is a quantized build, as a rule of the chat model.
        ("orca2.5:7b", "~Orca2.5-7B-Instruct"),
        ("gem2:9b", "~gem-2-9b-it"),
        ("gem2:9b-text-q4_0", "~gem-2-9b"),
        ("ollama run lynx3.1:8b-instruct-fp16", "~Lynx-3.1-8B-Instruct"),
        ("deepwell-r1:latest", "~DeepWell-R1"),
        ("gem 2 9b instruct", "gem-2-9b-it"),
        ("lynx 3.1 8b chat", "Lynx-3.1-8B-Instruct"),
        ("gem 2 9b", "gem-2-9b"),
        # A derivative is found only by its own name or its owner.
        ("gpx-4o", "~tuned-GPX-4o"),
        ("tuned gpx 4o", "tuned-GPX-4o"),
        ("deepwell distill", "DeepWell-R1-Distill-Orca-7B"),
        # An old address is only suggested.
        ("https://huggingface.co/gpx2", "~gpx2"),
        ("meta-lynx/Meta-Lynx-3.2-1B", "~Lynx-3.2-1B"),
        ("lyynz 3.2 1b", "~Lynx-3.2-1B"),
        # What surrounds a name does not hide it.
        ("请问Orca3-8B可以吗", "Orca3-8B"),
        ("orca3-8b model", "Orca3-8B"),
        ("big/Orca3-8B@refs/pr/7", "~Orca3-8B"),
        ("big/Orca3-8B@main", "Orca3-8B"),
        ("/home/me/.cache/hub/models--big--Orca3-8B/snapshots/0a1b/config.json", "Orca3-8B"),
        ("big/orca3-8b:together", "Orca3-8B"),
        ("meta.lynx3-1-8b-instruct-v1:0", "Lynx-3.1-8B-Instruct"),
        ("Orca3VLForConditionalGeneration", "Orca3-VL-8B-Instruct"),
        ("eu.meta.lynx3-2-1b-instruct-v1:0", "~Lynx-3.2-1B"),
        ("router/meta/lynx-3.2-1b", "~Lynx-3.2-1B"),
        ("big/Orca3-8B/chat", "~Orca3-8B"),
        ("does orca3 8b run on trn2.48xlarge?", "~Orca3-8B"),
        ("lnyx 3.2 1b with vllm", "~Lynx-3.2-1B"),
        ("our-gem-2-9b-support-bot", "~gem-2-9b"),
        ("gpx2:1.5b", "~gpx2"),
        ("deepwell-r1:7b", "~DeepWell-R1-Distill-Orca-7B"),
        ("orca2.5 7b intsruckt", "~Orca2.5-7B-Instruct"),
        ("orca3 8b instruct", "~Orca3-8B"),
    ],
)
def test_what_people_type_finds_what_they_mean(engine, query, first):
    assert next(iter(find(engine, query)), None) == first


@pytest.mark.parametrize(
    ("query", "everything"),
    [
        ("lynx 3.1", ["Lynx-3.1-8B-Instruct"]),
        ("orca2.5 7b", ["Orca2.5-7B-Instruct"]),
        ("4b", ["Orca3.5-4B"]),
        ("lynx 3.4", []),
        ("orca 17b", []),
        ("orca3:3b", []),
        ("orca 4 30b", []),
        ("orca2 30b", []),
        ("gpx-4", []),
        ("gpx 3.5", []),
        ("orca3 8b instruct", []),
        ("hush", []),
        ("stru", []),
        ("mini super", []),
        ("mini superhush", ["mini"]),
        ("lynx 3.2", ["Lynx-3.2-1B", "Lynx-3.2-11B-Vision"]),
        ("orca2", ["Orca2.5-7B-Instruct", "Orca2.5-70B", "Orca2.5-1.7B"]),
        ("other orca a3b v2", ["Orca3-30B-A3B-v2-w4a16"]),
        ("vlm", ["Orca3.5-9B", "Lynx-3.2-11B-Vision"]),
        ("orca 3.5 text generation", ["Orca3.5-4B"]),
        ("orca3 8b", ["Orca3-8B", "Orca3-8B-Base"]),
        ("lynx 3 8b", ["Meta-Lynx-3-8B"]),
    ],
)
def test_numbers_are_exact_tasks_filter_and_order_holds(engine, query, everything):
    assert [name for name in find(engine, query) if name[0] != "~"] == everything


def test_a_name_with_another_word_in_it_is_listed_as_near(engine):
    assert find(engine, "orca3 8b")[2:] == ["~Orca3-VL-8B-Instruct"]


def test_every_id_and_url_finds_its_model_first(scripts, site_from):
    luck = random.Random(2)
    endings = "BF16 fp16 Q8 q4_K_M latest main model llm vision v1 7B 7.b 3_1 . _ OrcaModel tree"
    ids = {"orca", "orca.", "a/_", "llm", "a/orca"}
    while len(ids) < 150:
        parts = ["Orca", *luck.choices(endings.split(), k=luck.randint(1, 2))]
        ids.add(luck.choice(["a/", "b.c/", ""]) + luck.choice("-_").join(parts))
    engine = scripts(site_from([row(each) for each in sorted(ids)]), "search")
    missed = """ids => ids.flatMap(id =>
        [id, id.toUpperCase(), `https://huggingface.co/${id}`, `hf.co/${id}?library=x`]
            .filter(typed => Lookup.search.find(typed).matches[0]?.id !== id))"""
    assert engine.evaluate(missed, sorted(ids)) == []


def test_a_whole_name_leads_however_it_is_spaced_and_with_any_wrong_letter(engine):
    for name in (each.partition(":")[0].partition("/")[2] for each in MODELS):
        spaced = [name.translate(str.maketrans("-_", gap * 2)) for gap in " -"]
        slips = [f"{name[:at]}j{name[at + 1 :]}" for at in range(len(name)) if name[at].isalpha()]
        firsts = "all => all.map(Lookup.search.find).map(f => [...f.matches, ...f.near][0]?.id)"
        found = engine.evaluate(firsts, [*spaced, name.replace("-", ""), *slips])
        assert {each and each.partition("/")[2] for each in found} == {name}


def test_a_name_that_lacks_its_first_letter_leads_with_that_model_as_near(engine):
    for model_id in (each.partition(":")[0] for each in MODELS):
        name = model_id.partition("/")[2]
        if name[0].isalpha() and len(name) > 4:
            for query in (name[1:], name[1:].replace("-", " "), model_id[1:]):
                assert find(engine, query)[0] == f"~{name}", query


def test_every_part_of_every_name_leads_to_it(engine):
    for name in (each.partition(":")[0] for each in MODELS if "vlm" not in each.partition(":")[0]):
        parts = [name[start:] for start in range(len(name) - 3) if name[start].isalpha()]
        parts = [part for part in parts if part != "Vision" and "ForCausalLM" not in part]
        missed = """([id, parts]) =>
            parts.filter(part => {
                const { matches, near } = Lookup.search.find(part);
                const hits = [...matches, ...near].flatMap(hit => [hit, ...hit.copies]);
                return !hits.some(hit => hit.id === id);
            })"""
        assert engine.evaluate(missed, [name, parts]) == []


def test_no_input_throws_and_both_tokenizers_agree(engine):
    luck = random.Random(1)
    pieces = [
        *"*^~:+-\\/()[]{}.?$|\"' \t%é\0😀İ",
        "orca",
        "3",
        "8b",
        "__proto__",
        "constructor",
        "vlm",
    ]
    queries = ["".join(luck.choices(pieces, k=luck.randint(0, 9))) for _ in range(1000)]
    queries += ["a" * 5000, "a " * 5000, "1." * 5000, "a1" * 100, "orca " * 60]
    assert engine.evaluate("all => all.map(Lookup.search.find).length", queries) == len(queries)
    names = [*MODELS, *("".join(luck.choices("aBbmkt019._-/", k=9)) for _ in range(1000))]
    assert engine.evaluate("all => all.map(Lookup.query.tokenize)", names) == list(
        map(tokenize, names)
    )


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("wren", "architectures/index.html#wren"),
        ("WrenForCausalLM", "architectures/index.html#wren"),
        ("wren_moe", "models/index.html?architecture=wren_moe"),
        ("WrenMoeModel", "models/index.html?architecture=wren_moe"),
        ("FlockForCausalLM", "models/index.html?architecture=wren_moe"),
    ],
)
def test_an_architecture_is_found_by_its_type_or_class(wrens, query, address):
    assert wrens.evaluate("Lookup.search.find", query)["topics"][0]["path"] == address


@pytest.mark.parametrize(
    "query",
    [
        "NCC_EBIG007",
        "ebig007",
        "tile of 96 rows exceeds",
        "12:00:01 worker 3 died: [NCC_EBIG007] see above",
    ],
)
def test_a_code_or_a_phrase_of_an_error_leads_with_its_cause(wrens, wren_site, query):
    found = wrens.evaluate("Lookup.search.find", query)
    [cause] = found["topics"]
    assert found["topicsLead"]
    assert "NCC_EBIG007" in sites.text(wren_site, cause["path"], "//h1")


@pytest.mark.parametrize("query", ["hush", "someone/hush-large-v3"])
def test_a_name_from_another_task_is_told_which_are_tested(engine, query):
    assert names_tested_tasks(engine, query)


@pytest.mark.parametrize(
    ("query", "told"), [("deepwell", False), ("gem 2 it", False), ("oss", True)]
)
def test_a_search_that_finds_its_family_is_not_told_of_tasks(engine, query, told):
    assert engine.evaluate("Lookup.search.find", query)["matches"]
    assert names_tested_tasks(engine, query) == told


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("https://huggingface.co/gpx2", "open/gpx2"),
        ("deepwell-r1:7b", "deep-ai/DeepWell-R1-Distill-Orca-7B"),
        ("big/Orca3-8B:mlx", "big/Orca3-8B"),
    ],
)
def test_the_summary_names_the_model_that_was_likely_meant(engine, query, meant):
    assert meant in summary(engine, query).replace(query, "")


def test_copies_fold_under_their_original_unless_one_is_asked_for(wrens):
    first = wrens.evaluate("Lookup.search.find", "wren 7b")["matches"][0]
    copies = {each["id"] for each in first["copies"]}
    assert (first["id"], copies) == ("maker/Wren-7B", {"maker/Wren-7B-AWQ", "copier/Wren-7B"})
    for query in ("copier/Wren-7B", "copier wren 7b", "hf.co/copier/Wren-7B"):
        assert wrens.evaluate("Lookup.search.find", query)["matches"][0]["id"] == "copier/Wren-7B"


def test_a_model_named_after_another_family_matches_only_its_own_whole_name(scripts, site_from):
    ids = ["a/Newt2-1B", "a/Newt2-2B", "a/Newt2-3B", "a/Newt2-4B", "b/newt", "c/Claude-Mini"]
    engine = scripts(site_from([row(each) for each in ids]), "search")
    assert find(engine, "newt") == ["Newt2-1B", "Newt2-2B", "Newt2-3B", "Newt2-4B", "newt"]
    assert find(engine, "claude") == ["~Claude-Mini"]
    assert find(engine, "claude mini") == ["Claude-Mini"]


@pytest.mark.parametrize(
    ("query", "filters"),
    [
        ("apache under 3b", "size=3&license=apache-2.0"),
        ("Apache 2.0 models, 8B", "min_size=7&size=9&license=apache-2.0"),
        ("passing llm over 500m", "task=text-generation&min_size=0.5&status=pass"),
        ("between 7 and 13b", "min_size=7&size=13"),
        ("70b+ failed", "min_size=70&status=fail"),
        ("runs on trn2.3xlarge", "instance=trn2.3xlarge"),
        ("mid <= 10b", "q=mid&size=10"),
        ("small apache llm", "task=text-generation&license=apache-2.0&size=10"),
        ("I need a tiny model", "size=3"),
        ("apache, medium-sized", "license=apache-2.0&min_size=10&size=35"),
        ("large language model under 3b", "task=text-generation&size=3"),
        ("large models over 100b", "min_size=100"),
        ("which models work on trainium?", "status=pass"),
    ],
)
def test_a_query_by_size_licence_or_status_leads_with_a_filtered_list(
    scripts, orca_site, query, filters
):
    found = scripts(orca_site, "search").evaluate("Lookup.search.find", query)
    assert found["topicsLead"]
    assert found["topics"][0]["path"] == f"models/index.html?{filters}"


@pytest.mark.parametrize("query", ["orca3 8b", "orca3 vlm", "Orca3-8B on trn2.3xlarge"])
def test_a_name_is_not_taken_for_filters(engine, query):
    assert not engine.evaluate("Lookup.search.find", query)["topicsLead"]


def test_out_of_memory_finds_the_causes_that_mean_it(scripts, site_from):
    errors = ["[NCC_EOOM001] too big", "NRT_RESOURCE", "ValueError: illegal memory access"]
    rows = [row(f"a/bloom-{at}", "FAIL", error=error) for at, error in enumerate(errors)]
    engine = scripts(site_from(rows), "search")
    for query in ("out of memory", "OOM"):
        found = engine.evaluate("Lookup.search.find", query)
        causes = [each["path"].split("/")[1] for each in found["topics"] if each["kind"] == "error"]
        assert found["topicsLead"]
        assert sorted(causes) == ["device-memory", "ncc-eoom001"]
