"""Made-up models to search among."""

from support import orcas
from support.data import row
from trainium_lookup.snapshot.contents import Facts, HubModel, Parent

# Most downloaded first. The results are made up.
MODELS = """
big/Orca3-8B-GGUF:EXCLUDED big/Orca3.5-9B:vlm big/Orca3-8B-Base big/Orca3-0.6B big/Orca3-8B
big/Orca2.5-7B-Instruct big/Orca2.5-70B big/Orca2.5-1.7B big/Orca3.5-4B
meta-lynx/Lynx-3.1-8B-Instruct
meta-lynx/Lynx-3.2-1B meta-lynx/Lynx-3.2-11B-Vision:vlm meta-lynx/Meta-Lynx-3-8B meta-lynx/Lynx-3-1B
other/8B-tuned-Lynx-3 other/Lynx-3_3-49B deep-ai/DeepWell-R1-Distill-Orca-7B open/gpx2-large
open/gpx2 open/gpx-oss-120b open/gpx-oss-20b-4bit google/gem-2-9b-it google/gem-2-9b other/my-vlm
other/Orca3-30B-A3B-v2-w4a16 other/Pike-vision-128k
deep-ai/DeepWell-R1:EXCLUDED big/Orca3-VL-8B-Instruct open/gpx-oss-120b-BF16 open/gpx-oss-120b-Q8
other/tuned-GPX-4o other/Heron3_5-GPX superhush/mini other/tiny-OrcaForCausalLM
""".split()  # noqa: SIM905


ROWS = [
    row(
        name,
        mark if mark.isupper() else "PASS",
        task="image-text-to-text" if mark == "vlm" else "text-generation",
    )
    for name, _, mark in (each.partition(":") for each in MODELS)
]


def write_wrens(folder):
    """Write a snapshot of one family, with its copies, its architectures and two errors."""

    def listed(name, downloads, base=None, architecture=None, classes=()):
        parents = (Parent(base, "finetune"),) if base else ()
        facts = Facts(architecture, classes)
        return HubModel(name, "text-generation", downloads, False, parents, facts)

    models = (
        listed("copier/Wren-7B", 900, base="maker/Wren-7B"),
        listed("tuner/Wren-7B-Spark", 800),
        listed("maker/Wren-7B-AWQ", 700),
        listed("tuner/Tuner-Wren-7B", 650),
        listed("maker/Wren-7B", 600, architecture="wren"),
        listed("maker/Wren-40B-A3B", 500, architecture="wren_moe", classes=["FlockForCausalLM"]),
        listed("maker/Wren-1B", 5, architecture="wren"),
    )
    rows = [
        row("maker/Wren-1B"),
        row(
            "tuner/Wren-7B-Spark", "FAIL", error="[NCC_EBIG007] tile of 31 rows exceeds the buffer"
        ),
        row("tuner/Tuner-Wren-7B", "FAIL", error="[NCC_EBIG008] spark gap is not supported"),
    ]
    return orcas.write(folder, rows, models)
