"""Describe what a model is, apart from its results. Similar models and next steps follow from that.

A *base* is a model that it declares it was made from, and its *original* is the model that it leads
back to past any copies. A *blocker* is a fact that puts it outside the tests.
"""

import re

from msgspec import Struct

from trainium_lookup.catalog.blockers import Blocker, Scope, blockers_of
from trainium_lookup.catalog.lineage import Base, Lineage, Original
from trainium_lookup.catalog.model import Model

# A size in a name: 36B, 0.6b, 135M or 8x7B. The A3B of "30B-A3B" counts only the active parameters.
_SIZE_IN_NAME = re.compile(r"(?<![a-z0-9.])(?:(\d{1,3})x)?(\d{1,4}(?:\.\d{1,2})?)([bm])(?![a-z])")


class Profile(Struct, frozen=True, cache_hash=True):
    """The facts of a model on the Hub or of a checkpoint, with the gaps filled from its base."""

    task: str | None = None
    architecture: str | None = None
    parameters: int | None = None
    is_quantized: bool = False
    blockers: tuple[Blocker, ...] = ()
    bases: tuple[Base, ...] = ()
    original: Original | None = None
    # The Hub account, in lower case, that publishes the models whose names start as its does.
    publisher: str | None = None
    # Given only where `parameters` is not. It orders the alternatives, and decides nothing else.
    size_in_name: int | None = None

    @property
    def original_is_guessed(self) -> bool:
        """Tell whether its original was matched by name, and not declared."""
        return self.original is not None and self.original.by_name

    @property
    def accepts_base_from_user(self) -> bool:
        """Tell whether to use a base that the user gave: only if we know nothing better."""
        return not (self.bases or self.architecture or self.blockers)

    @property
    def known_bases(self) -> list[Model]:
        """Return those of its declared bases that are in the catalog."""
        return [base.model for base in self.bases if base.model]

    @property
    def adapter_base(self) -> str | None:
        """Return the id of the base that it must be merged into, if it is an adapter."""
        parents = (base.declared for base in self.bases)
        return next((each.id for each in parents if each.relation == "adapter"), None)


def profile_of(model: Model, scope: Scope, lineage: Lineage) -> Profile:
    """Make the profile of a model in the catalog."""
    facts, blockers = model.facts, blockers_of(model, scope)
    is_quantized = bool(facts.quantization) or Blocker.QUANTIZED in blockers
    bases = tuple(map(lineage.base, model.parents))
    original = lineage.original(model.id, model.parents, is_quantized=is_quantized)
    # The gaps in its facts are filled from the model of which it is a quantized copy, or else
    # from its first base that the catalog has. With neither, `parent` is the model itself.
    copied = original.model if original and original.is_copy and is_quantized else None
    parent = copied or next((base.model for base in bases if base.model), model)
    size = facts.parameters
    # A quantized checkpoint may count packed values, so its original tells its size better.
    if facts.architecture in (None, parent.facts.architecture) and (copied or not size):
        size = parent.facts.parameters or size
    return Profile(
        task=model.task or parent.task,
        architecture=facts.architecture or parent.facts.architecture,
        parameters=size,
        is_quantized=is_quantized,
        blockers=blockers,
        bases=bases,
        original=original,
        publisher=lineage.publishers.of(model.id),
        size_in_name=None if size else size_in_name(model.id),
    )


def size_in_name(model_id: str) -> int | None:
    """Return the number of parameters that a name states. If it has several, take the largest."""
    name = model_id.lower().rpartition("/")[2]
    sizes = [
        round(int(experts or 1) * float(number) * (1e9 if unit == "b" else 1e6))
        for experts, number, unit in _SIZE_IN_NAME.findall(name)
    ]
    return max(sizes, default=None)
