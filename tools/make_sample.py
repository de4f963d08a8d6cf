"""Write the embedded sample, or a larger snapshot like it. Everything in it is made up.

python -m tools.make_sample                  # rewrite the embedded sample
python -m tools.make_sample DIR --models 5000 --stacks 4
"""

import io
import itertools
import random
import shlex
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from string import Template
from typing import Any

import click
import pyarrow as pa
import pyarrow.parquet as pq

from trainium_lookup.records import MADE_UP_KEY, Stack
from trainium_lookup.snapshot import folders
from trainium_lookup.snapshot.contents import (
    CARD,
    CacheListing,
    Facts,
    History,
    HubModel,
    Listings,
    Origin,
    Parent,
    Ranking,
    Snapshot,
)
from trainium_lookup.support import swap

PULLED_AT = datetime(2026, 12, 24, 6, tzinfo=UTC)
SCRIPT = Template(Path(__file__).with_name("sample_script.txt").read_text(encoding="utf-8"))
OWNERS = ("example-labs", "fictional-ai", "made-up-org", "pretend-research", "imaginary-co")
FAMILIES = ("Unicorn", "Griffin", "Kraken", "Pixie", "Yeti", "Phoenix", "Gnome", "Wyvern", "Sphinx")
SIZES = (0.5, 1.5, 3, 7, 8, 14, 32, 70, 120, 400)
VARIANTS = ("", "-Instruct", "-Chat", "-Coder", "-VL", "-VL-Instruct", "-Instruct-GGUF", "-Math")
COMPILERS = (
    "0.12.400.0+5a3b1e04",
    "0.11.300.0+5a3b1e03",
    "0.9.200.0+5a3b1e02",
    "0.8.100.0+5a3b1e01",
)
VERSIONS = ("0.20.2", "0.9.0", "0.8.1", "0.1")
# A staircase first, so that some pairs do not exist.
PAIRS = list(
    dict.fromkeys([(0, 0), (0, 1), (1, 1), (2, 2), *itertools.product(range(4), repeat=2)])
)
FAILURES = (
    ("FAIL", "Made-up error\n[NCC_EOOM001] the graph needs {n}.0 GB, and a core has 24 GB"),
    ("FAIL", "Made-up error\n[NCC_EVRF029] <class 'Wish{n}'> | no kernel for `grant`"),
    (
        "FAIL",
        'Traceback (most recent call last):\n  File "/made-up/{n}/run.py", line {n}, in <module>\n'
        "ValueError: made-up layer {n} has no __init__ at 0x7f{n}00",
    ),
    ("TIMEOUT", "TimeoutError: a made-up wait of {n}0 s ran out"),
)
WRONG_TOKENS = """\
Made-up log
[support] load OK (4.{n}s)
[support] PASS — generated in {n}.0s
[support] output: '!!!!!!!!'
[support] cpu output (9.{n}s): ' lived happily ever after.'
[support] cpu match: N at token 0 (neuron '!', cpu ' lived', cpu logit gap 12.{n}0)"""
LICENCES = ("apache-2.0", "mit", "made-up-licence")
# Models that are outside the tests in the ways that no row shows, and one with no relative.
OUTSIDERS = (
    HubModel(
        "made-up-org/Siren-1.5B",
        "automatic-speech-recognition",
        900,
        False,
        (),
        Facts("siren", (), 1_500_000_000, "mit", None, False),
    ),
    HubModel(
        "fictional-ai/Chimera-9B",
        "text-generation",
        800,
        False,
        (),
        Facts("chimera", (), 9_000_000_000, "mit", None, True),
    ),
    HubModel(
        "example-labs/Dragon-11B",
        "text-generation",
        700,
        False,
        (),
        Facts("dragon", (), 11_000_000_000, "mit", None, False),
    ),
)
CARD_TEXT = """\
# Sample dataset

Every model, version and result in this dataset is **made up**, to show the site without a network.
Nothing here was run on Trainium.
"""
Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Invented:
    id: str
    billions: float
    rank: int

    @property
    def has_vision(self) -> bool:
        return "-VL" in self.id

    @property
    def task(self) -> str:
        return "image-text-to-text" if self.has_vision else "text-generation"

    @property
    def facts(self) -> Facts:
        family = self.id.partition("/")[2].partition("-")[0]
        kind = "VLForConditionalGeneration" if self.has_vision else "ForCausalLM"
        return Facts(
            architecture=f"{family.lower()}_vl" if self.has_vision else family.lower(),
            classes=(family + kind,),
            parameters=round(self.billions * 1e9),
            license=LICENCES[len(family) % len(LICENCES)],
            quantization="gguf" if self.id.endswith("GGUF") else None,
            custom_code=False,
        )

    @property
    def cores(self) -> int | None:
        return next((cores for cores in (1, 2, 4, 8, 16) if self.billions <= cores * 10), None)


def invent(count: int) -> list[Invented]:
    """Return made-up models, the most downloaded first.

    A small sample keeps to few generations, so that its models have relatives.
    """
    generations = ("3", "3.1", "2", "2.5", "4", "1", "1.5", "3.5", "5", "6")[: 1 + count // 1500]
    owners = OWNERS if count > 500 else ("",)
    names = [
        (f"{owner or OWNERS[len(family) % 5]}/{family}-{generation}-{size}B{variant}", size)
        for owner, family, generation, size, variant in itertools.product(
            owners, FAMILIES, generations, SIZES, VARIANTS
        )
    ]
    chosen = random.Random(1).sample(names, count)
    return [Invented(name, size, rank) for rank, (name, size) in enumerate(chosen)]


def exclusion_of(model: Invented, stack: Stack, budget: int) -> str | None:
    if model.id.endswith("GGUF"):
        return "quantized checkpoint"
    if model.cores is None:
        return "does not fit on 4 devices"
    is_skipped = random.Random(f"{model.id} {stack.id} run").random() < 0.04
    return "not prioritized" if is_skipped or model.rank >= budget else None


def run(model: Invented, stack: Stack) -> Row:
    luck = random.Random(f"{model.id} {stack.id}")
    cores = min((model.cores or 1) * (2 if luck.random() < 0.04 else 1), 16)
    label, error = "PASS", None
    if random.Random(model.id).random() + luck.gauss(0, 0.08) > 0.82:
        label, message = luck.choice(FAILURES)
        number = luck.randint(25, 99)
        # Only a run on one core is compared with a CPU's.
        if label == "FAIL" and cores == 1 and number % 4 == 0:
            message = WRONG_TOKENS
        error = message.format(n=number)
    elif luck.random() < 0.025:
        label = "FLAKY"
    packages = ["accelerate>=1.10", "pillow"] if model.has_vision else ["accelerate>=1.10"]
    return {
        "result": label,
        "error": error,
        "neuron_cores": cores,
        "wall_time_s": round(luck.uniform(60, 300) * (1 + cores / 2), 1),
        "hbm_peak_gb": None if error else round(model.billions * luck.uniform(2.05, 2.3), 2),
        "packages": packages,
        "run_py": script(model, stack, cores, packages),
    }


def script(model: Invented, stack: Stack, cores: int, packages: list[str]) -> str:
    return SCRIPT.substitute(
        model_id=model.id,
        cores=cores,
        compiler=stack.neuronx_cc,
        packages=shlex.join([f"{stack.library}=={stack.library_version}", *packages]),
        runner="run_multimodal" if model.has_vision else "run_dense",
        model_class="AutoModelForImageTextToText" if model.has_vision else "AutoModelForCausalLM",
    )


def table(models: list[Invented], stack: Stack, age: int, budget: int) -> bytes:
    rows = []
    for model in models:
        exclusion = exclusion_of(model, stack, budget)
        row = {
            "model_id": model.id,
            "task": model.task,
            "selected": exclusion is None and model.rank < 50,
            "target": "trn2",
            "neuronx_cc": stack.neuronx_cc,
            "library": stack.library,
            "library_version": stack.library_version,
            "torch": "0.14.0",
            "torch_neuronx": "0.14.3+5a3b1e",
            "nki": "0.0.7+5a3b1e",
            "neuron_runtime": "0.35.30.0",
            "tested_at": PULLED_AT - timedelta(days=3 + 14 * age),
            "result": "EXCLUDED",
            "exclusion": exclusion,
        }
        unrun = ("error", "neuron_cores", "wall_time_s", "hbm_peak_gb", "packages", "run_py")
        rows.append(row | (dict.fromkeys(unrun) if exclusion else run(model, stack)))
    file = io.BytesIO()
    marked = pa.Table.from_pylist(rows).replace_schema_metadata({MADE_UP_KEY: b"true"})
    pq.write_table(marked, file, compression="zstd")
    return file.getvalue()


def listings(models: list[Invented]) -> Listings:
    known = {model.id for model in models}
    listed = []
    for model in models:
        base, _, variant = model.id.rpartition("-")
        parents = (Parent(base, "quantized" if variant == "GGUF" else "finetune"),)
        downloads, gated = 9_000_000 // (model.rank + 1), "Sphinx" in model.id
        declared = parents if base in known else ()
        listed.append(HubModel(model.id, model.task, downloads, gated, declared, model.facts))
    rankings = []
    for task in ("text-generation", "image-text-to-text"):
        ids = [model.id for model in models if model.task == task]
        trending = random.Random(task).sample(ids, len(ids))
        rankings.append(Ranking(task, "trending", PULLED_AT, tuple(trending[:1000])))
        rankings.append(Ranking(task, "downloads", PULLED_AT, tuple(ids[:1000])))
    caches = CacheListing(PULLED_AT, tuple(f"neuronxcc-{compiler}" for compiler in COMPILERS[::2]))
    return Listings((*listed, *OUTSIDERS), tuple(rankings), caches)


def make(model_count: int = 240, stack_count: int = 4) -> Snapshot:
    models = invent(model_count + min(model_count // 8, 400))  # The last are ranked, with no rows.
    stacks = [Stack(COMPILERS[cc], "transformers", VERSIONS[v]) for cc, v in PAIRS[:stack_count]]
    budget = max(model_count // 4, 150)
    files = {CARD: CARD_TEXT.encode()}
    for age, stack in enumerate(stacks):
        files[f"data/{stack.id}.parquet"] = table(models[:model_count], stack, age, budget)
    origin = Origin("made-up/sample", "5a3b1e" + "0" * 34, PULLED_AT - timedelta(days=2), PULLED_AT)
    history = History(stacks={stack.id: PULLED_AT for stack in stacks})
    return Snapshot(files, origin, listings(models), history, sample=True)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(path_type=Path), default=folders.SAMPLE)
@click.option("--models", type=click.IntRange(10, 25_000), default=240)
@click.option("--stacks", type=click.IntRange(1, 16), default=4)
def main(folder: Path, models: int, stacks: int) -> None:
    folders.check_replaceable(folder, ())
    earlier = folders.load_to_replace(folder)
    if earlier and not earlier.sample:
        raise click.UsageError(f"{folder} holds real data.")
    with swap.replacing(folder) as new:
        folders.save(make(models, stacks), new)


if __name__ == "__main__":
    main()
