"""Read a checkpoint, which is a folder with a model's config and weights. No code is run."""

import json
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from trainium_lookup.inputs.checkpoints.config import GGUF, Checkpoint, from_config, other_format
from trainium_lookup.inputs.checkpoints.weights import headers_in
from trainium_lookup.inputs.text_file import read_text
from trainium_lookup.names.ids import parse_model_id
from trainium_lookup.names.vocabulary import UNNAMED_METHOD, quantization_in
from trainium_lookup.snapshot.contents import Parent
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.markdown import front_matter
from trainium_lookup.support.text import one_line

NOT_JSON = "is not a whole config: it should be one JSON object, from { to }."

_CONFIGS = ("config.json", "adapter_config.json")
_OTHER_FORMATS = ("model_index.json", "params.json", "*.gguf")
# A tool that quantizes may leave config.json as it was, and write one of these files. Each is given
# with the method to assume if the file names none.
_QUANTIZERS = {
    "quantize_config.json": "gptq",
    "quant_config.json": UNNAMED_METHOD,
    "hf_quant_config.json": "modelopt",
}
# The tags and keys that trainers write into a model card, in quotes as Python prints a list.
_SIGN_OF_TRAINING = re.compile(r"'(generated_from_trainer|trl|sft|dpo|grpo|lora|axolotl|datasets)'")
_SENTENCE_TRANSFORMERS_FILES = ("modules.json", "config_sentence_transformers.json")


def folder_named(query: str) -> Path | None:
    """Return the path that a name stands for, or None if it should be read as a model's id.

    As in Transformers, a folder with a config wins over an id: its weights may be anything.
    """
    path = Path(query).expanduser() if query.startswith("~/") else Path(query)
    is_path = query.startswith((".", "/", "~/")) or (path.suffix == ".json" and ":" not in query)
    return path if is_path or has_config(path) else None


def listed_folder(entry: str) -> Path | None:
    """Return the path that a list's entry names, but only if it exists on this machine."""
    return folder_named(entry) if os.path.exists(os.path.expanduser(entry)) else None


def has_config(folder: Path) -> bool:
    """Tell whether a folder holds the config of a model or of an adapter."""
    return any(os.path.isfile(folder / name) for name in _CONFIGS)


def read_checkpoint(path: Path) -> Checkpoint:
    """Read a checkpoint, given its folder or one of its configs."""
    config: dict[str, Any] = {}
    files = _configs_at(path)
    for file in files:
        config = _parsed_config(file) | config
    if fault := other_format(config):
        raise Problem(f"{files[0]} {fault}")
    folder = folder_of(path)
    if folder is None:
        return from_config(config)
    found = from_config(config, _base_in(folder / "README.md"))
    if any((folder / name).is_file() for name in _SENTENCE_TRANSFORMERS_FILES):
        found = replace(found, task="sentence-similarity")
    if not found.facts.architecture:
        return found  # An adapter's weights do not tell the size of the model.
    headers = headers_in(folder)
    quantization = found.facts.quantization or _quantizer_of(folder) or headers.quantization
    facts = replace(found.facts, parameters=headers.parameters, quantization=quantization)
    return replace(found, facts=facts)


def folder_of(path: Path) -> Path | None:
    """Return a checkpoint's folder, given that folder or one of its configs.

    A config under an unusual name has none, since the files beside it need not belong to it.
    """
    if path.is_dir():
        return path
    return path.parent if path.name in _CONFIGS else None


def _configs_at(path: Path) -> list[Path]:
    """List the configs of the checkpoint at a path, or else a file that was mistaken for one."""
    if path.is_file():
        folder = folder_of(path)
        if folder is None:
            return [path]
        path = folder
    if configs := [path / name for name in _CONFIGS if (path / name).is_file()]:
        return configs
    if others := [file for name in _OTHER_FORMATS for file in sorted(path.glob(name))]:
        return others[:1]
    fault = f"has no {' or '.join(_CONFIGS)}" if path.exists() else "does not exist"
    raise Problem(f"{path} {fault}. Name a checkpoint’s folder, or a model’s id.")


def _parsed_config(file: Path) -> dict[str, Any]:
    """Parse a config, or say what the file is if it is not one."""
    if file.suffix.lower() == ".gguf":
        raise Problem(f"{file} {GGUF}")
    if file.suffix.lower() in (".safetensors", ".bin", ".pt", ".pth"):
        raise Problem(f"{file} holds weights. Name its folder, or its config.json.")
    try:
        config = json.loads(read_text(str(file)).text)
    except (ValueError, RecursionError) as error:
        raise Problem(f"{file} {NOT_JSON}\n{one_line(str(error))}") from error
    if not isinstance(config, dict):
        raise Problem(f"{file} {NOT_JSON}")
    return config


def _quantizer_of(folder: Path) -> str | None:
    """Return the method that a quantizer's own file in the folder states."""
    for name, assumed in _QUANTIZERS.items():
        if (folder / name).is_file():
            method = quantization_in({"quantization_config": _parsed_config(folder / name)})
            return assumed if method in (None, UNNAMED_METHOD) else method
    return None


def _base_in(card: Path) -> Parent | None:
    """Read the base from a model card, where the Trainer of Transformers writes it."""
    stated = front_matter(card.read_text("utf-8-sig", "replace")) if card.is_file() else {}
    named, relation = stated.get("base_model"), stated.get("base_model_relation")
    names = named if isinstance(named, list) else [named]
    if not (names and isinstance(names[0], str)) or names[0].startswith((".", "/", "~")):
        return None
    if not isinstance(relation, str):
        was_trained = _SIGN_OF_TRAINING.search(f"{stated.get('tags')} {list(stated)}")
        relation = "finetune" if was_trained else None
        if len(names) > 1:
            relation = "merge"
    base = parse_model_id(names[0])
    return Parent(base, relation) if base else None
