"""The words around a model's name. They stand here alone, and scripts get them as data."""

import re
from collections.abc import Mapping
from typing import Any

# As a Hub tag or a part of a name gives them, the most telling first.
QUANTIZATION_METHODS = (
    *("gguf", "bitsandbytes", "awq", "gptq", "exl2", "exl3", "ggml", "bnb", "hqq", "aqlm", "qat"),
    "quantized",
)
# Any of those, or a low precision: Q4_K_M, NVFP4, int8, W4A16, 4-bit, 4.5bpw. Also for JavaScript.
QUANTIZATION = "|".join(
    (
        *QUANTIZATION_METHODS,
        r"[it]?q\d(?:_[a-z\d]+)*|(?:mx|nv)?fp[48]|nf4|int[2-8]|w\da\d+|(?:\d\.)?\d\d?-?bpw",
        r"[1-8]-?bits?",
    )
)
# Where a config states one, and what one is called whose method it does not give.
QUANTIZATION_KEYS = ("quantization_config", "quantization", "compression_config")
UNNAMED = "unnamed"
# Other formats for the same model. A conversion is a copy, but need not be quantized.
CONVERSIONS = ("mlx", "onnx")
# What an original's name may end in, and its copy's leave out.
FULL_WEIGHTS = ("hf", "bf16", "fp16", "fp32")
# Makers differ in what they call the model that was tuned to follow instructions.
CHAT_WORDS = ("instruct", "it", "chat")
# Models whose weights were never released, so any name on the Hub only borrows these.
CLOSED_MODELS = (
    "chatgpt",
    "claude",
    "gemini",
    r"gpt-?[345]o?(?![.\d]*[bm])",
    "o[134]",
    "opus",
    "sonnet",
)

# What is known to leave a model's weights as they are. Anything else around a name may not.
PROVIDERS = (
    *("baseten", "cerebras", "cohere", "deepinfra", "fal-ai", "featherless-ai", "fireworks-ai"),
    *("groq", "hf-inference", "hyperbolic", "nebius", "novita", "nscale", "openai", "ovhcloud"),
    *("publicai", "replicate", "sambanova", "scaleway", "together", "wavespeed", "zai-org"),
)
ROUTERS = (
    *("anyscale", "fireworks_ai", "hf", "hosted_vllm", "huggingface", "litellm", "litellm_proxy"),
    *("nvidia_nim", "openrouter", "sglang", "text-completion-openai", "tgi", "together_ai", "vllm"),
    "model",  # As `hf cache ls` prints it.
)
MODES = ("auto", "cheapest", "fastest", "preferred", "text-only", "nitro", "floor")
# A bare "4.0" is no version tag: repositories of quantized copies name their branches so.
REVISION = r"main|[0-9a-f]{7,40}|v\d+(?:\.\d+)*|\d+\.\d+\.\d+"

_REVISION = f"(?:{REVISION})"
_PLAIN_FILE = r"(?:/(?:[\w.-]+\.(?:json|md|txt)|license|model[\d-]*(?:of-\d+)?\.safetensors))?"
_ROUTER = f"(?:(?:{'|'.join((*ROUTERS, *PROVIDERS))})[/:])"
_ID = r"((?:[\w.-]+/)??[\w.-]+?)(?:\.git)?"
_AFTER = f"(?:@{_REVISION}|[:/](?:{'|'.join((*PROVIDERS, *MODES))}))*"
_PAGE = (
    f"(?:/(?:tree|blob|resolve|raw|commits?)/{_REVISION}|/commits|/discussions(?:/\\d+)?)?"
    + _PLAIN_FILE
)
# The forms of a name that keep the weights. Each captures the id, and the first known id wins.
SAME_WEIGHTS = (
    f"^{_ROUTER}*?{_ID}{_AFTER}/?$",
    f"^{_ROUTER}+{_ID}{_AFTER}$",
    rf"^{_ROUTER}*(?:(?:https?://)?(?:www\.)?(?:huggingface|hf)\.co/|hf://|git@(?:huggingface|hf)\.co:)"
    r"(?:models/)?(?!(?:datasets|spaces|collections|buckets|docs|blog|papers)/)"
    f"{_ID}{_AFTER}{_PAGE}/?(?:[?#].*)?$",
    r"(?:^|/)models--([\w.-]+)"
    rf"(?:/blobs|/refs(?:/{_REVISION})?|/snapshots(?:/[0-9a-f]+{_PLAIN_FILE})?)?/?$",
)

# What means a task besides its own name, so no task depends on being listed here.
TASK_WORDS = {
    "text-generation": (
        *("llm", "llms", "slm", "slms", "text gen", "text model", "text models"),
        *("language model", "language models", "large language model", "large language models"),
    ),
    "image-text-to-text": (
        *("vlm", "vlms", "vision", "vision language", "vision language model", "vision llm"),
        *("vision language models", "multi modal", "multimodal llm"),
    ),
    "text-to-image": ("t2i",),
    "automatic-speech-recognition": ("asr", "speech recognition"),
    "text-to-speech": ("tts",),
}
# What a search may say of the models that it needs.
NEED_WORDS = {
    "status": {
        "pass": "pass|passes|passed|passing|supported|working|works?",
        "fail": "fail|fails|failed|failing",
        "excluded": "excluded",
        "untested": "untested|not tested",
    },
    "atMost": "under|below|(?:less|smaller|fewer) than|up to|at most|max|<=?|≤",
    "atLeast": "over|above|(?:more|larger|bigger) than|at least|min|>=?|≥",
    # These are filters of All models, in billions of parameters.
    "sizes": (
        {"words": "tiny|smallest|very small", "filters": {"size": "3"}},
        {"words": "small|smaller|little|compact|light(?:weight)?", "filters": {"size": "10"}},
        {
            "words": "(?:medium|mid)(?:[ -]?sized?)|medium",
            "filters": {"min_size": "10", "size": "35"},
        },
        {"words": "large|larger|largest|big|bigger|biggest|huge", "filters": {"min_size": "35"}},
    ),
    # No filter answers these, and the reader is told so.
    "wishes": (
        "best|good|top|popular|fast(?:est)?|cheap(?:est)?|new(?:est)?|latest|recent|free"
        "|open[ -](?:source|weights?)|permissive|(?:non-?)?commercial(?: use)?"
    ),
    # These say nothing of which model is meant.
    "filler": (
        "an?|all|and|any|are|aws|can|custom|do|does|find|fine ?tuned?|fits?|for|i|in|is"
        "|licen[cs]ed?|list|looking|me|models?|my|need|of|on|or|our|param(?:eter)?s|runs?|show"
        "|some|that|the|there|to|trainium ?2?|trn2|want|what|which|will|with"
    ),
}
# What people call a kind of failure, by what its causes say.
CAUSE_WORDS = {
    r"more device memory|(?:to|not) allocate|out ?of ?memory|\boom\b|MemoryError|bad_alloc"
    r"|RESOURCE_EXHAUSTED|SIGKILL|forcibly killed": ("out of memory", "oom", "not enough memory"),
    r"time[d ]*out": ("timeout", "timed out"),
}

FOR_SCRIPTS = {
    "quantization": QUANTIZATION,
    "unnamed": UNNAMED,
    "conversions": CONVERSIONS,
    "sameWeights": SAME_WEIGHTS,
    "taskWords": TASK_WORDS,
    "chatWords": CHAT_WORDS,
    "needWords": NEED_WORDS,
}


def as_a_word(*patterns: str) -> re.Pattern[str]:
    """Finds any of them where no letter runs on into it. `_` and `-` part words."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(patterns)})(?![a-z])", re.IGNORECASE | re.ASCII)


def quantization_in(config: Mapping[str, Any]) -> str | None:
    """The method that a checkpoint's config states. checkpoint.js is the browser's twin."""
    parts = (part for part in (config, config.get("text_config")) if isinstance(part, dict))
    given = (part.get(key) for part in parts for key in QUANTIZATION_KEYS)
    if not (stated := next(filter(None, given), None)):
        return None
    if isinstance(stated, dict):
        is_bnb = stated.get("load_in_4bit") or stated.get("load_in_8bit")
        stated = stated.get("quant_method") or (is_bnb and "bitsandbytes")
    method = stated.strip() if isinstance(stated, str) else ""
    return method if 0 < len(method) <= 250 and method.isprintable() else UNNAMED
