"""A published site as the source, and the age of a snapshot."""

import gzip
import json
import socket
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from huggingface_hub import constants

from support import data, sites
from support import hub as faults
from support.facts import mentions
from support.hub import refuse
from trainium_lookup import limits
from trainium_lookup.snapshot import folders
from trainium_lookup.snapshot.contents import Origin, Snapshot
from trainium_lookup.snapshot.zipped import to_zip

FAILING = Snapshot(data.files_of([data.row("acme/big", "FAIL")]))


def publish(hub, content, **headers):
    """Serve a site's snapshot from the Hub's own host, where a token is likeliest to leak."""
    hub.faults["file"] = lambda request: request.send(content, headers=headers)
    return f"{hub.url}/team"


@pytest.mark.parametrize("ending", ["", "/", "/index.html#top", "/snapshot.zip"])
def test_a_site_is_read_with_no_token_and_no_hub(hub, lookup, monkeypatch, ending):
    monkeypatch.setenv("HF_TOKEN", "hf_madeUpSecret")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    lookup("check", "acme/big", "--from", publish(hub, to_zip(FAILING)) + ending, status=1)
    asked = [(each.path, each.headers["Authorization"]) for each in hub.requests]
    assert asked == [("/team/snapshot.zip", None)]


def test_a_site_built_or_pulled_from_a_url_has_that_snapshot(hub, lookup):
    lookup("build")
    with sites.served(Path("site")) as url:
        lookup("build", "--from", url, "--out", "again", "--snapshot", "unused")
        lookup("pull", "--from", url, "--snapshot", "copy")
    assert sites.contents(Path("again")) == sites.contents(Path("site"))
    assert sites.contents(Path("copy")) == sites.contents(Path("snapshot"))
    assert not Path("unused").exists()


@pytest.mark.parametrize("option", ["--from", "--restore"])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (faults.html, "sign-in page"),
        (refuse(401), "sign-in"),
        (refuse(503), "503"),
        (lambda request: request.send(to_zip(FAILING)[:-40]), "whole zip"),
    ],
)
def test_a_site_that_gives_no_snapshot_says_why(hub, lookup, option, fault, cause):
    hub.faults["file"] = fault
    assert cause in lookup("pull", option, hub.url, status=2).err
    assert not Path("snapshot").exists()


def test_a_missing_or_unreachable_site_is_an_error_without_its_secrets(hub, lookup):
    hub.faults["file"] = refuse(404)
    assert "404" in lookup("check", "a/b", "--from", hub.url, status=2).err
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://me:madeUp@127.0.0.1:{unused.getsockname()[1]}/s.zip?key=madeUp"
        err = lookup("check", "a/b", "--from", url, status=2).err
    assert ("cannot be reached" in err, "madeUp" in err) == (True, False)
    assert "give a path" in lookup("check", "a/b", "--from", "s3://bucket/site", status=2).err


def test_a_reply_is_held_to_the_limit_as_it_unpacks(hub, lookup, monkeypatch):
    monkeypatch.setattr(limits, "SNAPSHOT_BYTES", 100_000)
    url = publish(hub, gzip.compress(bytes(200_000)), **{"Content-Encoding": "gzip"})
    assert "over the limit" in lookup("check", "a/b", "--from", url, status=2).err


def test_the_variable_is_the_default_source_of_check_alone(hub, lookup, monkeypatch):
    Path("failing.zip").write_bytes(to_zip(FAILING))
    monkeypatch.setenv("TRAINIUM_LOOKUP_FROM", "failing.zip")
    lookup("check", "acme/big", status=1)
    assert "2 stacks" in lookup("pull").out
    for explicit in (["--offline"], ["--revision", hub.head], ["--from", "snapshot"]):
        lookup("check", "acme/big", *explicit)
    assert "made up" in lookup("check", "acme/big", "--sample", status=1).out
    monkeypatch.setenv("TRAINIUM_LOOKUP_FROM", "")
    lookup("check", "acme/big")


def test_a_snapshot_that_is_too_old_or_undated_is_refused(hub, lookup):
    pulled = Origin(pulled_at=datetime.now(UTC) - timedelta(days=3, hours=1))
    Path("old.zip").write_bytes(to_zip(replace(FAILING, origin=pulled)))
    Path("undated.zip").write_bytes(to_zip(FAILING))
    check = ("check", "acme/big", "--max-age")
    lookup(*check, 3.5, "--from", "old.zip", status=1)
    assert "3.0 days ago" in lookup(*check, 3, "--from", "old.zip", status=2).err
    assert "no date" in lookup(*check, 999, "--from", "undated.zip", status=2).err
    for days in ("nan", "-1"):
        assert "0 or more" in lookup(*check, days, status=2).err
    lookup(*check, 0)


@pytest.mark.parametrize("path", ["site", "site/snapshot.zip"])
def test_a_pull_follows_on_from_a_sites_folder_or_zip(hub, lookup, path):
    lookup("build", "--snapshot", "first")
    hub.models.pop(2)
    lookup("pull", "--restore", path)
    assert "acme/tuned" in [each.id for each in folders.load(Path("snapshot")).listings.models]


def test_restoring_an_empty_folder_starts_afresh_but_a_mistyped_path_stops(hub, lookup):
    assert "does not exist" in lookup("pull", "--restore", "stie", status=2).err
    Path("site").mkdir()
    assert "starts afresh" in lookup("pull", "--restore", "site").err


@pytest.mark.parametrize(
    ("location", "status"),
    [
        ("/login", 2),
        ("/", 2),
        ("/login?next=/team/snapshot.zip", 2),
        ("/sso/team/snapshot.zip", 2),
        ("/team/snapshot.zip?sign-in=1", 2),
        ("/snapshot.zip", 0),
    ],
)
def test_only_a_404_for_the_snapshot_itself_starts_afresh(hub, lookup, location, status):
    def answer(request):
        is_first = request.path == "/team/snapshot.zip"
        (refuse(302, Location=location) if is_first else refuse(404))(request)

    hub.faults["file"] = answer
    rows = data.write(Path("rows"), [data.row()])
    err = lookup("pull", "--from", rows, "--restore", f"{hub.url}/team", status=status).err
    assert ("redirected" if status else "starts afresh") in err
    assert Path("snapshot").exists() == (status == 0)


@pytest.mark.parametrize("manifest", ["minified", "", "{}", "null", '{"gener', "\0\0", None])
def test_a_lost_file_is_noticed_whatever_became_of_the_manifest(lookup, manifest):
    rows = data.write(Path("rows"), [data.row(result="FAIL")], [data.row(neuronx_cc=data.OLD_CC)])
    lookup("pull", "--from", rows)
    file = Path("snapshot/manifest.json")
    if manifest == "minified":
        file.write_text(json.dumps(json.loads(file.read_text()), separators=(",", ":")))
        lookup("check", "acme/model", "--from", "snapshot", status=1)
    elif manifest is None:
        file.unlink()
    else:
        file.write_text(manifest)
    Path("snapshot/data/0.parquet").unlink()
    assert "is damaged" in lookup("check", "acme/model", "--from", "snapshot", status=2).err
    restore = ("--restore", "snapshot", "--snapshot", "next")
    assert "is damaged" in lookup("pull", "--from", rows, *restore, status=2).err


def test_the_manifest_of_another_program_is_not_taken_for_ours(lookup):
    rows = data.write(Path("rows"), [data.row()])
    (rows / "manifest.json").write_text('{"name": "ours"}')
    assert lookup("check", "acme/model", "--from", rows).err == ""


@pytest.mark.parametrize(
    ("read", "unread"),
    [
        ("a.parquet", "new/deep/b.parquet"),
        ("data/a.parquet", "new/b.PARQUET"),
        ("data/a.parquet", "b.parquet"),
    ],
)
def test_a_parquet_file_that_is_not_read_is_named(lookup, read, unread):
    for name in (read, unread, ".venv/c.parquet"):
        Path("rows", name).parent.mkdir(parents=True, exist_ok=True)
        Path("rows", name).write_bytes(data.parquet([data.row()]))
    Path("rows/loop").symlink_to(".")
    assert mentions(lookup("check", "acme/model", "--from", "rows").err, "not read", f" {unread}:")
    for command in ("pull", "build", "inspect"):
        assert unread in lookup(command, "--from", "rows", "--strict", status=2).err
    Path("my.yml").write_text(f"plugins: [trainium-lookup: {{ignore_files: {unread}}}]")
    lookup("pull", "--from", "rows", "--strict", "--config", "my.yml")


def test_a_parquet_file_is_named_behind_a_link_in_a_snapshot_or_as_the_only_one(lookup):
    lookup("pull", "--from", data.write(Path("all/rows"), [data.row()]))
    Path("snapshot/data/new").symlink_to(Path("all/rows/data").resolve())
    assert "data/new/0.parquet" in lookup("check", "acme/model", "--from", "snapshot").err
    assert "rows/data/0.parquet" in lookup("pull", "--from", "all", status=2).err
