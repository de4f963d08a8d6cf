"""Work out the size and the profile of a checkpoint, which is a model in a user's own folder.

A profile holds the facts by which a model's relatives and its next step are found. What the
checkpoint's files do not state is taken from its base, the model that it was made from.

check/checkpoint-profile.js does the same in the browser.
"""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from trainium_lookup.catalog.blockers import sorted_blockers
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.inputs.checkpoints.config import STATED_TASKS, Checkpoint
from trainium_lookup.names.ids import id_named_by
from trainium_lookup.snapshot.contents import Facts, Parent
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

NOTHING_STATED = (
    "names neither a model_type nor a base model on the Hub, so no relative can be found. "
    "For an adapter, give its base model’s id or config.json."
)
LOCAL_PATH = "Its base is {path}, which is a local path and no Hub id."
_HOW_TO_GIVE_BASE = "To name its base, use `show --base MODEL`, or a list’s base_model column."
GUESS = " By its name, that may be {model}."
# Added tokens and an estimate's neglect of small tensors change a size by less than this share.
SAME_SIZE = 0.01
# A checkpoint's dimensions overrule its declared base only if they differ by more than this.
ESTIMATE_ERROR = 0.25
# An id with at least two characters on each side of its slash, which "n/a" has not.
_OWNER_AND_NAME = re.compile("../..")


class SizeSource(StrEnum):
    """Whether a size was counted in the weights, taken from the base, or estimated."""

    COUNTED = "counted"
    BASE = "base"
    ESTIMATED = "estimated"


@dataclass(frozen=True, slots=True)
class Size:
    """A checkpoint's number of parameters, and where that comes from."""

    parameters: int
    source: SizeSource
    is_lower_bound: bool = False

    @property
    def qualifier(self) -> str:
        """Return the words that go before the number, such as "about "."""
        if self.source is not SizeSource.ESTIMATED:
            return ""
        return "at least " if self.is_lower_bound else "about "


def require_relatives(catalog: Catalog, checkpoint: Checkpoint, name: str) -> None:
    """Refuse a checkpoint that states too little for any relative to be found."""
    if not (checkpoint.facts.architecture or checkpoint.base):
        lines = [f"{name} {NOTHING_STATED}", path_note(catalog, checkpoint), _HOW_TO_GIVE_BASE]
        raise Problem("\n".join(line for line in lines if line))


def path_note(catalog: Catalog, checkpoint: Checkpoint) -> str | None:
    """Say that the checkpoint's base is a local path, if it is, and which model that may be."""
    if (path := checkpoint.base_path) is None:
        return None
    model = catalog.lineage.likely_meant(path)
    guess = GUESS.format(model=model.id) if model else ""
    return LOCAL_PATH.format(path=one_line(path, 200)) + guess


def checkpoint_size(catalog: Catalog, checkpoint: Checkpoint) -> Size | None:
    """Return the size that was counted, or else its base's, or else the estimate."""
    if counted := checkpoint.facts.parameters:
        return Size(counted, SizeSource.COUNTED)
    estimate = checkpoint.estimate
    if of_base := _profile_of_base(catalog, checkpoint).parameters:
        expected = estimate.parameters or of_base
        least = expected * (1 - ESTIMATE_ERROR)
        most = (expected + estimate.saved_by_tying) * (1 + ESTIMATE_ERROR)
        if least <= of_base <= most:
            return Size(of_base, SizeSource.BASE)
    if estimate.parameters:
        return Size(estimate.parameters, SizeSource.ESTIMATED, estimate.is_lower_bound)
    return None


def checkpoint_profile(catalog: Catalog, checkpoint: Checkpoint, name: str = "") -> Profile:
    """Make the profile of a checkpoint.

    `name` is that of its folder, which may tell what a quantized one is a copy of.
    """
    lineage, of_base = catalog.lineage, _profile_of_base(catalog, checkpoint)
    architecture = checkpoint.facts.architecture or of_base.architecture
    task = checkpoint.task
    if task not in STATED_TASKS:  # Any other task is a guess, so the base's comes first.
        task = of_base.task or task or catalog.usual_tasks.get(architecture or "")
    size = _size_matched_to_relatives(catalog, checkpoint, architecture, of_base.parameters)
    blockers = catalog.scope.blockers(replace(checkpoint.facts, parameters=size), task)
    # An adapter has no weights of its own, so whatever blocks its base blocks it too.
    inherited = () if checkpoint.facts.architecture else of_base.blockers
    parents = [checkpoint.base] if checkpoint.base else []
    is_quantized = bool(checkpoint.facts.quantization)
    bases = tuple(map(lineage.base, parents))
    parent_model = next((each.model or each.guessed_model for each in bases), None)
    return Profile(
        task=task,
        architecture=architecture,
        parameters=size,
        is_quantized=is_quantized,
        blockers=sorted_blockers(blockers + inherited),
        bases=bases,
        original=lineage.original(f"./{name}", parents, is_quantized=is_quantized),
        publisher=lineage.publishers.of(parent_model.id) if parent_model else None,
    )


def listed_base(catalog: Catalog, cell: str) -> Parent | None:
    """Return the base that a user's text names, if it names one.

    A word such as "none" or "n/a" has the form of an id, so a base must be known or have an owner.
    """
    named = id_named_by(cell, catalog.model)
    if named and (catalog.model(named) or _OWNER_AND_NAME.search(named)):
        return Parent(named, "given")
    return None


@lru_cache(maxsize=4096)
def derived_from(catalog: Catalog, cell: str) -> Profile | None:
    """Make the profile of a model of which we know only the base that a user's text names."""
    base = listed_base(catalog, cell)
    return checkpoint_profile(catalog, Checkpoint(Facts(), base=base)) if base else None


def _profile_of_base(catalog: Catalog, checkpoint: Checkpoint) -> Profile:
    """Return its base's profile, or an empty one if that is unknown or of another architecture."""
    base = catalog.model(checkpoint.base.id) if checkpoint.base else None
    profile = catalog.profile(base) if base else Profile()
    architecture = checkpoint.facts.architecture
    if architecture and profile.architecture not in (None, architecture):
        return Profile()
    return profile


def _size_matched_to_relatives(
    catalog: Catalog, checkpoint: Checkpoint, architecture: str | None, of_base: int | None
) -> int | None:
    """Return the checkpoint's size, rounded to that of a relative if the two are nearly equal.

    Relatives are matched by their exact size. The base's size is tried first, and then those of
    the architecture's other models.
    """
    size = checkpoint_size(catalog, checkpoint)
    if size is None:
        return None
    # The Hub may count shared input and output embeddings twice, where a checkpoint has them once.
    ours = (size.parameters, size.parameters + checkpoint.estimate.saved_by_tying)

    def difference(theirs: int) -> float:
        return min(abs(theirs - each) for each in ours) / theirs

    if of_base and difference(of_base) <= SAME_SIZE:
        return of_base
    family = catalog.families.get(architecture or "")
    sizes = family.sizes if family else ()
    alike = [each for each in sizes if difference(each) <= SAME_SIZE]
    return min(alike, key=difference, default=size.parameters)
