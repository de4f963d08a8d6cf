import json
import re
import subprocess
from pathlib import Path

import lxml.etree
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import data, hostile, sites
from support.facts import mentions
from trainium_lookup.catalog.recipe import PIP_INSTALL
from trainium_lookup.support.text import one_line, visible, visible_utf8

HIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")


def test_no_page_gains_markup_or_hidden_characters(hostile_site):
    for path in hostile_site.rglob("*.html"):
        page = sites.page(hostile_site, path)
        assert not page.xpath(
            "//*[@onerror or @onclick] | //iframe | //style | //img[@src!='badge.svg']"
        )
        assert "window.ran" not in "".join(page.xpath("//script/text()"))
        assert not HIDDEN.search(path.read_text(encoding="utf-8"))
    assert sites.broken_links(hostile_site) == []


def test_the_text_is_shown_whole_and_kept_verbatim_in_json(hostile_site):
    result = sites.api(hostile_site, "models/acme/error")["results"][0]
    assert result["error"] == hostile.ROWS[0]["error"]
    assert result["extra"] == {hostile.TEXT: hostile.TEXT}
    shown = visible(result["error"].replace("\x1b[31m", ""))
    assert shown in sites.texts(hostile_site, result["page"], "//pre")
    assert (result["packages"], result["install_command"]) == (
        ["fine"],
        f"{PIP_INSTALL} transformers==5.20.2 fine",
    )
    assert mentions(sites.text(hostile_site, result["page"], "//ol"), "left out", "requirement")


def test_xml_and_svg_stay_well_formed(hostile_site):
    for path in (*hostile_site.glob("*.xml"), *hostile_site.rglob("badge.svg")):
        tags = {lxml.etree.QName(element).localname for element in lxml.etree.parse(path).iter()}
        assert not tags & {"script", "img"}


def test_the_card_keeps_its_words_and_safe_links_only(hostile_site):
    card = sites.page(hostile_site, "about/index.html").find_class("card")[0]
    dataset = "https://huggingface.co/datasets/aws-neuron/torch-neuronx-model-support"
    assert card.xpath(".//@href") == [f"{dataset}/blob/main/data/a.parquet", "https://example.org"]
    assert not card.xpath(".//*[@id or @style]")
    assert "{{ 7*7 }}" in card.text_content()
    assert re.search(r"licence[^.]* mit\b", sites.text(hostile_site, "about/index.html"))


def test_a_pasted_install_command_passes_only_its_arguments(build):
    packages = ["a>=1", "b; os_name == '$(touch ran)'", "c @ https://example.org/`touch`;x"]
    (result,) = sites.api(build(data.row(packages=packages)), "models/acme/model")["results"]
    script = f"pip() {{ printf '%s\\n' \"$@\"; }}; {result['install_command']}"
    received = subprocess.check_output(["sh", "-c", script], text=True).splitlines()
    assert received == ["install", "-c", "/dev/stdin", "transformers==5.20.2", *packages]
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["inspect"], 0),
        (["check", "acme/label", "acme/reason", "acme/stack", hostile.TEXT], 1),
        (["check", "acme/label", hostile.TEXT, "--json"], 1),
        (["check", "a/b", "--neuronx-cc", "9"], 2),
        (["build", "--strict"], 2),
    ],
)
def test_the_terminal_gets_no_control_characters(lookup, arguments, status):
    ran = lookup(*arguments, "--from", data.write(Path("rows"), hostile.ROWS), status=status)
    assert "script" in ran.out + ran.err
    assert not HIDDEN.search(ran.out + ran.err)
    if "--json" in arguments:
        assert json.loads(ran.out)["models"][0]["result"] == hostile.TEXT


@given(st.text(st.characters() | st.sampled_from("\x1b\x9b\u202e\ud800\r\n")))
def test_visible_text_hides_nothing(text):
    assert not HIDDEN.search(one_line(text))
    assert "\n" not in one_line(text)
    assert visible_utf8(text) == visible(text).encode()
