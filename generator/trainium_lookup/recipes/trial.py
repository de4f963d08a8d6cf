"""How to try a model with the script of a relative that passed, and how to record the outcome."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.recipes.script import NotAdaptable, adapted
from trainium_lookup.recipes.steps import Code, Step, Steps, preparing
from trainium_lookup.records import Result
from trainium_lookup.support.text import one_line

SCRIPT = "try.py"
_CACHE = "It may apply to your model too, if that has the same shapes."
_RUN = Step(
    ("Run it,",),
    ("and read what it generates: its exit status is no verdict.",),
    f"python3 {SCRIPT} 2>&1 | tee run.log",
)
_IF_IT_FAILED = ("If it failed, give ", Code("--result fail"), ".")


@dataclass(frozen=True, slots=True)
class Target:
    """The model to try. It is loaded from `folder` if that is given, and else from the Hub.

    `base` is recorded with the result, for a model whose base the Hub does not tell.
    `gated` is None if it is unknown.
    """

    model_id: str | None = None
    folder: Path | None = None
    base: str | None = None
    gated: bool | None = None


def trial_script(
    catalog: Catalog, target: Target, relative: Result, *, own_pass: Result | None = None
) -> bytes:
    """Return the relative's script, adapted to the target, or raise `NotAdaptable`."""
    if not (name := target.folder or target.model_id):
        raise NotAdaptable("A script loads a folder. Name the checkpoint’s own, with its weights.")
    if not (script := relative.script_bytes):
        raise NotAdaptable(f"The dataset gives no script for {relative.model_id}.")
    return adapted(script, relative.model_id, str(name), relative.stack, sample=catalog.sample)


def trial_steps(
    catalog: Catalog,
    target: Target,
    relative: Result,
    getting_script: Step,
    *,
    own_pass: Result | None = None,
    source: Sequence[str] = (),
) -> Steps:
    """Return the steps that run the relative's script on the target."""
    recipe = catalog.recipe(relative)
    assert recipe
    hub_id = None if target.folder else target.model_id
    *setup, cache = preparing(hub_id, target.gated, relative, recipe)
    if cache.command:
        cache = Step(("Fetch its NEFF cache.",), (_CACHE,), cache.command)
    recording = recording_step(target, relative.neuron_cores, source)
    caution = f"These are the steps of {relative.model_id}. They have never run on this model."
    return Steps("Try it yourself", caution, (*setup, cache, getting_script, _RUN, recording))


def recording_step(target: Target, cores: int | None = None, source: Sequence[str] = ()) -> Step:
    """Return the step that records a run of the target."""
    command = record_command(target, cores, source)
    return Step(("Record what happened.",), (), command, (_IF_IT_FAILED,))


def record_command(target: Target, cores: int | None = None, source: Sequence[str] = ()) -> str:
    """Return the command that records a pass of the target."""
    words = ["trainium-lookup", "record", target.model_id or "your-team/name"]
    words += ["--own", "own.csv", "--result", "pass", "--env", "-", "--log", "run.log"]
    if cores:
        words += ["--cores", str(cores)]
    if target.base:
        words += ["--base", target.base]
    return "pip list | " + shlex.join(one_line(word, 1000) for word in (*words, *source))
