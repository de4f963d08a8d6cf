"""Tell which model was made from which, and which is only a copy in another format.

Few models declare a base, so the names are read too. A relation that is found by name is marked
as such. It orders a list or makes a suggestion, and never gives a verdict.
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


class Base(Struct, frozen=True):
    """A base that a model declares.

    `model` is None if the catalog has no such id. `guessed_model` may then stand in.
    """

    declared: Parent
    model: Model | None
    guessed_model: Model | None = None


class Original(Struct, frozen=True):
    """The model from which another was made.

    `is_copy` tells that nothing but its format was changed, and `by_name` that this is a guess.
    """

    model: Model
    is_copy: bool
    by_name: bool


class Lineage:
    """Finds bases and originals among the catalog's models, which go by id in lower case.

    A model that only own results name can be a declared base, but is never a guess.
    """

    def __init__(self, models: Mapping[str, Model]) -> None:
        self._models = models
        self._public = [model for model in models.values() if not model.is_private]
        self.publishers = Publishers(self._public)

    def base(self, declared: Parent) -> Base:
        """Look up a base that a model declares."""
        model = self._models.get(declared.id.lower())
        return Base(declared, model, None if model else self.likely_meant(declared.id))

    def likely_meant(self, name: str) -> Model | None:
        """Return the model that an old id, an id with no owner or a folder probably stands for."""
        *folders, last = re.split(r"[/\\]+", name.strip().rstrip("/\\").lower())
        namesakes = self._by_spelling.get(without_punctuation(last), [])
        of_same_owner = [each for each in namesakes if folders and owner_of(each.id) == folders[-1]]
        return next(iter(self.publishers.originals_first(of_same_owner or namesakes)), None)

    def original(
        self, model_id: str, parents: Sequence[Parent], *, is_quantized: bool
    ) -> Original | None:
        """Return the model from which another was made, passing through any copies between."""
        if (first := self._made_from(model_id, parents, is_quantized=is_quantized)) is None:
            return None
        root = self.copied_from(first.model) or first
        if root.model.id.lower() == model_id.lower():
            return None
        return Original(root.model, first.is_copy, first.by_name or root.by_name)

    def copied_from(self, model: Model) -> Original | None:
        """Follow a line of copies to its start. Return None for a model that is no copy."""
        current, by_name, seen = model, False, {model}
        while True:
            # One that passes in a low precision was released so, as quantized copies are not run.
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
        under = {}
        for model in originals_first:
            name = name_shared_with_copies(model.id)
            first = first_of_name.setdefault(name, model)
            first_of_name.setdefault(first_word(owner_of(model.id)) + name, first)
            if first is not model and (
                not self.publishers.is_from_publisher(model.id)
                or self.publishers.is_second_hand(model)
            ):
                under[model] = first
            elif any(parent.id.lower() in self._models for parent in model.parents):
                is_quantized = names_a_conversion(model.id)
                step = self._made_from(model.id, model.parents, is_quantized=is_quantized)
                if step and step.is_copy:
                    under[model] = step.model
        return {copy: under.get(first, first) for copy, first in under.items()}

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
                or (is_quantized and parent.relation not in ("finetune", "adapter", "merge"))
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
        meant = self.likely_meant(name_before_conversion(model_id))
        return meant if meant and self.publishers.is_from_publisher(meant.id) else None

    @cached_property
    def _by_spelling(self) -> dict[str, list[Model]]:
        models = defaultdict(list)
        for model in self._public:
            for spelling in spellings_of(model.id):
                models[spelling].append(model)
        return models
