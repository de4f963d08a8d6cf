"""A recipe as steps in words. A page and the terminal each draw the same parts in their own way."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from trainium_lookup import upstream
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.recipe import NeffCache, Recipe
from trainium_lookup.catalog.versions import has_prefix
from trainium_lookup.records import Result, Status
from trainium_lookup.support.text import counted


class Code(Struct, frozen=True):
    text: str


class Link(Struct, frozen=True):
    text: str
    url: str
    saves: bool = False


Words = tuple[str | Code | Link, ...]


class Step(Struct, frozen=True):
    """`lead` says what to do, `rest` goes on from it, and the `notes` follow the command."""

    lead: Words
    rest: Words = ()
    command: str | None = None
    notes: tuple[Words, ...] = ()
    versions: tuple[tuple[str, str], ...] = ()


class Steps(Struct, frozen=True):
    title: str
    caution: str | None
    steps: tuple[Step, ...]


DERIVED = " (derived, not tested)"
_OPENINGS = {
    Status.PASS: ("Run it", None),
    Status.FAIL: (
        "Reproduce the failure",
        "These steps repeat the run that failed. Expect the same error.",
    ),
}
_UNKNOWN_OPENING = ("Reproduce this result", "These steps are not known to work.")
_RUN = Step(("Run it.",), ("It starts its own ranks, so it needs no launcher.",), "python3 run.py")
_NO_SCRIPT = Step(("Bring your own script.",), ("The dataset does not give one for this result.",))


def steps_for(
    model: Model, result: Result, recipe: Recipe, getting_script: Step, caveat: str = DERIVED
) -> Steps:
    """`getting_script` depends on where the reader is. `caveat` is empty if it was just said."""
    running = (getting_script, _RUN) if result.run_py else (_NO_SCRIPT,)
    steps = (*preparing(model.id, model.gated, result, recipe, caveat), *running)
    return Steps(*_OPENINGS.get(result.status, _UNKNOWN_OPENING), steps)


def preparing(
    model_id: str | None, gated: bool | None, result: Result, recipe: Recipe, caveat: str = DERIVED
) -> tuple[Step, ...]:
    """The steps before any script. `model` is None for a checkpoint, which needs no login."""
    return (
        _machine(result, recipe, caveat),
        _software(result.stack.neuronx_cc, result.versions),
        _install(result, recipe),
        *(_login(model_id, gated) if model_id else ()),  # After the install, which provides `hf`.
        _cache(recipe.cache),
    )


def _machine(result: Result, recipe: Recipe, caveat: str) -> Step:
    cores = counted(result.neuron_cores or 0, "core")
    lead: Words
    if recipe.instance:
        lead = ("Start a ", Code(recipe.instance), " instance.")
        why = f"It is the smallest with at least {cores}{caveat}."
    elif result.neuron_cores:
        lead, why = (f"Find {cores}.",), "No single trn2 instance has that many."
    else:
        lead = ("Start a trn2 instance.",)
        why = "The dataset does not give the cores, so its size is unknown."
    return Step(lead, (why,))


@lru_cache
def _software(neuronx_cc: str, versions: tuple[tuple[str, str], ...]) -> Step:
    sdks = [sdk for sdk, own in upstream.COMPILER_OF_SDK.items() if has_prefix(neuronx_cc, own)]
    ships = f"This compiler ships in Neuron SDK {' and '.join(sdks)}. " if sdks else ""
    ways = (
        f"{ships}Use the Neuron AMI or container, or install the driver and runtime and then the "
        "packages with pip from AWS’s own index: see "
    )
    guide = Link("AWS’s guide", upstream.SETUP_URL)
    python = f". torch-neuronx needs Python {upstream.PYTHON_VERSIONS}."
    return Step(("Get the tested versions.",), (ways, guide, python), versions=versions)


def _login(model_id: str, gated: bool | None) -> Iterator[Step]:
    page = Link("the model’s Hub page", f"{upstream.HUB_URL}/{model_id}")
    if gated:
        rest = ("on ", page, ", as the model is gated. Then log in.")
        yield Step(("Accept the licence",), rest, "hf auth login")
    elif gated is None:
        asks = " asks you to accept a licence, do so and run "
        yield Step(("Check your access.",), ("If ", page, asks, Code("hf auth login"), "."))


def _install(result: Result, recipe: Recipe) -> Step:
    unknown = ("The dataset does not give the extra packages, so more may be needed.",)
    notes = tuple(
        ("The dataset also lists ", Code(entry), f", which is left out because {reason}.")
        for entry, reason in recipe.install.left_out
    )
    rest = unknown if result.packages is None else ()
    return Step(("Install the packages.",), rest, recipe.install.command, notes)


def _cache(cache: NeffCache) -> Step:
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
