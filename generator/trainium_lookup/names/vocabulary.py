"""List the words that people and tools put in and around a model's name, or in a search for one.

Each list is written only here. The site's scripts get the ones that they need as `FOR_SCRIPTS`.
"""

import re
from collections.abc import Mapping
from typing import Any

# Methods of quantization, as Hub tags and names spell them. If a model has several, the first wins.
QUANTIZATION_METHODS = (
    *("gguf", "bitsandbytes", "awq", "gptq", "exl2", "exl3", "ggml", "bnb", "hqq", "aqlm", "qat"),
    "quantized",
)
# A pattern for any of those methods, or for a low precision: Q4_K_M, NVFP4, int8, W4A16, 4-bit or
# 4.5bpw. It must be valid in JavaScript too.
QUANTIZATION = "|".join(
    (
        *QUANTIZATION_METHODS,
        r"[it]?q\d(?:_[a-z\d]+)*|(?:mx|nv)?fp[48]|nf4|int[2-8]|w\da\d+|(?:\d\.)?\d\d?-?bpw",
        r"[1-8]-?bits?",
    )
)
# The keys under which a config.json states a quantization.
QUANTIZATION_KEYS = ("quantization_config", "quantization", "compression_config")
# What we call a quantization whose method the config does not give.
UNNAMED_METHOD = "unnamed"
_LONGEST_METHOD_NAME = 250
# Other formats for the same model. A conversion is a copy, but need not be quantized.
CONVERSIONS = ("mlx", "onnx")
# Endings that mark unquantized weights. The name of a quantized copy often leaves them out.
FULL_WEIGHTS = ("hf", "bf16", "fp16", "fp32")
# Publishers differ in what they call the model that was tuned to follow instructions.
CHAT_WORDS = ("instruct", "it", "chat")
# Models whose weights were never released, so any name on the Hub only borrows these.
CLOSED_MODELS = (
    "chatgpt",
    "claude",
    "gemini",
    r"gpt-?[345]o?(?![.\d]*[bm])",  # Not a size, as in gpt-3b.
    "o[134]",
    "opus",
    "sonnet",
)

# The next four constants hold what is known to leave a model's weights as they are. Anything else
# around an id may name other weights.

# Services that host models. One may stand before or after an id, as in owner/name:groq.
PROVIDERS = (
    *("baseten", "cerebras", "cohere", "deepinfra", "fal-ai", "featherless-ai", "fireworks-ai"),
    *("groq", "hf-inference", "hyperbolic", "nebius", "novita", "nscale", "openai", "ovhcloud"),
    *("publicai", "replicate", "sambanova", "scaleway", "together", "wavespeed", "zai-org"),
)
# Prefixes that say how a model is reached, as in hosted_vllm/owner/name.
ROUTERS = (
    *("anyscale", "fireworks_ai", "hf", "hosted_vllm", "huggingface", "litellm", "litellm_proxy"),
    *("nvidia_nim", "openrouter", "sglang", "text-completion-openai", "tgi", "together_ai", "vllm"),
    "model",  # As `hf cache ls` prints it.
)
# Suffixes that say how to choose a provider, as in owner/name:fastest.
PROVIDER_CHOICES = ("auto", "cheapest", "fastest", "preferred", "text-only", "nitro", "floor")
# Revisions, as in owner/name@main: the main branch, a commit or a version tag. A bare "4.0" is left
# out, because repositories of quantized copies name their branches so.
REVISION = r"main|[0-9a-f]{7,40}|v\d+(?:\.\d+)*|\d+\.\d+\.\d+"

_REVISION = f"(?:{REVISION})"
# An optional file that any repository has. A file such as model.gguf would name other weights.
_ORDINARY_FILE = r"(?:/(?:[\w.-]+\.(?:json|md|txt)|license|model[\d-]*(?:of-\d+)?\.safetensors))?"
_ROUTER = f"(?:(?:{'|'.join((*ROUTERS, *PROVIDERS))})[/:])"
# This captures an id, and as little as it can, so that what follows is not taken into it.
_ID = r"((?:[\w.-]+/)??[\w.-]+?)(?:\.git)?"
# Any number of endings such as @main, :groq or :fastest.
_SUFFIXES = f"(?:@{_REVISION}|[:/](?:{'|'.join((*PROVIDERS, *PROVIDER_CHOICES))}))*"
# What may follow an id in an address on the Hub, such as /blob/main/config.json.
_HUB_PAGE = (
    f"(?:/(?:tree|blob|resolve|raw|commits?)/{_REVISION}|/commits|/discussions(?:/\\d+)?)?"
    + _ORDINARY_FILE
)
# Patterns for the ways to write an id that keep its weights. Each captures the id. In order, they
# are: an id with as few routers removed as possible, one with all removed, a Hub URL, and a path
# in the Hub's cache, where the id is written as owner--name.
SAME_WEIGHTS = (
    f"^{_ROUTER}*?{_ID}{_SUFFIXES}/?$",
    f"^{_ROUTER}+{_ID}{_SUFFIXES}$",
    rf"^{_ROUTER}*(?:(?:https?://)?(?:www\.)?(?:huggingface|hf)\.co/|hf://|git@(?:huggingface|hf)\.co:)"
    r"(?:models/)?(?!(?:datasets|spaces|collections|buckets|docs|blog|papers)/)"
    f"{_ID}{_SUFFIXES}{_HUB_PAGE}/?(?:[?#].*)?$",
    r"(?:^|/)models--([\w.-]+)"
    rf"(?:/blobs|/refs(?:/{_REVISION})?|/snapshots(?:/[0-9a-f]+{_ORDINARY_FILE})?)?/?$",
)

# Other words that a search may use for a task. A task's own name works without being listed.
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
# Patterns for the words of a search for a kind of model, such as "small passing llm". The search
# turns them into filters of the site's page All models.
FILTER_WORDS = {
    "status": {
        "pass": "pass|passes|passed|passing|supported|working|works?",
        "fail": "fail|fails|failed|failing",
        "excluded": "excluded",
        "untested": "untested|not tested",
    },
    "atMost": "under|below|(?:less|smaller|fewer) than|up to|at most|max|<=?|≤",
    "atLeast": "over|above|(?:more|larger|bigger) than|at least|min|>=?|≥",
    # Sizes are in billions of parameters. "size" is the most, and "min_size" the least.
    "sizes": (
        {"words": "tiny|smallest|very small", "filters": {"size": "3"}},
        {"words": "small|smaller|little|compact|light(?:weight)?", "filters": {"size": "10"}},
        {
            "words": "(?:medium|mid)(?:[ -]?sized?)|medium",
            "filters": {"min_size": "10", "size": "35"},
        },
        {"words": "large|larger|largest|big|bigger|biggest|huge", "filters": {"min_size": "35"}},
    ),
    # There is no filter for these qualities, and the search says so.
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
# If the error text of a cause of failure matches a pattern, these words find the cause too.
CAUSE_WORDS = {
    r"more device memory|(?:to|not) allocate|out ?of ?memory|\boom\b|MemoryError|bad_alloc"
    r"|RESOURCE_EXHAUSTED|SIGKILL|forcibly killed": ("out of memory", "oom", "not enough memory"),
    r"time[d ]*out": ("timeout", "timed out"),
}

# site_src/assets/js/shell/data.d.ts declares the types of these.
FOR_SCRIPTS = {
    "quantization": QUANTIZATION,
    "unnamed": UNNAMED_METHOD,
    "conversions": CONVERSIONS,
    "sameWeights": SAME_WEIGHTS,
    "taskWords": TASK_WORDS,
    "chatWords": CHAT_WORDS,
    "needWords": FILTER_WORDS,
}


def as_a_word(*patterns: str) -> re.Pattern[str]:
    """Compile a pattern that finds any of `patterns` with no letter just before or after it."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(patterns)})(?![a-z])", re.IGNORECASE | re.ASCII)


def quantization_in(config: Mapping[str, Any]) -> str | None:
    """Return the method of quantization that a config.json states, or None if it states none.

    site_src/assets/js/check/checkpoint.js does the same in the browser.
    """
    stated = _stated_quantization(config)
    if stated is None:
        return None
    # The setting is a mapping, or just the name of a method.
    method = stated
    if isinstance(stated, dict):
        method = stated.get("quant_method")
        if not method and (stated.get("load_in_4bit") or stated.get("load_in_8bit")):
            method = "bitsandbytes"
    if not isinstance(method, str):
        return UNNAMED_METHOD
    method = method.strip()
    is_name = 0 < len(method) <= _LONGEST_METHOD_NAME and method.isprintable()
    return method if is_name else UNNAMED_METHOD


def _stated_quantization(config: Mapping[str, Any]) -> object:
    """Return the first quantization setting of a config, or else of its text model."""
    for part in (config, config.get("text_config")):
        for key in QUANTIZATION_KEYS:
            if isinstance(part, dict) and part.get(key):
                return part[key]
    return None
