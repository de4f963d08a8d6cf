"""The README and the pages in docs/: their links lead somewhere, and their examples run."""

import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

from support import data, sites
from support.data import row

PAGES = [sites.ROOT / "README.md", *sorted(sites.ROOT.glob("docs/*.md"))]


def as_html(page):
    return MarkdownIt().enable("table").render(page.read_text())


def anchors(page):
    """Return the anchors that GitHub gives to a page's headings."""
    titles = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?s)```.*?```", "", page.read_text()))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def relative_links(page):
    """Yield the file and the anchor of each link or image that stays in the repository."""
    for link in re.findall(r'<(?:a href|img src)="(.*?)"', as_html(page)):
        url = urlsplit(link)
        if not url.scheme:
            target = page.parent / url.path if url.path else page
            yield target.resolve(), url.fragment


def run_guide(name, *, before="", **variables):
    """Run each shell block of a guide in the working folder, and return the finished processes."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path} | variables
    blocks = re.findall(r"(?s)```sh\n(.*?)```", (sites.ROOT / "docs" / name).read_text())
    return [
        subprocess.run(
            ["bash", "-c", before + block],
            env=environment,
            capture_output=True,
            text=True,
        )
        for block in blocks
    ]


@pytest.fixture
def published(hub, lookup):
    """Give the address of a site on which Qwen/Qwen3-8B passes with two compilers."""
    hub.commit(
        data.files_of([row("Qwen/Qwen3-8B", neuronx_cc=each) for each in ("2.27.1", "2.28.1")])
    )
    lookup("build")
    with sites.served(Path("site")) as url:
        hub.requests.clear()
        yield url


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_and_anchor_resolves(page):
    for target, anchor in relative_links(page):
        assert target.exists()
        if anchor:
            assert anchor in anchors(target), target


def test_the_readme_links_to_every_page():
    readme, *others = PAGES
    assert set(others) <= {target for target, _ in relative_links(readme)}


@pytest.mark.slow
def test_the_guide_to_running_a_model_runs(hub, published):
    # Two examples save a run.py, and --save never replaces a different one.
    machine = "rm -f run.py; pip() { echo neuronx-cc 2.28.1; echo transformers 5.20.2; }\n"
    ran = run_guide("run-a-model.md", before=machine, TRAINIUM_LOOKUP_FROM=published)
    assert [each.returncode for each in ran] == [0, 1, 0, 0], ran
    assert "<b>é</b>" in ran[0].stdout
    assert hub.requests == []


@pytest.mark.slow
def test_the_guide_to_trying_your_own_model_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = run_guide("try-your-own.md")
    assert [each.returncode for each in ran] == [1, 0, 0, 0, 0], ran
    assert str(tmp_path / "my-model") in Path("try.py").read_text()
    assert sites.api(tmp_path / "site", "models/our-team/bot")["own_results"][0]["status"] == "pass"


@pytest.mark.slow
def test_the_guide_to_checking_a_fleet_runs(hub, published):
    Path("fleet.csv").write_text("Team,Model\nChat,Qwen/Qwen3-8B\n")
    Path("models.txt").write_text("Qwen/Qwen3-8B\nours/private\n")
    ran = run_guide("check-a-fleet.md", TRAINIUM_LOOKUP_FROM=published)
    assert [each.returncode for each in ran] == [0, 0, 0, 0, 0], ran
    assert "Qwen/Qwen3-8B" in Path("plan.md").read_text()
    assert "trainium_status" in Path("fleet-on-trainium.csv").read_text()
    assert hub.requests == []
