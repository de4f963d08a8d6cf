import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainium_lookup.recipes.script import NotAdaptable, adapted
from trainium_lookup.records import Stack

STACK = Stack("2.28.7631.0", "transformers", "5.10.0")
LOAD = 'load("acme/big-7b")\n'


def adapt(script, name="team/bot", **options):
    content = script.encode() if isinstance(script, str) else script
    return adapted(content, "acme/big-7b", name, STACK, **options)


def without_comment(script):
    lines = script.splitlines(keepends=True)
    start = next(at for at, line in enumerate(lines) if b"# This script has never run" in line)
    return b"".join(lines[:start] + lines[start + 4 :])


@pytest.mark.parametrize(
    "template",
    [
        'load("ID")',
        "é = '日本'; load('ID', {'ID': \"ID\"})\r\nload('ID')\r\n",
        'x = 1\r\x0c\ry = "\u2028"\rload("ID")\r',
        '"""For acme/big-7b."""\nfrom __future__ import annotations\nload("ID")  # acme/big-7b\n',
        'load("ID", revision=None, draft="acme/big-7b-draft")\n',
        'M = "ID"\nprint(f"acme/big-7b: {load(M)}")\nraise SystemExit("acme/big-7b failed")\n',
        'URL = "https://hf.co/acme/big-7b"\nPROMPT = "What is acme/big-7b?"\nload("ID", PROMPT)\n',
    ],
)
def test_only_the_literals_that_equal_the_id_change(template):
    result = adapt(template.replace("ID", "acme/big-7b"))
    assert without_comment(result) == template.replace("ID", "team/bot").encode()


@pytest.mark.parametrize(
    "literal",
    ['"acme/" \n "big-7b"', 'f"acme/big-7b"', 'u"acme\\x2fbig-7b"', 'r"""acme/big-7b"""'],
)
def test_a_literal_may_be_written_in_any_way(literal):
    assert without_comment(adapt(f"load({literal})")) == b'load("team/bot")'


def test_the_comment_says_whose_script_it_was_and_if_it_is_made_up():
    comment = adapt(LOAD).decode().partition("load(")[0]
    assert all(each in comment for each in ("never run on this model", "acme/big-7b", str(STACK)))
    assert "made up" not in comment
    assert b"made up" in adapt(LOAD, sample=True)


def test_a_shebang_a_coding_line_and_a_byte_order_mark_stay_on_top():
    top = b"#!/usr/bin/env python3\n# coding: latin-1\n"
    result = adapt(top + b"load('\xe9', 'acme/big-7b')\n", "/é/日")
    assert without_comment(result) == top + b"load('\xe9', '/\xe9/\\u65e5')\n"
    assert adapt(f"\ufeff{LOAD}").startswith("\ufeff# This".encode())


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("load(sys.argv[1])  # acme/big-7b", "does not name"),
        ('load("acme/" + "big-7b")', "does not name"),
        ('load(b"acme/big-7b")', "does not name"),
        ('print("acme/big-7b")\nload(find())', "does not name"),
        ('UNUSED = "acme/big-7b"\nload("acme/other")', "does not name"),
        ('load("acme/big-7b", revision="v1")', "pins a revision"),
        *(
            (LOAD + line, "pins a revision of acme/big-7b on line 2")
            for line in (
                'load(**{"revision": "v1"})',
                'MODEL_REVISION = "v1"',
                'options["code_revision"] = find()',
                'def load(name, rev="v1"): ...',
                'load("acme/big-7b@v1")',
                'load(f"{name}@v1")',
                'run("hf download --revision v1")',
                f'load("{"a1" * 20}")',
            )
        ),
        *(
            (LOAD + line, "within a string on line 2")
            for line in (
                'run("hf download acme/big-7b")',
                'print(load("/weights/acme/big-7b/"))',
                'load("hub/models--acme--big-7b")',
                'load("ACME/Big-7B")',
                'load(f"{owner}/big-7b")',
                'load(f"acme/big-7b{suffix}")',
                "print(f\"{load('acme/big-7b')}\")",
            )
        ),
        *((LOAD + line, "does not parse") for line in ("def (", "return", "\0")),
        (b"load('\xff')", "does not parse"),
    ],
)
def test_a_script_in_doubt_is_refused_with_the_reason(script, why):
    with pytest.raises(NotAdaptable, match=why):
        adapt(script)


NAMES = st.text() | st.lists(st.sampled_from([*"'\"\\\n\r{}\udc80", "coding:rot13"])).map("".join)


@given(NAMES, st.text("aé日😀"), st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from("'\""))
def test_any_name_stays_one_string(name, before, end, quote):
    call = f"load({before!r}, {quote}acme/big-7b{quote}){end}"
    result = adapt(call * 2, name)
    calls = [[each.value for each in line.value.args] for line in ast.parse(result).body]
    assert calls == [[before, name]] * 2
    assert result.count(end.encode()) == 6
