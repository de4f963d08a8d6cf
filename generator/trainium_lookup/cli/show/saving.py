"""Write the script of an answer where `--save` points."""

import os
from dataclasses import dataclass
from pathlib import Path

from trainium_lookup.catalog.next_step import Action
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.trying import adapted_script
from trainium_lookup.recipes.script import NotAdaptable
from trainium_lookup.recipes.trial import SCRIPT
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem


@dataclass(frozen=True, slots=True)
class Saved:
    """A script that was written. If it is not that of the recipe, it repeats a run that failed."""

    path: Path
    is_of_recipe: bool


def save_script(answer: Answer, folder: Path) -> Saved | None:
    """Write the script that belongs to an answer, or say why there is none.

    For a model that passes, having none is an error, so exit status 0 always means a saved file.
    """
    try:
        name, content, is_of_recipe = _script_of(answer)
    except NotAdaptable as why:
        if answer.verdict.passed:
            raise Problem(f"{why}\nNothing was saved.") from None
        console.warn(f"{why}\nNothing was saved.")
        return None
    return Saved(save(content, folder, name), is_of_recipe)


def _script_of(answer: Answer) -> tuple[str, bytes, bool]:
    """Return the script's file name, its bytes, and whether it is that of the answer's recipe.

    The result that the dataset gives on the stack has its own run.py, even if it failed.
    """
    result, recipe, action = answer.verdict.result, answer.recipe, answer.next_step.action
    if result and (script := result.script_bytes) and action is not Action.TRY:
        return "run.py", script, answer.verdict.passed
    if recipe and not recipe.is_adapted and action in (Action.RUN, Action.PIN):
        if recipe.script_from and (script := recipe.script_from.script_bytes):
            return "run.py", script, True
        raise NotAdaptable("The dataset gives no script for this result.")
    try:
        return SCRIPT, adapted_script(answer), True
    except NotAdaptable:
        model = answer.verdict.model
        in_dataset = model.results.get(answer.verdict.stack) if model else None
        if in_dataset and (script := in_dataset.script_bytes):
            return "run.py", script, False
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
    file = path.open("xb")
    try:
        with file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # Some file systems tell of a full disk only now.
    except BaseException:
        path.unlink()  # A part of the script would block the next try.
        raise
