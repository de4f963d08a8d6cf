"""Write the script that `show --save` asks for.

That is run.py, a script from the dataset as it is, or try.py, one that is adapted to this model.
"""

import os
from dataclasses import dataclass
from pathlib import Path

from trainium_lookup.catalog.next_step import Action
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.trying import adapted_script
from trainium_lookup.recipes.script import NotAdaptable
from trainium_lookup.recipes.trial import SCRIPT_NAME
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem


@dataclass(frozen=True, slots=True)
class Saved:
    """A script that was written.

    `is_run_by_steps` is true if the steps that `show` prints run this script. It is false for the
    script of a run that did not pass, which only serves to repeat that run.
    """

    path: Path
    is_run_by_steps: bool


def save_script(answer: Answer, folder: Path) -> Saved | None:
    """Write the script that belongs to an answer, or say why there is none.

    For a model that passes, having none is an error. Any other model makes `show` exit with 1
    anyway. So exit status 0 always means a saved file.
    """
    try:
        script = _script_of(answer)
    except NotAdaptable as why:
        if answer.verdict.passed:
            raise Problem(f"{why}\nNothing was saved.") from None
        console.warn(f"{why}\nNothing was saved.")
        return None
    return Saved(save(script.content, folder, script.name), script.is_run_by_steps)


@dataclass(frozen=True, slots=True)
class _Script:
    name: str
    content: bytes
    is_run_by_steps: bool


def _script_of(answer: Answer) -> _Script:
    """Choose the script to save, or raise `NotAdaptable` with the reason that there is none."""
    # The result may be one that the team recorded. The recipe is the steps that `show` prints.
    result, recipe, action = answer.verdict.result, answer.recipe, answer.next_step.action
    # The script of the model's run on this stack comes first, even if that run failed.
    if result and result.script_bytes and action is not Action.TRY:
        return _Script("run.py", result.script_bytes, is_run_by_steps=answer.verdict.passed)
    # Next is the script of the model's pass that the next step names.
    if recipe and not recipe.is_adapted and action in (Action.RUN, Action.PIN):
        if recipe.script_from and recipe.script_from.script_bytes:
            return _Script("run.py", recipe.script_from.script_bytes, is_run_by_steps=True)
        raise NotAdaptable("The dataset gives no script for this result.")
    try:
        return _Script(SCRIPT_NAME, adapted_script(answer), is_run_by_steps=True)
    except NotAdaptable:
        # With no try.py, the dataset's run on this stack can at least be repeated.
        model = answer.verdict.model
        in_dataset = model.results.get(answer.verdict.stack) if model else None
        if in_dataset and in_dataset.script_bytes:
            return _Script("run.py", in_dataset.script_bytes, is_run_by_steps=False)
        raise


def save(content: bytes, given: Path, name: str) -> Path:
    """Write a file whole or not at all, never over a different one, and return its path.

    `given` is the folder for a script called `name`, unless it is itself named like a script.
    """
    is_script = given.suffix.lower() == Path(name).suffix and not given.is_dir()
    path = given if is_script else given / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise Problem(f"{path.parent} is not a folder. Name another with --save.") from None
    try:
        _create(path, content)
    except FileExistsError:
        if not (path.is_file() and path.read_bytes() == content):
            raise Problem(
                f"{path} exists and is not this script, so it is left alone.\n"
                "Move it away, or name another folder with --save."
            ) from None
    console.note(f"Saved {path}.")
    return path


def _create(path: Path, content: bytes) -> None:
    """Write a new file, and remove it again if that fails. Raise if the file exists."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # Some file systems report a full disk only now.
    except BaseException:
        path.unlink()  # A part of the script would block the next try.
        raise
