"""Configs that `show` and the Check page must read alike, against the models of `orcas`."""

import json

ORCA = ["mid", "mid-chat", "small", "large"]
EIGHT_B = {
    "hidden_size": 4096,
    "intermediate_size": 14336,
    "num_hidden_layers": 32,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "vocab_size": 128256,
    "rms_norm_eps": 1e-5,
    "tie_word_embeddings": False,
}
HUGE = EIGHT_B | {"hidden_size": 16384, "intermediate_size": 53248, "num_hidden_layers": 126}


def experts(width, layers, count, inner, **keys):
    """Return the config of a mixture of experts."""
    sizes = {"hidden_size": width, "num_hidden_layers": layers, "num_experts": count}
    return EIGHT_B | sizes | {"moe_intermediate_size": inner} | keys


# Dimensions like those of well-known designs, their size in billions, and if that is a lower bound.
SIZES = {
    "dense": (EIGHT_B, 8, False),
    "a vision encoder that is narrower than its output": (
        EIGHT_B | {"vision_config": {"depth": 32, "embed_dim": 1280, "hidden_size": 4096}},
        8.7,
        False,
    ),
    "experts in every layer": (experts(4096, 32, 8, 14336), 47, False),
    "experts in every other layer": (
        experts(5120, 48, 128, 8192, interleave_moe_layer_step=2, intermediate_size_mlp=16384),
        400,
        False,
    ),
    "experts in listed layers": (
        experts(5120, 48, 128, 8192, moe_layers=[*range(1, 48, 2)]),
        400,
        False,
    ),
    "dense layers first": (experts(7168, 61, 256, 2048, first_k_dense_replace=3), 671, False),
    "a large hybrid": (
        {"text_config": experts(4096, 60, 512, 1024, mamba_ssm_dtype="float32")},
        397,
        True,
    ),
    "a small hybrid": (experts(2048, 40, 256, 512, mamba_ssm_dtype="float32"), None, False),
    "a hybrid with few expert layers": (
        experts(4096, 88, 512, 1024, hybrid_override_pattern="MMME" * 22),
        None,
        False,
    ),
    "layers of any size": (HUGE | {"block_configs": [{}]}, None, False),
}


def config(**keys):
    return json.dumps(keys, indent=2)


def adapter(base):
    return config(peft_type="LORA", base_model_name_or_path=base)


# The text; its architecture, base, quantization and need for custom code; blockers; evidence.
CASES = [
    (config(model_type="orca"), ("orca", None, None, False), [], sorted(ORCA)),
    (
        config(
            text_config={"model_type": "orca"}, model_type="lynx", limit=float("inf"), note="NaN"
        ),
        ("lynx", None, None, False),
        [],
        ["lynx"],
    ),
    (
        "\ufeff" + config(model_type="orca", _name_or_path="a/mid", auto_map={}),
        ("orca", "a/mid", None, False),
        [],
        ORCA,
    ),
    (config(model_type="dodo", _name_or_path="./out"), ("dodo", None, None, False), [], []),
    (
        config(model_type="lynx", text_config={"quantization_config": {"quant_method": "awq"}}),
        ("lynx", None, "awq", False),
        ["quantized"],
        ["lynx"],
    ),
    (
        config(model_type="new", quantization={"bits": 4}, auto_map={"AutoModel": "x.Y"}),
        ("new", None, "unnamed", True),
        ["quantized", "custom-code"],
        [],
    ),
    (
        config(model_type="orca", _name_or_path="a/huge"),
        ("orca", "a/huge", None, False),
        ["too-large"],
        ["large", *ORCA[:3]],
    ),
    (
        config(model_type="lynx", architectures=["LynxForSequenceClassification"]),
        ("lynx", None, None, False),
        ["task"],
        ["lynx"],
    ),
    *(
        (config(model_type="dodo", **keys), ("dodo", None, method, False), ["quantized"], [])
        for keys, method in [
            ({"quantization": 4}, "unnamed"),
            ({"quantization_config": {"load_in_4bit": True}}, "bitsandbytes"),
        ]
    ),
    (config(model_type="dodo", auto_map=True), ("dodo", None, None, True), ["custom-code"], []),
    (config(model_type="orca", **EIGHT_B), ("orca", None, None, False), [], ORCA),
    (
        config(model_type="orca", **HUGE),
        ("orca", None, None, False),
        ["too-large"],
        ["large", *ORCA[:3]],
    ),
    (
        config(model_type="orca", auto_map={"a": "x.Y"}),
        ("orca", None, None, True),
        [],
        sorted(ORCA),
    ),
    (
        config(model_type="dodo", compression_config={"quant_method": "compressed-tensors"}),
        ("dodo", None, "compressed-tensors", False),
        ["quantized"],
        [],
    ),
    *(
        (config(**keys), (keys["model_type"], None, None, False), ["task"], [])
        for keys in [
            {"model_type": "whale"},
            {
                "model_type": "ear",
                "architectures": ["EarForConditionalGeneration"],
                "num_mel_bins": 8,
            },
            {"model_type": "eye", "architectures": ["EyeForObjectDetection"]},
            {"model_type": "bird", "architectures": ["BirdModel"]},
        ]
    ),
    (config(model="a/mid", lora_parameters={"rank": 8}), (None, "a/mid", None, False), [], ORCA),
    (config(model_type="dodo", mamba_expand=2, **EIGHT_B), ("dodo", None, None, False), [], []),
    (
        config(model_type="dodo", mamba_expand=2, **HUGE),
        ("dodo", None, None, False),
        ["too-large"],
        [],
    ),
    *(
        (
            config(model_type="orca", _name_or_path="a/mid", architectures=[name]),
            ("orca", "a/mid", None, False),
            blockers,
            ORCA,
        )
        for name, blockers in [("OrcaModel", []), ("OrcaForSequenceClassification", ["task"])]
    ),
    (adapter("a/mid"), (None, "a/mid", None, False), [], ORCA),
    (adapter("/hub/models--a--mid/snapshots/0a1b"), (None, "a/mid", None, False), [], ORCA),
    (adapter("a/larger"), (None, "a/larger", None, False), [], ["large", *ORCA[:3]]),
    (adapter("a/packed"), (None, "a/packed", None, False), ["quantized"], ORCA),
    (adapter("private/base"), (None, "private/base", None, False), [], []),
]
# Configs in other forms. Read as lists, they would pass for the base that they name.
DISGUISED = [
    ("{'_name_or_path': 'a/mid', 'model_type': 'orca'}", "whole config"),
    ("LoraConfig(base_model_name_or_path='a/mid', r=8)", "whole config"),
    ("_name_or_path: a/mid\nmodel_type: orca", "whole config"),
    (config(config={"_name_or_path": "a/mid"}), "neither a model_type"),
]
LISTS = {
    "config.json": config(model_type="llm", models=["a/mid"]),
    "values.yaml": "model_name_or_path: a/mid",
}
REFUSALS = [
    *DISGUISED,
    (config(model_type="orca")[:-1], "whole config"),
    (config(_class_name="X", _diffusers_version="0.30"), "Diffusers"),
    (config(dim=512, n_layers=2, vocab_size=9), "Mistral"),
    (config(hidden_size=512), "neither a model_type"),
    (config(model_type=7), "neither a model_type"),
    (adapter(None), "neither a model_type"),
    (adapter("/data/base"), "neither a model_type"),
    (config(_name_or_path="a/mid", model_type="orca")[:-1], "whole config"),
]
