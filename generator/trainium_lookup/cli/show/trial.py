"""How to try a model that nobody ran, with the script of a relative that passed."""

from collections.abc import Iterator
from pathlib import Path

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.cli.layout import numbered
from trainium_lookup.cli.show import saving
from trainium_lookup.query.subject import Subject
from trainium_lookup.recipes.merging import merge_steps
from trainium_lookup.recipes.script import NotAdaptable
from trainium_lookup.recipes.steps import Step
from trainium_lookup.recipes.trial import SCRIPT, Target, trial_script, trial_steps
from trainium_lookup.support import console


def save(catalog: Catalog, subject: Subject, folder: Path) -> Path | None:
    """Write try.py, or say why there is none."""
    try:
        return saving.save(_script(catalog, subject), folder, SCRIPT)
    except NotAdaptable as why:
        console.warn(f"{why}\nNothing was saved.")
        return None


def lines(catalog: Catalog, subject: Subject, getting_script: Step) -> Iterator[str]:
    target = _target(subject)
    if base := _adapters_base(subject):
        is_mlx = bool(subject.checkpoint and subject.checkpoint.is_mlx_adapter)
        adapter = str(target.folder or target.model_id or "ADAPTER")
        yield from numbered(merge_steps(adapter, base, is_mlx=is_mlx))
    elif relative := subject.next_step.result:
        yield from numbered(trial_steps(catalog, target, relative, getting_script))


def _script(catalog: Catalog, subject: Subject) -> bytes:
    step = subject.next_step
    if subject.profile.blockers:
        raise NotAdaptable("A model that is outside the tests gets no script.")
    if step.action is not Action.TRY:
        raise NotAdaptable("This model has no script on this stack.")
    if _adapters_base(subject):
        raise NotAdaptable("An adapter must be merged into its base first.")
    if not step.result:
        raise NotAdaptable("No relative that passed has a script that fits this model.")
    return trial_script(catalog, _target(subject), step.result)


def _target(subject: Subject) -> Target:
    if model := subject.verdict.model:
        return Target(model.id, gated=model.gated)
    bases = subject.profile.bases
    return Target(folder=subject.folder, base=bases[0].declared.id if bases else None)


def _adapters_base(subject: Subject) -> str | None:
    """Return the base that the model must be merged into, if it is an adapter."""
    parents = (base.declared for base in subject.profile.bases)
    return next((each.id for each in parents if each.relation == "adapter"), None)
