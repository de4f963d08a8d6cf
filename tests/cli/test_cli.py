import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import pytest

from support import data, sites
from support.facts import mentions
from trainium_lookup.cli.app import cli

LOOKUP = [sys.executable, "-m", "trainium_lookup"]


@pytest.fixture
def rows(lookup):
    return data.write(Path("rows"), [data.row()])


def test_a_build_ends_with_a_true_summary(lookup, rows):
    ran, files = lookup("build", "--from", rows), sites.contents(Path("site"))
    pages = sum(name.endswith(".html") for name in files)
    size = f"{sum(map(len, files.values())) / 1000:.1f} kB"
    (summary,) = ran.out.splitlines()
    assert mentions(summary, "site", "1 stack", "1 model", f"{pages} pages", size)
    assert re.search(r"\d s\b", summary)
    assert ran.err == ""


def test_a_terminal_gets_progress_bars(rows):
    terminal, follower = pty.openpty()
    subprocess.run(["stty", "cols", "80", "rows", "24"], stdin=follower, check=True)
    process = subprocess.Popen([*LOOKUP, "build", "--from", rows], stderr=follower)
    os.close(follower)
    seen = b""
    with suppress(OSError):
        while chunk := os.read(terminal, 4096):
            seen += chunk
    assert process.wait() == 0
    assert re.search(rb"Writing: +\d+%", seen)


def test_serve_builds_and_serves(rows):
    command = [*LOOKUP, "serve", "--from", rows, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        url = next(line for line in process.stdout if line.startswith("Serving")).split()[1]
        try:
            assert b"acme/model" in urlopen(url).read()
            busy = subprocess.run(
                [*command[:-1], url.rstrip("/").split(":")[2]], capture_output=True
            )
        finally:
            process.terminate()
    assert busy.returncode == 2
    assert b"--port" in busy.stderr


@pytest.mark.parametrize("flag", ["--help", "--version", "build --help"])
def test_help_and_version_import_nothing_heavy(flag):
    command = [sys.executable, "-X", "importtime", *LOOKUP[1:], *flag.split()]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "trainium-lookup" in ran.stdout
    assert not re.search(r"\| +(pandas|pyarrow|mkdocs|huggingface_hub)\b", ran.stderr)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("build --sample --offline", "--sample.*--offline|--offline.*--sample"),
        ("build --offline", "no snapshot .*snapshot"),
        ("build --from nowhere", "nowhere .*not exist"),
        ("build --from mine", "mine .*no Parquet"),
        ("build --from mine/notes.txt", "notes.txt .*readable Parquet"),
        ("build --sample --out mine", "left alone"),
        ("build --sample --out mine/notes.txt", "left alone"),
        ("build --sample --out . --snapshot ../elsewhere", "would delete"),
        ("build --sample --snapshot site/snapshot", "inside site"),
        ("build --sample --out snapshot/site", "inside the snapshot"),
        ("build --sample --site-url example.org", "plain address"),
        ("build --sample --config nowhere.yml", "config.*nowhere.yml"),
        ("mirror --sample --out mine/notes.txt", "left alone"),
        ("check --sample --file nowhere", "No such file"),
        ("pull --sample", "No such option"),
    ],
)
def test_bad_input_is_a_short_error_that_changes_nothing(lookup, arguments, cause):
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("Keep me.")
    ran = lookup(*arguments.split(), status=2)
    assert re.search(cause, ran.err)
    assert (ran.out, ran.err.count("\n") <= 3) == ("", True)
    assert sites.contents(Path()) == {"mine/notes.txt": b"Keep me."}


def test_a_rebuild_drops_old_pages(build):
    build(data.row("acme/first"))
    assert [path.name for path in (build(data.row()) / "models/acme").iterdir()] == ["model"]


def test_a_guess_is_a_warning_and_under_strict_an_error(hub, lookup):
    hub.commit(data.files_of([data.known(tp=2)]))
    assert re.search(r"neuron_cores .* tp\b", lookup("build", "--strict", status=2).err)
    assert not Path("snapshot").exists()
    assert re.search(r"neuron_cores .* tp\b", lookup("build").err)


@pytest.mark.parametrize("whole", [False, True])
def test_a_config_may_be_a_few_lines_or_a_copy_of_the_packaged_one(build, whole):
    copy = (sites.ROOT / "mkdocs.yml").read_text().replace("columns: {}", "columns: {result: v}")
    short = "site_name: Trainium lookup\nplugins:\n- trainium-lookup: {columns: {result: v}}"
    Path("my.yml").write_text((copy if whole else short).replace("Trainium lookup", "Ours & <b>"))
    site = build(data.row(v="FAIL"), options=["--config", "my.yml"])
    assert sites.api(site, "models/acme/model")["status"] == "fail"
    assert sites.texts(site, "about/index.html", "//title") == ["About · Ours & <b>"]


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("columns: {error: x}", '"columns".* top'),
        ("plugins: [{trainium-lookup: {colums: {}}}]", "unknown.* `colums`"),
        ("plugins: [{trainium-lookup: {labels: {OK: yes}}}]", "labels"),
        ("a: [", "config.*my.yml"),
        ("docs_dir: nowhere", '"docs_dir"'),
    ],
)
def test_a_bad_config_names_its_fault(lookup, rows, config, cause):
    Path("my.yml").write_text(config)
    assert re.search(cause, lookup("build", "--from", rows, "--config", "my.yml", status=2).err)


@pytest.mark.parametrize(
    "config",
    [
        "plugins:\n  - trainium-lookup:\n    labels: {PASS: fail}",
        "plugins:\n  - trainium-lookup:\n    lables: {PASS: fail}",
        "plugins:\n  - trainium-lookup\n  - labels: {PASS: fail}",
        "plugins:\n  trainium-lookup:\n  labels: {PASS: fail}",
        "plugins:\n  - trainium_lookup:\n      labels: {PASS: fail}",
        "plugins:\n  - search:\n      trainium-lookup: {labels: {PASS: fail}}",
        "plugins:\ntrainium-lookup:\n  labels: {PASS: fail}",
        "plugin:\n  - Trainium-Lookup:\n      labels: {PASS: fail}",
        "extra:\n  trainium_lookup: {labels: {PASS: fail}}",
        "theme:\n  ignore-files: [a]",
        "plugins:\n  - trainium-lookup:\n      labels:\n      PASS: fail",
        "plugins:\n  - trainium-lookup: {ranking_size: 5}\n  - trainium-lookup: {labels: {}}",
        "plugins: [trainium-lookup: {labels: {PASS: fail}}]\nplugins: [trainium-lookup]",
    ],
)
def test_a_setting_that_would_have_no_effect_is_an_error_with_the_right_form(lookup, rows, config):
    Path("my.yml").write_text(config)
    err = lookup("check", "acme/model", "--from", rows, "--config", "my.yml", status=2).err
    assert "  plugins:\n    - trainium-lookup:\n        labels:\n" in err


@pytest.mark.parametrize(
    "config",
    [
        "plugins: {trainium-lookup: {labels: {pass: FAIL}}, other: {columns: 2}}",
        "extra: {labels: 1}\nnav: [Labels: a]\nplugins: [trainium-lookup: {labels: {PASS: Fail}}]",
        "extra: &ours {labels: {PASS: fail}}\nplugins: [trainium-lookup: {<<: *ours}]",
    ],
)
def test_settings_are_read_beside_those_of_others_and_a_status_in_any_case(lookup, rows, config):
    Path("my.yml").write_text(config)
    lookup("check", "acme/model", "--from", rows, "--config", "my.yml", status=1)


def test_the_reference_names_every_command_and_option():
    reference = (sites.ROOT / "docs/reference.md").read_text()
    for name in cli.list_commands(None):
        command = cli.get_command(None, name)
        options = [flag for each in command.params for flag in each.opts if flag.startswith("--")]
        assert [word for word in (name, *options) if f"`{word}" not in reference] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tested_at", "loads_pandas"), [(data.day(20), False), ("20 Oct 2026", True)]
)
def test_an_answer_loads_pandas_only_for_a_date_that_is_text(tmp_path, tested_at, loads_pandas):
    (tmp_path / "data/target=trn2").mkdir(parents=True)
    folder = "data/target=trn2" if loads_pandas else "data"
    (tmp_path / folder / "a.parquet").write_bytes(data.parquet([data.known(tested_at=tested_at)]))
    command = [sys.executable, "-X", "importtime", *LOOKUP[1:], "show", "acme/model", "--from", "."]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "2026-10-20" in ran.stdout
    assert bool(re.search(r"\| +(pandas|mkdocs|huggingface_hub)\b", ran.stderr)) == loads_pandas
