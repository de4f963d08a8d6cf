"""Write a recipe, which is the numbered steps that repeat a run of the dataset.

A step is made of words and a command, which a page and the terminal each draw in their own way.

The steps work when they are pasted in order on a bare instance. The script is fetched on the
instance, and all that follows runs in the container, which shares the script's folder.
"""

import csv
import io
import math
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from trainium_lookup import upstream
from trainium_lookup.catalog.hardware import instance_for
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.recipe import Install, NeffCache, Recipe
from trainium_lookup.catalog.versions import has_prefix
from trainium_lookup.records import Result, Status
from trainium_lookup.support.text import counted, one_line

# Longer than any path that Linux allows, so that making a path one line never cuts it short.
LONGEST_PATH = 5000


class Code(Struct, frozen=True):
    """Words in a step that are shown as code."""

    text: str


class Link(Struct, frozen=True):
    """A link in a step. If it `saves`, a browser downloads the file and does not show it."""

    text: str
    url: str
    saves: bool = False


Words = tuple[str | Code | Link, ...]


class Step(Struct, frozen=True):
    """One step of a recipe.

    Attributes:
        lead: The first words, which say what to do. A page shows them in bold.
        rest: The words that follow them.
        command: A command to paste.
        notes: Paragraphs that stand after the command.
        versions: Packages and their tested versions, which a page shows as a table.
    """

    lead: Words
    rest: Words = ()
    command: str | None = None
    notes: tuple[Words, ...] = ()
    versions: tuple[tuple[str, str], ...] = ()


class Steps(Struct, frozen=True):
    """A whole recipe. Its `caution` stands between the title and the first step."""

    title: str
    caution: str | None
    steps: tuple[Step, ...]


# The title and the caution of a recipe, by the status of the run that it repeats.
_HEADINGS = {
    Status.PASS: ("Run it", None),
    Status.FAIL: (
        "Reproduce the failure",
        "These steps repeat the run that failed. Expect the same error.",
    ),
}
_OTHER_HEADING = ("Reproduce this result", "These steps are not known to work.")
_NO_SCRIPT = Step(("Bring your own script.",), ("The dataset does not give one for this result.",))
_CPU_MATCH = (
    "It prints PASS even for wrong output, so look for `cpu match: Y`. In place of the Y, `N` "
    "means that the output differs from a CPU’s, `~` that rounding may explain the difference, and "
    "`?` that it was not compared."
)
# Any use of the option, other than `trust_remote_code=False`.
_TRUSTS_CODE = re.compile(r"trust_remote_code(?!\W*False)")
_CORES_PER_DEVICE = 4
# Where the container sees the user's folder. It is not /workspace, since the image keeps
# torch-neuronx itself there.
_WORKING_FOLDER = "/mnt/run"


def with_code(sentence: str) -> Words:
    """Turn a sentence of our own into words, in which whatever stood in backticks is code."""
    parts = enumerate(sentence.split("`"))
    return tuple(Code(part) if index % 2 else part for index, part in parts)


def steps_for(model: Model, result: Result, recipe: Recipe, getting_script: Step) -> Steps:
    """Return the steps that run a result again. The caller says how to get the script."""
    script = result.run_py
    steps = [
        instance_step(result, recipe),
        getting_script if script else _NO_SCRIPT,
        software_step(result, recipe),
        install_step(recipe.install, result.packages),
        *login_steps(model.id, gated=model.gated),
        cache_step(recipe.cache),
    ]
    if script:
        steps.append(running_step(script, "python3 run.py", is_from_hub=True))
    title, caution = _HEADINGS.get(result.status, _OTHER_HEADING)
    return Steps(title, caution, tuple(steps))


def instance_step(result: Result, recipe: Recipe) -> Step:
    """Return the step that starts a machine with the result's cores."""
    cores = counted(result.neuron_cores or 0, "core")
    lead: Words
    if recipe.instance:
        lead = ("Start a ", Code(recipe.instance), " instance.")
        rest = f"It is the smallest with at least {cores} (derived, not tested)."
    elif result.neuron_cores:
        lead, rest = (f"Find {cores}.",), "No single trn2 instance has that many."
    else:
        lead = ("Start a trn2 instance.",)
        rest = "The dataset does not give the cores, so its size is unknown."
    if recipe.image:
        rest += f" Choose the AMI “{recipe.image.ami}”."
    return Step(lead, (rest,))


def software_step(result: Result, recipe: Recipe, read_only: Sequence[Path] = ()) -> Step:
    """Return the step that gets the tested software. A container sees the `read_only` folders."""
    if recipe.image is None:
        return Step(
            ("Get the tested versions.",), _ways_to_install(result), versions=result.versions
        )
    words = [
        "docker run -it",
        *_devices(result),
        f'-v "$PWD":{_WORKING_FOLDER} -w {_WORKING_FOLDER}',
    ]
    words += [*map(_read_only_mount, read_only), recipe.image.name, "bash"]
    return Step(
        (f"Start the container of Neuron SDK {recipe.image.sdk}",),
        ("on the instance, from the folder that holds the script. It has the tested compiler.",),
        " ".join(words),
        (("We have not run this command. Wait for the container’s prompt, and go on there.",),),
        result.versions,
    )


def install_step(install: Install, packages: Sequence[str] | None) -> Step:
    """Return the step that installs the packages. `packages` is None if they are unknown."""
    rest = "The command leaves torch and the Neuron packages as they are."
    if packages is None:
        rest = "The dataset does not give the extra packages, so more may be needed."
    notes = tuple(
        ("The dataset also lists ", Code(entry), f", which is left out because {reason}.")
        for entry, reason in install.left_out
    )
    return Step(("Install the packages.",), (rest,), install.command, notes)


def login_steps(model_id: str, *, gated: bool | None) -> list[Step]:
    """Return the step that logs in to the Hub, unless the model is known to be open.

    It belongs after the install, which provides `hf`.
    """
    page = Link("the model’s Hub page", f"{upstream.HUB_URL}/{model_id}")
    if gated:
        rest = ("on ", page, ", as the model is gated. Then log in.")
        return [Step(("Accept the licence",), rest, "hf auth login")]
    if gated is None:
        asks = " asks you to accept a licence, do so and run "
        return [Step(("Check your access.",), ("If ", page, asks, Code("hf auth login"), "."))]
    return []


def cache_step(cache: NeffCache) -> Step:
    """Return the step that fetches the compiled graphs, or that says why there are none."""
    if cache.command:
        return Step(("Fetch the NEFF cache",), ("to skip the first compilation.",), cache.command)
    if not cache.listed_at:
        why = (
            "The NEFF cache bucket could not be listed for this snapshot, so its folder is unknown."
        )
    elif cache.folders:
        folders = ", ".join(cache.folders)
        why = f"More than one folder of the NEFF cache bucket could be this compiler’s: {folders}."
    else:
        why = "The NEFF cache bucket has no folder for this compiler, as last listed."
    return Step(("Allow time to compile.",), (why,))


def running_step(script: str, command: str, *, is_from_hub: bool) -> Step:
    """Return the step that runs a script, and that says how to read what it prints."""
    rest = "It starts its own ranks, so it needs no launcher."
    if _TRUSTS_CODE.search(script):
        place = "repository" if is_from_hub else "folder"
        rest = f"It runs any code that the model’s {place} holds, so be sure that you trust it."
    outcome: Words = ("Read what it generates, since its exit status is no verdict.",)
    if compares_with_cpu(script):
        outcome = with_code(_CPU_MATCH)
    return Step(("Run the script.",), (rest,), command, (outcome,))


def compares_with_cpu(script: str) -> bool:
    """Tell whether the script prints the line that compares its tokens with a CPU's."""
    return "cpu match:" in script


def _ways_to_install(result: Result) -> Words:
    """Say how to get a result's compiler, where no container image is known to have it."""
    tested = result.stack.neuronx_cc
    sdks = [sdk for sdk, shipped in upstream.COMPILER_OF_SDK.items() if has_prefix(tested, shipped)]
    ships = f"This compiler ships in Neuron SDK {' and '.join(sdks)}. " if sdks else ""
    return (
        f"{ships}Use the Neuron AMI or container, or install the driver and runtime and then the "
        "packages with pip from AWS’s own index: see ",
        Link("AWS’s guide", upstream.SETUP_URL),
        f". torch-neuronx needs Python {upstream.PYTHON_VERSIONS}.",
    )


def _devices(result: Result) -> list[str]:
    """Return Docker's options for the devices that the cores need, or else for all devices."""
    if not (result.is_for_trn2 and result.neuron_cores and instance_for(result.neuron_cores)):
        return ["$(printf ' --device=%s' /dev/neuron[0-9]*)"]
    count = math.ceil(result.neuron_cores / _CORES_PER_DEVICE)
    return [f"--device=/dev/neuron{number}" for number in range(count)]


def _read_only_mount(folder: Path) -> str:
    """Return Docker's option that lets a container read a folder, at the same path."""
    # Docker parses the value as a row of CSV, so a path with a comma must be quoted that way.
    row, path = io.StringIO(), one_line(str(folder), LONGEST_PATH)
    fields = ["type=bind", f"src={path}", f"dst={path}", "readonly"]
    csv.writer(row, lineterminator="").writerow(fields)
    return f"--mount {shlex.quote(row.getvalue())}"
