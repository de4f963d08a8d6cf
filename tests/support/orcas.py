"""Made-up models with facts, most of the "orca" architecture, of which some were run.

Python and the browser are tested on the same ones.
"""

from support import data
from support.data import OLD_CC, row
from trainium_lookup.snapshot import folders
from trainium_lookup.snapshot.contents import Facts, HubModel, Listings, Parent, Snapshot

B = 10**9


def listed(name, billions, architecture="orca", base=None, task="text-generation", **facts):
    known = Facts(architecture, (), billions and int(billions * B), **{"license": "mit"} | facts)
    parents = (Parent(f"a/{base}", "finetune"),) if base else ()
    return HubModel(f"a/{name}", task, int(1000 / (billions or 1)), False, parents, known)


ROWS = [
    row("a/small"),
    row("a/mid", neuron_cores=2),
    row("a/mid-chat", "FAIL", neuron_cores=2),
    row("a/mid-chat", neuronx_cc=OLD_CC),
    row("a/large", neuron_cores=8, neuronx_cc=OLD_CC),
    row("a/large", "EXCLUDED"),
    row("a/lynx", "FAIL"),
    *(row(f"a/{name}", "EXCLUDED") for name in ("tuned", "larger", "huge", "alone")),
    row("a/packed", "EXCLUDED", exclusion="Quantized checkpoint"),
]
MODELS = (
    listed("small", 0.6, license="apache-2.0"),
    listed("mid", 8, license="apache-2.0"),
    listed("mid-chat", 8),
    listed("large", 34, license="apache-2.0"),
    listed("lynx", 7, "lynx"),
    listed("tuned", 8, base="mid-chat"),
    listed("larger", 70),
    listed("huge", 400),
    listed("packed", 8, base="mid"),
    listed("alone", 3, "dodo"),
    listed("coded", 8, custom_code=True),
    listed("hearing", 1, "whale", task="automatic-speech-recognition"),
    listed("blank", None, None),
)


def write(folder, rows=ROWS, models=MODELS):
    folders.save(Snapshot(data.files_of(rows), listings=Listings(models)), folder)
    return folder
