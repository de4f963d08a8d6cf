import random

import pytest
from playwright.sync_api import expect

from support import kin, sites
from support.data import row
from trainium_lookup.cli.app import run
from trainium_lookup.site.outputs.search import tokenize
from trainium_lookup.snapshot.contents import Facts, HubModel, Parent

# Most downloaded first. The results are made up.
MODELS = """
big/Orca3-8B-GGUF:EXCLUDED big/Orca3.5-9B:vlm big/Orca3-8B-Base big/Orca3-0.6B big/Orca3-8B
big/Orca2.5-7B-Instruct big/Orca2.5-70B big/Orca2.5-1.7B big/Orca3.5-4B
meta-lynx/Lynx-3.1-8B-Instruct
meta-lynx/Lynx-3.2-1B meta-lynx/Lynx-3.2-11B-Vision:vlm meta-lynx/Meta-Lynx-3-8B meta-lynx/Lynx-3-1B
other/8B-tuned-Lynx-3 other/Lynx-3_3-49B deep-ai/DeepWell-R1-Distill-Orca-7B open/gpx2-large
open/gpx2 open/gpx-oss-120b open/gpx-oss-20b-4bit google/gem-2-9b-it google/gem-2-9b other/my-vlm
other/Orca3-30B-A3B-v2-w4a16 other/Pike-vision-128k
deep-ai/DeepWell-R1:EXCLUDED big/Orca3-VL-8B-Instruct open/gpx-oss-120b-BF16 open/gpx-oss-120b-Q8
other/tuned-GPX-4o other/Heron3_5-GPX superhush/mini other/tiny-OrcaForCausalLM
""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def site(site_from):
    rows = []
    for name, _, mark in (each.partition(":") for each in MODELS):
        task = "image-text-to-text" if mark == "vlm" else "text-generation"
        rows.append(row(name, mark if mark.isupper() else "PASS", task=task))
    return site_from(rows)


@pytest.fixture(scope="module")
def engine(browser, site):
    page = browser.new_page()
    page.goto((site / "index.html").as_uri())
    page.evaluate("Lookup.load('search')")
    yield page
    page.close()


def find(engine, query):
    """The names found, with ~ before a near one."""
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
        ("orca2.5:7b", "Orca2.5-7B-Instruct"),
        ("ollama run lynx3.1:8b-instruct-fp16", "Lynx-3.1-8B-Instruct"),
        ("deepwell-r1:latest", "DeepWell-R1"),
        ("Lynx3-8b", "Meta-Lynx-3-8B"),
        ("lynx 3 1 8 b", "Lynx-3.1-8B-Instruct"),
        ("orca2_5 (70B)", "Orca2.5-70B"),
        ("orca3 0 6b", "Orca3-0.6B"),
        ("lynx 3.3", "Lynx-3_3-49B"),
        ("gpxoss120b", "gpx-oss-120b"),
        ("deep well r 1", "DeepWell-R1"),
        ("well-r1-dist", "DeepWell-R1-Distill-Orca-7B"),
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
        ("pike vision 128k", "Pike-vision-128k"),
        ("orca base 3", "Orca3-8B-Base"),
        ("instruct 2.5", "Orca2.5-7B-Instruct"),
        ("SDXL", None),
        ("模型", None),
        # A whole name wins, run or not.
        ("deepwell r1", "DeepWell-R1"),
        ("deep ai deep well r1", "DeepWell-R1"),
        ("meta lynx 3.1 8b instruct", "Lynx-3.1-8B-Instruct"),
        ("depwell-r1", "~DeepWell-R1"),
        ("eepwell-r1", "DeepWell-R1"),
        ("orca3-8n", "~Orca3-8B"),
        ("lynx-32-1b", "~Lynx-3.2-1B"),
        ("tiny-OrcaForCausalLM", "tiny-OrcaForCausalLM"),
        # A quantization is other weights.
        ("ollama run lynx3.1:8b-instruct-q8_0", "~Lynx-3.1-8B-Instruct"),
        ("orca3:8b-q4_K_M", "~Orca3-8B"),
        ("big/Orca3-8B:fp8", "~Orca3-8B"),
        ("big/Orca3-8B@4bit", "~Orca3-8B"),
        ("hf.co/big/Orca3-8B:IQ4_XS", "~Orca3-8B"),
        ("hf.co/big/Orca3-8B-GGUF:Q4_K_M", "Orca3-8B-GGUF"),
        # What surrounds a name does not hide it.
        ("请问Orca3-8B可以吗", "Orca3-8B"),
        ("orca3-8b model", "Orca3-8B"),
        ("big/Orca3-8B@refs/pr/7", "Orca3-8B"),
        ("/home/me/.cache/hub/models--big--Orca3-8B/snapshots/0a1b/config.json", "Orca3-8B"),
        ("big/orca3-8b:some-provider", "Orca3-8B"),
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
        ("orca a3b v2", ["Orca3-30B-A3B-v2-w4a16"]),
        ("vlm", ["Orca3.5-9B", "Lynx-3.2-11B-Vision"]),
        ("orca 3.5 text generation", ["Orca3.5-4B"]),
        ("orca3 8b", ["Orca3-8B", "Orca3-8B-Base", "Orca3-8B-GGUF"]),
        ("lynx 3 8b", ["Meta-Lynx-3-8B", "8B-tuned-Lynx-3"]),
    ],
)
def test_numbers_are_exact_tasks_filter_and_order_holds(engine, query, everything):
    assert [name for name in find(engine, query) if name[0] != "~"] == everything


def test_a_name_with_another_word_in_it_is_listed_as_near(engine):
    assert find(engine, "orca3 8b")[3:] == ["~Orca3-VL-8B-Instruct"]


def test_every_id_and_url_finds_its_model_first(visit, site_from):
    luck = random.Random(2)
    endings = "BF16 fp16 Q8 q4_K_M latest main model llm vision v1 7B 7.b 3_1 . _ OrcaModel tree"
    ids = {"orca", "orca.", "a/_", "llm", "a/orca"}
    while len(ids) < 150:
        parts = ["Orca", *luck.choices(endings.split(), k=luck.randint(1, 2))]
        ids.add(luck.choice(["a/", "b.c/", ""]) + luck.choice("-_").join(parts))
    page = visit(site_from([row(each) for each in sorted(ids)]))
    page.evaluate("Lookup.load('search')")
    missed = """ids => ids.flatMap(id =>
        [id, id.toUpperCase(), `https://huggingface.co/${id}`, `hf.co/${id}?library=x`]
            .filter(typed => Lookup.search.find(typed).matches[0]?.id !== id))"""
    assert page.evaluate(missed, sorted(ids)) == []


def test_a_whole_name_leads_however_it_is_spaced_and_with_any_wrong_letter(engine):
    for name in (each.partition(":")[0].partition("/")[2] for each in MODELS):
        spaced = [name.translate(str.maketrans("-_", gap * 2)) for gap in " -"]
        slips = [f"{name[:at]}j{name[at + 1 :]}" for at in range(len(name)) if name[at].isalpha()]
        firsts = "all => all.map(Lookup.search.find).map(f => [...f.matches, ...f.near][0]?.id)"
        found = engine.evaluate(firsts, [*spaced, name.replace("-", ""), *slips])
        assert {each and each.partition("/")[2] for each in found} == {name}


@pytest.fixture(scope="module")
def hub_site(tmp_path_factory):
    def listed(name, downloads, base=None, architecture=None, classes=()):
        parents = (Parent(base, "finetune"),) if base else ()
        facts = Facts(architecture, classes)
        return HubModel(name, "text-generation", downloads, False, parents, facts)

    models = (
        listed("copier/Wren-7B", 900, base="maker/Wren-7B"),
        listed("tuner/Wren-7B-Spark", 800),
        listed("maker/Wren-7B-AWQ", 700),
        listed("tuner/Tuner-Wren-7B", 650),
        listed("maker/Wren-7B", 600, architecture="wren"),
        listed("maker/Wren-40B-A3B", 500, architecture="wren_moe", classes=["FlockForCausalLM"]),
        listed("maker/Wren-1B", 5, architecture="wren"),
    )
    folder = tmp_path_factory.mktemp("hub")
    rows = [
        row("maker/Wren-1B"),
        row(
            "tuner/Wren-7B-Spark", "FAIL", error="[NCC_EBIG007] tile of 31 rows exceeds the buffer"
        ),
        row("tuner/Tuner-Wren-7B", "FAIL", error="[NCC_EBIG008] spark gap is not supported"),
    ]
    source = kin.write(folder / "snapshot", rows, models)
    assert run(["build", "--from", str(source), "--out", str(folder / "site")]) == 0
    return folder / "site"


def test_originals_come_before_copies_and_derivatives(visit, hub_site):
    page = visit(hub_site, "search/index.html?q=wren")
    expect(page.locator("main .hit b")).to_have_text(
        [
            *(f"maker/Wren-{size}" for size in ("7B", "40B-A3B", "1B", "7B-AWQ")),
            "tuner/Tuner-Wren-7B",
            "tuner/Wren-7B-Spark",
            "copier/Wren-7B",
        ]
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
def test_an_architecture_is_found_by_its_type_or_class(visit, hub_site, query, address):
    page = visit(hub_site, f"search/index.html?q={query}")
    hit = page.locator("main .topic").first
    expect(hit).to_have_attribute("href", f"{hub_site.as_uri()}/{address}")
    expect(hit.locator(".status")).to_have_count(0)
    expect(page.locator("main")).not_to_contain_text("no result")


@pytest.mark.parametrize(
    "query",
    [
        "NCC_EBIG007",
        "ebig007",
        "tile of 96 rows exceeds",
        "12:00:01 worker 3 died: [NCC_EBIG007] see above",
    ],
)
def test_a_code_or_a_phrase_of_an_error_leads_with_its_cause(visit, hub_site, query):
    page = visit(hub_site)
    page.get_by_role("combobox", name="Search models").fill(query)
    expect(page.locator(".finder [role=status]")).to_have_text(f"1 page found for “{query}”.")
    page.locator(".finder .hit").first.click()
    expect(page.locator("h1")).to_contain_text("NCC_EBIG007")


def test_a_topic_leads_only_when_no_model_is_found(visit, hub_site):
    page = visit(hub_site)
    for typed, first in (("wren_moe", "Architecture"), ("WrenMoeModel", "maker/Wren-40B-A3B")):
        page.get_by_role("combobox", name="Search models").fill(typed)
        expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text(first)


@pytest.mark.parametrize("query", ["hush", "someone/hush-large-v3"])
def test_a_name_from_another_task_is_told_which_are_tested(visit, site, query):
    status = visit(site, f"search/index.html?q={query}").locator("main [role=status]")
    expect(status).to_contain_text("tasks are tested: image-text-to-text, text-generation.")


@pytest.mark.parametrize(
    ("query", "told"), [("deepwell", False), ("gem 2 it", False), ("oss", True)]
)
def test_a_search_that_finds_its_family_is_not_told_of_tasks(visit, site, query, told):
    status = visit(site, f"search/index.html?q={query}").locator("main [role=status]")
    expect(status).to_contain_text("found")
    assert ("tasks are tested" in status.text_content()) == told


def test_the_box_says_that_its_index_is_loading(visit, site):
    with sites.served(site) as url:
        page, held = visit(url), []
        page.route("**/data/search.js", lambda route: held.append(route))
        with page.expect_request("**/data/search.js"):
            page.get_by_role("combobox", name="Search models").fill("gpx2")
        status = page.locator(".finder [role=status]")
        expect(status).to_have_text("Loading the search index…")
        page.unroute("**/data/search.js")
        expect(status).to_contain_text("2 models found")


def test_every_part_of_every_name_finds_it(engine):
    for name in (each.partition(":")[0] for each in MODELS if "vlm" not in each.partition(":")[0]):
        parts = [name[start:] for start in range(len(name) - 3) if name[start].isalpha()]
        parts = [part for part in parts if part != "Vision" and "ForCausalLM" not in part]
        missed = """([id, parts]) =>
            parts.filter(part => !Lookup.search.find(part).matches.some(hit => hit.id === id))"""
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


def test_the_box_works_by_keyboard_and_loads_its_index_late(visit, anywhere):
    page = visit(anywhere, "stacks/index.html")
    box = page.get_by_role("combobox", name="Search models")
    assert page.evaluate("typeof lunr + typeof Lookup.data.search") == "undefinedundefined"
    page.keyboard.press("/")
    page.keyboard.type("griffin 70b")
    options = page.get_by_role("option")
    expect(options.first).to_contain_text("Pass")
    expect(options.first).to_contain_text("text-generation · 8 cores")
    expect(box).to_have_attribute("aria-expanded", "true")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    expect(box).to_have_attribute("aria-activedescendant", options.first.get_attribute("id"))
    name = options.first.locator("b").text_content()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(name)


def test_escape_closes_the_list_and_enter_opens_the_shareable_page(visit, site):
    page = visit(site)
    page.get_by_role("combobox", name="Search models").fill("lynz 3.2")
    expect(page.get_by_role("option").first).to_contain_text("Near match")
    page.keyboard.press("Escape")
    expect(page.get_by_role("listbox")).to_be_hidden()
    page.keyboard.press("Enter")
    page.wait_for_url("**/search/index.html?q=lynz+3.2")
    expect(page.locator("main a").first).to_contain_text("meta-lynx/Lynx-3.2-1B")


def test_no_match_is_not_called_a_failure(visit, site):
    page = visit(site, "search/index.html?q=<img src=x>SDXL")
    expect(page.locator("main")).to_contain_text(
        "no result for “<img src=x>SDXL”. That is not a failure"
    )
    assert (
        page.locator("main a")
        .get_attribute("href")
        .startswith("https://huggingface.co/models?search=")
    )


def test_prose_can_be_found_and_long_lists_unfold(visit, sample_site):
    page = visit(sample_site, "search/index.html?q=throughput")
    page.get_by_role("link", name="About: Limits").click()
    page.wait_for_url("**/about/index.html#limits")
    page = visit(sample_site, "search/index.html?q=llm")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("main .hit:has(.status)")).to_have_count(100)
