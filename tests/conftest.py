import os
import tempfile
from dataclasses import dataclass

import pytest
from hypothesis import is_hypothesis_test, settings

from support import data, hostile, templates
from support.hub import Hub, listed

# Files and tests that start other programs, or wait for a time-out. Property tests are slow too.
SLOW = {
    *("test_nightly.py", "test_project.py", "test_publishing.py"),
    "test_swap.py",
    "test_an_unreachable_hub_is_a_short_error",
    "test_serve_builds_and_serves",
}

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")

# huggingface_hub reads these when it is imported, so no test can reach the real Hub.
HUB, HF_HOME = Hub(), tempfile.TemporaryDirectory()
for name in [
    name for name in os.environ if name.startswith(("HF_", "TRAINIUM_LOOKUP_", "SSL_CERT_"))
]:
    del os.environ[name]
os.environ.update(HF_ENDPOINT=HUB.url, HF_HOME=HF_HOME.name, NO_PROXY="127.0.0.1")
# Nothing here speaks TLS, and each new client would spend 30 ms on loading the certificates.
os.environ["SSL_CERT_DIR"] = HF_HOME.name


@pytest.fixture(scope="session", autouse=True)
def _quick_builds(tmp_path_factory):
    folder = tmp_path_factory.getbasetemp()
    with templates.shared(folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder):
        yield


@dataclass
class Ran:
    status: int
    out: str
    err: str


def run_cli(*arguments):
    from trainium_lookup.cli.app import run

    return run([str(each) for each in arguments])


@pytest.fixture
def lookup(tmp_path, monkeypatch, capsys):
    """Run the command in the test's own folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        ran = Ran(run_cli(*arguments), *capsys.readouterr())
        assert ran.status == status, ran.err
        assert "This is a bug" not in ran.err
        return ran

    return run


@pytest.fixture
def build(lookup, tmp_path):
    """Build a site from rows."""

    def run(*rows, options=()):
        lookup("build", "--from", data.write(tmp_path / "rows", list(rows)), *options)
        return tmp_path / "site"

    return run


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Fill the loopback Hub with two stacks, and make the client retry without a pause."""
    from huggingface_hub import constants

    from trainium_lookup.pull import transport

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hf"))
    monkeypatch.setattr(transport, "FIRST_PAUSE_S", 0)
    HUB.reset()
    new = [data.row("acme/big"), data.row("acme/gated"), data.row("acme/skip", "EXCLUDED")]
    old = [data.row("acme/big", "FAIL", neuronx_cc=data.OLD_CC)]
    HUB.commit(data.files_of(new, old) | {"README.md": b"# The card\n"})
    HUB.models = [
        listed("acme/big", downloads=30, trending=1),
        listed("acme/skip", downloads=20, trending=2),
        listed("acme/tuned", 10, 3, tags=["base_model:acme/big", "base_model:finetune:acme/big"]),
        listed("acme/gated", downloads=5, gated="manual"),
        listed("other/painter", downloads=99, task="text-to-image"),
    ]
    HUB.folders = [f"neuronxcc-{data.NEW_CC}"]
    return HUB


@pytest.fixture(scope="session")
def sample_site(tmp_path_factory):
    site = tmp_path_factory.mktemp("sample") / "site"
    assert run_cli("build", "--sample", "--strict", "--out", site) == 0
    return site


@pytest.fixture(scope="session")
def site_from(tmp_path_factory):
    """Build a site from rows, for a fixture that several tests share."""

    def run(rows, card=""):
        folder = data.write(tmp_path_factory.mktemp("rows"), rows)
        (folder / "README.md").write_text(card, encoding="utf-8")
        assert run_cli("build", "--from", folder, "--out", folder / "site") == 0
        return folder / "site"

    return run


@pytest.fixture(scope="session")
def orca_site(tmp_path_factory):
    from support import orcas

    folder = tmp_path_factory.mktemp("orcas")
    assert run_cli("build", "--from", orcas.write(folder / "orcas"), "--out", folder / "site") == 0
    return folder / "site"


@pytest.fixture(scope="session")
def wren_site(tmp_path_factory):
    from support.search_cases import write_wrens

    folder = tmp_path_factory.mktemp("wrens")
    assert run_cli("build", "--from", write_wrens(folder / "wrens"), "--out", folder / "site") == 0
    return folder / "site"


@pytest.fixture(scope="session")
def hostile_site(site_from):
    return site_from(hostile.ROWS, hostile.CARD)


@pytest.fixture(scope="session")
def scripts():
    """Run a site's scripts in Node: `scripts(site, "ids").evaluate("Lookup.ids.path", id)`."""
    from support import node

    with node.started() as running:
        yield running.load


@pytest.hookimpl(tryfirst=True)  # Before -m reads the markers.
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "firefox"} & set(item.fixturenames):
            item.add_marker("browser")
        if {item.path.name, item.originalname} & SLOW or is_hypothesis_test(item.function):
            item.add_marker("slow")


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if count := sum("Chromium" in str(report.longrepr) for report in skipped):
        line = (
            f"{count} BROWSER TESTS SKIPPED: install Chromium, or run `playwright install chromium`"
        )
        terminalreporter.write_sep("!", line, red=True, bold=True)
