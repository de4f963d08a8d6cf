"""What a checkpoint's config states. check/checkpoint.js is the browser's twin.

Its tables reach that script as data, so each pattern must mean the same in JavaScript.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from trainium_lookup.names.ids import id_in_cache_path, parse_model_id
from trainium_lookup.names.vocabulary import quantization_in
from trainium_lookup.snapshot.contents import Facts, Parent

Config = Mapping[str, Any]

# The first pattern that fits a config's classes and keys gives its task. None is "cannot tell".
TASK_MARKS = (
    ("ForSequenceClassification|SEQ_CLS", "text-classification"),
    ("ForTokenClassification|TOKEN_CLS", "token-classification"),
    ("ForQuestionAnswering|QUESTION_ANS", "question-answering"),
    ("ForMaskedLM", "fill-mask"),
    ("ForImageClassification", "image-classification"),
    (r"ForCTC|ForSpeech|\bWhisper|\bnum_mel_bins", "automatic-speech-recognition"),
    (r"(CausalLM|ConditionalGeneration|ImageTextToText).* vision_config", "image-text-to-text"),
    ("ForCausalLM|LMHeadModel", "text-generation"),
    (r"(ConditionalGeneration).* audio_config", "audio-text-to-text"),
    ("ConditionalGeneration|CAUSAL_LM", None),
    (r"\wFor[A-Z]", "another task"),
    (r" (?!Auto)\w+Model\b|FEATURE_EXTRACTION", "feature-extraction"),
    (r" patch_size", "image-feature-extraction"),
)
# What configs call each dimension.
DIMENSIONS = {
    "width": ("hidden_size", "n_embd", "d_model"),
    "layers": ("num_hidden_layers", "n_layer", "n_layers", "num_layers", "depth"),
    "inner": ("intermediate_size", "n_inner", "ffn_dim", "ffn_hidden_size"),
    "vocabulary": ("vocab_size",),
    "heads": ("num_attention_heads", "n_head"),
    "keyHeads": ("num_key_value_heads", "num_kv_heads"),
    "head": ("head_dim",),
    "experts": ("num_local_experts", "num_experts", "n_routed_experts"),
    "expertInner": ("moe_intermediate_size",),
    "denseLayers": ("first_k_dense_replace",),
}
# Keys of a model whose layers are not all alike. An estimate could be several times off.
OTHER_DESIGNS = (
    "is_encoder_decoder|mamba|ssm|hybrid_override|block_configs|_layer_period|block_type"
)
# Files that people take for a config, by keys that they all have.
OTHER_FORMATS = {
    "_diffusers_version": (
        "is from a Diffusers pipeline, and not the config of a Transformers model. "
        "Look the pipeline up by its id on the Hub."
    ),
    "dim n_layers": (
        "is a params.json, in Mistral’s or Meta’s own format, which Transformers does not load. "
        "Give the config.json of the model’s Transformers version."
    ),
}
GGUF = (
    "is a GGUF file, the format of llama.cpp and Ollama. Such files are not tested. "
    "Give the id or the config.json of the model that it was made from."
)
MOST_PARAMETERS = 10**15


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """`facts.parameters` are counted from its weights, and the `estimate` is from its dimensions.

    `embedding` is how many parameters tying its embeddings saves. A base that is a folder on its
    author's disk is no id, so it is the `base_path`.
    """

    facts: Facts
    task: str | None = None
    base: Parent | None = None
    base_path: str | None = None
    estimate: int | None = None
    embedding: int = 0
    is_mlx_adapter: bool = False


def from_config(config: Config, card_base: Parent | None = None) -> Checkpoint:
    """`card_base` is the base that its README.md declares."""
    architecture = _text(config.get("model_type"))
    facts = Facts(
        architecture, quantization=quantization_in(config), custom_code=bool(config.get("auto_map"))
    )
    # PEFT's key, and then MLX's.
    adapted = _text(config.get("base_model_name_or_path")) or (
        None if architecture else _text(config.get("model"))
    )
    named = adapted or _text(config.get("_name_or_path")) or ""
    named_id = id_in_cache_path(named) or (
        None if re.match(r"[./~]", named) else parse_model_id(named)
    )
    base = Parent(named_id, "adapter" if adapted else "source") if named_id else None
    if card_base and not (adapted and base):
        base = Parent(card_base.id, "adapter" if adapted else card_base.relation)
    text = _part(config, "text_config") or _part(config, "llm_config") or config
    layers, embedding = _dimensions_size(text)
    is_tied = text.get("tie_word_embeddings", config.get("tie_word_embeddings")) is not False
    size = (
        layers
        + embedding * (1 if is_tied else 2)
        + _dimensions_size(_part(config, "vision_config"))[0]
    )
    is_plain = layers and not any(re.search(OTHER_DESIGNS, key) for key in text if text[key])
    estimate = size if is_plain and size < MOST_PARAMETERS else None
    path = None if base else named or None
    is_mlx = bool(adapted) and "base_model_name_or_path" not in config
    return Checkpoint(facts, _task(config), base, path, estimate, embedding * is_tied, is_mlx)


def other_format(config: Config) -> str | None:
    """What to say of a file that is no Transformers config, to follow its name."""
    found = (words for keys, words in OTHER_FORMATS.items() if {*keys.split()} <= config.keys())
    return None if "model_type" in config else next(found, None)


def _task(config: Config) -> str | None:
    classes = config.get("architectures")
    marks = [
        *(classes if isinstance(classes, list) else ()),
        *_part(config, "auto_map"),
        _part(config, "auto_mapping").get("base_model_class"),
        config.get("task_type"),
        *(key for key in config if key.islower()),
    ]
    words = " ".join(["", *(mark for mark in marks if isinstance(mark, str))])[:10_000]
    return next((task for pattern, task in TASK_MARKS if re.search(pattern, words)), None)


def _dimensions_size(config: Config) -> tuple[int, int]:
    """The parameters of a transformer's layers and of its embedding, or zeros."""

    def size(name: str, otherwise: int = 0) -> int:
        values = (config.get(key) for key in DIMENSIONS[name])
        return next((each for each in values if type(each) is int and each > 0), otherwise)

    width, layers, heads = size("width"), size("layers"), size("heads", 1)
    if not (width and layers):
        return 0, 0
    attention = 2 * width * size("head", width // heads) * (heads + size("keyHeads", heads))
    # Models with RMS norms have a gate in their feed-forward layers, and older ones have none.
    matrices = width * (3 if "rms_norm_eps" in config or config.get("hidden_act") == "silu" else 2)
    inner = size("inner", 4 * width)
    sparse = size("experts") * size("expertInner", inner) or inner
    dense = min(size("denseLayers"), layers)
    feed_forward = matrices * (dense * inner + (layers - dense) * sparse)
    return layers * attention + feed_forward, width * size("vocabulary")


def _part(config: Config, key: str) -> Config:
    return part if isinstance(part := config.get(key), dict) else {}


def _text(value: object) -> str | None:
    return value.strip() or None if isinstance(value, str) else None
