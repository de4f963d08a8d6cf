import errno
import resource
from pathlib import Path

import pytest

from support import sites
from trainium_lookup.cli.show.saving import save
from trainium_lookup.support.errors import Problem

SCRIPT = b"print('made up')\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("given", "name", "file"),
    [
        (".", "run.py", "run.py"),
        ("new/v1.2", "try.py", "new/v1.2/try.py"),
        ("run.py", "run.py", "run.py"),
        ("new/try.py", "try.py", "new/try.py"),
        ("mine.py", "run.py", "mine.py"),
    ],
)
def test_a_script_is_saved_in_the_folder_or_as_the_file_that_is_named(given, name, file):
    for _ in range(2):
        assert save(SCRIPT, Path(given), name) == Path(file)
    assert sites.contents(Path()) == {file: SCRIPT}


def test_a_folder_that_is_named_like_a_script_stays_a_folder():
    Path("run.py").mkdir()
    assert save(SCRIPT, Path("run.py"), "run.py") == Path("run.py/run.py")


@pytest.mark.parametrize(
    ("given", "cause"),
    [(".", "left alone"), ("run.py", "left alone"), ("run.py/inner", "not a folder")],
)
def test_another_file_is_left_alone(given, cause):
    Path("run.py").write_bytes(b"Mine")
    with pytest.raises(Problem, match=cause):
        save(SCRIPT, Path(given), "run.py")
    assert sites.contents(Path()) == {"run.py": b"Mine"}


@pytest.mark.parametrize("room", [0, 5])
def test_a_script_that_does_not_fit_leaves_nothing_to_block_the_retry(room):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        with pytest.raises(OSError, match=f"Errno {errno.EFBIG}"):
            save(SCRIPT, Path(), "run.py")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert sites.contents(Path()) == {}
    assert save(SCRIPT, Path(), "run.py").read_bytes() == SCRIPT
