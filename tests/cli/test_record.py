import errno
import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from support.error_cases import raised
from support.facts import mentions
from trainium_lookup.inputs.own_results.appending import add_own
from trainium_lookup.inputs.own_results.rows import OwnResult, read_own
from trainium_lookup.inputs.text_file import read_text
from trainium_lookup.records import Stack, Status

OWN = Path("own.csv")
STACK = Stack("2.28.7631.0", "transformers", "5.10.0")
VERSIONS = ("--neuronx-cc", "2.28.7631.0", "--library-version", "5.10.0")
HEADER = "model_id,result,neuronx_cc,library,library_version"
ROW = "team/bot,pass,2.28.7631.0,transformers,5.10.0"
PIP_LIST = "neuronx-cc 2.28.7631.0+ab12cd34\nsentence_transformers 5.1.2\ntransformers 5.10.0\n"


@pytest.fixture
def record(lookup):
    def run(*options, model="team/bot", result="pass", versions=VERSIONS, status=0):
        arguments = (model, "--own", OWN, "--result", result, *versions, *options)
        return lookup("record", *arguments, status=status)

    return run


def recorded():
    return read_own(read_text(str(OWN)))


def test_a_first_result_makes_the_file_without_the_hub(record, hub):
    start = datetime.now(UTC).replace(microsecond=0)
    record("--cores", 4, "--base", "https://hf.co/acme/big", "--note", '=1, "b"\nc', result="PASS")
    (row,) = recorded()
    assert row.tested_at >= start
    assert row == OwnResult(
        "team/bot", STACK, Status.PASS, "pass", 4, row.tested_at, "acme/big", None, '=1, "b"\nc'
    )
    assert (os.listdir(), hub.requests) == (["own.csv"], [])
    assert "earlier result: pass" in record(result="fail").out


def test_the_stack_comes_from_a_listing(record, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PIP_LIST.encode())))
    record("--env", "-", "--library", "Sentence_Transformers", versions=())
    assert recorded()[0].stack == Stack("2.28.7631.0+ab12cd34", "sentence-transformers", "5.1.2")


def test_a_version_is_never_assumed_or_overruled(record):
    Path("env").write_text("neuronx-cc 2.28.7631.0\n")
    assert mentions(record("--env", "env", versions=(), status=2).err, "no version", "transformers")
    assert mentions(
        record("--env", "env", "--neuronx-cc", "2.9", status=2).err,
        "2.28.7631.0",
        "--neuronx-cc",
        "2.9",
    )
    assert "--neuronx-cc" in record(versions=(), status=2).err
    record("--env", "env", "--library-version", "5.10.0", versions=())
    assert [row.stack for row in recorded()] == [STACK]


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        (("--neuronx-cc", "2.28"), "whole version"),
        (("--library-version", "5.10.*"), "whole version"),
        (("--cores", "0"), "--cores"),
        (("--base", "a b"), "model id"),
        (("--base", "N/A"), "read back"),
        (("--note", "\x1b[31m"), "not text"),
        (("--env", "-", "--log", "-"), "Only one"),
        (("--log", "missing.log"), "missing.log"),
    ],
)
def test_what_cannot_be_stored_faithfully_is_refused(record, options, fault):
    assert fault in record(*options, status=2).err
    assert os.listdir() == []


@pytest.mark.parametrize("model", ["./bot", "/models/bot", "~/bot", "C:\\bot", "out/step-5"])
def test_a_folder_is_no_name(record, model):
    Path("out/step-5").mkdir(parents=True)
    Path("out/step-5/config.json").write_text("{}")
    assert "our-team/bot" in record(model=model, status=2).err


def test_a_log_gives_one_masked_line_and_never_the_verdict(record):
    Path("bad.log").write_text("private\n" + raised(f"OSError: refused hf_{'aB3' * 11}"))
    Path("empty.log").touch()
    record("--log", "bad.log", result="fail")
    assert "aB3" not in record("--log", "bad.log", status=2).err
    assert "No error" in record("--log", "empty.log", result="fail").err
    kept = [(row.status, row.error) for row in recorded()]
    assert kept == [("fail", "OSError: refused ***"), ("fail", None)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("separator", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_a_persons_file_keeps_its_form(record, encoding, separator, end):
    def saved(text):
        return text.replace(",", separator).replace("\n", end).encode(encoding)

    before = f'Our runs\nteam,{HEADER},Note\n\n"Café",{ROW}'
    OWN.write_bytes(saved(before))
    record("--note", "déjà vu")
    assert OWN.read_bytes() == saved(f"{before}\n,{ROW},déjà vu\n")


def test_a_column_is_added_only_for_a_value(record):
    OWN.write_text(f'{HEADER},team\n# Ours\n{ROW},"a\nb"\n{ROW}\n')
    record("--cores", 4)
    after = f'{HEADER},team,neuron_cores\n# Ours\n{ROW},"a\nb",\n{ROW},,\n{ROW},,4\n'
    assert OWN.read_text() == after


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (f"{HEADER}\nteam/bot,pass\n".encode(), "line 2"),
        (b"name,price\n", "no column"),
        (f"{HEADER},note\n{ROW},café au lait\n".encode("cp1252"), "UTF-8"),
    ],
)
def test_a_file_that_cannot_take_the_row_is_left_alone(record, content, fault):
    OWN.write_bytes(content)
    assert fault in record("--note", "日本", status=2).err
    assert OWN.read_bytes() == content


def test_a_link_is_followed_and_the_mode_is_kept(record):
    real = Path("real.csv")
    real.touch()
    real.chmod(0o640)
    OWN.symlink_to(real)
    record()
    assert (OWN.is_symlink(), real.stat().st_mode & 0o777, len(recorded())) == (True, 0o640, 1)


def test_a_full_disk_loses_nothing(record, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    record()
    before = OWN.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert "No space" in record(status=2).err
    assert (OWN.read_bytes(), os.listdir()) == (before, ["own.csv"])


@pytest.mark.slow
def test_a_kill_loses_nothing_and_blocks_no_later_run(record):
    record()
    dying = (
        "import os, trainium_lookup.cli.app as app; os.fsync = lambda _: os._exit(9); app.main()"
    )
    arguments = ("record", "team/lost", "--own", OWN, "--result", "pass", *VERSIONS)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.call([sys.executable, "-c", dying, *arguments], env=environment) == 9
    record(model="team/next")
    assert [row.model_id for row in recorded()] == ["team/bot", "team/next"]
    assert os.listdir() == ["own.csv"]


def test_runs_at_once_lose_no_row(record):
    record()
    rows = [replace(recorded()[0], model_id=f"team/bot-{number}") for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda row: add_own(OWN, row), rows))
    assert set(recorded()[1:]) == set(rows)


def test_an_unknown_result_is_refused_with_those_that_are_known(record):
    message = record(result="works", status=2).err
    assert "'pass'" in message
    assert "'fail'" in message


def test_a_library_that_nothing_else_names_gets_a_warning(record):
    assert "transformers?" in record("--library", "transfomers").err
    assert "diffusers" in record("--library", "diffusers").err
    assert record("--library", "diffusers").err == ""
    Path("env").write_text(PIP_LIST)
    assert record("--env", "env", "--library", "sentence-transformers", versions=()).err == ""


def test_a_run_on_the_older_backend_gets_a_warning(lookup):
    Path("env").write_text("neuronx-cc 2.28.1.0\ntransformers 5.9.0\ntorch-neuronx 2.1.2.2.3.0\n")
    assert "XLA" in lookup("record", "a/b", "--own", "o", "--result", "pass", "--env", "env").err
