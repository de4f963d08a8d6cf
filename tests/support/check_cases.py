"""One table that `check` and the browser must both agree with."""

from support.data import OLD_CC, row

ROWS = [
    row("Acme/Good-8B"),
    row("acme/bad", "FAIL"),
    row("acme/skip", "EXCLUDED"),
    row("acme/odd", "FLAKY"),
    row("gpt2"),
    *(row(name, neuronx_cc=OLD_CC) for name in ("Acme/Good-8B", "acme/bad", "acme/old")),
]
GOOD, BAD = ("Acme/Good-8B", "pass"), ("acme/bad", "fail")
UNKNOWN = (None, "untested")

# What was pasted, and each model with its status on the newest stack.
CASES = [
    ("Acme/Good-8B", [GOOD]),
    ("ACME/good-8b\r\n\r\n  acme/bad  \r\n", [GOOD, BAD]),
    (
        "acme/skip\nacme/odd\nacme/old",
        [("acme/skip", "excluded"), ("acme/odd", "other"), ("acme/old", "untested")],
    ),
    ("\ufeff# ours\nacme/bad  # since May\n// acme/skip", [BAD]),
    ("https://huggingface.co/acme/bad/tree/main?x=1#y\nhf.co/Acme/Good-8B/", [BAD, GOOD]),
    ("https://huggingface.co/gpt2/blob/main/config.json", [("gpt2", "pass")]),
    ("https://huggingface.co/datasets/acme/bad\nhttps://example.org/acme/bad", [UNKNOWN, UNKNOWN]),
    ("“acme/Good\u20118B”\u200b\n- `acme/bad`", [GOOD, BAD]),
    ("acme/bad, acme/good-8b acme/bad", [BAD, GOOD, BAD]),
    ("Good-8B\nacme/good-8\nGood 8B\n__proto__", [UNKNOWN] * 4),
    ("model\nacme/bad", [BAD]),
    ("acme/bad\nmodel\nacme/good-8b", [BAD, GOOD]),
    ("gpt2\nModels\nacme/bad", [("gpt2", "pass"), BAD]),
    ("Our inventory of 2026\n\nModel ID\nacme/bad\tacme/good-8b", [BAD, GOOD]),
    ("models:\n  - acme/bad\n  - acme/good-8b", [BAD, GOOD]),
    ("Ticket,Model\n#4512,acme/bad\n# a comment\nX-2,acme/good-8b", [BAD, GOOD]),
    ("team,model\nx,acme/good-8b\nacme/bad\nTotal", [GOOD, BAD]),
    ("acme/bad\nModel,Pass/Fail\nacme/good-8b,x\n#acme/skip,y", [BAD, GOOD]),
    ('team,Model ID,note\nx,acme/bad,"a, ""b""\nc"\n,,\ny,acme/good-8b,acme/skip\n', [BAD, GOOD]),
    ("sep=;\nModels;;\nExport of 2026/10, team ML/Infra\n\nid;repo;cost\n1;acme/bad;1,5\n", [BAD]),
    ("Models\n\n#\tname\tmodel\n1\tOurs\tgpt2\n2\tTheirs\tacme/bad\n", [("gpt2", "pass"), BAD]),
    ("| Model | Why |\n|---|---|\n| acme/bad | x |", [BAD]),
    ("model,team\nacme/bad,x\nmodel,team\nacme/good-8b,y", [BAD, GOOD]),
]
