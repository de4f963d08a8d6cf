"""What a model is, apart from its results. Relatives and next steps are found by this alone."""

from msgspec import Struct

from trainium_lookup.catalog.blockers import Blocker, Scope, blockers_of
from trainium_lookup.catalog.lineage import Base, Lineage, Original
from trainium_lookup.catalog.model import Model


class Profile(Struct, frozen=True, cache_hash=True):
    """It is the same for a model on the Hub and for a checkpoint on a disk.

    What the model does not state, its base lends it. `makers` is an owner, in lower case.
    """

    task: str | None = None
    architecture: str | None = None
    parameters: int | None = None
    is_quantized: bool = False
    blockers: tuple[Blocker, ...] = ()
    bases: tuple[Base, ...] = ()
    original: Original | None = None
    makers: str | None = None

    @property
    def is_by_name(self) -> bool:
        return self.original is not None and self.original.by_name

    @property
    def takes_a_base(self) -> bool:
        """Whether so little is known that a list's `base_model` cell counts for it."""
        return not (self.bases or self.architecture or self.blockers)

    @property
    def known_bases(self) -> list[Model]:
        return [base.model for base in self.bases if base.model]


def profile_of(model: Model, scope: Scope, lineage: Lineage) -> Profile:
    facts, blockers = model.facts, blockers_of(model, scope)
    is_quantized = bool(facts.quantization) or Blocker.QUANTIZED in blockers
    bases = tuple(map(lineage.base, model.parents))
    original = lineage.original(model.id, model.parents, is_quantized=is_quantized)
    # A quantized checkpoint may count packed values, so its original tells its size better.
    copied = original.model if original and original.is_copied and is_quantized else None
    lender = copied or next((base.model for base in bases if base.model), model)
    is_alike = facts.architecture in (None, lender.facts.architecture)
    lent_size = lender.facts.parameters if is_alike else None
    return Profile(
        task=model.task or lender.task,
        architecture=facts.architecture or lender.facts.architecture,
        parameters=(copied and lent_size) or facts.parameters or lent_size,
        is_quantized=is_quantized,
        blockers=blockers,
        bases=bases,
        original=original,
        makers=lineage.makers(model.id),
    )
