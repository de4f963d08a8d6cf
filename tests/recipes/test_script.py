import ast
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainium_lookup.recipes.script import NotAdaptable, adapted

HUB = "from huggingface_hub import snapshot_download\n"
LOAD = 'M.from_pretrained("acme/big-7b")\n'


def adapt(script, name="team/bot"):
    content = script.encode() if isinstance(script, str) else script
    return adapted(content, "acme/big-7b", name, ["A note"])


def without_comment(script):
    lines = script.splitlines(keepends=True)
    start = next(at for at, line in enumerate(lines) if b"# This script has never run" in line)
    return b"".join(lines[:start] + lines[start + 4 :])


@pytest.mark.parametrize(
    "template",
    [
        'M.from_pretrained("ID")',
        "é = '日本'; M.from_pretrained('ID', {'ID': \"ID\"})\r\nM.from_pretrained('ID')\r\n",
        'x = 1\r\x0c\ry = "\u2028"\rM.from_pretrained("ID")\r',
        (
            '"""For acme/big-7b."""\nfrom __future__ import annotations\n'
            'M.from_pretrained("ID")  # acme/big-7b\n'
        ),
        'M.from_pretrained("ID", revision=None, draft="acme/big-7b-draft")\n',
        (
            'M = "ID"\nprint(f"acme/big-7b: {M.from_pretrained(M)}")\n'
            'raise SystemExit("acme/big-7b failed")\n'
        ),
        (
            'URL = "https://hf.co/acme/big-7b"\nPROMPT = "What is acme/big-7b?"\n'
            'M.from_pretrained("ID", PROMPT)\n'
        ),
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
    assert (
        without_comment(adapt(f"M.from_pretrained({literal})")) == b'M.from_pretrained("team/bot")'
    )


@pytest.mark.parametrize(
    "script",
    [
        'def load(name): return M.from_pretrained(name)\nload("ID")',
        'def a(path="ID"): b(path=path)\ndef b(path): M.from_pretrained(path)\na()',
        'Kind = Vision if sees else Text\nKind.from_pretrained("ID")',
        'pipeline("text-generation", model="ID")',
        'M.from_pretrained(pretrained_model_name_or_path="ID")',
        HUB + 'folder = snapshot_download("ID")\nM.from_pretrained(folder)',
        HUB + 'N = "ID"\nD = f"/x/{N}"\nsnapshot_download(N, local_dir=D)\nM.from_pretrained(D)',
    ],
)
def test_a_model_may_reach_its_loader_in_many_ways(script):
    result = adapt(script.replace("ID", "acme/big-7b"))
    assert without_comment(result) == script.replace("ID", "team/bot").encode()


@pytest.mark.parametrize("target", ["team/bot", Path("/my/bot")])
@pytest.mark.parametrize(
    "weights",
    [
        "",
        'Model.from_pretrained("/opt/weights")',
        'Model.from_pretrained("acme/other")',
        'Model.from_pretrained(f"/opt/{NAME}")',
        'Model.from_pretrained(os.environ.get("WEIGHTS", NAME))',
        "Model.from_config(AutoConfig.from_pretrained(NAME))",
        'Model.from_pretrained(NAME).load_state_dict(torch.load("w.pt"))',
        'PeftModel.from_pretrained(Model.from_pretrained(NAME), "acme/lora")',
        'NAME = "acme/other"\nModel.from_pretrained(NAME)',
        'def load(name): Model.from_pretrained(name)\nload(NAME)\nload("acme/other")',
        'D = f"/x/{NAME}"\nsnapshot_download("acme/other", local_dir=D)\nModel.from_pretrained(D)',
        'for name in ["acme/other"]: Model.from_pretrained(name)',
        "with fetched() as folder: Model.from_pretrained(folder)",
        'first, second = "acme/other", NAME\nModel.from_pretrained(first)',
        'NAME += "-base"\nModel.from_pretrained(NAME)',
        "from settings import NAME\nModel.from_pretrained(NAME)",
        'Model.from_pretrained(NAME)\nget = Model.from_pretrained\nget("acme/other")',
        "Model.from_config(Model.from_pretrained(NAME).config)",
        "Kind = AutoTokenizer\nKind.from_pretrained(NAME)",
        "for kind in [AutoTokenizer]: kind.from_pretrained(NAME)",
        'D = "/x"\nif not exists(D): snapshot_download(NAME, local_dir=D)\nM.from_pretrained(D)',
    ],
)
def test_a_script_that_may_load_other_weights_is_refused(weights, target):
    script = f'{HUB}NAME = "acme/big-7b"\nAutoTokenizer.from_pretrained(NAME)\n{weights}'
    with pytest.raises(NotAdaptable, match=r"another model|does not load"):
        adapt(script, target)


def test_a_shebang_a_coding_line_and_a_byte_order_mark_stay_on_top():
    top = b"#!/usr/bin/env python3\n# coding: latin-1\n"
    result = adapt(top + b"'\xe9', M.from_pretrained('acme/big-7b')\n", "/é/日")
    assert without_comment(result) == top + b"'\xe9', M.from_pretrained('/\xe9/\\u65e5')\n"
    assert adapt(f"\ufeff{LOAD}").startswith("\ufeff# This".encode())


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("M.from_pretrained(sys.argv[1])  # acme/big-7b", "does not name"),
        ('M.from_pretrained("acme/" + "big-7b")', "does not name"),
        ('M.from_pretrained(b"acme/big-7b")', "does not name"),
        ('print("acme/big-7b")\nM.from_pretrained(find())', "another model"),
        ('UNUSED = "acme/big-7b"\nM.from_pretrained("acme/other")', "another model"),
        ('M.from_pretrained("acme/big-7b", revision="v1")', "pins a revision"),
        *(
            (LOAD + line, "pins a revision of acme/big-7b on line 2")
            for line in (
                'M.from_pretrained(**{"revision": "v1"})',
                'MODEL_REVISION = "v1"',
                'options["code_revision"] = find()',
                'def load(name, rev="v1"): ...',
                'M.from_pretrained("acme/big-7b@v1")',
                'M.from_pretrained(f"{name}@v1")',
                'run("hf download --revision v1")',
                f'M.from_pretrained("{"a1" * 20}")',
            )
        ),
        *(
            (LOAD + line, "within a string on line 2")
            for line in (
                'run("hf download acme/big-7b")',
                'print(M.from_pretrained("/weights/acme/big-7b/"))',
                'M.from_pretrained("hub/models--acme--big-7b")',
                'M.from_pretrained("ACME/Big-7B")',
                'M.from_pretrained(f"{owner}/big-7b")',
                'M.from_pretrained(f"acme/big-7b{suffix}")',
                "print(f\"{M.from_pretrained('acme/big-7b')}\")",
            )
        ),
        *((LOAD + line, "does not parse") for line in ("def (", "return", "\0")),
        (b"M.from_pretrained('\xff')", "does not parse"),
    ],
)
def test_a_script_in_doubt_is_refused_with_the_reason(script, why):
    with pytest.raises(NotAdaptable, match=why):
        adapt(script)


NAMES = st.text() | st.lists(st.sampled_from([*"'\"\\\n\r{}\udc80", "coding:rot13"])).map("".join)


@given(NAMES, st.text("aé日😀"), st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from("'\""))
def test_any_name_or_path_stays_one_string(name, before, end, quote):
    script = f"import transformers as M{end}"
    script += f"{before!r}, M.from_pretrained({quote}acme/big-7b{quote}){end}" * 2
    path = Path("/", name)
    for target, expected in ((name, [before, name] * 2), (path, [str(path), before, before])):
        statements = ast.parse(adapt(script, target)).body
        nodes = (node for statement in statements for node in ast.walk(statement))
        assert [node.value for node in nodes if isinstance(node, ast.Constant)] == expected
