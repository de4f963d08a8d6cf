"""How to try a model that nobody ran, with the script of a relative that passed."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.cli.layout import numbered, wrapped
from trainium_lookup.cli.show import saving
from trainium_lookup.inputs.script import NotAdaptable, adapted
from trainium_lookup.present import trials
from trainium_lookup.present.steps import Step
from trainium_lookup.query.subject import Subject
from trainium_lookup.support import console
from trainium_lookup.support.text import one_line

# Their arguments are the adapter and its base.
_MERGE = """\
python3 - {0} {1} <<'END'
import sys, peft, transformers
adapter, base = sys.argv[1:]
kind = getattr(transformers, transformers.AutoConfig.from_pretrained(base).architectures[0])
model = peft.PeftModel.from_pretrained(kind.from_pretrained(base), adapter)
model.merge_and_unload().save_pretrained("merged")
transformers.AutoProcessor.from_pretrained(base).save_pretrained("merged")
END"""
_FUSE = "mlx_lm.fuse --adapter-path {0} --model {1} --save-path merged"


def save(catalog: Catalog, subject: Subject, folder: Path) -> Path | None:
    """Write try.py, or say why there is none."""
    try:
        return saving.save(_script(catalog, subject), folder, trials.SCRIPT)
    except NotAdaptable as why:
        console.warn(f"{why}\nNothing was saved.")
        return None


def lines(catalog: Catalog, subject: Subject, getting_script: Step) -> Iterator[str]:
    step, model = subject.next_step, subject.verdict.model
    if base := trials.adapted_base(subject.profile):
        arguments = (shlex.quote(one_line(each, 4000)) for each in (_name(subject), base))
        is_mlx = subject.checkpoint and subject.checkpoint.is_mlx_adapter
        yield f"\n{wrapped(trials.MERGE_FIRST)}\n"
        yield (_FUSE if is_mlx else _MERGE).format(*arguments)
        yield "trainium-lookup show ./merged --save ."
    elif step.model and step.result and (recipe := catalog.recipe(step.result)):
        record = trials.record_command(model.id if model else None, subject.profile)
        yield from numbered(trials.steps(model, step.result, recipe, getting_script, record))


def _script(catalog: Catalog, subject: Subject) -> bytes:
    step = subject.next_step
    if subject.profile.blockers:
        raise NotAdaptable("A model that is outside the tests gets no script.")
    if step.action is not Action.TRY:
        raise NotAdaptable("This model has no script on this stack.")
    if trials.adapted_base(subject.profile):
        raise NotAdaptable("An adapter must be merged into its base first.")
    if subject.checkpoint and not subject.folder:
        raise NotAdaptable("A script loads a folder. Name the checkpoint’s own, with its weights.")
    if not (step.model and step.result):
        raise NotAdaptable("No relative that passed has a script that fits this model.")
    if not (script := step.result.script_bytes):
        raise NotAdaptable(f"The dataset gives no script for {step.model.id}.")
    name, stack = _name(subject), step.result.stack
    return adapted(script, step.result.model_id, name, stack, sample=catalog.sample)


def _name(subject: Subject) -> str:
    """As a script would load it."""
    return subject.verdict.model.id if subject.verdict.model else str(subject.folder or "ADAPTER")
