"""The real client against a Hub on loopback."""

import hashlib
import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from support import data, sites
from support import hub as faults
from support.facts import mentions
from support.hub import Hub, listed, refuse
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.pull import transport
from trainium_lookup.snapshot import folders

TRENDING = "tasks/text-generation/trending/index.html"
FAULTS = {
    "401": (refuse(401), "401 Unauthorized"),
    "404": (refuse(404), "404 Not Found"),
    "429": (refuse(429, **{"Retry-After": 3600}), "3600 s"),
    "429 with RateLimit": (refuse(429, RateLimit='"api";r=0;t=290'), "290 s"),
    "402": (refuse(402), "402 Payment Required"),
    "503": (refuse(503), "503 Service Unavailable"),
    "hang": (faults.hang, "did not answer"),
    "reset": (faults.reset, "connection broke"),
    "html": (faults.html, "its reply is"),
}


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """Record the seconds of each wait for a rate limit, and do not wait."""
    seconds = []
    monkeypatch.setattr(transport, "sleep", seconds.append)
    return seconds


@pytest.fixture
def impatient(monkeypatch):
    return lambda: monkeypatch.setattr(transport, "TIMEOUT_S", 0.5)


def stored():
    return folders.load(Path("snapshot"))


def ranked(order="trending"):
    return next(each.model_ids for each in stored().listings.rankings if each.order == order)


def change(hub, *rows):
    return hub.commit(hub.commits[hub.head] | {"data/0.parquet": data.parquet(list(rows))})


def test_a_pull_stores_the_files_the_rankings_and_the_bucket(hub, lookup):
    hub.page_size = 2
    ran = lookup("pull", "--strict")
    assert (stored().files, stored().origin.revision) == (hub.commits[hub.head], hub.head)
    assert ranked() == ("acme/tuned", "acme/skip", "acme/big", "acme/gated")
    assert ranked("downloads") == ("acme/big", "acme/skip", "acme/tuned", "acme/gated")
    assert stored().listings.caches.folders == tuple(hub.folders)
    assert {request.route for request in hub.requests} == {"info", "file", "models", "bucket"}
    assert all(count in ran.out for count in ("2 stacks", "4 models", "4 rows", "2 rankings"))
    assert ran.err == ""


def test_the_size_of_rankings_is_a_setting(hub, lookup):
    Path("my.yml").write_text("plugins:\n- trainium-lookup: {ranking_size: 2}")
    lookup("pull", "--config", "my.yml")
    assert ranked() == ("acme/tuned", "acme/skip")


def test_without_a_task_column_the_hub_gives_the_tasks(hub, lookup):
    hub.commit(data.files_of([data.known("acme/big")]))
    lookup("build")
    assert sites.api(Path("site"), "models/acme/big")["task"] == "text-generation"
    assert [path.name for path in Path("site/tasks").iterdir()] == ["text-generation"]


def test_a_revision_can_be_pinned(hub, lookup):
    first = hub.head
    change(hub, data.row("acme/later"))
    lookup("pull", "--revision", first)
    assert stored().files == hub.commits[first]
    assert "--revision" in lookup("pull", "--revision", "nope", status=2).err


def test_a_commit_during_the_pull_is_not_mixed_in(hub, lookup):
    first = hub.head
    hub.faults["info"] = lambda request: (request.as_usual(), change(hub, data.row("acme/later")))
    lookup("pull")
    assert (stored().origin.revision, stored().files) == (first, hub.commits[first])


def test_an_unchanged_file_is_not_downloaded_again(hub, lookup):
    lookup("pull")
    change(hub, data.row("acme/later"), data.row("acme/big"))
    Path("hf").rename("lost-cache")
    hub.requests.clear()
    lookup("pull")
    assert hub.count("file") == 1


@pytest.mark.parametrize("route", ["info", "file"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_pull_keeps_the_snapshot(hub, lookup, impatient, route, fault):
    lookup("pull")
    before = sites.contents(Path("snapshot"))
    change(hub, data.row("acme/later"))
    hub.requests.clear()
    hub.faults[route], cause = FAULTS[fault]
    if fault == "hang":
        impatient()
    assert cause in lookup("build", status=2).err
    assert len(hub.requests) <= 4
    assert sites.contents(Path("snapshot")) == before
    assert sorted(os.listdir()) == ["hf", "snapshot"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (
            lambda request: request.file(lambda content: content[::-1]),
            "checksum",
        ),
        (lambda request: request.file(lambda content: content[:9]), "checksum"),
        (lambda request: request.file(lambda content: content[:9], len), "connection broke"),
    ],
)
def test_a_bad_file_is_refused_and_not_cached(hub, lookup, damage, cause):
    hub.faults["file"] = damage
    assert cause in lookup("pull", status=2).err
    hub.faults.clear()
    lookup("pull")
    assert stored().files == hub.commits[hub.head]


def test_a_trickle_is_cut_off(hub, lookup, impatient):
    impatient()
    hub.faults["info"] = faults.trickle
    assert "too slowly" in lookup("pull", status=2).err


def test_headers_that_drip_are_cut_off(hub, lookup, impatient):
    impatient()
    hub.faults["info"] = faults.drip_headers
    assert "did not answer" in lookup("pull", status=2).err
    assert hub.count("info") == 2


@pytest.mark.parametrize("route", ["info", "file", "models", "bucket"])
def test_a_rate_limit_is_waited_out(hub, lookup, waits, route):
    limited = refuse(429, RateLimit='"api";r=0;t=300')
    hub.faults[route] = lambda request: (hub.faults.clear(), limited(request))
    (note,) = lookup("pull").err.splitlines()
    assert "300 s" in note
    assert (waits, len(ranked())) == ([301], 4)


def test_a_run_waits_for_the_rate_limit_only_once(hub, lookup, waits):
    hub.faults = dict.fromkeys(("models", "bucket"), refuse(429, **{"Retry-After": 40}))
    lookup("pull")
    assert waits == [41]


def test_a_broken_hub_is_not_waited_for(hub, lookup, waits):
    hub.faults["info"] = refuse(503, **{"Retry-After": 200})
    lookup("pull", status=2)
    assert waits == []


@pytest.mark.parametrize(
    ("fault", "step"),
    [
        (refuse(402), "limit on downloads"),
        (refuse(401, **{"X-Error-Code": "GatedRepo"}), "Request access"),
        (refuse(403, **{"X-Error-Code": "GatedRepo"}), "Request access"),
        (refuse(403), "HF_TOKEN"),
    ],
)
def test_each_refusal_has_its_own_next_step(hub, lookup, fault, step):
    hub.faults["file"] = fault
    assert step in lookup("pull", status=2).err


def test_a_blocked_download_host_is_named(hub, lookup):
    downloads = Hub()
    downloads.faults["file"] = refuse(403)
    onward = {"Location": f"{downloads.url}/blob?signature=madeUp", "X-Linked-Size": 1}
    onward |= {"X-Linked-Etag": '"abc"', "X-Repo-Commit": hub.head}
    hub.faults["file"] = lambda request: request.send(b"", 302, onward)
    err = lookup("pull", status=2).err
    downloads.shutdown()
    assert f"must allow 127.0.0.1:{downloads.server_port}" in err
    assert "HF_TOKEN" not in err
    assert "madeUp" not in err


def test_a_sha256_repository_is_pulled_and_checked(hub, lookup):
    hub.git_hash = hashlib.sha256
    hub.commit(hub.commits[hub.head])
    hub.faults["file"] = lambda request: request.file(lambda body: body.replace(b"card", b"cart"))
    assert "README.md" in lookup("pull", status=2).err
    hub.faults.clear()
    lookup("pull")
    assert (len(stored().origin.revision), stored().card) == (64, "# The card\n")


def test_an_odd_entry_of_a_listing_costs_no_other(hub, lookup):
    odd = [None, "text", {}, {"id": 7}, {"id": "../x"}, {"type": "file"}, {"type": "directory"}]
    models = [*odd, listed("acme/odd", tags=7, safetensors={}, config=[]), *hub.models]
    hub.faults["models"] = lambda request: request.send_page(models, None)
    bucket = [*odd, {"type": "directory", "path": "neuronxcc-1"}]
    hub.faults["bucket"] = lambda request: request.send(json.dumps(bucket).encode())
    assert lookup("pull").err == ""
    assert ranked() == ("acme/odd", *(model["id"] for model in hub.models))
    assert stored().listings.caches.folders == ("neuronxcc-1",)


def test_a_brief_fault_is_retried(hub, lookup):
    hub.faults["info"] = lambda request: (hub.faults.clear(), refuse(502)(request))
    assert lookup("pull").err == ""
    assert hub.count("info") == 2


def test_the_bounds_report_a_dead_hub_within_a_minute():
    assert 2 * transport.TIMEOUT_S + 2 * transport.LONGEST_PAUSE_S < 60


def test_an_unreachable_hub_is_a_short_error(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        endpoint = f"http://me:hunter2@127.0.0.1:{unused.getsockname()[1]}"
        command = [sys.executable, "-m", "trainium_lookup", "build"]
        environment = os.environ | {"HF_ENDPOINT": endpoint}
        ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (2, "", 2)
    assert "cannot be reached" in ran.stderr
    assert "hunter2" not in ran.stderr


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"README.md": b""}, "dataset.* empty"),
        ({"data/a.parquet": b"PAR1 not really"}, "data/a.parquet .*readable"),
        ({"data/../../a.parquet": b""}, "bad path"),
    ],
)
def test_a_bad_dataset_leaves_the_snapshot_and_the_site(hub, lookup, files, cause):
    lookup("build")
    before = [sites.contents(Path(name)) for name in ("snapshot", "site")]
    hub.commit(files)
    assert re.search(cause, lookup("build", status=2).err)
    assert [sites.contents(Path(name)) for name in ("snapshot", "site")] == before


@pytest.mark.parametrize("fault", [*FAULTS, "empty", "endless"])
def test_failed_listings_fall_back_to_the_stored_ones(hub, lookup, impatient, fault):
    lookup("pull")
    before = stored().listings
    hub.faults["model"] = refuse(404)
    odd = {"empty": lambda r: r.send_page([], None), "endless": lambda r: r.send_page([], 0)}
    hub.faults["models"] = odd.get(fault) or FAULTS[fault][0]
    hub.faults["bucket"] = FAULTS.get(fault, FAULTS["503"])[0]
    if fault == "hang":
        impatient()
    ran = lookup("pull")
    assert stored().listings == before
    assert ran.err.count(f"{before.caches.pulled_at:%Y-%m-%d}") == 3


def test_with_no_listings_at_all_the_site_says_so(hub, lookup):
    hub.faults = {"models": refuse(500), "bucket": refuse(500)}
    assert lookup("build").err.count("warning:") >= 3  # Two rankings and the bucket.
    assert mentions(
        sites.text(Path("site"), TRENDING, "//*[@class='verdict untested']"), "Hub", "not give"
    )
    result = f"models/acme/big/{data.NEW}/index.html"
    assert re.search("not .{,10}listed", sites.text(Path("site"), result, "//ol"))


def test_repeated_pages_give_each_model_once_in_order(hub, lookup):
    hub.page_size = 3
    hub.faults["models"] = lambda request: request.models(step=1)
    lookup("pull")
    assert ranked() == ("acme/tuned", "acme/skip", "acme/big", "acme/gated")


def test_a_token_goes_to_the_hub_and_nowhere_else(hub, lookup, monkeypatch):
    token, elsewhere = "hf_madeUpSecret", Hub()
    monkeypatch.setenv("HF_TOKEN", token)
    onward = {"Link": f'<{elsewhere.url}/api/models?sort=downloads>; rel="next"'}
    hub.faults["models"] = lambda request: request.send(b"[]", headers=onward)
    hub.faults["bucket"] = refuse(403, **{"X-Error-Message": token, "X-HF-Warning": token})
    ran = lookup("build")
    elsewhere.shutdown()
    assert hub.requests[0].headers["Authorization"] == f"Bearer {token}"
    assert {request.headers["Authorization"] for request in elsewhere.requests} == {None}
    assert token not in ran.out + ran.err
    assert not any(token.encode() in content for content in sites.contents(Path()).values())


def test_dropping_a_stack_takes_a_flag(hub, lookup):
    lookup("pull")
    hub.commit(data.files_of([data.row()]))
    assert data.OLD in lookup("pull", status=2).err
    assert data.OLD in stored().history.stacks
    lookup("pull", "--allow-removed")
    assert list(stored().history.stacks) == [data.NEW]


def test_losing_most_rows_of_a_stack_takes_a_flag_and_a_smaller_loss_is_told(hub, lookup):
    rows = [data.row(f"acme/m{number}") for number in range(10)]
    change(hub, *rows)
    lookup("pull")
    change(hub, *rows[:4])
    assert mentions(lookup("pull", status=2).err, data.NEW, "loses 6", "10 rows")
    change(hub, *rows[:5])
    assert mentions(lookup("pull").err, "loses 5", "10 rows")
    change(hub, *rows[:1])
    assert mentions(lookup("pull", "--allow-removed").err, "loses 4", "5 rows")


def test_rows_are_compared_after_a_column_is_renamed(hub, lookup):
    lookup("pull")
    rows = [data.row(neuronx_cc=cc, v="PASS") for cc in (data.NEW_CC, data.OLD_CC)]
    hub.commit(data.files_of(rows))
    Path("my.yml").write_text("plugins: [trainium-lookup: {columns: {result: v}}]")
    assert mentions(lookup("pull", "--config", "my.yml", status=2).err, "loses 2", "3 rows")


def test_an_answer_from_the_hub_says_that_a_stored_stack_is_lost(hub, lookup):
    lookup("pull")
    assert lookup("check", "acme/big").err == ""
    hub.commit(data.files_of([data.row("acme/big", neuronx_cc=data.OLD_CC)]))
    for command in (["check", "acme/big"], ["inspect"]):
        warning = lookup(*command).err
        assert data.NEW in warning
        assert "--offline" in warning


def test_doubts_about_verdicts_warn_and_under_strict_keep_the_snapshot(hub, lookup, monkeypatch):
    monkeypatch.setattr(Catalog, "doubts", ["a made-up doubt"])
    for command in ("pull", "build", "inspect"):
        assert "a made-up doubt" in lookup(command, "--strict", status=2).err
    assert os.listdir() == ["hf"]
    for command in (["pull"], ["inspect"], ["check", "acme/big", "--offline"]):
        assert lookup(*command).err.count("a made-up doubt") == 1


def test_a_model_keeps_its_page_after_it_leaves_the_rankings_or_the_data(hub, lookup):
    lookup("pull")
    hub.models = [listed("acme/big")]
    change(hub, data.row("acme/big"))
    lookup("pull", "--allow-removed")
    lookup("build")
    for name in ("tuned", "skip"):
        assert sites.api(Path("site"), f"models/acme/{name}")["status"] == "untested"
    assert "acme/tuned" not in sites.text(Path("site"), TRENDING)


def test_nothing_of_the_sample_lives_on_in_real_data(hub, lookup):
    lookup("pull", "--from", folders.SAMPLE)
    assert stored().sample
    assert "2 stacks, 4 models" in lookup("pull").out
    assert not stored().sample


def test_only_a_pull_touches_the_snapshot(hub, lookup):
    lookup("inspect")
    lookup("build", "--from", data.write(Path("rows"), [data.row()]))
    assert hub.count("models") == hub.count("bucket") == 0
    # A next step needs the models' facts, which only the listings have.
    assert "acme/big" in lookup("check", "acme/tuned", status=1).out
    assert not Path("snapshot").exists()
