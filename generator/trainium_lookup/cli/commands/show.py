import json
from pathlib import Path

from trainium_lookup.cli import show_text
from trainium_lookup.lookup.stack_choice import StackOptions
from trainium_lookup.lookup.subject import checkpoint_named, subject_of
from trainium_lookup.present import answers
from trainium_lookup.present.steps import Code, Step
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import MADE_UP_NOTICE


def run(
    source: SourceOptions, *, model: str, save: Path | None, as_json: bool, **stack: str | None
) -> bool:
    if not model.strip():
        raise Problem("Name a model: its id, its URL, or a checkpoint’s folder.")
    options, checkpoint = StackOptions.read(**stack), checkpoint_named(model)
    catalog = catalog_from(source, with_listings=True)
    subject = subject_of(catalog, model, checkpoint, options)
    verdict = subject.verdict
    getting = Step(("Get the script:",), ("repeat this command with ", Code("--save ."), "."))
    if save and (script := verdict.result and verdict.result.script_bytes):
        _save(script, save / "run.py")
        getting = Step(("Go to the script.",), ("It is saved in ", Code(str(save)), "."))
    elif save and verdict.passed:
        raise Problem("The dataset gives no script for this result, so nothing was saved.")
    elif save:
        console.warn("This model has no script on this stack, so nothing was saved.")
    if as_json:
        console.answer(json.dumps(answers.show(catalog, subject), indent=2))
        return verdict.passed
    if catalog.sample:
        console.answer(MADE_UP_NOTICE)
    console.headline(show_text.headline(subject), show_text.COLOURS.get(verdict.status))
    console.answer("\n".join(show_text.body(catalog, subject, getting)).rstrip())
    return verdict.passed


def _save(script: bytes, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(script)
    except FileExistsError:
        if not (path.is_file() and path.read_bytes() == script):
            raise Problem(
                f"{path} exists and is not this script, so it is left alone.\n"
                "Move it away, or name another folder with --save."
            ) from None
    console.note(f"Saved {path}.")
