"""Write the script and the steps with which a user tries a model, and records the outcome.

The model to try is the target. The script is that of a relative, which is a similar model that
passed in the dataset, such as the target's base. An own pass is one that the user's team recorded.
"""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from msgspec import structs

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.recipe import NeffCache, recipe_for
from trainium_lookup.catalog.versions import is_same
from trainium_lookup.recipes import steps
from trainium_lookup.recipes.script import NotAdaptable, adapted
from trainium_lookup.recipes.steps import Code, Step, Steps
from trainium_lookup.records import Result
from trainium_lookup.support.text import MADE_UP_NOTICE, counted, one_line
from trainium_lookup.upstream import MAIN_LIBRARY

SCRIPT_NAME = "try.py"
# The versions go to a file, so that trainium-lookup need not be installed where the model runs.
_RUN_COMMAND = f"pip list > versions.txt; python3 {SCRIPT_NAME} 2>&1 | tee run.log"
# A checkpoint's folder has no id, so the printed `record` command has this in its place.
_PLACEHOLDER_ID = "your-team/name"
# The line of the dataset's script that sets its number of cores. TP is for tensor parallelism.
_CORES_LINE = re.compile(rb"^TP = (\d+)(?=\r?$)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Target:
    """The model to try. It is loaded from `folder` if that is given, and else from the Hub.

    `base` is the model that it was made from, given only if `record` must be told of it.
    `gated` is None if it is unknown.
    """

    model_id: str | None = None
    folder: Path | None = None
    base: str | None = None
    gated: bool | None = None


def trial_script(
    catalog: Catalog, target: Target, relative: Result, *, own_pass: Result | None = None
) -> bytes:
    """Return the relative's script, adapted to the target, or raise `NotAdaptable`.

    With `own_pass`, an earlier pass of the target, the script takes that run's cores if it can.
    """
    source, script = target.folder or target.model_id, relative.script_bytes
    if not source:
        raise NotAdaptable("A config is not enough. Give `show` the folder that holds the weights.")
    if not script:
        raise NotAdaptable(f"The dataset gives no script for {relative.model_id}.")
    notes = [f"Script of:  {relative.model_id}, which passed with {relative.stack}"]
    cores = _cores(relative, own_pass)
    if cores != relative.neuron_cores:
        script = _CORES_LINE.sub(f"TP = {cores}".encode(), script)
        notes.append(f"TP is changed to {cores}, the cores of your team's pass.")
    if catalog.sample:
        notes.append(MADE_UP_NOTICE)
    return adapted(script, relative.model_id, source, notes)


def trial_steps(
    catalog: Catalog,
    target: Target,
    relative: Result,
    getting_script: Step,
    *,
    own_pass: Result | None = None,
) -> Steps:
    """Return the steps that run the relative's script on the target, and record the outcome.

    With `own_pass`, an earlier pass of the target, they set up that run's stack and cores.
    """
    run = _planned_run(relative, own_pass)
    cache = _cache_of(catalog, run.stack.neuronx_cc)
    recipe = recipe_for(run, cache)
    assert recipe, "A result that passed always has a recipe."

    folders = _folders_to_read(target.folder) if target.folder else []
    all_steps = [steps.instance_step(run, recipe), getting_script]
    if target.folder:
        place = Code(one_line(str(target.folder), steps.LONGEST_PATH))
        rest = ("at ", place, " on the instance, if it is not there.")
        all_steps.append(Step(("Put your checkpoint",), rest))
    all_steps += [
        steps.software_step(run, recipe, folders),
        steps.install_step(recipe.install, run.packages),
    ]
    if target.model_id and not target.folder:
        all_steps += steps.login_steps(target.model_id, gated=target.gated)
    if cache.command:
        why = "It may save compiling, if your model has the same shapes as a tested one."
        all_steps.append(Step(("Fetch the NEFF cache.",), (why,), cache.command))
    script = relative.run_py or ""
    all_steps += [
        steps.running_step(script, _RUN_COMMAND, is_from_hub=not target.folder),
        recording_step(target, run.neuron_cores, run.stack.library, script),
    ]
    caution = _caution(relative, own_pass) + _download_caution(catalog, target)
    return Steps("Try it yourself", caution, tuple(all_steps))


def recording_step(
    target: Target,
    cores: int | None = None,
    library: str = MAIN_LIBRARY,
    script: str = "",
) -> Step:
    """Return the step that records a run of the target. `script` is the one that ran, if known."""
    rest = steps.with_code(
        "Do so on any machine that has trainium-lookup. `run.log` is the script’s output, and "
        "`versions.txt` is what `pip list` printed where it ran."
    )
    which_result = "If it failed, give `--result fail`."
    if steps.compares_with_cpu(script):
        which_result = (
            "Record a pass if the log says `cpu match: Y`. If it says `N`, or the script crashed, "
            "give `--result fail`."
        )
    command = _record_command(target, cores, library)
    notes = [steps.with_code(which_result)]
    if target.model_id is None:
        notes.append(steps.with_code(f"Replace `{_PLACEHOLDER_ID}` with a name for your model."))
    return Step(("Record what happened.",), rest, command, tuple(notes))


def _record_command(target: Target, cores: int | None, library: str) -> str:
    """Return the command that records a pass of the target."""
    words = ["trainium-lookup", "record", target.model_id or _PLACEHOLDER_ID, "--own", "own.csv"]
    words += ["--result", "pass", "--env", "versions.txt", "--log", "run.log"]
    if cores:
        words += ["--cores", str(cores)]
    if library != MAIN_LIBRARY:
        words += ["--library", library]
    if target.base:
        words += ["--base", target.base]
    return shlex.join(one_line(word, 1000) for word in words)


def _cores(relative: Result, own_pass: Result | None) -> int | None:
    """Return the cores that try.py uses: the own pass's, if one line of the script sets them."""
    stated = [int(count) for count in _CORES_LINE.findall(relative.script_bytes or b"")]
    if own_pass and own_pass.neuron_cores and stated == [relative.neuron_cores]:
        return own_pass.neuron_cores
    return relative.neuron_cores


def _planned_run(relative: Result, own_pass: Result | None) -> Result:
    """Return the run that the steps set up: the relative's, with an own pass's stack and cores."""
    run = structs.replace(relative, neuron_cores=_cores(relative, own_pass))
    if own_pass is None or own_pass.stack == relative.stack:
        return run
    # The relative's packages may pin its own version of the library, which no longer holds.
    pin = f"{relative.stack.library}=={relative.stack.library_version}"
    packages = relative.packages and tuple(each for each in relative.packages if each != pin)
    return structs.replace(run, stack=own_pass.stack, versions=own_pass.versions, packages=packages)


def _cache_of(catalog: Catalog, neuronx_cc: str) -> NeffCache:
    """Return a compiler's cache of compiled graphs, or an unknown one if the dataset lacks it."""
    for stack, tested in catalog.by_stack.items():
        if is_same(stack.neuronx_cc, neuronx_cc):
            return tested.cache
    return NeffCache(listed_at=None)


def _folders_to_read(checkpoint: Path) -> list[Path]:
    """Return the checkpoint's folder and those that its files link to, as in the Hub's cache."""
    linked = {file.resolve().parent for file in checkpoint.glob("*") if file.is_file()}
    return [checkpoint, *sorted(each for each in linked if not each.is_relative_to(checkpoint))]


def _caution(relative: Result, own_pass: Result | None) -> str:
    """Say whose script and stack the steps use, and so what is not known about them."""
    if own_pass is None:
        return f"These are the steps of {relative.model_id}. They have never run on this model."
    caution = (
        "These steps set up the stack of your team’s pass. The script comes from the dataset’s "
        f"pass of {relative.model_id}, and may not be the one that your team ran."
    )
    if own_pass.neuron_cores and own_pass.neuron_cores != _cores(relative, own_pass):
        cores = counted(own_pass.neuron_cores, "core")
        caution += f" It keeps its own number of cores, although your team used {cores}."
    return caution


def _download_caution(catalog: Catalog, target: Target) -> str:
    """Warn that try.py downloads the model, unless the model is known to be on the Hub.

    A team may make up a name for a private model. A stranger may hold that name on the Hub, and
    the script would then run the stranger's code.
    """
    if target.folder or not target.model_id:
        return ""
    model = catalog.model(target.model_id)
    if model and not model.is_private:
        return ""
    return (
        f" The script downloads {target.model_id} from the Hub. If your model is not there, give "
        "its folder to “trainium-lookup show” instead."
    )
