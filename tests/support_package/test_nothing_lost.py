"""What a user put in a site or a snapshot, or gave to a command, is still there afterwards."""

import os
import stat
from pathlib import Path

import pytest

from support import data, sites
from support.facts import mentions
from trainium_lookup import limits
from trainium_lookup.site import build
from trainium_lookup.snapshot import folders
from trainium_lookup.support import guard, swap
from trainium_lookup.support.errors import Problem

OWN = {".git/refs/main": b"abc", "CNAME": b"example.org", "blog/2026/post.html": b"<p>Hello"}


@pytest.fixture
def rows(lookup):
    return data.write(Path("rows"), [data.row()])


def add(folder, files):
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(content)


def no_hard_links(*arguments, **options):
    raise PermissionError


@pytest.mark.parametrize("link", [os.link, no_hard_links])
@pytest.mark.parametrize(("command", "folder"), [("pull", "snapshot"), ("build", "site")])
def test_a_users_entries_and_the_mode_survive(lookup, rows, monkeypatch, command, folder, link):
    monkeypatch.setattr(os, "link", link)
    lookup(command, "--from", rows)
    add(folder, OWN)
    Path(folder, "latest").symlink_to("nowhere")
    Path(folder, "blog").chmod(0o700)
    Path(folder).chmod(0o750)
    for _ in range(2):
        lookup(command, "--from", rows)
    assert {name: Path(folder, name).read_bytes() for name in OWN} == OWN
    assert os.readlink(f"{folder}/latest") == "nowhere"
    modes = [stat.S_IMODE(Path(folder, name).stat().st_mode) for name in (".", "blog")]
    assert modes == [0o750, 0o700]


def test_a_users_files_are_no_part_of_the_snapshot(lookup, rows, monkeypatch):
    lookup("pull", "--from", rows)
    add("snapshot", OWN)
    monkeypatch.setattr(limits, "SNAPSHOT_FILES", 4)
    lookup("check", "acme/model", "--offline")


def test_a_users_file_is_not_overwritten_by_a_new_one_of_ours(lookup, rows):
    lookup("pull", "--from", rows)
    add("snapshot", {"README.md": b"My notes"})
    add(rows, {"README.md": b"The card"})
    before = sites.contents(Path("snapshot"))
    assert mentions(lookup("pull", "--from", rows, status=2).err, "README.md", "not from")
    assert sites.contents(Path("snapshot")) == before


def test_what_an_earlier_build_wrote_is_not_kept(lookup, rows):
    lookup("build", "--from", rows)
    add("site", {"retired/index.html": b""})
    Path("site", guard.MARKER).write_bytes(guard.marker_for(os.listdir("site")))
    lookup("build", "--from", rows)
    assert not Path("site/retired").exists()


@pytest.mark.parametrize("parts", [[], ["sitemap-1.xml", "sitemap-2.xml"]])
def test_a_site_of_the_first_release_keeps_only_the_users_entries(lookup, rows, parts):
    own = OWN | {"sitemap-2024.xml": b"Mine", f"sitemap-{len(parts) + 1}.xml": b"Mine"}
    index = "".join(f"<loc>https://example.org/{name}</loc>" for name in parts).encode()
    stale = dict.fromkeys([*parts, "tasks/old/a"], b"")
    add("site", {guard.MARKER: b"Ours.\n", "sitemap.xml": index} | stale | own)
    lookup("build", "--from", rows)
    assert sites.contents(Path("site")).keys() & {*own, *stale} == set(own)


def test_mkdocs_may_not_empty_a_site_with_a_users_entries(lookup, rows):
    lookup("build", "--from", rows)
    add("site", OWN)
    with pytest.raises(Problem, match="would delete site/CNAME"):
        guard.check_emptiable(Path("site"))


def test_a_pull_never_deletes_its_inputs(lookup, rows):
    lookup("pull", "--from", rows)
    table = data.parquet([data.row()])
    add("snapshot", {"data/new.parquet": table, "data/my.yml": b"", "inbox/new.parquet": table})
    for inputs in (
        ["--from", "snapshot/data/new.parquet"],
        ["--from", rows, "--config", "snapshot/data/my.yml"],
    ):
        assert "would delete" in lookup("pull", *inputs, status=2).err
    lookup("pull", "--from", "snapshot/inbox")
    assert Path("snapshot/inbox/new.parquet").read_bytes() == table


def test_a_mirror_does_not_overwrite_a_saved_snapshot(lookup, rows):
    lookup("build", "--from", rows)
    saved = Path("site/snapshot.zip").rename("saved.zip")
    before = saved.read_bytes()
    assert "left alone" in lookup("mirror", "--from", rows, "--out", saved, status=2).err
    assert saved.read_bytes() == before


@pytest.mark.parametrize("config", ["docs_dir: {}", "theme:\n  custom_dir: {}", "hooks: [{}/a.py]"])
@pytest.mark.parametrize(
    ("command", "place"),
    [("pull", "snapshot/data/mine"), ("build", "snapshot/data/mine"), ("build", "site/api/mine")],
)
def test_nothing_that_a_config_names_is_deleted(hub, lookup, config, command, place):
    lookup("pull")
    add("site", {guard.MARKER: guard.marker_for(["api"])})
    add(place, {"a.py": b"# Mine"})
    Path("my.yml").write_text(config.format(place))
    assert f"would delete {place}" in lookup(command, "--config", "my.yml", status=2).err
    assert Path(place, "a.py").read_bytes() == b"# Mine"


def test_a_link_on_the_way_to_an_input_is_not_deleted(lookup, rows):
    lookup("pull", "--from", rows)
    Path("snapshot/data/link").symlink_to(rows.resolve())
    assert "would delete" in lookup("pull", "--from", "snapshot/data/link/data", status=2).err


@pytest.mark.parametrize(
    ("command", "step", "file"),
    [
        ("build", (build, "write_site"), "site/index.html"),
        ("build", (build, "write_site"), "site"),
        ("mirror", (build, "write_site"), "trainium-lookup.zip"),
        ("pull", (folders, "save"), "snapshot/data/mine.parquet"),
        ("pull", (folders, "save"), "snapshot"),
    ],
)
def test_a_file_that_appears_during_a_run_stops_it(lookup, rows, monkeypatch, command, step, file):
    work = getattr(*step)
    monkeypatch.setattr(*step, lambda *given: add(".", {file: b"Mine"}) or work(*given))
    assert "left alone" in lookup(command, "--from", rows, status=2).err
    assert Path(file).read_bytes() == b"Mine"


@pytest.mark.parametrize("in_one_step", [True, False])
def test_what_is_written_at_the_last_moment_is_kept(lookup, rows, monkeypatch, in_one_step):
    lookup("pull", "--from", rows)
    add("snapshot", OWN)
    os.utime("snapshot/CNAME", (0, 0))
    late, exchange = {"notes": b"a", "blog/2026/new": b"b", "CNAME": b"c"}, swap._exchange

    def write_then_exchange(*paths):
        Path("snapshot/CNAME").unlink()
        add("snapshot", late)
        return in_one_step and exchange(*paths)

    monkeypatch.setattr(swap, "_exchange", write_then_exchange)
    lookup("pull", "--from", rows)
    assert (OWN | late).items() <= sites.contents(Path("snapshot")).items()
