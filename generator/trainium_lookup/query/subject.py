"""What a question is about: a model on the Hub, a name that is unknown, or a checkpoint."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from trainium_lookup.catalog.alternatives import Alternative
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.evidence import RelatedResults, related_to
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.catalog.next_step import NextStep
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.inputs.checkpoint import folder_named, read_checkpoint
from trainium_lookup.inputs.checkpoint_config import Checkpoint
from trainium_lookup.query import verdicts
from trainium_lookup.query.checkpoints import Size, profile_of, require_relatives, size_of
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.snapshot.contents import Facts


@dataclass(frozen=True, slots=True)
class Subject:
    """The whole answer about it. `facts` are what it states, and the `profile` adds its base's.

    A `checkpoint` was read from `folder`, and its `size` may be no count.
    """

    verdict: Verdict
    facts: Facts
    profile: Profile
    next_step: NextStep
    alternatives: tuple[Alternative, ...]
    related: RelatedResults | None
    checkpoint: Checkpoint | None = None
    folder: Path | None = None
    size: Size | None = None


def subject_named(catalog: Catalog, query: str, options: StackOptions) -> Subject:
    if not (path := folder_named(query)):
        stacks = verdicts.stacks_for(catalog, [query], options)
        (verdict,) = verdicts.check(catalog, [query], stacks)
        if verdict.model or not os.path.exists(query):
            return subject_of(catalog, verdict)
    library = catalog.home.library
    stack = verdicts.newest_of(options.stacks_in(catalog, [library]), library)
    return checkpoint_at(catalog, path or Path(query), Verdict(query, None, stack, None, ()))


def subject_of(catalog: Catalog, verdict: Verdict) -> Subject:
    if model := verdict.model:
        return _answer(catalog, verdict, model.facts, catalog.profile(model))
    return _answer(catalog, verdict, Facts(), Profile())


def checkpoint_at(catalog: Catalog, path: Path, untested: Verdict) -> Subject:
    checkpoint, folder = read_checkpoint(path), (path if path.is_dir() else path.parent).resolve()
    require_relatives(catalog, checkpoint, str(path))
    size = size_of(catalog, checkpoint)
    facts = replace(checkpoint.facts, parameters=size.parameters if size else None)
    named = checkpoint.base.id if checkpoint.base else checkpoint.base_path
    if named and not catalog.model(named) and (meant := catalog.lineage.likely_meant(named)):
        untested = replace(untested, near=[meant.id])
    answer = _answer(catalog, untested, facts, profile_of(catalog, checkpoint, folder.name))
    return replace(answer, checkpoint=checkpoint, folder=folder, size=size)


def _answer(catalog: Catalog, verdict: Verdict, facts: Facts, profile: Profile) -> Subject:
    model, stack = verdict.model, verdict.stack
    has_relatives = not model.was_run if model else profile != Profile()
    return Subject(
        verdict,
        facts,
        profile,
        catalog.adviser.next_step(model, profile, stack),
        () if verdict.passed else catalog.adviser.alternatives(profile, stack),
        related_to(profile, catalog.families) if has_relatives else None,
    )
