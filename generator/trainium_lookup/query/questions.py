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
    path = folder_named(query)
    if path is None:
        stacks = verdicts.stacks_for(catalog, [query], options)
        (verdict,) = verdicts.with_near_names(catalog, verdicts.check(catalog, [query], stacks))
        if verdict.model and options == StackOptions():
            verdict = verdict.on(stack_of_page(verdict.model))
        if verdict.model or not os.path.exists(query):
            return answer_for_verdict(catalog, verdict, base)
    stack = verdicts.stack_for(
        catalog, None, options.stacks_in(catalog, [catalog.overview_stack.library])
    )
    return answer_for_checkpoint(catalog, path or Path(query), Verdict(query, None, stack), base)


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
    named = checkpoint.base.id if checkpoint.base else checkpoint.base_path
    if named and not catalog.model(named) and (meant := catalog.lineage.likely_meant(named)):
        verdict = replace(verdict, near=[meant.id])
    profile = checkpoints.checkpoint_profile(catalog, checkpoint, folder.name if folder else "")
    return Answer(catalog, verdict, facts, profile, checkpoint, folder, size)
