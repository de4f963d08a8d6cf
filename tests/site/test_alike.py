"""A file that is rendered once for many models is what each would have had on its own."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from support import kin, sites
from support.data import NEW_CC, OLD_CC, day, row
from trainium_lookup.site import alike

NAMES = ("a/Name", "B/con", "_c/index.html", "d/-x.", "e/Other", "F/plain", "")
CELLS = {
    "exclusion": ["not prioritized", "quantized <b>"],
    "tested_at": [day(1), day(2)],
    "task": ["text-generation", "fill-mask"],
    "torch": ["2.14.0", "2.15.0"],
    "run_py": [None, "print(1)"],
    "runner": ["one", "two"],
    "result": ["EXCLUDED", "SKIPPED"],
}
FACTS = [
    *({"billions": size} for size in (1, 400)),
    *({"base": name} for name in ("mid", "small")),
    {"license": "other"},
    {"architecture": "lynx"},
    {"quantization": "awq"},
]


@pytest.mark.parametrize("seed", range(2))
def test_sharing_changes_no_byte(lookup, monkeypatch, seed):
    luck, rows, models = random.Random(seed), [each | {"runner": None} for each in kin.ROWS], []
    for number in range(90):
        owner, _, name = luck.choice(NAMES).rpartition("/")
        model_id = f"{owner}{number}/{name}" if owner else f"bare{number}"
        facts = {"billions": 8} | luck.choice([{}] * 7 + FACTS)
        models.append(replace(kin.listed("x", **facts), id=model_id, gated=luck.random() < 0.1))
        for compiler in (NEW_CC, OLD_CC) if luck.random() < 0.9 else ():
            cells = {name: each[luck.random() < 0.04] for name, each in CELLS.items()}
            rows.append(row(model_id, "EXCLUDED", neuronx_cc=compiler) | cells)
    source = kin.write(Path("kin"), rows, (*kin.MODELS, *models))
    build = ("build", "--from", source, "--site-url", "https://example.org/", "--out")

    sizes, groups = [], alike.groups

    def counted(*arguments):
        sizes.extend(map(len, found := groups(*arguments)))
        return found

    monkeypatch.setattr(alike, "groups", counted)
    lookup(*build, "shared")
    monkeypatch.setattr(alike, "is_plain", lambda _: False)
    lookup(*build, "apart")
    assert max(sizes) > 5
    assert sites.contents(Path("shared")) == sites.contents(Path("apart"))
