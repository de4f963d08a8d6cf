"""The order that settles ties in search: originals before their copies and derivatives.

Few models declare a base, so the names are read too. The guess only ever orders a list.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from trainium_lookup.catalog.model import Model
from trainium_lookup.names.vocabulary import CONVERSIONS, QUANTIZATION, as_a_word

# By name, since `Facts.quantization` also marks originals that were released in a low precision.
_CONVERTED = as_a_word(QUANTIZATION, *CONVERSIONS)


def originals_first(models: Iterable[Model]) -> list[Model]:
    """Those of a family's makers, then those not made from another, then the most downloaded."""
    listed = list(models)
    members: defaultdict[str, list[Model]] = defaultdict(list)
    for model in listed:
        members[_family(model.id)].append(model)
    credit = {family: _credit(kin) for family, kin in members.items()}
    best = {family: max(owners.values()) for family, owners in credit.items()}

    def is_maker(model: Model, family: str) -> bool:
        # A word such as "gpt" starts the names of several makers.
        return credit[family][_owner(model.id)] * 3 >= best[family]

    def names_a_greater_family(model: Model) -> bool:
        own = best[_family(model.id)]
        words = re.findall("[a-z]{3,}", _name(model.id))
        return any(best.get(word, 0) > own and not is_maker(model, word) for word in words)

    return sorted(
        listed,
        key=lambda model: (
            not is_maker(model, _family(model.id)),
            _is_derived(model) or names_a_greater_family(model),
            -_downloads(model),
            not model.was_run,
        ),
    )


def _owner(model_id: str) -> str:
    return model_id.lower().rpartition("/")[0]


def _name(model_id: str) -> str:
    return model_id.lower().rpartition("/")[2]


def _family(model_id: str) -> str:
    """The first word of its name."""
    return re.split(r"[^a-z]", _name(model_id), maxsplit=1)[0]


def _is_derived(model: Model) -> bool:
    """A conversion, or built on another owner's model. An owner's own Instruct is an original."""
    return _CONVERTED.search(_name(model.id)) is not None or any(
        parent.relation == "quantized" or _owner(parent.id) != _owner(model.id)
        for parent in model.parents
    )


def _credit(family: Sequence[Model]) -> Counter[str]:
    """The downloads of each owner. Those of a derivative count for its base."""
    # The most downloaded of those that share a name.
    by_name = {_name(model.id): model for model in sorted(family, key=_downloads)}
    downloads: Counter[str] = Counter()
    for model in family:
        is_converted = _CONVERTED.search(_name(model.id))
        downloads[_owner(_base(model, by_name))] += 1 if is_converted else _downloads(model)
    return downloads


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
