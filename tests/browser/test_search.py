import random

import pytest
from playwright.sync_api import expect

from support.data import row
from trainium_lookup.site.outputs.search import tokenize

# Most downloaded first. The results are made up.
MODELS = """
big/Orca3-8B-GGUF:EXCLUDED big/Orca3.5-9B:vlm big/Orca3-8B-Base big/Orca3-0.6B big/Orca3-8B
big/Orca2.5-7B-Instruct big/Orca2.5-70B big/Orca2.5-1.7B big/Orca3.5-4B
meta-lynx/Lynx-3.1-8B-Instruct
meta-lynx/Lynx-3.2-1B meta-lynx/Lynx-3.2-11B-Vision:vlm meta-lynx/Meta-Lynx-3-8B meta-lynx/Lynx-3-1B
other/8B-tuned-Lynx-3 other/Lynx-3_3-49B deep-ai/DeepWell-R1-Distill-Orca-7B open/gpx2-large
open/gpx2 open/gpx-oss-120b open/gpx-oss-20b-4bit google/gem-2-9b-it google/gem-2-9b other/my-vlm
other/Orca3-30B-A3B-v2-w4a16 other/Pike-vision-128k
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
        ("ollama run lynx3.1:8b-instruct-q4_K_M", "Lynx-3.1-8B-Instruct"),
        ("deepwell-r1:latest", "DeepWell-R1-Distill-Orca-7B"),
        ("Lynx3-8b", "Meta-Lynx-3-8B"),
        ("lynx 3 1 8 b", "Lynx-3.1-8B-Instruct"),
        ("orca2_5 (70B)", "Orca2.5-70B"),
        ("orca3 0 6b", "Orca3-0.6B"),
        ("lynx 3.3", "Lynx-3_3-49B"),
        ("gpxoss120b", "gpx-oss-120b"),
        ("deep well r 1", "DeepWell-R1-Distill-Orca-7B"),
        ("well-r1-dist", "DeepWell-R1-Distill-Orca-7B"),
        ("welldistill", None),
        ("instruct lynx", "Lynx-3.1-8B-Instruct"),
        ("orca3", "Orca3-8B-Base"),
        ("lynx^ -", "Lynx-3.1-8B-Instruct"),
        ("orca25", "~Orca2.5-7B-Instruct"),
        ("lynz 3.2", "~Lynx-3.2-1B"),
        ("deepwlel", "~DeepWell-R1-Distill-Orca-7B"),
        ("depwell r1", "~DeepWell-R1-Distill-Orca-7B"),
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
        ("orca a3b v2", ["Orca3-30B-A3B-v2-w4a16"]),
        ("vlm", ["Orca3.5-9B", "Lynx-3.2-11B-Vision"]),
        ("orca 3.5 text generation", ["Orca3.5-4B"]),
        ("orca3 8b", ["Orca3-8B-Base", "Orca3-8B", "Orca3-8B-GGUF"]),
        ("lynx 3 8b", ["Meta-Lynx-3-8B", "8B-tuned-Lynx-3"]),
    ],
)
def test_numbers_are_exact_tasks_filter_and_order_holds(engine, query, everything):
    assert find(engine, query) == everything


def test_every_part_of_every_name_finds_it(engine):
    for name in (each.partition(":")[0] for each in MODELS if "vlm" not in each.partition(":")[0]):
        parts = [name[start:] for start in range(len(name) - 3) if name[start].isalpha()]
        parts = [part for part in parts if part != "Vision"]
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
