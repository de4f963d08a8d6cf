"""Tell a checkpoint's config from a list of models. check/config-text.js does so in the browser.

Read as a list, a config would pass on the result of the base model that it names.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

_CONFIG_KEYS = (
    "model_type|architectures|peft_type|tokenizer_class|transformers_version|_diffusers_version"
)
_LIST_KEYS = "models?(?:_ids?|_list|_name)?|(?:repo_)?id"
# Patterns for the keys that tell the two apart. The browser gets this table too.
KEYS = {
    # Only a config has these.
    "own": f"^(?:{_CONFIG_KEYS}|(?:_|base_model_)?name_or_path)$",
    # These show a config only if the object is the whole text.
    "size": "^(?:vocab_size|hidden_size|n_layers)$",
    # These show the config of an MLX adapter, although it has the key "model", as a list may.
    "adapter": "^(?:lora_parameters|fine_tune_type)$",
    # A list of models has these.
    "listing": f"^(?:{_LIST_KEYS})$",
    # The rest are searched for in raw text, to recognize a config that is cut short or is not JSON.
    "quotedOwn": f"""["'](?:{_CONFIG_KEYS})["'] *:""",
    "quotedListing": f"""["'](?:{_LIST_KEYS})["'] *:""",
    "base": r"""(?:\b_|\bbase_model_|["'(])name_or_path\\?["']?\s*[:=]""",
}
# A string is matched whole, so that the brackets inside it are not counted.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]|\\.)*"|[{}\[\]]')


@dataclass(frozen=True, slots=True)
class ConfigText:
    """A text that holds a config. `config` is None if it is broken, or is one of several."""

    config: dict[str, Any] | None


def config_in(text: str) -> ConfigText | None:
    """Find a config in a text, whatever stands around it. Return None if there is none."""
    names_base = re.search(KEYS["base"], text) is not None
    configs, unparsed = [], text
    for written, value in _json_in(text):
        unparsed = unparsed.replace(written, "", 1)
        is_all = written == text.strip()
        if isinstance(value, dict) and _is_config(value, is_all=is_all, names_base=names_base):
            configs.append(value)
    if configs:
        return ConfigText(configs[0] if len(configs) == 1 else None)
    is_cut = re.search(KEYS["quotedOwn"], unparsed) and not re.search(KEYS["quotedListing"], text)
    return ConfigText(None) if is_cut or names_base else None


def _is_config(value: dict[str, Any], *, is_all: bool, names_base: bool) -> bool:
    """Tell by its keys whether a JSON object is a config, and not a list of models.

    `is_all` says that the object is all of its text, and `names_base` that the text names a base.
    """
    if _has(value, "adapter"):
        return True
    if _has(value, "listing"):
        return False
    return _has(value, "own") or (is_all and (_has(value, "size") or names_base))


def _has(value: dict[str, Any], kind: str) -> bool:
    """Tell whether an object has a key of one of the kinds in `KEYS`."""
    return any(re.search(KEYS[kind], key) for key in value)


def _json_in(text: str) -> Iterator[tuple[str, object]]:
    """Yield each outermost JSON object or array in a text, as it is written and as its value."""
    if "{" not in text:
        return  # There is no object, and so no config.
    depth = start = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        if token[0] in "{[":
            if depth == 0:
                start = token.start()
            depth += 1
        elif token[0] in "}]" and depth:
            depth -= 1
            if depth == 0:
                written = text[start : token.end()]
                with suppress(ValueError, RecursionError):
                    yield written, json.loads(written)
