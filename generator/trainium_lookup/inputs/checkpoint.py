"""A user's own checkpoint, from its config and the headers of its weights.

No weight is loaded and no code is run. check/checkpoint.js is the browser's twin.
"""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from trainium_lookup.inputs.text_file import read_text
from trainium_lookup.names.ids import id_in_cache_path, parse_model_id
from trainium_lookup.names.vocabulary import quantization_in
from trainium_lookup.snapshot.contents import Facts, Parent
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

CONFIG_FILES = ("config.json", "adapter_config.json")
# Keys that a checkpoint's config has at its top, and a list of models has not.
CONFIG_KEYS = ("model_type", "architectures", "peft_type", "vocab_size", "hidden_size")
# How the end of a class's name, or an adapter's task_type, tells a task. Most tell none.
TASK_MARKS = {
    "ForSequenceClassification": "text-classification",
    "SEQ_CLS": "text-classification",
    "ForTokenClassification": "token-classification",
    "TOKEN_CLS": "token-classification",
    "ForQuestionAnswering": "question-answering",
    "QUESTION_ANS": "question-answering",
    "ForMaskedLM": "fill-mask",
    "ForImageClassification": "image-classification",
    "ForCTC": "automatic-speech-recognition",
}
NOT_JSON = "is not a whole config: it should be one JSON object, from { to }."
NOTHING_STATED = (
    "names neither a model_type nor a base model on the Hub, so no relative can be found. "
    "For an adapter, give its base model’s id or config.json."
)

_NAMES_A_BASE = re.compile(r"""\b(_|base_model_)name_or_path["']?\s*[:=]""")
_LISTING_KEY = re.compile(r"models?(_ids?|_list)?")
_SHARD = re.compile(r"-of-(\d{1,9})\.safetensors$")
_MOST_PARAMETERS = 10**15


@dataclass(frozen=True, slots=True)
class Checkpoint:
    facts: Facts
    base: Parent | None
    task: str | None


def configs_at(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    return [path / name for name in CONFIG_FILES if (path / name).is_file()]


def is_config(text: str) -> bool:
    """One that names its base is a config in any form. config-text.js has the same rule."""
    try:
        keys = _parsed(text, "It").keys()
    except Problem:
        keys = {}.keys()
    is_plain = not keys.isdisjoint(CONFIG_KEYS) and not any(map(_LISTING_KEY.fullmatch, keys))
    return is_plain or _NAMES_A_BASE.search(text) is not None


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
        quantization=quantization_in(config),
        custom_code=bool(config.get("auto_map")),
    )
    adapted = _text(config.get("base_model_name_or_path"))
    named = adapted or _text(config.get("_name_or_path")) or ""
    # A folder on the author's disk is no id, unless it is one of the Hub's cache.
    base = id_in_cache_path(named) or (None if re.match(r"[./~]", named) else parse_model_id(named))
    marks = json.dumps([config.get("architectures"), config.get("task_type")])
    task = next((task for mark, task in TASK_MARKS.items() if f'{mark}"' in marks), None)
    return Checkpoint(facts, Parent(base, "adapter" if adapted else None) if base else None, task)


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


def _count(folder: Path) -> int | None:
    files = [each for each in folder.glob("*.safetensors") if not each.name.startswith("adapter")]
    if not files:
        return None
    from huggingface_hub import get_local_safetensors_metadata  # Late: it is slow to import.

    # With no index, shards say in their names how many there should be.
    totals = {found[1] if (found := _SHARD.search(each.name)) else "1" for each in files}
    is_whole = set(map(int, totals)) == {len(files)} and not any(folder.glob("model.*.index.json"))
    parts = files if is_whole else [folder]
    try:
        counts = (get_local_safetensors_metadata(part).parameter_count.values() for part in parts)
        count = sum(map(sum, counts))
    except Exception as error:  # A broken header can raise nearly anything.
        console.warn(f"The size is unknown, as the weights cannot be read: {one_line(str(error))}")
        return None
    return count if 0 < count < _MOST_PARAMETERS else None
