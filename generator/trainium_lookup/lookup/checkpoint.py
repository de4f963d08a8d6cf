"""A user's own checkpoint, from its config and the headers of its weights.

No weight is loaded and no code is run. site_src/assets/js/checkpoint.js is the browser's twin.
"""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from trainium_lookup.catalog.blockers import Blocker, in_facts
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.evidence import Outlook
from trainium_lookup.ids import id_in_cache_path, parse_model_id
from trainium_lookup.lookup.brought import read_text
from trainium_lookup.snapshot.contents import Facts, Parent
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

CONFIG_FILES = ("config.json", "adapter_config.json")
# Keys that only a checkpoint's config has at its top.
CONFIG_KEYS = ("model_type", "architectures", "_name_or_path", "base_model_name_or_path")
NOT_JSON = "is not a whole config: it should be one JSON object, from { to }."
NOTHING_STATED = (
    "names neither a model_type nor a base model on the Hub, so no relative can be found. "
    "For an adapter, give its base model’s id or config.json."
)


@dataclass(frozen=True, slots=True)
class Checkpoint:
    facts: Facts
    base: Parent | None


def configs_at(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    return [path / name for name in CONFIG_FILES if (path / name).is_file()]


def is_config(text: str) -> bool:
    try:
        return not _parsed(text, "It").keys().isdisjoint(CONFIG_KEYS)
    except Problem:
        return False


def read_checkpoint(path: Path) -> Checkpoint:
    """`path` is its folder or one of its configs."""
    if not (files := configs_at(path)):
        fault = f"has no {' or '.join(CONFIG_FILES)}" if path.exists() else "does not exist"
        raise Problem(f"{path} {fault}. Name a checkpoint’s folder, or a model’s id.")
    config: dict[str, Any] = {}
    for file in files:
        config = _parsed(read_text(str(file)).text, str(file)) | config
    checkpoint = from_config(config)
    if not checkpoint.facts.architecture:
        if not checkpoint.base:
            raise Problem(f"{files[0]} {NOTHING_STATED}")
        return checkpoint
    return replace(checkpoint, facts=replace(checkpoint.facts, parameters=_count(files[0].parent)))


def from_config(config: dict[str, Any]) -> Checkpoint:
    facts = Facts(
        architecture=_text(config.get("model_type")),
        quantization=_quantization(config) or _quantization(config.get("text_config")),
        custom_code=bool(config.get("auto_map")),
    )
    adapted = _text(config.get("base_model_name_or_path"))
    named = adapted or _text(config.get("_name_or_path")) or ""
    # A folder on the author's disk is no id, unless it is one of the Hub's cache.
    base = id_in_cache_path(named) or (None if re.match(r"[./~]", named) else parse_model_id(named))
    return Checkpoint(facts, Parent(base, "adapter" if adapted else None) if base else None)


def outlook_of(checkpoint: Checkpoint, catalog: Catalog) -> Outlook:
    """An adapter runs on its base's weights, so it has that model's relatives and blockers."""
    facts, base, blockers = checkpoint.facts, checkpoint.base, in_facts(checkpoint.facts)
    if base and not facts.architecture and (model := catalog.model(base.id)):
        facts, blockers = model.facts, [*blockers, *catalog.blockers(model)]
    ordered = tuple(blocker for blocker in Blocker if blocker in blockers)
    return catalog.outlook_for(facts, ordered, [base] if base else [])


def _parsed(text: str, name: str) -> dict[str, Any]:
    try:
        config = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Problem(f"{name} {NOT_JSON}\n{one_line(str(error))}") from error
    if not isinstance(config, dict):
        raise Problem(f"{name} {NOT_JSON}")
    return config


def _text(value: object) -> str | None:
    return value.strip() or None if isinstance(value, str) else None


def _quantization(config: object) -> str | None:
    if not isinstance(config, dict):
        return None
    stated = config.get("quantization_config") or config.get("quantization")
    if not stated:
        return None
    return _text(stated.get("quant_method") if isinstance(stated, dict) else stated) or "unnamed"


def _count(folder: Path) -> int | None:
    if not any(folder.glob("model*.safetensors*")):
        return None
    from huggingface_hub import get_local_safetensors_metadata  # Late: it is slow to import.

    try:
        return sum(get_local_safetensors_metadata(folder).parameter_count.values()) or None
    except Exception as error:  # A broken header can raise nearly anything.
        console.warn(f"The size is unknown, as the weights cannot be read: {one_line(str(error))}")
        return None
