"""Get the answer for what a user names: a model's id, an unknown name, or a checkpoint."""

import os
from dataclasses import replace
from pathlib import Path

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.inputs.checkpoints.folder import (
    folder_named,
    folder_of,
    listed_folder,
    read_checkpoint,
)
from trainium_lookup.query import checkpoints, verdicts
from trainium_lookup.query.answer import Answer, stack_of_page
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.snapshot.contents import Facts
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem


def answer_for_argument(
    catalog: Catalog, query: str, options: StackOptions, base: str | None = None
) -> Answer:
    """Answer for the argument of `show`. With no stack option, a model gets its page's answer."""
    folder = folder_named(query)
    if folder is None:
        verdict = _verdict_for_name(catalog, query, options)
        if verdict.model or not os.path.exists(query):
            return answer_for_verdict(catalog, verdict, base)
    # It is a checkpoint's folder, or else a file such as its config.
    stacks = options.stacks_in(catalog, [catalog.overview_stack.library])
    untested = Verdict(query, None, verdicts.stack_for(catalog, None, stacks))
    return answer_for_checkpoint(catalog, folder or Path(query), untested, base)


def _verdict_for_name(catalog: Catalog, name: str, options: StackOptions) -> Verdict:
    """Look up a name on the stack that the options mean, with suggestions if it is unknown."""
    model = verdicts.model_named(catalog, name)
    stacks = verdicts.stacks_for(catalog, [name], options)
    verdict = Verdict(name, model, verdicts.stack_for(catalog, model, stacks))
    if model and options == StackOptions():
        return verdict.on(stack_of_page(model))
    return verdicts.with_near_names(catalog, [verdict])[0]


def answer_for_entry(catalog: Catalog, verdict: Verdict, base: str | None) -> Answer:
    """Answer for an entry of a list. A folder that cannot be read gets a warning, and no more."""
    if path := listed_folder(verdict.query):
        try:
            return answer_for_checkpoint(catalog, path, verdict, base)
        except (Problem, OSError) as error:
            console.warn(str(error))
    return answer_for_verdict(catalog, verdict, base)


def answer_for_verdict(catalog: Catalog, verdict: Verdict, base: str | None = None) -> Answer:
    """Answer for a name that was looked up. The user's `base` counts if nothing better is known."""
    model = verdict.model
    facts, profile = (model.facts, catalog.profile(model)) if model else (Facts(), Profile())
    if base and profile.accepts_base_from_user:
        profile = checkpoints.derived_from(catalog, base) or profile
    return Answer(catalog, verdict, facts, profile)


def answer_for_checkpoint(
    catalog: Catalog, path: Path, verdict: Verdict, base: str | None = None
) -> Answer:
    """Answer for the checkpoint at `path`. The user's `base` counts if its files name none."""
    checkpoint, folder = read_checkpoint(path), folder_of(path)
    folder = folder.resolve() if folder else None
    if base and not checkpoint.base:
        checkpoint = checkpoint.with_base(checkpoints.listed_base(catalog, base))
    checkpoints.require_relatives(catalog, checkpoint, str(path))
    size = checkpoints.checkpoint_size(catalog, checkpoint)
    facts = replace(checkpoint.facts, parameters=size.parameters if size else None)
    base_name = checkpoint.base.id if checkpoint.base else checkpoint.base_path
    if base_name and not catalog.model(base_name):
        suggestion = catalog.lineage.likely_meant(base_name)
        if suggestion:
            verdict = replace(verdict, near=[suggestion.id])
    profile = checkpoints.checkpoint_profile(catalog, checkpoint, folder.name if folder else "")
    return Answer(catalog, verdict, facts, profile, checkpoint, folder, size)
