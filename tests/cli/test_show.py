import json
import os
import pty
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from support import data, hostile, orcas, sites
from support.data import NEW, OLD, OLD_CC, SCRIPT, row
from support.facts import mentions
from support.schema import validator
from trainium_lookup.present import next_steps


@pytest.fixture
def show(lookup, orca_site):
    def run(*arguments, status):
        return lookup("show", *arguments, "--from", orca_site / "snapshot.zip", status=status)

    return run


def words(ran):
    return " ".join(ran.out.split())


def test_a_pass_shows_the_steps_of_its_page(show, orca_site):
    ran = show("https://huggingface.co/A/Mid", status=0)
    assert mentions(ran.out, "2 cores", "Next step", "trn2.3xlarge")
    assert "fluent" in words(ran)
    commands = sites.texts(orca_site, "models/a/mid/index.html", "//ol//pre")
    assert re.findall(r"(?m)^ {5}(\S.*)", ran.out) == commands


def test_a_failure_shows_its_error_and_the_command_for_a_pass(show):
    ran = show("a/mid-chat", status=1)
    assert "| ValueError: made up" in ran.out
    assert re.search(rf"passes\D+{re.escape(OLD_CC)}", ran.out)
    command = shlex.split(re.search("trainium-lookup show.*", ran.out.replace("\\\n", ""))[0])
    assert "python3 run.py" in show(*command[2:], status=0).out
    assert "no tested stack" in show("a/lynx", status=1).out


def test_a_model_that_nobody_ran_shows_blockers_and_evidence(show):
    assert mentions(show("a/tuned", status=1).out, "3 passed", "1 failed")
    blocked = words(show("a/packed", status=1))
    assert re.match(f"a/packed: Excluded.*Quantized.*{next_steps.TITLE}", blocked)
    assert "names: a/small" in words(show("a/smoll", status=1))


def test_the_json_gives_the_passes_of_a_failure_and_the_names_near_an_unknown_one(show):
    failed, unknown = (json.loads(show(n, "--json", status=1).out) for n in ("a/mid-chat", "small"))
    assert failed["passes_on"] == [OLD]
    assert failed["next_step"] == {"action": "pin", "model_id": "a/mid-chat", "stack": OLD}
    assert (unknown["suggestions"][0], unknown["next_step"]["action"]) == ("a/small", "identify")


@pytest.mark.parametrize("model", [each.id for each in orcas.MODELS] + ["no/such"])
def test_the_answer_fits_80_columns_and_its_json_is_the_sites(show, orca_site, model):
    status = 0 if model in ("a/small", "a/mid") else 1
    out = show(model, status=status).out
    prose = [line for line in out.splitlines() if not re.match(r" {5}|pip |docker |.*--from", line)]
    assert (max(map(len, prose)) <= 80, "\x1b" in out) == (True, False)
    answer = json.loads(show(model, "--json", status=status).out)
    validator(orca_site, "show").validate(answer)
    if answer["model_id"]:
        own = sites.api(orca_site, f"models/{model}")
        assert {key: answer[key] for key in answer.keys() & own.keys()}.items() <= own.items()
        assert answer["result"] == next((r for r in own["results"] if r["stack"] == NEW), None)


def test_a_terminal_gets_colour(orca_site):
    terminal, follower = pty.openpty()
    command = [sys.executable, "-m", "trainium_lookup", "show", "a/mid", "--from", "snapshot.zip"]
    environment = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    subprocess.run(command, cwd=orca_site, stdout=follower, env=environment, check=True)
    assert os.read(terminal, 100).startswith(b"\x1b[32m\x1b[1ma/mid: Passed")


@pytest.mark.parametrize("model", ["acme/error", "acme/label", "acme/reason", "acme/stack"])
def test_text_from_the_data_stays_inert(lookup, hostile_site, model):
    source = ("--from", hostile_site / "snapshot.zip")
    ran = lookup("show", model, *source, status=0 if model == "acme/stack" else 1)
    assert hostile.TEXT[:12] in ran.out
    assert not re.search("[\x00-\x08\x0b-\x1f\u202e]", ran.out + ran.err)


def test_save_writes_the_scripts_bytes_and_overwrites_nothing(lookup):
    script = b"x = '\xff'\r\n\x0c"
    rows = data.write(Path("rows"), [row(run_py=script), row("a/bare", run_py=None)])
    for _ in range(2):
        lookup("show", "acme/model", "--from", rows, "--save", "new/folder")
    assert Path("new/folder/run.py").read_bytes() == script
    Path("run.py").write_text(SCRIPT)
    assert "left alone" in lookup("show", "acme/model", "--from", rows, "--save", ".", status=2).err
    assert Path("run.py").read_text() == SCRIPT
    assert "no script" in lookup("show", "a/bare", "--from", rows, "--save", "x", status=2).err


def test_a_printed_command_reads_the_same_revision(hub, lookup):
    out = lookup("show", "nobody/knows", "--revision", hub.head, status=1).out
    assert f"config.json --revision {hub.head}" in out
