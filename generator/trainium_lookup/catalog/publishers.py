"""Tell which Hub accounts publish a family of models, and which only copy or build on it.

A family is all the models whose names start with the same word. Its publishers are the owners
whose models of that family have the most downloads.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property

from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.model_names import (
    family_of,
    first_word,
    name_of,
    names_a_conversion,
    owner_of,
    without_punctuation,
    words_of,
)
from trainium_lookup.names.vocabulary import CLOSED_MODELS, as_a_word

_CLOSED_MODEL = as_a_word(*CLOSED_MODELS)


class Publishers:
    """Answers questions about who publishes what, among a set of models."""

    def __init__(self, models: Collection[Model]) -> None:
        self._models = models
        self._downloads = cache(lambda family: _downloads_by_owner(self._families.get(family, ())))
        self._of_family = cache(self._find_publishers)

    def of(self, model_id: str) -> str | None:
        """Return the publisher of a model's family. If it has several, prefer the model's owner."""
        if self.is_from_publisher(model_id):
            return owner_of(model_id)
        return next(iter(self._downloads(family_of(model_id))), None)

    def is_from_publisher(self, model_id: str) -> bool:
        """Tell whether a model's owner is one of the publishers of its family."""
        return owner_of(model_id) in self._of_family(family_of(model_id))

    def is_second_hand(self, model: Model) -> bool:
        """Tell whether a model was made from another owner's, by its bases or by its name."""
        return _is_derived(model) or self._names_a_larger_family(model)

    def originals_first(self, models: Iterable[Model]) -> list[Model]:
        """Sort models: publishers' first, then those made from no other, then by downloads."""
        return sorted(
            models,
            key=lambda model: (
                not self.is_from_publisher(model.id),
                self.is_second_hand(model),
                -_downloads_of(model),
                not model.was_run,
            ),
        )

    def unborrowed_words(self, model: Model) -> list[str] | None:
        """Return the words of a derivative's name that are its owner's own, and not borrowed.

        Return None for a model that borrows no name.
        """
        owner = owner_of(model.id)
        is_built_on_another = any(owner_of(parent.id) != owner for parent in model.parents)
        names_a_closed_model = _CLOSED_MODEL.search(name_of(model.id))
        if not is_built_on_another and self._owns_its_name(model) and not names_a_closed_model:
            return None
        return [
            word
            for word in dict.fromkeys([family_of(model.id), *words_of(model.id)])
            if len(word) > 1 and owner in self._of_family(word) and not _CLOSED_MODEL.match(word)
        ]

    def _owns_its_name(self, model: Model) -> bool:
        """Tell whether every family that a model's name mentions is published by its owner."""
        owner, architecture = owner_of(model.id), model.facts.architecture or ""
        is_publisher = self.is_from_publisher(model.id)
        if self._owners_of_architectures.get(architecture) == owner:
            return is_publisher or not _is_derived(model)
        family = first_word(architecture)
        if family and family in name_of(model.id):
            publishers = self._of_family(family)
            if publishers and owner not in publishers:
                return False
        return is_publisher and not self._names_a_larger_family(model)

    def _find_publishers(self, family: str) -> set[str]:
        """Return the owners with at least a third of the downloads of the family's leading one.

        There can be several, since a word such as "gpt" starts the names of unrelated models.
        """
        most = self._most_downloads(family)
        return {owner for owner, count in self._downloads(family).items() if count * 3 >= most}

    def _names_a_larger_family(self, model: Model) -> bool:
        """Tell whether a name mentions another owner's family that is more downloaded."""
        owner, own = owner_of(model.id), self._most_downloads(family_of(model.id))
        return any(
            self._most_downloads(word) > own and owner not in self._of_family(word)
            for word in words_of(model.id)
        )

    def _most_downloads(self, family: str) -> int:
        return next(iter(self._downloads(family).values()), 0)

    @cached_property
    def _families(self) -> dict[str, list[Model]]:
        members = defaultdict(list)
        for model in self._models:
            members[family_of(model.id)].append(model)
        return members

    @cached_property
    def _owners_of_architectures(self) -> dict[str, str]:
        """Map an architecture to the owner of the most downloaded model that is named after it."""
        owners = {}
        for model in sorted(self._models, key=_downloads_of):
            architecture, name = model.facts.architecture, without_punctuation(name_of(model.id))
            if architecture and name.startswith(without_punctuation(architecture)):
                owners[architecture] = owner_of(model.id)
        return owners


def _is_derived(model: Model) -> bool:
    """Tell whether a model is a conversion, or declares another owner's model as its base.

    The name tells a conversion. `Facts.quantization` cannot, as it also marks originals that
    were released in a low precision.
    """
    return names_a_conversion(model.id) or any(
        parent.relation == "quantized" or owner_of(parent.id) != owner_of(model.id)
        for parent in model.parents
    )


def _downloads_by_owner(family: Sequence[Model]) -> dict[str, int]:
    """Add up a family's downloads by owner, the most first. A derivative counts for its base's."""
    # Of the models that share a name, this keeps the most downloaded.
    by_name = {name_of(model.id): model for model in sorted(family, key=_downloads_of)}
    downloads: Counter[str] = Counter()
    for model in family:
        weight = 1 if names_a_conversion(model.id) else _downloads_of(model)
        downloads[owner_of(_base_in_family(model, by_name))] += weight
    return dict(sorted(downloads.items(), key=lambda each: (-each[1], each[0])))


def _base_in_family(model: Model, by_name: Mapping[str, Model]) -> str:
    """Return the id of the model of its own family that a model was made from, or else its own.

    That is a base that it declares, or a well-known model whose name its own name extends.
    """
    for parent in model.parents:
        if family_of(parent.id) == family_of(model.id):
            return parent.id
    name = name_of(model.id)
    for dash in re.finditer("[-_]", name):
        shorter = by_name.get(name[: dash.start()])
        if shorter and _downloads_of(shorter) * 10 >= _downloads_of(model):
            return _base_in_family(shorter, by_name)
    return model.id


def _downloads_of(model: Model) -> int:
    """Return a model's downloads, or 1 if unknown, so that the number of models then decides."""
    return model.downloads or 1
