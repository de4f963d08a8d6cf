"""Tell which model was made from which, and which is only a copy in another format.

A *base*, or *parent*, is a model that another declares that it was made from. A *copy* is the same
model quantized, converted or uploaded again. An *original* is the model that another leads back to,
once any copies in between are passed over.

Few models declare a base, so the names are read too. A relation that is found by name is marked as
such. It orders a list or makes a suggestion, and never gives a verdict.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.model_names import (
    first_word,
    name_before_conversion,
    name_of,
    name_shared_with_copies,
    names_a_conversion,
    owner_of,
    spellings_of,
    without_punctuation,
)
from trainium_lookup.catalog.publishers import Publishers
from trainium_lookup.snapshot.contents import Parent

# A model that was made from its base in one of these ways is no copy of it. A base that a user
# gave counts too, since nothing says that the model is a mere copy of that base.
_RELATIONS_WITH_NEW_WEIGHTS = ("finetune", "adapter", "merge", "given")


class Base(Struct, frozen=True):
    """A base that a model declares.

    `model` is None if the catalog has no such id. `guessed_model` may then stand in.
    """

    declared: Parent
    model: Model | None
    guessed_model: Model | None = None


class Original(Struct, frozen=True):
    """The model from which another was made.

    `is_copy` says that the other differs from it only in format. `by_name` says that this model was
    guessed from a name, and not declared.
    """

    model: Model
    is_copy: bool
    by_name: bool


class Lineage:
    """Finds bases and originals among the catalog's models, which are keyed by id in lower case.

    A private model, which only the site's team has recorded, can be a declared base. It is never
    offered as a guess.
    """

    def __init__(self, models: Mapping[str, Model]) -> None:
        self._models = models
        self._public = [model for model in models.values() if not model.is_private]
        self.publishers = Publishers(self._public)

    def base(self, declared: Parent) -> Base:
        """Look up a base that a model declares."""
        model = self._models.get(declared.id.lower())
        if model:
            return Base(declared, model)
        return Base(declared, None, guessed_model=self.likely_meant(declared.id))

    def likely_meant(self, name: str) -> Model | None:
        """Return the model that an old id, an id with no owner or a folder probably stands for."""
        *folders, last = re.split(r"[/\\]+", name.strip().rstrip("/\\").lower())
        namesakes = self._by_spelling.get(without_punctuation(last), [])
        of_same_owner = [each for each in namesakes if folders and owner_of(each.id) == folders[-1]]
        candidates = self.publishers.originals_first(of_same_owner or namesakes)
        return candidates[0] if candidates else None

    def original(
        self, model_id: str, parents: Sequence[Parent], *, is_quantized: bool
    ) -> Original | None:
        """Return the model from which another was made, passing through any copies between."""
        first = self._made_from(model_id, parents, is_quantized=is_quantized)
        if first is None:
            return None
        root = self.copied_from(first.model) or first
        if root.model.id.lower() == model_id.lower():
            return None
        return Original(root.model, first.is_copy, first.by_name or root.by_name)

    def copied_from(self, model: Model) -> Original | None:
        """Follow a line of copies to its start. Return None for a model that is no copy."""
        current, by_name, seen = model, False, {model}
        while True:
            # The tests do not run quantized copies. So a quantized model that passes is no copy:
            # its publisher released it in that precision.
            is_quantized = bool(current.facts.quantization) and not current.passes
            step = self._made_from(current.id, current.parents, is_quantized=is_quantized)
            if not (step and step.is_copy) or step.model in seen:
                break
            current, by_name = step.model, by_name or step.by_name
            seen.add(current)
        return None if current is model else Original(current, is_copy=True, by_name=by_name)

    def copies(self, originals_first: Sequence[Model]) -> dict[Model, Model]:
        """Map each copy to the model under which search lists it.

        That is its original or, if the catalog lacks that, the first of the copies.
        """
        first_of_name: dict[str, Model] = {}
        listed_under: dict[Model, Model] = {}
        for model in originals_first:
            name = name_shared_with_copies(model.id)
            first = first_of_name.setdefault(name, model)
            # A copy may put the original's owner before its name, as in google_gemma-3-GGUF.
            first_of_name.setdefault(first_word(owner_of(model.id)) + name, first)
            if first is not model and not self._is_publishers_own(model):
                listed_under[model] = first
            elif any(parent.id.lower() in self._models for parent in model.parents):
                is_quantized = names_a_conversion(model.id)
                step = self._made_from(model.id, model.parents, is_quantized=is_quantized)
                if step and step.is_copy:
                    listed_under[model] = step.model
        # A copy of a copy is listed under the same model as that copy.
        return {copy: listed_under.get(first, first) for copy, first in listed_under.items()}

    def _is_publishers_own(self, model: Model) -> bool:
        """Tell whether a model is its publisher's own work, even if it shares another's name."""
        if not self.publishers.is_from_publisher(model.id):
            return False
        return not self.publishers.builds_on_other_owner(model)

    def _made_from(
        self, model_id: str, parents: Sequence[Parent], *, is_quantized: bool
    ) -> Original | None:
        """Go one step back: to a declared base or, for a quantized model, to the one it names."""
        if not parents:
            named = self._unquantized(model_id) if is_quantized else None
            return Original(named, is_copy=True, by_name=True) if named else None
        for parent in parents:
            is_copy = len(parents) == 1 and (
                name_of(parent.id) == name_of(model_id)
                or parent.relation == "quantized"
                or (is_quantized and parent.relation not in _RELATIONS_WITH_NEW_WEIGHTS)
            )
            base = self.base(parent)
            if base.model:
                return Original(base.model, is_copy, by_name=False)
            # An id that differs in its name alone, or that has no owner, was probably renamed.
            if base.guessed_model and owner_of(parent.id) in ("", owner_of(base.guessed_model.id)):
                return Original(base.guessed_model, is_copy, by_name=True)
        return None

    def _unquantized(self, model_id: str) -> Model | None:
        """Return the publisher's model whose name is this one's without the conversion."""
        if not names_a_conversion(model_id):
            return None
        guess = self.likely_meant(name_before_conversion(model_id))
        return guess if guess and self.publishers.is_from_publisher(guess.id) else None

    @cached_property
    def _by_spelling(self) -> dict[str, list[Model]]:
        """Map each way to spell a name, without punctuation, to the models that have it."""
        models = defaultdict(list)
        for model in self._public:
            for spelling in spellings_of(model.id):
                models[spelling].append(model)
        return models
