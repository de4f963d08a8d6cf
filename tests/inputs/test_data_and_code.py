"""Models in data, code and READMEs, which only the command reads."""

import pytest

from trainium_lookup.inputs.lists.reader import read_list
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.support.errors import Problem

GOOD, BAD = "acme/good-8b", "acme/bad"
IDS = {GOOD, BAD, "gpt2"}

# A file's name, its text, and its entries. The name "-" tells nothing about its kind.
# fmt: off
FILES = [
    # JSON
    ("-", '{"models":{"chat":"acme/good-8b","law":"our-tune"},"stage":"live"}', [GOOD, "our-tune"]),
    ("-", '{"models":["acme/good-8b","our-tune"],"zones":["us","eu"]}', [GOOD, "our-tune"]),
    ("-", r'{"models":"acme/good-8b\nacme/bad\r\nour-tune"}', [GOOD, BAD, "our-tune"]),
    ("-", '{"model":"router/acme/good-8b:int4"}', ["router/acme/good-8b:int4"]),
    ("-", '[{"why":"no. # 1","id":"acme\\/bad"},{"model":"griffin"}]', [BAD, "griffin"]),
    ("a.json", '["acme/good-8b", "griffin"]', [GOOD, "griffin"]),
    ("a.json", '{"model": "griffin", "model": "gpt2"}', ["griffin", "gpt2"]),
    ("a.jsonl", '{"model": "gpt2"}\n{"model": "griffin"}', ["gpt2", "griffin"]),
    ("a.ipynb", r'{"source": ["a = LLM(\"gpt2\")", "b = LLM(\"elf\")"]}', ["gpt2", "elf"]),
    # YAML
    ("-", "models:\n  chat: gpt2\n  law: our-tune\n  dtype: bf16\nuse: live", ["gpt2", "our-tune"]),
    ("-", "models:\n  tuned: acme/good-8b\n  base: acme/bad", [GOOD, BAD]),
    ("-", "models:\n- name: helper-8b\n  model: acme/good-8b\n  use: chat", [GOOD]),
    ("-", "models:\n  chat:\n    id: gpt2\n  griffin:\n    cores: 2", ["gpt2", "griffin"]),
    ("-", "models:\n  us/helper: bf16\n  acme/bad: bf16", ["us/helper", BAD]),
    ("-", "models:\n  gpt2\n  griffin", ["gpt2", "griffin"]),
    ("-", "Our models:\n- gpt2\nLegal:\n- Griffin", ["gpt2", "Griffin"]),
    ("-", "model: acme/good-8b\nbase_model:\n  - acme/bad\ntags:\n  - chat", [GOOD]),
    ("-", "model: gpt2\ntokenizer:\n  name: acme/bad", ["gpt2"]),
    ("-", "base_model: acme/bad\nepochs: 3", [BAD]),
    ("-", "- model: acme/good-8b\n- base_model: acme/bad", [GOOD, BAD]),
    ("-", "model: gpt2\ndraft_model: griffin\nmax_model_len: long", ["gpt2", "griffin"]),
    ("-", "routes:\n- model_name: helper\n  params:\n    model: acme/good-8b", [GOOD]),
    ("-", "routes:\n- model_name: helper\n- model: acme/good-8b", ["helper", GOOD]),
    ("-", "env:\n  - HF_MODEL=acme/good-8b\ndevices:\n  - /dev/neuron1\n  - ./logs:/logs", [GOOD]),
    ("-", "env:\n- name: MODEL_ID\n  value: elf\n- name: MODE\n  value: fast", ["elf"]),
    ("-", 'args:\n  - "--model"\n  - "elf"\n  - "--quiet"\nx: ["--model", "orc"]', ["elf", "orc"]),
    ("-", "model: gpt2\nwhy: smaller than Good-8B", ["gpt2", "Good-8B"]),
    ("-", "model: acme/good-8b\nservice: good-8b", [GOOD]),
    ("a.yaml", "chat: acme/good-8b\nlaw: us/helper", [GOOD, "us/helper"]),
    ("a.yaml", "chat: gpt2\nlaw: us/helper-2\nimage: us/server-2", ["gpt2", "us/helper-2"]),
    ("a.yaml", "model: gpt2\nimage:\n  repository: us/server-2\n  tag: v1", ["gpt2"]),
    ("a.yaml", "- id: acme/good-8b\n  use: chat\n- id: our-tune\n  use: law", [GOOD, "our-tune"]),
    ("a.yaml", "command: serve acme/good-8b\nrestart: always", [GOOD]),
    ("a.yaml", 'command: ["serve", "acme/good-8b", "--quiet"]', [GOOD]),
    ("a.yaml", "model: gpt2\n---\nmodel: !Ref griffin", ["gpt2", "griffin"]),
    ("a.yaml", "a: &a\n  model: gpt2\n  again: *a", ["gpt2"]),
    ("a.yaml", "matrix:\n  name: [gpt2, elf]\nrun: go --model ${{ matrix.name }}", ["gpt2", "elf"]),
    ("a.yaml", "model: gpt2\ncommand: serve --model ${OTHER}", ["gpt2", "${OTHER}"]),
    ("a.yaml", "models:\n- repository: us/server-2\n  tag: v1\n  url: gpt2", ["gpt2"]),
    # TOML and INI
    ("-", '[models]\nchat = "gpt2"\nlaw = "our-tune"\n[web]\nuse = "live"', ["gpt2", "our-tune"]),
    ("a.ini", "[models]\nchat = gpt2\nlaw = our-tune\n[web]\nuse = live", ["gpt2", "our-tune"]),
    ("a.tf", 'variable "law_model" {\n  default = "griffin"\n}', ["griffin"]),
    # Shell
    ("-", "CHAT=acme/good-8b\nexport DRAFT_MODEL=griffin\nPORT=80", [GOOD, "griffin"]),
    ("-", "MODEL=${MODEL:-elf}\nvllm serve $MODEL\nvllm serve orc", ["elf", "orc"]),
    ("-", "serve gpt2 --draft-model \\\n  us/helper", ["gpt2", "us/helper"]),
    ("a.sh", "serve acme/good-8b \\\n  --tokenizer acme/bad", [GOOD]),
    ("a.sh", "MODELS=(\n  gpt2  # it's small\n  griffin\n)\necho done", ["gpt2", "griffin"]),
    ("a.sh", 'for m in gpt2 griffin; do\n  run --model "$m"\ndone', ["gpt2", "griffin"]),
    ("a.sh", "cat <<END\nIt's up\nmodel: griffin\nEND\nrun gpt2", ["griffin", "gpt2"]),
    (".env.local", "GREETING=it's up\nMODEL_ID=gpt2\nOTHER=us/helper-2", ["gpt2", "us/helper-2"]),
    ("Dockerfile", "FROM us/server-2:1\nENV MODEL_ID griffin", ["griffin"]),
    ("Dockerfile", 'CMD ["--model", "us/helper", "--port", "80"]', ["us/helper"]),
    ("Dockerfile", 'ENTRYPOINT ["vllm","serve", \\\n  "griffin"]', ["griffin"]),
    (".env", "MODEL=gpt2\nFALLBACK=us/spare", ["gpt2", "us/spare"]),
    (".env", "MODEL_ID=gpt2\nMODEL_NAME=chat\nLOG=logs/app-1", ["gpt2"]),
    ("a.sh", "docker run us/server-2:1 --model gpt2 us/helper-2", ["gpt2", "us/helper-2"]),
    # Python
    ("a.py", 'model_name = "elf"\nA.from_pretrained(model_name)\nload("gpt2")', ["elf", "gpt2"]),
    ("-", 'import x\nmodel = x.get("gpt2")\nmodel = model.to("cpu")\nrun(model=model)', ["gpt2"]),
    ("-", 'a = get("gpt2")\nb = Auto.from_pretrained("elf", revision="v1")', ["gpt2", "elf"]),
    ("a.py", 'import x\nname = "gpt2"\nout = "runs/try-1"', ["gpt2"]),
    ("a.py", '"""Export our models\n(all of them) at night.\n"""\nA = {"a": "gpt2"}', ["gpt2"]),
    ("a.py", 'NAME = "griffin"\nAuto.from_pretrained(NAME)', ["griffin"]),
    ("a.py", 'p.add_argument("--model", default="elf", help="Which one")', ["elf"]),
    ("a.py", 'a = os.getenv("MODEL_ID", "elf")\ndef f(x, model="orc"): ...', ["elf", "orc"]),
    ("a.py", 'MODELS = [("chat", "gpt2"), ("law", "us/helper")]', ["gpt2", "us/helper"]),
    ("a.py", 'load("gpt2")\nload("us/helper-2")\nopen("logs/run_1.txt")', ["gpt2", "us/helper-2"]),
    ("a.py", 'model = f"us/helper-{size}"', ["us/helper-${}"]),
    # READMEs
    ("a.md", "We run these, and they\nare fine.\n\n- gpt2\n\n```sh\nmake\n```", ["gpt2"]),
    ("-", "Set it up.\n\n- gpt2\n\n```sh\ncd app\nmake\n```", ["gpt2"]),
    ("-", "- gpt2\n- our-tune\n\n```\npip install x\n```", ["gpt2", "our-tune"]),
    ("-", "```text\ngpt2\nOur tune\ngriffin\n```", ["gpt2", "Our tune", "griffin"]),
    ("-", "- gpt2\n```sh\ncd app\nrun --model elf\nrun acme/bad\n```", ["gpt2", "elf", BAD]),
]
# fmt: on


def read(name, text):
    return read_list(TextFile(name, text), IDS)


@pytest.mark.parametrize(("name", "text", "expected"), FILES)
def test_a_file_gives_exactly_its_models(name, text, expected):
    assert [entry.text for entry in read(name, text).entries] == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '{"why": "x",\n"model": "gpt2",\n"notes": "acme/bad"}'),
        ("a.yaml", "why: x\nmodel: gpt2\n# model: acme/bad"),
        ("a.toml", 'why = "x"\nmodel = "gpt2"\ntokenizer = "acme/bad"'),
        ("a.py", 'import x\nmodel = "gpt2"\n# model = "acme/bad"'),
        ("a.sh", "run \\\n  --model gpt2 \\\n  --tokenizer acme/bad"),
    ],
)
def test_entries_and_skipped_text_have_their_lines(name, text):
    found = read(name, text)
    assert [(each.text, each.line) for each in found.entries] == [("gpt2", 2)]
    assert [(each.text, each.line) for each in found.skipped] == [(BAD, 3)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '["gpt2",\n"x" "y"]'),
        ("a.yaml", "model: gpt2\n- x"),
        ("a.yaml", "model: gpt2\nx: \x07"),
        ("a.toml", 'model = "gpt2"\nx = y\n'),
        ("a.py", 'model = "gpt2"\nx = = 1'),
        ("a.sh", 'MODEL=gpt2\necho "open\nMODEL=acme/bad'),
        ("a.csv", 'model,note\ngpt2,"open\nacme/bad,x'),
        ("a.csv", 'model\n"gpt2\nacme/bad'),
    ],
)
def test_a_file_that_its_parser_refuses_is_an_error_that_names_the_line(name, text):
    with pytest.raises(Problem, match=r"line 2\b"):
        read(name, text)


def test_a_record_gives_its_base_to_its_own_entry_only():
    found = read("-", "- model: us/ours\n  base_model: acme/bad\n- model: gpt2")
    assert [(each.text, each.base) for each in found.entries] == [("us/ours", BAD), ("gpt2", None)]
    assert not found.skipped
