"""One table that `check` and the browser must both agree with."""

import json
from typing import NamedTuple

from support.data import OLD_CC, row

ROWS = [
    row("Acme/Good-8B"),
    row("acme/bad", "FAIL"),
    row("acme/skip", "EXCLUDED"),
    row("acme/odd", "FLAKY"),
    row("gpt2"),
    row("acme/painter", library="diffusers", library_version="0.40.0", neuronx_cc=OLD_CC),
    *(row(name, neuronx_cc=OLD_CC) for name in ("Acme/Good-8B", "acme/bad", "acme/old")),
]
GOOD, BAD = ("Acme/Good-8B", "pass"), ("acme/bad", "fail")
GPT2 = ("gpt2", "pass")
UNKNOWN = (None, "untested")
HUB = "https://huggingface.co"


class Case(NamedTuple):
    """What was pasted, each entry with its status, and what was skipped with its line."""

    text: str
    models: list
    skipped: tuple = ()


# fmt: off
_CASES = [
    # Plain lists
    ("Acme/Good-8B", [GOOD]),
    ("ACME/good-8b\r\n\r\n  acme/bad  \r\n", [GOOD, BAD]),
    (
        "acme/skip\nacme/odd\nacme/old",
        [("acme/skip", "excluded"), ("acme/odd", "other"), ("acme/old", "untested")],
    ),
    ("\ufeff# ours\nacme/bad  # since May\n// acme/skip", [BAD], [("acme/skip", 3)]),
    ("https://huggingface.co/acme/bad/tree/main?x=1#y\nhf.co/Acme/Good-8B/", [BAD, GOOD]),
    ("https://huggingface.co/gpt2/blob/main/config.json", [("gpt2", "pass")]),
    ("https://huggingface.co/datasets/acme/bad\nhttps://example.org/acme/bad", [UNKNOWN, UNKNOWN]),
    ("“acme/Good\u20118B”\u200b\n- `acme/bad`", [GOOD, BAD]),
    ("acme/bad, acme/good-8b acme/bad", [BAD, GOOD]),
    ("Good-8B\nacme/good-8\nGood 8B\n__proto__", [UNKNOWN] * 4),
    ("model\nacme/bad", [BAD]),
    ("acme/bad\nmodel\nacme/good-8b", [BAD, GOOD]),
    ("gpt2\nModels\nacme/bad", [("gpt2", "pass"), BAD]),
    ("Our inventory of 2026\n\nModel ID\nacme/bad\tacme/good-8b", [BAD, GOOD]),
    ("models:\n  - acme/bad\n  - acme/good-8b", [BAD, GOOD]),
    ("acme/painter\nacme/good-8b", [("acme/painter", "pass"), GOOD]),
    ("acme/good-8b\nGriffin 2 7B\nus/helper", [GOOD, UNKNOWN, UNKNOWN]),
    ("Griffin 7B\nModels\nacme/good-8b", [UNKNOWN, GOOD]),
    ("Text models\nGriffin Large\nVision models\nacme/good-8b", [UNKNOWN, GOOD]),
    ("We also run us/helper\nModel,Team\nacme/good-8b,x", [GOOD], [("us/helper", 1)]),
    ("acme/good-8b/14B\nacme/bad/acme/good-8b", [UNKNOWN] * 2),
    ("acme/good-8b, Griffin 2", [GOOD, UNKNOWN]),
    ("1. **acme/bad** (old, slow)\n- [x] _acme/good-8b_.\n## acme/bad", [BAD, GOOD, BAD]),
    ("We serve acme/good-8b, and at night acme/bad.\nAsk us for more of them.", [GOOD, BAD]),
    ("我们用acme/bad和acme/good-8b", [BAD, GOOD]),
    ("gpt2\nhelper-2031-04-09\nGriffin(live)\nGriffin (2031-04-09)", [GPT2, *[UNKNOWN] * 3]),
    ("acme/good-8b,2031-04-09,live", [GOOD]),
    ("gpt2\nUpdated 2031-04-09\nTotal: 1\nN/A", [GPT2]),
    ('{"models":["gpt2","elf-90m"]}', [GPT2, UNKNOWN]),
    ('["gpt2", "acme/bad",\n "gpt2", "griffin"]', [GPT2, BAD, GPT2, UNKNOWN]),
    ("helper-llm\ngpt2", [UNKNOWN, GPT2]),
    ("Griffin\ngpt2", [UNKNOWN, GPT2]),
    ("Web team:\n- gpt2\n- us/helper", [GPT2, UNKNOWN]),
    ("gpt2; us/helper-2\nacme/good-8b", [GPT2, UNKNOWN, GOOD]),
    ("gpt2, griffin, acme/good-8b,\ngpt2, us/x1", [GPT2, GOOD, UNKNOWN, GPT2, UNKNOWN]),
    ("Chat: gpt2\nLaw: Griffin Large", [GPT2, UNKNOWN]),
    ("gpt2\n${OTHER}", [GPT2, UNKNOWN]),
    ("gpt2\nWe may add Griffin 2 7B later.", [GPT2], [("Griffin 2 7B", 2)]),
    ("gpt2\nPainter is for the art team.", [GPT2], [("Painter is for the art team.", 2)]),
    ("gpt2 (fine-tuned)", [GPT2], [("fine-tuned", 1)]),
    # Addresses in addresses
    (f"gpt2\nhttps://go.example/url?q={HUB}/acme/bad&sa=D", [GPT2, BAD]),
    ("https://safe.example/?url=https%3A%2F%2Fhf.co%2Facme%2Fbad&data=05%7C02", [BAD]),
    ("https://a.example/?u=https%3A%2F%2Fb.example%3Fq%3Dacme%252Fbad", [BAD]),
    ("https://x.example/cmp?a=acme/good-8b&b=acme/bad&c=us/helper-2", [GOOD, BAD, UNKNOWN]),
    (f"gpt2\nsee https://old.example/2031/{HUB}/us/helper", [GPT2, UNKNOWN]),
    (f"{HUB}/acme/good-8b?versus=acme/bad", [GOOD, BAD]),
    ("gpt2 # https://go.example/?q=acme%2Fbad", [GPT2], [("acme/bad", 1)]),
    # Links
    (f"- [Good]({HUB}/acme/good-8b)\n- [Our tune](https://wiki.example/x)", [GOOD, UNKNOWN]),
    ("- acme/good-8b\nHelp:\n- [Our guide](https://wiki.example/x)", [GOOD]),
    ('{"models":["gpt2","elf-90m"]}', [GPT2, UNKNOWN]),
    ("- acme/good-8b\n## Help\n- [Our guide](https://wiki.example/x)", [GOOD]),
    # Other weights
    ("acme/good-8b:Q4_K_M\nhf.co/acme/good-8b:iq4_xs\nrun acme/good-8b:awq now", [UNKNOWN] * 3),
    ("Model,Page\nacme/good-8b,hf.co/acme/good-8b:fp8", [GOOD, UNKNOWN]),
    # One name, as tools write it
    (f"acme/bad@v2\n{HUB}/acme/bad.git\ngit@hf.co:acme/bad\nacme/bad:fastest", [BAD] * 4),
    ("vllm/acme/bad\nacme/bad/text-only\nC:\\hub\\models--acme--bad\\refs", [BAD] * 3),
    ("/srv/acme/good-8b\ns3://x/acme/good-8b\nruns/acme/good-8b/step-9", [UNKNOWN] * 3),
    ("model/acme/good-8b  2G\ndataset/acme/bad  1G", [GOOD]),
    # Titles
    ('["acme/good-8b", "griffin"]', [GOOD, UNKNOWN]),
    ("Chosen model\nacme/good-8b", [GOOD]),
    ("Good model\nacme/good-8b", [GOOD], [("Good model", 1)]),
    ("Painter\nacme/good-8b", [UNKNOWN, GOOD]),
    ("./my-model\nacme/good-8b", [UNKNOWN, GOOD]),
    # Tables
    ("Use\tLLM in use\nchat\tgpt2\nlaw\tTBD", [GPT2]),
    ("ticket,model\n1,gpt2\n#N/A,acme/bad", [GPT2, BAD]),
    ("gpt2 us/helper", [GPT2, UNKNOWN]),
    ("App,MODÈLE\nchat,gpt2\nlaw,helper", [GPT2, UNKNOWN]),
    ("Model,Fallback\ngpt2,us/helper", [GPT2, UNKNOWN]),
    ("App,Primary,Fallback\nchat,gpt2,us/helper-2", [GPT2, UNKNOWN]),
    ("App,Primary,At night\nchat-api,gpt2,our-tune", [GPT2], [("our-tune", 2)]),
    ("Model,Team\ngpt2,x\nThe one that we tuned.,y", [GPT2, UNKNOWN]),
    ('Model,Error\ngpt2,"Cut: gpt2, see a/b/c.py"\nacme/good-8b,No memory', [GPT2, GOOD]),
    ("|Model|Page|\n|-|-|\n|[gpt2](a/b_1.md)|x|\n|[Elf-2B](elf.md)|x|", [GPT2, UNKNOWN]),
    ("|Model|\n|-|\n|gpt2|acme/bad|", [GPT2, BAD]),
    ("model,path\ngpt2,runs/try-1\nacme/good-8b,/mnt/acme/bad", [UNKNOWN, UNKNOWN]),
    ("model,path\ngpt2,acme/bad", [GPT2, BAD]),
    ("Words,Image\nacme/good-8b,acme/bad", [GOOD, BAD]),
    ("We also run us/helper-2\nModel,Team\ngpt2,x", [UNKNOWN, GPT2]),
    ("Review of Q3/2031\nModel,Team\ngpt2,x", [GPT2]),
    ("model,base_model\ngpt2,n/a", [GPT2]),
    ("|Model|Team\n1|gpt2|x\n|griffin|y", [GPT2, UNKNOWN]),
    ('model,team\ngpt2,"soon\nus/helper,9"', [GPT2, UNKNOWN]),
    ("Painter,live\nacme/good-8b,live", [UNKNOWN, GOOD]),
    ('Use,Models\nchat,"acme/good-8b, Griffin 2"', [GOOD, UNKNOWN]),
    ("Model,Origin\n./my-model,acme/good-8b", [UNKNOWN, GOOD]),
    ("Model,Other model\nacme/good-8b,Painter XL", [GOOD], [("Painter XL", 2)]),
    ("model,notes\n,acme/bad\nacme/good-8b,", [BAD, GOOD]),
    ("Ticket,Model\n#4512,acme/bad\n# a comment\nX-2,acme/good-8b", [BAD, GOOD]),
    ("team,model\nx,acme/good-8b\nacme/bad\nTotal", [GOOD, BAD]),
    ("acme/bad\nModel,Pass/Fail\nacme/good-8b,x\n#acme/skip,y", [BAD, GOOD],
     [("acme/skip", 4)]),
    ('team,Model ID,note\nx,acme/bad,"a, ""b""\nc"\n,,\ny,acme/good-8b,acme/skip\n', [BAD, GOOD],
     [("acme/skip", 5)]),
    ("sep=;\nModels;;\nExport of 2026/10, team ML/Infra\n\nid;repo;cost\n1;acme/bad;1,5\n", [BAD],
     [("ML/Infra", 3)]),
    ("Models\n\n#\tname\tmodel\n1\tOurs\tgpt2\n2\tTheirs\tacme/bad\n", [("gpt2", "pass"), BAD]),
    ("| Model | Why |\n|---|---|\n| acme/bad | x |", [BAD]),
    ("model,team\nacme/bad,x\nmodel,team\nacme/good-8b,y", [BAD, GOOD]),
    ("Site,Lead,Model\nx,y,acme/good-8b\nx,acme/bad\nx,us/helper", [GOOD, BAD, UNKNOWN]),
    ("Model,Stage\nacme/good-8b,dev/live\nTotal,1", [GOOD]),
    ("model,base_model\nacme/good-8b,acme/bad", [GOOD]),
    ("model,base_model\nOur helper,acme/good-8b", [UNKNOWN]),
    ("model,note\nOur helper,tuned from acme/good-8b", [UNKNOWN], [("acme/good-8b", 2)]),
    ("model,fallback\nOur helper,acme/good-8b\nacme/good-8b,us/spare",
     [UNKNOWN, GOOD, GOOD, UNKNOWN]),
    ("model,at night\nacme/good-8b,acme/bad\nacme/good-8b,us/x1", [GOOD, BAD, GOOD, UNKNOWN]),
    ("Team,Model,Base\nus/helper-2,acme/good-8b\nML/Ops,gpt2", [UNKNOWN, GOOD, ("gpt2", "pass")],
     [("ML/Ops", 3)]),
    ("Team,Model\nText models\nML/Ops,acme/good-8b", [GOOD], [("ML/Ops", 3)]),
    ("model,Model\nacme/good-8b,acme/bad", [GOOD, BAD]),
    (f"Model\tPage\nOurs\t{HUB}/acme/bad\nacme/good-8b\t{HUB}/acme/good-8b", [BAD, GOOD]),
    (f"|Model|\n|-|\n|[acme/bad]({HUB}/acme/bad)|\n|[gpt2]({HUB}/acme/bad)|",
     [BAD, ("gpt2", "pass"), BAD]),
    ("Dienst;Motor\nChat;acme/good-8b\nSuche;Griffin", [GOOD, UNKNOWN], [("Motor", 1)]),
    ("acme/good-8b\tlive\nGriffin\tlive", [GOOD, UNKNOWN]),
    ("Team,Model\nx,acme/good-8b\nGriffin", [GOOD, UNKNOWN]),
    ('model,note\nacme/good-8b,"\nacme/bad,"', [GOOD, BAD]),
    ('model,note\nacme/good-8b,"soon\nacme/bad,9"', [GOOD, BAD]),
    ('model,note\nacme/good-8b,"came\nafter acme/bad"', [GOOD], [("acme/bad", 3)]),
]
# fmt: on
CASES = [Case(*case) for case in _CASES]

# What gets no verdict, and the cause that is given.
REFUSALS = [
    ("# nothing\n\n", "lists no models"),
    ("model,team\n", "lists no models"),
    ("# acme/good-8b", "lists no models"),
    ('model,note\nacme/good-8b,"open\nacme/bad,x\n', "line 2"),
]

# One name, the plain id in it where the dataset has only acme/bad, and whether it is those weights.
_SAME = [
    *("acme/bad@main", "acme/bad@v1.2", "acme/bad@0a1b2c3", "acme/bad:together", "hf:acme/bad"),
    *("huggingface/novita/acme/bad", "openai/acme/bad:cheapest", "hub/models--acme--bad/refs/main"),
    *(f"{HUB}/acme/bad/blob/main/config.json", f"{HUB}/acme/bad/discussions/3#x"),
]
_OTHER = [
    *("acme/bad@refs/pr/1", "acme/bad@4.0", "acme/bad@small", "acme/bad:qat", "acme/bad:some-host"),
    *("tuned/acme/bad", "./acme/bad", "models/acme/bad", "acme/bad/awq", "acme/bad:GPTQ@main"),
    *(f"{HUB}/acme/bad:fp8", f"{HUB}/acme/bad/tree/gptq", f"{HUB}/acme/bad/tree/main/onnx"),
    *(f"{HUB}/acme/bad/blob/main/bad.gguf", "hub/models--acme--bad/snapshots/0a/tuned"),
    *("ollama/acme/bad", "hf://acme/bad@small"),
]
NAMES = {
    **dict.fromkeys(_SAME, ("acme/bad", True)),
    **dict.fromkeys(_OTHER, ("acme/bad", False)),
    "us/helper.git": ("us/helper", True),
    "hf://us/helper@v1/config.json": ("us/helper", True),
    "~/hub/models--us--helper/snapshots/0a1b/config.json": ("us/helper", True),
    "hub\\models--gpt2": ("gpt2", True),
    "git@hf.co:01-lab/helper": ("01-lab/helper", True),
    "gpt2:xl": ("gpt2", False),
    "hub/datasets--acme--bad": None,
    "my-models--acme--bad": None,
    "folder/us/helper": None,
    f"{HUB}/docs/hub": None,
}

_CONFIG = {"model_type": "wyvern", "_name_or_path": "acme/good-8b", "text_config": {"a": "}"}}
_TOKENIZER = {"tokenizer_class": "Fast", "chat_template": "{% if x %}acme/good-8b"}
LIST, BROKEN = "list", "broken"
# A text, and the config in it.
CONFIGS = [
    (json.dumps(_CONFIG), _CONFIG),
    (f"$ cat acme/good-8b/config.json\n{json.dumps(_CONFIG, indent=2)}\n$ ", _CONFIG),
    (f"[INFO] Model config WyvernConfig {json.dumps(_CONFIG, indent=2)}\nIt's done.", _CONFIG),
    (f"Ours, from acme/good-8b:\n```json\n{json.dumps(_TOKENIZER)}\n```", _TOKENIZER),
    ('{"hidden_size": 8}', {"hidden_size": 8}),
    ('acme/good-8b\n{"architectures": ["A"], "text_config": {"model_type": "b"},', BROKEN),
    ("acme/good-8b: {'model_type': 'wyvern', 'use_cache': True}", BROKEN),
    ("Fast(name_or_path='acme/good-8b', vocab_size=9)", BROKEN),
    (json.dumps(_CONFIG) * 2, BROKEN),
    ('{"model": "acme/good-8b", "model_type": "wyvern"}', LIST),
    ('[{"repo": "acme/good-8b", "model_type": "wyvern"}]', LIST),
    ('sizes = {"hidden_size": 8}\nmodel_name_or_path = "acme/good-8b"', LIST),
    ("model,model_type\nacme/good-8b,wyvern", LIST),
]
