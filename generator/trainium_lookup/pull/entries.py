"""Make a model from one entry of the Hub's listing of models, which is a JSON object.

A property that has an unexpected type counts as unknown, and the entry's other properties are still
read. A model's *facts* describe its weights and config: architecture, size and the like.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from trainium_lookup.names.ids import is_model_id
from trainium_lookup.names.vocabulary import QUANTIZATION_METHODS, UNNAMED_METHOD, quantization_in
from trainium_lookup.pull.pages import Entry
from trainium_lookup.snapshot.contents import Facts, HubModel, Parent

# These are the properties that a listing is asked to include, in its `expand` parameter.
BASIC_PROPERTIES = ("pipeline_tag", "downloads", "gated", "tags")
PROPERTIES_WITH_FACTS = (*BASIC_PROPERTIES, "config", "safetensors")

# The Hub itself adds tags such as "4-bit", from the data types of the weights.
_QUANTIZED_TAGS = (*QUANTIZATION_METHODS, *(f"{bits}-bit" for bits in range(2, 9)))
# No more of the classes that a config lists under `architectures` are stored.
_MOST_CLASSES = 10


def hub_model(entry: Entry, stored: HubModel | None) -> HubModel:
    """Make a model from an entry. Facts that the entry leaves out come from the `stored` model."""
    tags = _short_texts(entry.get("tags"))
    gated = entry.get("gated")
    earlier = stored.facts if stored else Facts()
    return HubModel(
        entry["id"],
        task=_short_text(entry.get("pipeline_tag")),
        downloads=_count(entry.get("downloads")),
        gated=None if gated is None else bool(gated),
        parents=_parents(tags),
        facts=_facts(entry, tags, earlier),
    )


def lowercase_id(entry: Entry) -> str | None:
    """Return the entry's model id in lower case, or None if it has no valid one."""
    model_id = entry.get("id")
    return model_id.lower() if isinstance(model_id, str) and is_model_id(model_id) else None


def _facts(entry: Entry, tags: list[str], earlier: Facts) -> Facts:
    """Read a model's facts from an entry, and keep the `earlier` ones that the entry lacks."""
    config = _mapping(entry.get("config"))
    parameters = _parameters(_mapping(entry.get("safetensors"))) or earlier.parameters
    quantization = _quantization(config, tags, has_safetensors=parameters is not None)
    if not config:
        # The stored value may have come from a config, which is more exact than the tags.
        quantization = earlier.quantization or quantization
    facts = replace(
        earlier,
        architecture=_short_text(config.get("model_type")) or earlier.architecture,
        classes=tuple(_short_texts(config.get("architectures"))[:_MOST_CLASSES]) or earlier.classes,
        parameters=parameters,
        quantization=quantization,
    )
    if not isinstance(entry.get("tags"), list):
        return facts
    licenses = (tag.removeprefix("license:") for tag in tags if tag.startswith("license:"))
    return replace(facts, license=next(licenses, None) or None, custom_code="custom_code" in tags)


def _parameters(safetensors: Entry) -> int | None:
    """Add up the parameters of each data type, since the Hub's own `total` can be wrong."""
    counts = [_count(count) for count in _mapping(safetensors.get("parameters")).values()]
    if None in counts:
        return None
    return _count(sum(count for count in counts if count)) or None


def _quantization(config: Entry, tags: list[str], *, has_safetensors: bool) -> str | None:
    """Name the method of quantization, from the config or else from the tags."""
    stated = quantization_in(config)
    if stated and stated != UNNAMED_METHOD:
        return stated
    lowered = {tag.lower() for tag in tags}
    if has_safetensors:
        # A repository may offer a GGUF file beside its ordinary weights, which are what is loaded.
        lowered.discard("gguf")
    for tag in _QUANTIZED_TAGS:
        if tag in lowered:
            return tag
    if stated or any(tag.startswith("base_model:quantized:") for tag in lowered):
        return UNNAMED_METHOD
    return None


def _parents(tags: Iterable[str]) -> tuple[Parent, ...]:
    """Read the base models from the tags.

    Each is tagged twice: `base_model:<id>` and `base_model:<relation>:<id>`.
    """
    parents: dict[str, Parent] = {}
    for tag in tags:
        kind, _, rest = tag.partition(":")
        relation, _, parent = rest.rpartition(":")
        known = parent.lower() in parents
        if kind == "base_model" and is_model_id(parent) and (relation or not known):
            parents[parent.lower()] = Parent(parent, relation or None)
    return tuple(parents.values())


def _mapping(value: Any) -> Entry:
    return value if isinstance(value, dict) else {}


def _short_text(value: Any) -> str | None:
    """Return the value if it is a short, printable string."""
    is_word = isinstance(value, str) and 0 < len(value) <= 250 and value.isprintable()
    return value if is_word else None


def _short_texts(value: Any) -> list[str]:
    """Return the short, printable strings in a list. Any other value has none."""
    if not isinstance(value, list):
        return []
    return [item for item in value if _short_text(item)]


def _count(value: Any) -> int | None:
    """Return the value if it is a whole number, not negative, that JavaScript holds exactly."""
    return value if type(value) is int and 0 <= value < 2**53 else None
