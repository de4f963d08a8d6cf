from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support import data, sites

MODEL = "models/qwen/qwen3-8b"
NO_HASH = "2.28.7631.0-transformers-5.20.2"
# A second build of the old compiler.
REBUILT_CC = "2.9.412.0+1d1d1d1d"
ROWS = [
    *(data.row(name) for name in ("Qwen/Qwen3-8B", "gpt2", "a/con", "a/dot.", "a/dot")),
    data.row("Qwen/Qwen3-8B", neuronx_cc=data.OLD_CC),
    data.row("a/con", neuronx_cc=REBUILT_CC),
    *(data.row(name) for name in ("a/newt", "a/toad", "b/toad")),
    data.row("b/newt", "FAIL", error="[NCC_EOOM001] too big"),
    data.row("a/toad", neuronx_cc=data.OLD_CC),
    data.row("b/toad", "FAIL", neuronx_cc=data.OLD_CC, error="[NCC_IABC001] no tiling"),
]


@pytest.fixture(scope="module")
def site(site_from):
    return site_from(ROWS)


@contextmanager
def browsing(visit, site, mount=None):
    with sites.served(site, mount) as url:
        page = visit(url, expect_404=True)
        yield page, url
        page.close()  # Or a late request for its icon would find the server gone.


def assert_each_link_arrives(page, url, links):
    for asked, reached in links.items():
        page.goto(url + asked, wait_until="commit")
        page.wait_for_url(url + reached)


@pytest.mark.parametrize(("mount", "told"), [("/", False), ("/a/b/", False), ("/a/b/", True)])
def test_the_404_page_finds_the_nearest_page(build, visit, mount, told):
    options = ["--site-url", f"https://example.org{mount}"] if told else []
    site = build(*ROWS, options=options)
    links = {
        "models/Qwen/Qwen3-8B": f"{MODEL}/index.html",
        "Qwen/Qwen3-8B/": f"{MODEL}/index.html",
        f"models/Qwen/Qwen3-8B/{data.NEW.replace('_', '+')}/": f"{MODEL}/{data.NEW}/index.html",
        "models/GPT2": "models/~/gpt2/index.html",
        "models/a/con/index.html": "models/a/~con~/index.html",
        "models/no/Such/x/y": "search/index.html?q=no%2FSuch&lost=1",
        f"stacks/{data.NEW.replace('_', '+')}/Changes": f"stacks/{data.NEW}/changes/index.html",
        "stacks/gone/failures/": "stacks/index.html",
        "tasks/text-generation/": "tasks/text-generation/trending/index.html",
        "models/Qwen/Qwen3-8B/#stacks": f"{MODEL}/index.html#stacks",
        f"{mount[1:]}models/Qwen/Qwen3-8B": f"{MODEL}/index.html",
        "API/v1/Models/Qwen/Qwen3-8B": f"{MODEL}/index.html",
        "api/v1/models/Qwen/Qwen3-8B.json": f"api/v1/{MODEL}.json",
        "qwen3": "search/index.html?q=qwen3&lost=1",
        f"{MODEL}/9.9-transformers-1/index.html": f"{MODEL}/index.html#no-result",
    }
    with browsing(visit, site, mount) as (page, url):
        assert_each_link_arrives(page, url, links)
        expect(page.locator("#no-result")).to_be_in_viewport()


def test_a_link_is_understood_as_search_understands_a_name(visit, site):
    links = dict.fromkeys(
        [
            f"{MODEL}/index.html).",
            f"{MODEL}/,",
            f"{MODEL}.",
            "model/Qwen/Qwen3-8B",
            "modles/Qwen/Qwen3-8B",
            "modles/qwen3-8b",
            "stray/Qwen/Qwen3-8B",
            "models/qwen3-8b/",
            "Qwen3%208B",
            "models/https://huggingface.co/Qwen/Qwen3-8B",
            "hf.co/Qwen/Qwen3-8B/tree/main",
            "models/Qwen/Qwen3-8B@main",
        ],
        f"{MODEL}/index.html",
    ) | {
        "models/A/dot.": "models/a/~dot.~/index.html",
        f"models/qwen3-8b/{NO_HASH}/": f"{MODEL}/{data.NEW}/index.html",
        "models/other/Qwen3-8B": "search/index.html?q=other%2FQwen3-8B&lost=1",
        "models/qwen3-8v": "search/index.html?q=qwen3-8v&lost=1",
    }
    with browsing(visit, site) as (page, url):
        assert_each_link_arrives(page, url, links)


def test_it_searches_where_one_models_status_could_pass_for_anothers(visit, site):
    links = {
        f"{MODEL}:Q4_K_M": "search/index.html?q=qwen%2Fqwen3-8b%3AQ4_K_M&lost=1",
        "models/newt": "search/index.html?q=newt&lost=1",
        "models/toad": "models/a/toad/index.html",
        f"models/toad/{data.OLD}/": "search/index.html?q=toad&lost=1",
    }
    with browsing(visit, site) as (page, url):
        assert_each_link_arrives(page, url, links)


def test_other_pages_are_found_too_and_keep_their_state(visit, site):
    links = {
        "About/#limits": "about/index.html#limits",
        "Errors?q=tiling": "errors/index.html?q=tiling",
        "errors/NCC_EOOM001": "errors/ncc-eoom001/index.html",
        "errors/NCC_IABC001/": "errors/index.html?q=NCC_IABC001",
    }
    with browsing(visit, site) as (page, url):
        assert_each_link_arrives(page, url, links)
        page.goto(f"{url}Check/#models=b/newt", wait_until="commit")
        expect(page.locator("main textarea").first).to_have_value("b/newt")


def test_a_stack_is_mentioned_only_if_the_link_named_one_with_no_row(visit, site):
    links = {
        f"{MODEL}/{NO_HASH}/": f"{MODEL}/{data.NEW}/index.html",
        f"{MODEL}/2.28-transformers-5.20.2/": f"{MODEL}/{data.NEW}/index.html",
        f"stacks/{NO_HASH}/changes/": f"stacks/{data.NEW}/changes/index.html",
        f"{MODEL}/blob/main/config.json": f"{MODEL}/index.html",
        f"{MODEL}/{data.NEW[:-3]}": f"{MODEL}/{data.NEW}/index.html",
        f"{MODEL}/{data.NEW[:15]}": f"{MODEL}/{data.NEW}/index.html",
        f"{MODEL}/2.28-transf": f"{MODEL}/{data.NEW}/index.html",
        # Either of two builds may be meant.
        f"{MODEL}/2.9.412.0-transformers-5.20.2/": f"{MODEL}/index.html",
        f"{MODEL}/2.2-transformers-5.20.2/": f"{MODEL}/index.html#no-result",
        f"models/gpt2/{data.OLD}/": "models/~/gpt2/index.html#no-result",
    }
    with browsing(visit, site) as (page, url):
        assert_each_link_arrives(page, url, links)


def test_a_result_with_no_page_of_its_own_leads_to_its_model(build, visit):
    Path("my.yml").write_text("plugins: [{trainium-lookup: {result_pages: runs}}]")
    site = build(data.row("Qwen/Qwen3-8B", "EXCLUDED"), options=["--config", "my.yml"])
    with browsing(visit, site) as (page, url):
        links = {f"{MODEL}/{data.NEW}/index.html": f"{MODEL}/index.html"}
        assert_each_link_arrives(page, url, links)


def test_a_row_that_was_not_run_leads_straight_to_its_model(build, visit):
    with browsing(visit, build(data.row("Qwen/Qwen3-8B", "EXCLUDED"))) as (page, url):
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        assert_each_link_arrives(page, url, {f"{MODEL}/{NO_HASH}/": f"{MODEL}/index.html"})
    assert f"{url}{MODEL}/{data.NEW}/index.html" not in requested


def test_it_has_its_styles_and_its_way_home_under_a_path_that_it_was_not_told(visit, site):
    with browsing(visit, site, "/a/b/") as (page, url):
        color = page.locator("header").evaluate("each => getComputedStyle(each).backgroundColor")
        page.goto(f"{url}deep/down/404.html")
        expect(page.locator("header")).to_have_css("background-color", color)
        expect(page.get_by_role("combobox", name="Search models")).to_be_visible()
        page.get_by_role("link", name="the home page").click()
        page.wait_for_url(f"{url}index.html")
