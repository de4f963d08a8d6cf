"""What a question is about: a model on the Hub, a name that is unknown, or a checkpoint."""

import os
from dataclasses import replace
from pathlib import Path

from msgspec import Struct, structs

from trainium_lookup.catalog.alternatives import Alternative
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.evidence import RelatedResults, related_to
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.catalog.next_step import NextStep
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.inputs.checkpoint import (
    folder_named,
    folder_of,
    listed_folder,
    read_checkpoint,
)
from trainium_lookup.inputs.checkpoint_config import Checkpoint
from trainium_lookup.query import verdicts
from trainium_lookup.query.checkpoints import (
    Size,
    derived_from,
    listed_base,
    profile_of,
    require_relatives,
    size_of,
)
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.snapshot.contents import Facts
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem

_NOTHING_KNOWN = Facts(), Profile()


class Subject(Struct, frozen=True):
    """The whole answer about it. `facts` are what it states, and the `profile` adds its base's.

    A `checkpoint` was read from `folder`, and its `size` may be no count.
    """

    catalog: Catalog
    verdict: Verdict
    facts: Facts
    profile: Profile
    next_step: NextStep
    checkpoint: Checkpoint | None = None
    folder: Path | None = None
    size: Size | None = None

    @property
    def alternatives(self) -> tuple[Alternative, ...]:
        verdict = self.verdict
        return self.catalog.adviser.alternatives_to(verdict.model, self.profile, verdict.stack)

    @property
    def related(self) -> RelatedResults | None:
        """None if it has results of its own, or if nothing is known of it."""
        model = self.verdict.model
        has_relatives = not model.was_run if model else self.profile != Profile()
        return related_to(self.profile, self.catalog.families) if has_relatives else None


def subject_named(catalog: Catalog, query: str, options: StackOptions) -> Subject:
    if not (path := folder_named(query)):
        stacks = verdicts.stacks_for(catalog, [query], options)
        (verdict,) = verdicts.with_near_names(catalog, verdicts.check(catalog, [query], stacks))
        if verdict.model or not os.path.exists(query):
            return subject_of(catalog, verdict)
    library = catalog.home.library
    stack = verdicts.stack_for(catalog, None, options.stacks_in(catalog, [library]))
    return checkpoint_at(catalog, path or Path(query), Verdict(query, None, stack, None, ()))


def subject_of(catalog: Catalog, verdict: Verdict, base: str | None = None) -> Subject:
    """`base` is what a list gives as its base. It counts where the catalog knows of none."""
    model = verdict.model
    facts, profile = (model.facts, catalog.profile(model)) if model else _NOTHING_KNOWN
    if base and profile.takes_a_base:
        profile = derived_from(catalog, base) or profile
    return _answer(catalog, verdict, facts, profile)


def listed_subject(catalog: Catalog, verdict: Verdict, base: str | None) -> Subject:
    """An entry of a list. One folder that cannot be read must not cost the whole answer."""
    if path := listed_folder(verdict.query):
        try:
            return checkpoint_at(catalog, path, verdict, base)
        except (Problem, OSError) as error:
            console.warn(str(error))
    return subject_of(catalog, verdict, base)


def checkpoint_at(
    catalog: Catalog, path: Path, untested: Verdict, base: str | None = None
) -> Subject:
    checkpoint, folder = read_checkpoint(path), folder_of(path)
    folder = folder.resolve() if folder else None
    if base and not checkpoint.base:
        checkpoint = replace(checkpoint, base=listed_base(catalog, base))
    require_relatives(catalog, checkpoint, str(path))
    size = size_of(catalog, checkpoint)
    facts = replace(checkpoint.facts, parameters=size.parameters if size else None)
    named = checkpoint.base.id if checkpoint.base else checkpoint.base_path
    if named and not catalog.model(named) and (meant := catalog.lineage.likely_meant(named)):
        untested = structs.replace(untested, near=[meant.id])
    answer = _answer(
        catalog, untested, facts, profile_of(catalog, checkpoint, folder.name if folder else "")
    )
    return structs.replace(answer, checkpoint=checkpoint, folder=folder, size=size)


def _answer(catalog: Catalog, verdict: Verdict, facts: Facts, profile: Profile) -> Subject:
    step = catalog.adviser.next_step(verdict.model, profile, verdict.stack)
    return Subject(catalog, verdict, facts, profile, step)
