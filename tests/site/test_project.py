"""The project as a whole: its wheel, and MkDocs in a clone."""

import os
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import pytest

from support import data, sites

MKDOCS = [sys.executable, "-m", "mkdocs"]
SAMPLE = {"TRAINIUM_LOOKUP_SAMPLE": "1"}


def test_a_wheel_built_from_the_sdist_works_in_any_folder(tmp_path, sample_site):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, sites.ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    script = "from trainium_lookup.cli import app; print(app.__file__); app.main()"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    command = [sys.executable, "-c", script, "build", "--sample"]
    out = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert out.startswith(str(tmp_path / "installed"))
    assert sites.contents(tmp_path / "site") == sites.contents(sample_site)


@pytest.fixture
def mkdocs(lookup):
    """Run MkDocs in a copy of what a clone gives it."""
    shutil.copy(sites.ROOT / "mkdocs.yml", ".")
    for folder in ("templates", "site_src"):
        shutil.copytree(sites.ROOT / folder, folder)
    return lambda **environment: subprocess.run(
        [*MKDOCS, "build", "--strict"], env=os.environ | environment, capture_output=True, text=True
    )


def test_mkdocs_builds_the_stored_snapshot_and_never_pulls(mkdocs, lookup, hub):
    assert "no snapshot" in mkdocs().stderr
    lookup("pull", "--from", data.write(Path("rows"), [data.row()]))
    assert mkdocs().returncode == 0
    lookup("build", "--offline", "--out", "ours")
    assert sites.contents(Path("site")) == sites.contents(Path("ours"))
    assert hub.requests == []


def test_mkdocs_builds_again_after_a_build_that_stopped_halfway(mkdocs, sample_site):
    template = Path("templates/pages/result.html")
    sound = template.read_text()
    template.write_text("{% if %}")
    assert "result.html, line 1" in mkdocs(**SAMPLE).stderr
    template.write_text(sound)
    again = mkdocs(**SAMPLE)
    assert again.returncode == 0, again.stderr
    assert sites.contents(Path("site")) == sites.contents(sample_site)


def test_mkdocs_leaves_a_foreign_folder_alone(mkdocs):
    Path("site").mkdir()
    Path("site/mine.txt").touch()
    assert "left alone" in mkdocs(**SAMPLE).stderr
    assert os.listdir("site") == ["mine.txt"]


def test_mkdocs_serve_shows_an_edited_template_without_a_restart(mkdocs):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    def comes_to_show(text):
        for _ in range(600):
            with suppress(OSError):
                if text in urlopen(f"http://{address}/stacks/index.html").read():
                    return True
            time.sleep(0.1)
        return False

    with subprocess.Popen([*MKDOCS, "serve", "-a", address], env=os.environ | SAMPLE) as server:
        try:
            assert comes_to_show(b"made up")
            Path("templates/pages/stacks.html").write_text("<h1>Edited</h1>")
            assert comes_to_show(b"<h1>Edited</h1>")
        finally:
            server.terminate()
