"""After a kill, a full disk or a second run, a folder is the old one or the new one."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import data, sites
from trainium_lookup.site import two_processes
from trainium_lookup.site.writer import FolderWriter
from trainium_lookup.support import swap

# Dies without any clean-up at the given step: an audited call, such as open, mkdir or rename.
DYING = """
import os, sys
from pathlib import Path
import filelock
from trainium_lookup.support import swap

steps = int(sys.argv[1])
if sys.argv[2] == "rename":
    swap._exchange = lambda *paths: False

def step(event, arguments):
    global steps
    if event == "open" or event.startswith(("os.", "ctypes.")):
        steps -= 1
        if steps == 0:
            os._exit(9)

sys.addaudithook(step)
with swap.replacing(Path("target"), lambda old: old.glob("mine")) as new:
    new.mkdir()
    for name in "ab":
        (new / name).write_text("new")
steps = -1
"""
COUNTING = """
from pathlib import Path
from trainium_lookup.support import swap

for _ in range(40):
    with swap.replacing(Path("count")) as new:
        new.write_text(str(int(Path("count").read_text()) + 1))
"""


def fill(target, text):
    with swap.replacing(target) as new:
        new.mkdir()
        for name in "ab":
            (new / name).write_text(text)


@pytest.mark.parametrize("way", ["exchange", "rename"])
def test_a_kill_at_any_step_leaves_one_whole_folder(tmp_path, way):
    target, seen = tmp_path / "target", set()
    for steps in range(1, 200):
        fill(target, "old")
        assert os.listdir(tmp_path) == ["target"]
        (target / "mine").mkdir()
        (target / "mine/notes").write_text("kept")
        ran = subprocess.run([sys.executable, "-c", DYING, str(steps), way], cwd=tmp_path)
        found = sites.contents(swap.current_location(target))
        assert found.pop("mine/notes") == b"kept"
        assert found in ({"a": b"old", "b": b"old"}, {"a": b"new", "b": b"new"})
        seen.add((found["a"], target.exists()))
        if ran.returncode == 0:
            break
    in_one_step = way == "exchange" and sys.platform in ("linux", "darwin")
    assert seen == {(b"old", True), (b"new", True), (b"old", in_one_step)}


def test_runs_at_once_take_turns(tmp_path):
    (tmp_path / "count").write_text("0")
    runs = [subprocess.Popen([sys.executable, "-c", COUNTING], cwd=tmp_path) for _ in range(4)]
    assert [run.wait() for run in runs] == [0] * 4
    assert sites.contents(tmp_path) == {"count": b"160"}


@pytest.mark.parametrize("victim", ["acme/a/", "acme/b/", "snapshot.zip"])
def test_a_full_disk_keeps_the_site_whichever_process_meets_it(build, lookup, monkeypatch, victim):
    site = build(data.row("acme/a"), data.row("acme/b"))
    before, write = sites.contents(site), FolderWriter.file

    def file(self, path, content):
        if victim in path:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        write(self, path, content)

    monkeypatch.setattr(FolderWriter, "file", file)
    assert "No space left" in lookup("build", "--from", "rows", status=2).err
    assert sites.contents(site) == before
    assert sorted(os.listdir()) == ["rows", "site"]


def test_a_full_disk_keeps_the_snapshot(hub, lookup, monkeypatch):
    lookup("pull")
    before = sites.contents(Path("snapshot"))

    def fsync(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)
    assert "No space left" in lookup("pull", status=2).err
    assert sites.contents(Path("snapshot")) == before


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere one process writes the site.")
def test_one_process_writes_the_same_site_as_two(lookup, monkeypatch):
    write = FolderWriter.file

    def file(self, path, content):
        Path(f"process-{os.getpid()}").touch()
        write(self, path, content)

    monkeypatch.setattr(FolderWriter, "file", file)
    for processes in (1, 2):
        monkeypatch.setattr(two_processes, "_can_share", lambda: processes == 2)  # noqa: B023
        lookup("build", "--sample", "--out", processes)
        assert len(list(Path().glob("process-*"))) == processes
    assert sites.contents(Path("1")) == sites.contents(Path("2"))
