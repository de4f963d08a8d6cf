"""Estimate a model's parameters from the dimensions in its config.

check/checkpoint-size.js does the same in the browser, with the tables that stand here.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from trainium_lookup.catalog.hardware import MOST_TESTED_CORES, cores_can_hold

Config = Mapping[str, Any]

# The keys under which configs give each number. "inner" is the width inside a feed-forward network.
# In a mixture of experts, a "dense" layer is one that has a single such network and no experts.
DIMENSIONS = {
    # Where a vision encoder has an embed_dim, its hidden_size is only the width of its output.
    "width": ("embed_dim", "hidden_size", "n_embd", "d_model"),
    "layers": ("num_hidden_layers", "n_layer", "n_layers", "num_layers", "depth"),
    "inner": ("intermediate_size", "n_inner", "ffn_dim", "ffn_hidden_size"),
    "denseInner": ("intermediate_size_mlp",),
    "vocabulary": ("vocab_size",),
    "heads": ("num_attention_heads", "n_head"),
    "keyValueHeads": ("num_key_value_heads", "num_kv_heads"),
    "headWidth": ("head_dim",),
    "experts": ("num_local_experts", "num_experts", "n_routed_experts", "moe_num_experts"),
    "expertInputWidth": ("moe_latent_size",),
    "expertInner": ("moe_intermediate_size",),
    "firstDenseLayers": ("first_k_dense_replace", "num_dense_layers", "moe_layer_start_index"),
    "expertLayerStep": (
        *("interleave_moe_layer_step", "decoder_sparse_step", "expert_layer_period"),
        *("moe_layer_freq", "moe_layer_interval"),
    ),
}
# Keys that give the kind of each layer, and the kinds that have experts or a plain feed-forward.
# A kind is a letter in a text such as "M-M*E", a word in a list, or 1 or 0 in a list.
LAYER_KINDS = {
    "keys": ("hybrid_override_pattern", "layers_block_type", "mlp_layer_types", "moe_layer_freq"),
    "experts": ("E", "moe", "sparse", 1),
    "dense": ("-", "mlp", "dense", 0),
}
# A pattern for the keys of a model in which some layers have no attention. Only a lower bound
# is known for it.
HYBRID_KEYS = "mamba|ssm|hybrid_override|_layer_period|block_type"
# A pattern for the keys of a model whose layers need not have the stated dimensions at all.
IRREGULAR_KEYS = "is_encoder_decoder|block_configs"
# A larger count can only come from a broken file.
MOST_PARAMETERS = 10**15


@dataclass(frozen=True, slots=True)
class Estimate:
    """A model's estimated number of parameters, which is None if it cannot be told.

    `saved_by_tying` is how many more it would have if its two embeddings did not share weights.
    """

    parameters: int | None = None
    is_lower_bound: bool = False
    saved_by_tying: int = 0


def estimate_of(config: Config) -> Estimate:
    """Estimate the size of a model. A lower bound is given only if it is too large to test."""
    language = part_of(config, "text_config") or part_of(config, "llm_config") or config
    if not (_number(language, "width") and _number(language, "layers")):
        return Estimate()
    # Transformers shares the two embeddings unless a config says otherwise.
    is_tied = language.get("tie_word_embeddings", config.get("tie_word_embeddings")) is not False
    embedding = _number(language, "width") * _number(language, "vocabulary")
    saved = embedding if is_tied else 0
    size = _feed_forward(language) + 2 * embedding - saved
    if _has_key(language, IRREGULAR_KEYS) or size >= MOST_PARAMETERS:
        return Estimate(saved_by_tying=saved)
    if _has_key(language, HYBRID_KEYS):
        is_too_large = not cores_can_hold(MOST_TESTED_CORES, size)
        return Estimate(size if is_too_large else None, is_too_large, saved)
    vision = part_of(config, "vision_config")
    size += _attention(language) + _attention(vision) + _feed_forward(vision)
    return Estimate(size if 0 < size < MOST_PARAMETERS else None, saved_by_tying=saved)


def part_of(config: Config, key: str) -> Config:
    """Return the config that is nested under a key, or an empty one."""
    part = config.get(key)
    return part if isinstance(part, dict) else {}


def _attention(config: Config) -> int:
    """Count the parameters of the attention in all layers."""
    width, heads = _number(config, "width"), _number(config, "heads") or 1
    head_width = _number(config, "headWidth") or width // heads
    key_value_heads = _number(config, "keyValueHeads") or heads
    # The queries and the output have a matrix for each head. Keys and values may have fewer heads.
    return _number(config, "layers") * 2 * width * head_width * (heads + key_value_heads)


def _feed_forward(config: Config) -> int:
    """Count the parameters of the feed-forward networks in all layers, experts included."""
    width = _number(config, "width")
    inner = _number(config, "inner") or 4 * width
    dense = width * (_number(config, "denseInner") or inner)
    expert_width = _number(config, "expertInputWidth") or width
    expert = expert_width * (_number(config, "expertInner") or inner)
    # Models with RMS norms have a third matrix, the gate, and older ones have none.
    matrices = 3 if "rms_norm_eps" in config or config.get("hidden_act") == "silu" else 2
    dense_layers, expert_layers = _layers_by_kind(config)
    return matrices * (dense_layers * dense + expert_layers * _number(config, "experts") * expert)


def _layers_by_kind(config: Config) -> tuple[int, int]:
    """Count the layers that have a plain feed-forward network, and those that have experts."""
    for key in LAYER_KINDS["keys"]:
        if isinstance(kinds := config.get(str(key)), str | list):
            dense = sum(kind in LAYER_KINDS["dense"] for kind in kinds)
            return dense, sum(kind in LAYER_KINDS["experts"] for kind in kinds)
    layers = _number(config, "layers")
    if not _number(config, "experts"):
        return layers, 0
    if isinstance(listed := config.get("moe_layers"), list):
        with_experts = len(listed)
    else:
        step = _number(config, "expertLayerStep") or 1
        with_experts = (layers - _number(config, "firstDenseLayers")) // step
        if isinstance(without := config.get("mlp_only_layers"), list):
            with_experts -= len(without)
    with_experts = max(0, min(with_experts, layers))
    return layers - with_experts, with_experts


def _number(config: Config, name: str) -> int:
    """Return one of the `DIMENSIONS`, or 0 if the config does not give it."""
    for key in DIMENSIONS[name]:
        value = config.get(key)
        if type(value) is int and value > 0:  # `isinstance` would let True through.
            return value
    return 0


def _has_key(config: Config, pattern: str) -> bool:
    """Tell whether a key that matches the pattern has a value that is not empty or false."""
    return any(value and re.search(pattern, key) for key, value in config.items())
