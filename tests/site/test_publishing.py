"""The feed, the sitemap, the mirror, the hosts, and the nightly workflow."""

import os
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import feedparser
import lxml.etree
import pytest
import yaml

from support import data, sites
from support.hub import refuse
from trainium_lookup.cli.build import command
from trainium_lookup.site.outputs import single_files

WORKFLOW = yaml.safe_load((sites.ROOT / ".github/workflows/pages.yml").read_text())


def entries(site):
    feed = feedparser.parse((site / "feed.xml").read_bytes())
    assert (feed.version, feed.bozo) == ("atom10", False)
    return [(entry.id, entry.updated) for entry in feed.entries]


def locations(path):
    return lxml.etree.parse(path).xpath("//*[local-name()='loc']/text()")


def test_feed_entries_keep_their_ids_and_dates_as_the_data_grows(build):
    old = data.row(neuronx_cc=data.OLD_CC, tested_at=data.day(1))
    before = entries(build(old))
    after = entries(build(data.row(), old, options=["--site-url", "https://example.org"]))
    assert after[1:] == before
    assert [date for _, date in after] == ["2026-10-20T00:00:00Z", "2026-10-01T00:00:00Z"]


def test_an_undated_stack_keeps_the_date_of_its_first_pull(hub, lookup, monkeypatch):
    hub.commit(data.files_of([data.known()]))
    for number in (3, 4):
        monkeypatch.setattr("trainium_lookup.pull.files.now", lambda: data.day(number))  # noqa: B023
        lookup("build")
        assert entries(Path("site"))[0][1] == "2026-10-03T00:00:00Z"


@pytest.mark.parametrize("most", [50_000, 4])
def test_sitemaps_list_every_page(build, monkeypatch, most):
    monkeypatch.setattr(single_files, "MOST_URLS", most)
    site = build(data.row(), options=["--site-url", "https://example.org/t/"])
    listed = [url.removeprefix("https://example.org/t/") for url in locations(site / "sitemap.xml")]
    if most == 4:
        parts = [locations(site / name) for name in listed]
        assert max(map(len, parts)) == 4
        listed = [url.removeprefix("https://example.org/t/") for part in parts for url in part]
    assert sorted(listed) == sorted(
        path for path in sites.contents(site) if path.endswith("index.html")
    )


def test_a_site_is_rebuilt_byte_for_byte_from_its_own_snapshot(hub, lookup):
    lookup("build")
    hub.requests.clear()
    command = [sys.executable, "-m", "trainium_lookup", "build", "--from", "site/snapshot.zip"]
    subprocess.run([*command, "--out", "again"], env=os.environ | {"TZ": "Asia/Tokyo"}, check=True)
    assert sites.contents(Path("again")) == sites.contents(Path("site"))
    assert hub.requests == []


def test_a_mirror_is_the_site_in_one_folder_and_always_the_same_bytes(sample_site, lookup):
    lookup("mirror", "--sample")
    first = Path("trainium-lookup.zip").read_bytes()
    lookup("mirror", "--from", sample_site / "snapshot.zip")
    assert Path("trainium-lookup.zip").read_bytes() == first
    assert os.listdir() == ["trainium-lookup.zip"]
    with zipfile.ZipFile("trainium-lookup.zip") as archive:
        zipped = {name: archive.read(name) for name in archive.namelist()}
    assert zipped == {f"trainium-lookup/{k}": v for k, v in sites.contents(sample_site).items()}


def test_a_mirror_offers_no_step_that_needs_its_site(lookup):
    rows = data.write(Path("rows"), [data.row()])
    for options in ([], ["--site-url", "https://example.org/"]):
        lookup("mirror", "--from", rows, *options)
        with zipfile.ZipFile("trainium-lookup.zip") as archive:
            page = archive.read("trainium-lookup/models/acme/model/index.html")
        assert b"Download run.py" in page
        assert (b"curl" in page, b"SITE_URL" in page) == (False, False)


def test_a_site_too_large_for_github_pages_gets_a_warning(lookup, monkeypatch):
    monkeypatch.setattr(command, "GITHUB_PAGES_BYTES", 1000)
    rows = data.write(Path("r"), [data.row()])
    assert "result_pages: runs" in lookup("build", "--from", rows).err
    Path("my.yml").write_text("plugins:\n  - trainium-lookup: {result_pages: runs}\n")
    warning = lookup("build", "--from", rows, "--config", "my.yml").err
    assert "GitHub Pages" in warning
    assert "result_pages" not in warning


@pytest.fixture(params=["serve", "nginx"])
def host(request, build, tmp_path):
    """A site under /trainium/, on our own server or on nginx set up as the docs say."""
    site = build(data.row(), options=["--site-url", "https://example.org/trainium/"])
    if request.param == "serve":
        with sites.served(site, "https://example.org/trainium/") as url:
            yield urlsplit(url).port
        return
    nginx = sites.program("nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    docs = (sites.ROOT / "docs/publishing.md").read_text()
    location = docs.split("```nginx\n")[1].split("```")[0].replace("/srv/trainium", str(site))
    folders = "".join(
        f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]) as server:
        while not (tmp_path / "nginx.pid").exists() and server.poll() is None:
            time.sleep(0.02)
        yield port
        server.terminate()


def test_a_host_serves_the_site_under_a_sub_path(host):
    def get(path):
        connection = HTTPConnection("127.0.0.1", host, timeout=10)
        connection.request("GET", f"/trainium/{path}")
        reply = connection.getresponse()
        return reply.status, reply.getheader("Location") or reply.read()

    assert get("") == (200, Path("site/index.html").read_bytes())
    assert get(f"models/acme/model/{data.NEW}/run.py") == (200, data.SCRIPT.encode())
    status, location = get("models/acme/model")
    assert (status, urlsplit(location).path) == (301, "/trainium/models/acme/model/")
    not_found = Path("site/404.html").read_bytes()
    assert get("models/no/such/deep/page.html") == get("models/acme/") == (404, not_found)
    assert b'href="/trainium/assets/css/site.css"' in not_found


def nightly(url, **environment):
    """Run the workflow's own commands in a new folder, as a runner would."""
    shutil.rmtree("runner", ignore_errors=True)
    os.mkdir("runner")
    steps = [step.get("run", "") for step in WORKFLOW["jobs"]["build"]["steps"]]
    script = "\n".join(step for step in steps if step.startswith("trainium-lookup"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment |= {"SITE_URL": url, "PATH": path, "TRAINIUM_LOOKUP_SAMPLE": "1"}
    ran = subprocess.run(["bash", "-ec", script], cwd="runner", env=os.environ | environment)
    if ran.returncode == 0:
        shutil.copytree("runner/site", "published", dirs_exist_ok=True)
    return ran.returncode


def test_the_nightly_run_follows_on_from_what_is_published(hub, lookup):
    Path("published").mkdir()
    Path("published/404.html").touch()
    with sites.served(Path("published")) as url:
        assert nightly(url) == 0
        hub.models.pop(2)
        hub.commit(data.files_of([data.row()]))
        assert nightly(url) == 2
        assert not Path("runner/site").exists()
        assert nightly(url, ALLOW_REMOVED="yes") == 0
    assert sites.api(Path("runner/site"), "models/acme/tuned")["sample"] is False


def test_a_site_built_from_bare_files_protects_its_stacks_too(hub, build, lookup):
    with sites.served(build(data.row(library_version="4.0"))) as url:
        assert "transformers-4.0" in lookup("pull", "--restore", url, status=2).err


def test_a_published_snapshot_that_cannot_be_fetched_stops_the_pull(hub, lookup):
    hub.faults["file"] = refuse(503)
    assert "Cannot restore" in lookup("pull", "--restore", hub.url, status=2).err
    assert not Path("snapshot").exists()


def test_only_the_deploy_job_may_write():
    assert WORKFLOW["permissions"] == {}
    assert set(WORKFLOW["jobs"]["build"]["permissions"].values()) == {"read"}
    assert WORKFLOW["jobs"]["deploy"]["needs"] == "build"


def test_the_workflow_publishes_hidden_files_too():
    assert WORKFLOW["jobs"]["build"]["steps"][-1]["with"]["include-hidden-files"] is True
