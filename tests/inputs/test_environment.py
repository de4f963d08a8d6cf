"""`--env`: a listing of a machine's versions, and the stack that it means."""

import io
import json
import re
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import data
from support.data import NEW, NEW_CC, OLD, OLD_CC, catalog_of, row
from support.facts import mentions
from trainium_lookup.inputs.environment import COMPILER, version_in
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.support.errors import Problem

BACKEND = "2.14.3.0.1+b1b6c66"
ROWS = [
    row(neuronx_cc=compiler, library_version=version, torch_neuronx=BACKEND)
    for compiler, version in ((NEW_CC, "5.20.2"), (NEW_CC, "5.9.0"), (OLD_CC, "5.20.2"))
]
FORMATS = [
    "{name}   {version}",
    "{name}\t{version}\r",
    "{name} {version} /opt/{name}-1.2.3/lib pip",
    "  {name}  {version} pypi_0    pypi",
    "{name} {version} State-of-the-art things",
    "| {name} | {version} |",
    "{name}=={version}",
    "{name}[torch]=={version} ; python_version >= '3.12' \\",
    "{name}=={version}  # was {name}==1.2.3",
    '    "{name}=={version}",',
    "  - {name}={version}=pypi_0",
    "[pip3] {name}=={version}",
    "{name} @ file:///w/1.2.3/{name}-{version}-cp312-cp312-linux_x86_64.whl#sha256=ab",
    "├── {name} v{version}",
    "│   └── {name} [required: >=1.2.3, installed: {version}]",
    "- `{name}` version: {version}",
    "Name: {name}\nVersion: {version}\nLocation: /opt/{name}-1.2.3/lib",
    '[[package]]\nname = "{name}"\nversion = "{version}"',
    "Successfully installed six-1.2.3 {name}-{version} zipp-1.2.3",
    '[{{"version": "{version}", "name": "{name}"}}, {{"version": "1.2.3", "name": "six"}}]',
    '{{"{name}": "{version}", "six": "1.2.3"}}',
    '{{"default": {{"{name}": {{"hashes": [], "version": "=={version}"}}}}}}',
    '{{"installed": [{{"metadata": {{"name": "{name}", "version": "{version}"}}}}]}}',
]
DISTRACTIONS = [
    "# {name}==1.2.3",
    "six==1.0  # for {name} 1.2.3",
    "Location: /opt/{name}-1.2.3/lib",
    "({name}-1.2.3) me@box:~/{name}-1.2.3$ pip list",
    "[me@box ~]$ pip install {name}==1.2.3",
    "$ pip install {name}==1.2.3",
    "root@box:/# pip install {name}==1.2.3",
    "sentence-{name} 1.2.3",
    "{name}-neuronx==1.2.3",
    '[{{"name": "six", "version": "1.0", "requires_dist": ["{name}==1.2.3"]}}]',
    "[notice] A new release of pip is available: 1.2.3 -> 1.2.4",
]


def read(text, package="transformers"):
    return version_in(TextFile("env", text), package)


@pytest.fixture
def show(lookup):
    def run(listing, *options, status=0):
        Path("env").write_bytes(listing.encode())
        rows = data.write(Path("rows"), ROWS)
        asked = ("acme/model", "--env", "env", "--json", "--from", rows, *options)
        return lookup("show", *asked, status=status)

    return run


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(("name", "version"), [("transformers", "5.9.0"), (COMPILER, NEW_CC)])
def test_a_known_format_gives_the_version(form, name, version):
    assert read(form.format(name=name, version=version), name) == version


@given(st.sampled_from(FORMATS), st.lists(st.sampled_from(DISTRACTIONS)), st.integers(0, 9))
def test_comments_paths_prompts_and_other_packages_give_no_version(form, others, place):
    def text(lines):
        return "\n".join(lines).format(name="transformers", version="5.9.0")

    assert read(text(others)) is None
    assert read(text([*others[:place], form, *others[place:]])) == "5.9.0"


@pytest.mark.parametrize(
    "line",
    [
        "transformers",
        "transformers>=5.20.2",
        "transformers==5.20.*",
        "transformers @ git+https://example.org/t@1a2b",
        "-e git+https://example.org/t@1a#egg=transformers",
        "transformers 5.9.0 was removed",
        "RUN pip install transformers==5.9.0",
        '[{"name": "transformers", "version": "5.9.0"}, {"na',
    ],
)
def test_a_version_that_cannot_be_read_is_refused_and_never_assumed(line):
    with pytest.raises(Problem, match="no exact version"):
        read(line)


@pytest.mark.parametrize(
    ("listing", "stack"),
    [
        (f"neuronx_cc=={OLD_CC}\r\ntransformers==5.20.2\r\n", OLD),
        (f"NeuronX Compiler version {OLD_CC}\n\nPython version 3.12.7\n", OLD),
        (json.dumps([{"name": "neuronx-cc", "version": OLD_CC}], indent=2), OLD),
        ("neuronx-cc @ file:///w/neuronx_cc-2.9.412.0%2B0c0c0c0c-cp312-none-linux.whl", OLD),
        ("  - neuronx-cc=2.9.412.0=pypi_0\n  - transformers=5.20.2=pypi_0", OLD),
        ("neuronx-cc==2.28.*\ntransformers==5.20.*", NEW),
        ("neuronx-cc==2.28.*\ntransformers==5.9.*", NEW.replace("5.20.2", "5.9.0")),
        (f"neuronx-cc==2.*\nneuronx-cc {OLD_CC}", OLD),
    ],
)
def test_env_takes_the_machines_stack(show, listing, stack):
    assert json.loads(show(listing).out)["stack"] == stack


@pytest.mark.parametrize(
    ("listing", "said"),
    [
        *(
            (f"neuronx-cc {NEW_CC}\ntransformers=={version}", [version, "never tested"])
            for version in (
                *("5.20.3", "5.20", "5.2.*", "5.20.2.dev0", "5.20.2-beta.1"),
                *("5.9.0+mypatch", "5.9.0+1a2b3c4d"),
            )
        ),
        ("neuronx-cc 2.28.7631.0+00000000", ["never tested"]),
        ("neuronx-cc 2.10.1.0", ["tested", NEW_CC, OLD_CC]),
        ("neuronx-cc==2.*", ["several"]),
        (f"neuronx-cc {NEW_CC}\nneuronx-cc {OLD_CC}", ["more than one"]),
        (f"neuronx-cc==2.28.*\nneuronx-cc {OLD_CC}", ["more than one"]),
        ("neuronx-cc-devel 2.9.412.0\ntransformers 5.20.2", ["no version", "neuronx-cc"]),
    ],
)
def test_env_never_rounds(show, listing, said):
    assert mentions(show(listing, status=2).err, *said)


def test_env_looks_only_at_the_libraries_of_the_models_asked_for(lookup):
    rows = data.write(Path("rows"), [row(), row("a/painter", library="diffusers")])
    Path("env").write_text(f"neuronx-cc {NEW_CC}\ndiffusers 5.20.2\ntransformers 1.0")
    lookup("check", "a/painter", "--env", "env", "--from", rows)
    lookup("check", "a/painter", "acme/model", "--env", "env", "--from", rows, status=2)
    ran = lookup("check", "--file", "-", "--env", "-", "--from", rows, status=2)
    assert "standard input" in ran.err


@pytest.mark.parametrize(
    ("line", "is_other"),
    [
        ("", False),
        (f"torch-neuronx {BACKEND}", False),
        ("torch_neuronx==2.14.*", False),
        ("torch-neuronx 2.9.0.2.12.22436+0f1dac25", True),
        ("torch-neuronx>=2", True),
    ],
)
def test_another_torch_neuronx_gets_a_warning_and_stdin_is_read_once(
    monkeypatch, capsys, line, is_other
):
    listing = f"neuronx-cc {NEW_CC}\ntransformers 5.20.2\n{line}"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(listing.encode())))
    options, catalog = StackOptions(env="-"), catalog_of(*ROWS)
    for _ in range(2):
        assert [each.id for each in options.stacks_in(catalog, ["transformers"])] == [NEW]
        assert (BACKEND in capsys.readouterr().err) == is_other


@pytest.mark.parametrize(
    ("option", "last"),
    [
        ("--env", "./env"),
        ("--from", "./rows"),
        ("--neuronx-cc", "2.28.*"),
        ("--library", "transformers"),
        ("--library-version", "5.20"),
    ],
)
def test_a_repeated_option_says_which_value_is_used(show, option, last):
    ran = show(f"neuronx-cc {NEW_CC}", option, "other", option, last)
    assert re.search(rf"{option}\b.* last\b.* {re.escape(last)}\n", ran.err)
    assert json.loads(ran.out)["stack"] == NEW


def test_the_variable_may_name_a_path_with_spaces(lookup, monkeypatch):
    monkeypatch.setenv("TRAINIUM_LOOKUP_FROM", str(data.write(Path("my rows"), ROWS)))
    assert lookup("check", "acme/model").err == ""
