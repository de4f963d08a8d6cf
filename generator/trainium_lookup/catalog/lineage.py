"""Who made a family of models, and which model is a copy of which.

Few models declare a base, so the names are read too. What is read from a name orders a list or
makes a suggestion, and never gives a verdict.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain

from msgspec import Struct

from trainium_lookup.catalog.model import Model
from trainium_lookup.names.vocabulary import (
    CLOSED_MODELS,
    CONVERSIONS,
    FULL_WEIGHTS,
    QUANTIZATION,
    as_a_word,
)
from trainium_lookup.snapshot.contents import Parent

# By name, since `Facts.quantization` also marks originals that were released in a low precision.
_CONVERTED = as_a_word(QUANTIZATION, *CONVERSIONS)
# What may follow a quantization to say how it was done, as in FP8-dynamic or i1-GGUF.
_RECIPE_WORDS = as_a_word(QUANTIZATION, *CONVERSIONS, r"dynamic|block|i1|imatrix|\d+g|gs?\d+")
_FORMAT_WORDS = as_a_word(_RECIPE_WORDS.pattern, *FULL_WEIGHTS)
_CLOSED = as_a_word(*CLOSED_MODELS)
_WORD = re.compile("[a-z]{3,}")
_FIRST_WORD = re.compile("[a-z]*")
_SECOND_WORD = re.compile("[-_][a-z]{3}")
_NOT_IN_KEY = re.compile(r"[^a-z0-9.]|\.(?!\d)")


class Base(Struct, frozen=True):
    """A base that a model declares. With no `model` of that id here, another may be `meant`."""

    declared: Parent
    model: Model | None
    meant: Model | None = None


class Original(Struct, frozen=True):
    """What a model was made from. It `is_copied` if nothing but its format was changed."""

    model: Model
    is_copied: bool
    by_name: bool


class Lineage:
    def __init__(self, models: Mapping[str, Model]) -> None:
        """`models` go by id in lower case. A private one can be a base, but is never a guess."""
        self._all_models = models
        self._models = {key: model for key, model in models.items() if not model.is_private}
        self._credit = cache(lambda family: _credit(self._families.get(family, ())))
        self._makers = cache(self._find_makers)

    def base(self, declared: Parent) -> Base:
        model = self._all_models.get(declared.id.lower())
        return Base(declared, model, None if model else self.likely_meant(declared.id))

    def makers(self, model_id: str) -> str | None:
        """The owner whose family it is of: its own, if that is one of the family's makers."""
        if self._is_maker(model_id, _family(model_id)):
            return owner_of(model_id)
        return next(iter(self._credit(_family(model_id))), None)

    def originals_first(self, models: Sequence[Model]) -> list[Model]:
        """A family's makers' first, then those not made from another, then the most downloaded."""
        return sorted(
            models,
            key=lambda model: (
                not self._is_maker(model.id, _family(model.id)),
                _is_derived(model) or self._names_a_greater_family(model),
                -_downloads(model),
                not model.was_run,
            ),
        )

    def likely_meant(self, name: str) -> Model | None:
        """The model that an old id, an id with no owner or a folder probably stands for."""
        *folders, last = re.split(r"[/\\]+", name.strip().rstrip("/\\").lower())
        namesakes = self._namesakes.get(_key(last), [])
        if len(namesakes) > 1:
            namesakes = self.originals_first(namesakes)
        same_owner = (each for each in namesakes if [owner_of(each.id)] == folders[-1:])
        return next(chain(same_owner, namesakes), None)

    def original(
        self, model_id: str, parents: Sequence[Parent], *, is_quantized: bool
    ) -> Original | None:
        """Its declared base, followed through copies, or for a quantized one what its name says."""
        if (first := self._made_from(model_id, parents, is_quantized=is_quantized)) is None:
            return None
        root = self.copied_from(first.model) or first
        found = Original(root.model, first.is_copied, first.by_name or root.by_name)
        return None if root.model.id.lower() == model_id.lower() else found

    def copied_from(self, model: Model) -> Original | None:
        """The first in a line of copies. One that passes in a low precision was released so."""
        found, seen = None, {model}
        while True:
            is_quantized = bool(model.facts.quantization) and not model.passes
            step = self._made_from(model.id, model.parents, is_quantized=is_quantized)
            if not (step and step.is_copied) or step.model in seen:
                return found
            seen.add(model := step.model)
            found = Original(model, True, step.by_name or bool(found and found.by_name))

    def own_words(self, model: Model) -> list[str] | None:
        """For another owner's derivative, the families in its name that it does not borrow."""
        name, owner = _name(model.id), owner_of(model.id)
        is_built_on_another = any(owner_of(parent.id) != owner for parent in model.parents)
        if not is_built_on_another and self._is_first_hand(model) and not _CLOSED.search(name):
            return None
        words = dict.fromkeys([_family(model.id), *_WORD.findall(name)])
        own = (word for word in words if len(word) > 1 and owner in self._makers(word))
        return [word for word in own if not _CLOSED.match(word)]

    def copies(self, originals_first: Sequence[Model]) -> dict[Model, Model]:
        """What each copy is listed under: its original, or for want of that its foremost copy."""
        foremost: dict[str, Model] = {}
        under = {}
        for model in originals_first:
            key = _plain_key(model.id)
            first = foremost.setdefault(key, model)
            foremost.setdefault(_first_word(owner_of(model.id)) + key, first)
            if first is not model and (
                not self._is_maker(model.id, _family(model.id))
                or self._names_a_greater_family(model)
                or _is_derived(model)
            ):
                under[model] = first
            elif any(parent.id.lower() in self._models for parent in model.parents):
                is_quantized = _is_converted(model.id)
                step = self._made_from(model.id, model.parents, is_quantized=is_quantized)
                if step and step.is_copied:
                    under[model] = step.model
        return {copy: under.get(first, first) for copy, first in under.items()}

    def _made_from(
        self, model_id: str, parents: Sequence[Parent], *, is_quantized: bool
    ) -> Original | None:
        if not parents:
            named = self._unquantized(model_id) if is_quantized else None
            return Original(named, is_copied=True, by_name=True) if named else None
        for parent in parents:
            is_copied = len(parents) == 1 and (
                _name(parent.id) == _name(model_id)
                or parent.relation == "quantized"
                or (is_quantized and parent.relation not in ("finetune", "adapter", "merge"))
            )
            base = self.base(parent)
            was_renamed = base.meant and owner_of(parent.id) in ("", owner_of(base.meant.id))
            if model := base.meant if was_renamed else base.model:
                return Original(model, is_copied, by_name=model is base.meant)
        return None

    def _unquantized(self, model_id: str) -> Model | None:
        name = _name(model_id)
        if not _CONVERTED.search(name):
            return None
        name = _RECIPE_WORDS.sub("", name.replace(f"-{owner_of(model_id)}-", "-"))
        meant = self.likely_meant(name)
        return meant if meant and self._is_maker(meant.id, _family(meant.id)) else None

    def _is_first_hand(self, model: Model) -> bool:
        """Whether the families that its name mentions are its owner's."""
        owner, architecture = owner_of(model.id), model.facts.architecture or ""
        is_maker = owner in self._makers(_family(model.id))
        if self._founders.get(architecture) == owner:
            return is_maker or not _is_derived(model)
        kin = _first_word(architecture)
        borrows_kin = kin and kin in _name(model.id) and owner not in (self._makers(kin) or [owner])
        return is_maker and not borrows_kin and not self._names_a_greater_family(model)

    def _is_maker(self, model_id: str, family: str) -> bool:
        return owner_of(model_id) in self._makers(family)

    def _find_makers(self, family: str) -> set[str]:
        # A word such as "gpt" starts the names of several makers.
        credit, best = self._credit(family), self._best(family)
        return {owner for owner, downloads in credit.items() if downloads * 3 >= best}

    def _names_a_greater_family(self, model: Model) -> bool:
        own, words = self._best(_family(model.id)), _WORD.findall(_name(model.id))
        return any(self._best(word) > own and not self._is_maker(model.id, word) for word in words)

    def _best(self, family: str) -> int:
        return next(iter(self._credit(family).values()), 0)

    @cached_property
    def _families(self) -> dict[str, list[Model]]:
        members = defaultdict(list)
        for model in self._models.values():
            members[_family(model.id)].append(model)
        return members

    @cached_property
    def _founders(self) -> dict[str, str]:
        """Who has the most downloaded model named after each architecture, as GPT-NeoX is."""
        founders = {}
        for model in sorted(self._models.values(), key=_downloads):
            architecture = model.facts.architecture
            if architecture and _key(_name(model.id)).startswith(_key(architecture)):
                founders[architecture] = owner_of(model.id)
        return founders

    @cached_property
    def _namesakes(self) -> dict[str, list[Model]]:
        members = defaultdict(list)
        for model in self._models.values():
            for key in name_keys(model.id):
                members[key].append(model)
        return members


def name_keys(model_id: str) -> Iterator[str]:
    """Its name, with and without its owner's first word before it, as in Meta-Llama-3."""
    owner, _, name = model_id.lower().rpartition("/")
    yield (key := _key(name))
    if maker := _first_word(owner):
        yield maker + key
        if len(maker) > 2 and name.startswith(maker) and _SECOND_WORD.match(name, len(maker)):
            yield key.removeprefix(maker)


@cache
def owner_of(model_id: str) -> str:
    return model_id.lower().rpartition("/")[0]


@cache
def _name(model_id: str) -> str:
    return model_id.lower().rpartition("/")[2]


@cache
def _key(name: str) -> str:
    return _NOT_IN_KEY.sub("", name)


def _plain_key(model_id: str) -> str:
    """What its name shares with those of its copies."""
    name = _name(model_id).replace(f"-{owner_of(model_id)}-", "-").replace("-bit", "bit")
    return "".join(map(_plain_word, name.split("-"))) or name


@cache
def _plain_word(word: str) -> str:
    return _key(_FORMAT_WORDS.sub("", word))


@cache
def _first_word(text: str) -> str:
    return found[0] if (found := _FIRST_WORD.match(text)) else ""


@cache
def _family(model_id: str) -> str:
    return _first_word(_name(model_id))


@cache
def _is_converted(model_id: str) -> bool:
    return _CONVERTED.search(_name(model_id)) is not None


def _is_derived(model: Model) -> bool:
    """A conversion, or built on another owner's model. An owner's own Instruct is an original."""
    return _is_converted(model.id) or any(
        parent.relation == "quantized" or owner_of(parent.id) != owner_of(model.id)
        for parent in model.parents
    )


def _credit(family: Sequence[Model]) -> Counter[str]:
    """The downloads of each owner, the most first. Those of a derivative count for its base."""
    # The most downloaded of those that share a name.
    by_name = {_name(model.id): model for model in sorted(family, key=_downloads)}
    downloads: Counter[str] = Counter()
    for model in family:
        weight = 1 if _is_converted(model.id) else _downloads(model)
        downloads[owner_of(_base(model, by_name))] += weight
    return Counter(dict(sorted(downloads.items(), key=lambda each: (-each[1], each[0]))))


def _base(model: Model, family: Mapping[str, Model]) -> str:
    """The kin that it declares, else a well-known one whose name it adds to, else itself."""
    name = _name(model.id)
    declared = (each.id for each in model.parents if _family(each.id) == _family(model.id))
    shorter = (family.get(name[: dash.start()]) for dash in re.finditer("[-_]", name))
    known = (each for each in shorter if each and _downloads(each) * 10 >= _downloads(model))
    return next(chain(declared, (_base(each, family) for each in known)), model.id)


def _downloads(model: Model) -> int:
    """Never nothing, so that without the Hub's listings the number of models decides."""
    return model.downloads or 1
