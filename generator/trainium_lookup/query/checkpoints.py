"""Place a checkpoint among the catalog's models. check/relatives.js is the browser's twin."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from trainium_lookup.catalog.blockers import in_order
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.inputs.checkpoint_config import Checkpoint
from trainium_lookup.names.ids import id_named_by
from trainium_lookup.snapshot.contents import Facts, Parent
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

NOTHING_STATED = (
    "names neither a model_type nor a base model on the Hub, so no relative can be found. "
    "For an adapter, give its base model’s id or config.json."
)
LOCAL_PATH = "Its base is {path}, which is a local path and no Hub id."
GUESS = " By its name, that may be {model}."
# Added tokens and an estimate's neglect of small tensors change a size by less than this share.
SAME_SIZE = 0.01
# A checkpoint's dimensions overrule its declared base only if they differ by more than this.
ESTIMATE_ERROR = 0.25


class SizeSource(StrEnum):
    COUNTED = "counted"
    BASE = "base"
    ESTIMATED = "estimated"


@dataclass(frozen=True, slots=True)
class Size:
    parameters: int
    source: SizeSource


def require_relatives(catalog: Catalog, checkpoint: Checkpoint, name: str) -> None:
    if not (checkpoint.facts.architecture or checkpoint.base):
        raise Problem(f"{name} {NOTHING_STATED}\n{path_note(catalog, checkpoint) or ''}".strip())


def path_note(catalog: Catalog, checkpoint: Checkpoint) -> str | None:
    if (path := checkpoint.base_path) is None:
        return None
    meant = catalog.lineage.likely_meant(path)
    guess = GUESS.format(model=meant.id) if meant else ""
    return LOCAL_PATH.format(path=one_line(path, 200)) + guess


def size_of(catalog: Catalog, checkpoint: Checkpoint) -> Size | None:
    if counted := checkpoint.facts.parameters:
        return Size(counted, SizeSource.COUNTED)
    base, estimate = _base_alike(catalog, checkpoint), checkpoint.estimate
    if base and (lent := catalog.profile(base).parameters):
        untied = (estimate or lent) + checkpoint.embedding
        if (estimate or lent) * (1 - ESTIMATE_ERROR) <= lent <= untied * (1 + ESTIMATE_ERROR):
            return Size(lent, SizeSource.BASE)
    return Size(estimate, SizeSource.ESTIMATED) if estimate else None


def profile_of(catalog: Catalog, checkpoint: Checkpoint, name: str = "") -> Profile:
    """`name` is that of its folder, which may tell what a quantized one is a copy of."""
    lineage, base = catalog.lineage, _base_alike(catalog, checkpoint)
    lent = catalog.profile(base) if base else Profile()
    architecture = checkpoint.facts.architecture or lent.architecture
    task = checkpoint.task or lent.task or catalog.usual_tasks.get(architecture or "")
    size = _as_a_relatives(catalog, checkpoint, architecture, lent.parameters)
    blockers = catalog.scope.blockers(replace(checkpoint.facts, parameters=size), task)
    # With no architecture it has no weights of its own, and runs on its base's.
    inherited = () if checkpoint.facts.architecture else lent.blockers
    parents = [checkpoint.base] if checkpoint.base else []
    is_quantized = bool(checkpoint.facts.quantization)
    bases = tuple(map(lineage.base, parents))
    source = next((each.model or each.meant for each in bases), None)
    return Profile(
        task=task,
        architecture=architecture,
        parameters=size,
        is_quantized=is_quantized,
        blockers=in_order(blockers + inherited),
        bases=bases,
        original=lineage.original(f"./{name}", parents, is_quantized=is_quantized),
        makers=lineage.makers(source.id) if source else None,
    )


def listed_base(catalog: Catalog, cell: str) -> Parent | None:
    """A word such as "none" or "n/a" has an id's form, so a base must be known or have an owner."""
    named = id_named_by(cell, catalog.model)
    is_id = named and (catalog.model(named) or re.search("../..", named))
    return Parent(named, "finetune") if named and is_id else None


@lru_cache(maxsize=4096)
def derived_from(catalog: Catalog, cell: str) -> Profile | None:
    """The profile of a model of which only a `base_model` cell is known."""
    base = listed_base(catalog, cell)
    return profile_of(catalog, Checkpoint(Facts(), base=base)) if base else None


def _base_alike(catalog: Catalog, checkpoint: Checkpoint) -> Model | None:
    """Its declared base, unless that is of another architecture."""
    base = catalog.model(checkpoint.base.id) if checkpoint.base else None
    own, theirs = checkpoint.facts.architecture, base and catalog.profile(base).architecture
    return None if own and theirs and own != theirs else base


def _as_a_relatives(
    catalog: Catalog, checkpoint: Checkpoint, architecture: str | None, of_base: int | None
) -> int | None:
    """Its size as the Hub counts a relative of the same size, whose embeddings may be untied."""
    if (size := size_of(catalog, checkpoint)) is None:
        return None
    if size.parameters == of_base:
        return of_base
    family = catalog.families.get(architecture or "")
    gaps = [
        (abs(theirs - ours) / theirs, theirs)
        for theirs in filter(None, (of_base, *(family.sizes if family else ())))
        for ours in (size.parameters, size.parameters + checkpoint.embedding)
    ]
    alike = [theirs for gap, theirs in sorted(gaps) if gap <= SAME_SIZE]
    return of_base if of_base in alike else next(iter(alike), size.parameters)
