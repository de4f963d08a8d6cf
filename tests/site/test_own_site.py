"""A team's own pages, styles and files."""

from pathlib import Path

import pytest

from support import data, sites


@pytest.fixture
def team(lookup):
    def run(config, files, status=0):
        for name, text in files.items():
            Path("docs", name).parent.mkdir(parents=True, exist_ok=True)
            Path("docs", name).write_text(text)
        Path("my.yml").write_text(f"docs_dir: docs\n{config}")
        rows = data.write(Path("rows"), [data.row()])
        return lookup("build", "--from", rows, "--config", "my.yml", status=status)

    return run


def test_a_teams_files_add_to_ours(team):
    config = (
        "extra_css: [ours.css]\nnav: [{Team: [{Runbook: run.md}]}, {Wiki: 'https://example.org'}]"
    )
    files = {"run.md": "[About](about/index.md)", "ours.css": "a {}", "CNAME": "example.org"}
    assert team(config, files).err == ""
    site = Path("site").resolve()
    assert sites.broken_links(site) == []
    assert sites.texts(site, "index.html", "//header//nav/a")[-4:] == [
        *("About", "API", "Runbook", "Wiki")
    ]
    styles = sites.page(site, "run.html").xpath("//link[@rel='stylesheet']/@href")
    assert ("assets/css/site.css" in styles, styles[-1]) == (True, "ours.css")
    assert (site / "CNAME").read_text() == "example.org"


def test_a_file_of_the_same_name_replaces_ours(team):
    files = {"assets/css/base.css": "a {}", "llms.txt": "Ours."}
    team("", files | {"about/index.md": "# Us", "stacks/index.md": "# Our stacks"})
    site = Path("site")
    assert {name: (site / name).read_text() for name in files} == files
    assert (site / "assets/css/site.css").read_text().startswith("a {}")
    assert sites.texts(site, "about/index.html", "//h1") == ["Us"]
    assert sites.texts(site, "stacks/index.html", "//h1") == ["Our stacks"]


def test_a_teams_files_are_kept_whatever_their_names(team):
    files = {"assets/javascripts/team.js": "1", "data.map": "2", "sitemap.xml": "3"}
    team("", files)
    assert {name: Path("site", name).read_text() for name in files} == files


@pytest.mark.parametrize(
    ("docs_dir", "out"), [("site", "site"), ("site/about", "site"), ("site", "other")]
)
def test_a_built_site_is_neither_the_docs_dir_nor_deleted_as_one(build, lookup, docs_dir, out):
    before = sites.contents(build(data.row("a/m")))
    Path("my.yml").write_text(f"docs_dir: {docs_dir}")
    lookup("build", "--from", "rows", "--config", "my.yml", "--out", out, status=2)
    assert sites.contents(Path("site")) == before


@pytest.mark.parametrize(
    "config", ["docs_dir: 3", "docs_dir: docs", "plugins: a", "theme: {name: mkdocs}"]
)
def test_an_odd_config_is_an_error_that_names_it(lookup, config):
    Path("my.yml").write_text(config)
    assert "my.yml" in lookup("build", "--sample", "--config", "my.yml", status=2).err


def test_a_teams_theme_folder_adds_to_ours(team):
    Path("look").mkdir()
    team("theme: {custom_dir: look}", {"a.md": "# A"})
    assert "acme/model" in sites.text(Path("site"), "index.html")


@pytest.mark.parametrize(
    ("config", "text"),
    [
        ("extra_css: [gone.css]", ""),
        ("extra_javascript: [gone.js]", ""),
        ("theme: {favicon: gone.ico}", ""),
        ("", "![A chart](gone.png)"),
    ],
)
def test_a_missing_asset_fails_the_build(team, config, text):
    assert "refers to gone." in team(config, {"a.md": f"# A\n\n{text}"}, status=2).err
    assert not Path("site").exists()
