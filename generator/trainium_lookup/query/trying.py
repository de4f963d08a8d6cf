"""Get the script and the steps with which a user can try a model that has no pass.

The script is try.py. It is the script of a related model that passed, adapted to load this one.
"""

from collections.abc import Sequence

from trainium_lookup.catalog.next_step import Action
from trainium_lookup.names.ids import id_named_by
from trainium_lookup.query.answer import Answer
from trainium_lookup.recipes.merging import merge_steps
from trainium_lookup.recipes.script import NotAdaptable
from trainium_lookup.recipes.steps import Step, Steps
from trainium_lookup.recipes.trial import Target, trial_script, trial_steps
from trainium_lookup.records import Result


def target_of(answer: Answer) -> Target:
    """Describe the model that is to be tried: where it is loaded from, and how it is recorded."""
    model, bases = answer.verdict.model, answer.profile.bases
    base = bases[0].declared.id if bases else None
    if model:
        is_base_known = bool(model.parents)
        return Target(model.id, answer.folder, None if is_base_known else base, model.gated)
    if answer.checkpoint:
        return Target(folder=answer.folder, base=base)
    return Target(id_named_by(answer.verdict.query, lambda _: False), base=base)


def why_no_script(answer: Answer) -> str | None:
    """Say why there is no script to adapt for the model, or return None if there is one."""
    recipe, action = answer.recipe, answer.next_step.action
    if recipe is None or not recipe.is_adapted:
        if answer.profile.blockers:
            return "A model that is outside the tests gets no script."
        if action is not Action.TRY:
            return "This model has no script on this stack."
    if answer.profile.adapter_base:
        return "An adapter must be merged into its base first."
    if recipe and recipe.script_from:
        return None
    if not (answer.profile.bases or answer.profile.architecture):
        return "No script is known to fit this model. Name the model it was made from with --base."
    return "No relative that passed has a script that fits this model."


def adapted_script(answer: Answer) -> bytes:
    """Return the try.py of an answer, or raise `NotAdaptable` with the reason that it has none."""
    if why := why_no_script(answer):
        raise NotAdaptable(why)
    assert answer.recipe
    assert answer.recipe.script_from
    relative = answer.recipe.script_from
    return trial_script(answer.catalog, target_of(answer), relative, own_pass=_own_pass(answer))


def adapted_steps(answer: Answer, getting_script: Step, source: Sequence[str]) -> Steps | None:
    """Return the steps that lead to a run of try.py. An adapter's steps only merge it.

    `source` are the options with which a printed command reads the same data.
    """
    recipe, target = answer.recipe, target_of(answer)
    if base := answer.profile.adapter_base:
        is_mlx = bool(answer.checkpoint and answer.checkpoint.is_mlx_adapter)
        adapter = str(target.folder or target.model_id or "ADAPTER")
        return merge_steps(adapter, base, is_mlx=is_mlx, source=source)
    if not (recipe and recipe.script_from):
        return None
    own_pass = _own_pass(answer)
    return trial_steps(
        answer.catalog, target, recipe.script_from, getting_script, own_pass=own_pass
    )


def _own_pass(answer: Answer) -> Result | None:
    recipe = answer.recipe
    return recipe.passed if recipe and recipe.passed.is_own else None
