"""Tell which Hub accounts publish a series of models, and which only copy or build on it.

A *series* is all the models whose names start with the same word, such as "llama". Its *publishers*
are the owners whose models of that series have the most downloads. A *derivative* is a model that
was converted, or made from another owner's. It often *borrows* that model's name.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property

from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.model_names import (
    first_word,
    name_of,
    names_a_conversion,
    owner_of,
    series_of,
    without_punctuation,
    words_of,
)
from trainium_lookup.names.vocabulary import CLOSED_MODELS, as_a_word

# This finds the name of a model whose weights were never released, such as "claude".
_CLOSED_MODEL = as_a_word(*CLOSED_MODELS)
# An owner publishes a series if the leading owner has at most this many times its downloads.
_MOST_LEAD_OVER_A_PUBLISHER = 3
# A model is taken for the base of one whose name extends its own, unless that one has more than
# this many times its downloads.
_MOST_LEAD_OVER_A_BASE = 10


class Publishers:
    """Answers questions about who publishes what, among a set of models."""

    def __init__(self, models: Collection[Model]) -> None:
        self._models = models
        self._downloads_in_series = cache(
            lambda series: _downloads_by_owner(self._models_by_series.get(series, ()))
        )
        self._publishers_of_series = cache(self._find_publishers)

    def of(self, model_id: str) -> str | None:
        """Return the publisher of a model's series. If it has several, prefer the model's owner."""
        if self.is_from_publisher(model_id):
            return owner_of(model_id)
        return next(iter(self._downloads_in_series(series_of(model_id))), None)

    def is_from_publisher(self, model_id: str) -> bool:
        """Tell whether a model's owner is one of the publishers of its series."""
        return owner_of(model_id) in self._publishers_of_series(series_of(model_id))

    def builds_on_other_owner(self, model: Model) -> bool:
        """Tell whether a model was made from another owner's, by its bases or by its name."""
        return _is_derivative(model) or self._names_a_larger_series(model)

    def originals_first(self, models: Iterable[Model]) -> list[Model]:
        """Sort models: publishers' first, then those made from no other, then by downloads."""
        return sorted(
            models,
            key=lambda model: (
                not self.is_from_publisher(model.id),
                self.builds_on_other_owner(model),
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
            for word in dict.fromkeys([series_of(model.id), *words_of(model.id)])
            if len(word) > 1
            and owner in self._publishers_of_series(word)
            and not _CLOSED_MODEL.match(word)
        ]

    def _owns_its_name(self, model: Model) -> bool:
        """Tell whether every series that a model's name mentions is published by its owner."""
        owner, architecture = owner_of(model.id), model.facts.architecture or ""
        is_publisher = self.is_from_publisher(model.id)
        if self._owners_of_architectures.get(architecture) == owner:
            return is_publisher or not _is_derivative(model)
        # A name may mention the series of its architecture anywhere, as TinyLlama does.
        series = first_word(architecture)
        if series and series in name_of(model.id):
            publishers = self._publishers_of_series(series)
            if publishers and owner not in publishers:
                return False
        return is_publisher and not self._names_a_larger_series(model)

    def _find_publishers(self, series: str) -> set[str]:
        """Return the owners whose downloads of a series come near to those of its leading owner.

        There can be several, since a word such as "gpt" starts the names of unrelated models.
        """
        most = self._most_downloads(series)
        return {
            owner
            for owner, count in self._downloads_in_series(series).items()
            if count * _MOST_LEAD_OVER_A_PUBLISHER >= most
        }

    def _names_a_larger_series(self, model: Model) -> bool:
        """Tell whether a name mentions another owner's series that is more downloaded."""
        owner = owner_of(model.id)
        downloads_of_its_series = self._most_downloads(series_of(model.id))
        return any(
            self._most_downloads(word) > downloads_of_its_series
            and owner not in self._publishers_of_series(word)
            for word in words_of(model.id)
        )

    def _most_downloads(self, series: str) -> int:
        """Return the downloads of the leading owner of a series, or 0 for an unknown series."""
        return next(iter(self._downloads_in_series(series).values()), 0)

    @cached_property
    def _models_by_series(self) -> dict[str, list[Model]]:
        members = defaultdict(list)
        for model in self._models:
            members[series_of(model.id)].append(model)
        return members

    @cached_property
    def _owners_of_architectures(self) -> dict[str, str]:
        """Map an architecture to the owner of the most downloaded model that is named after it."""
        owners = {}
        # The most downloaded comes last, and so overwrites the others.
        for model in sorted(self._models, key=_downloads_of):
            architecture, name = model.facts.architecture, without_punctuation(name_of(model.id))
            if architecture and name.startswith(without_punctuation(architecture)):
                owners[architecture] = owner_of(model.id)
        return owners


def _is_derivative(model: Model) -> bool:
    """Tell whether a model is a conversion, or declares another owner's model as its base.

    A conversion is recognised by its name. `Facts.quantization` is no help, as it also marks
    originals that were released in a low precision.
    """
    return names_a_conversion(model.id) or any(
        parent.relation == "quantized" or owner_of(parent.id) != owner_of(model.id)
        for parent in model.parents
    )


def _downloads_by_owner(series: Sequence[Model]) -> dict[str, int]:
    """Add up the downloads of a series by owner, the most first.

    A model counts for the owner of its base, if that is in the series too. A conversion counts as a
    single download, so that an account which only converts models does not become their publisher.
    """
    # Of the models that share a name, this keeps the most downloaded.
    by_name = {name_of(model.id): model for model in sorted(series, key=_downloads_of)}
    downloads: Counter[str] = Counter()
    for model in series:
        weight = 1 if names_a_conversion(model.id) else _downloads_of(model)
        downloads[owner_of(_base_in_series(model, by_name))] += weight
    return dict(sorted(downloads.items(), key=lambda each: (-each[1], each[0])))


def _base_in_series(model: Model, by_name: Mapping[str, Model]) -> str:
    """Return the id of the model of its own series that a model was made from, or else its own.

    That is a base that it declares, or a well-known model whose name its own name extends.
    """
    for parent in model.parents:
        if series_of(parent.id) == series_of(model.id):
            return parent.id
    name = name_of(model.id)
    for dash in re.finditer("[-_]", name):
        shorter = by_name.get(name[: dash.start()])
        if shorter and _downloads_of(shorter) * _MOST_LEAD_OVER_A_BASE >= _downloads_of(model):
            return _base_in_series(shorter, by_name)
    return model.id


def _downloads_of(model: Model) -> int:
    """Return a model's downloads, or 1 if unknown, so that the number of models then decides."""
    return model.downloads or 1
