"""Tell a checkpoint's config from a list of models. check/config-text.js does so in the browser.

Read as a list, a config would pass on the result of the base model that it names.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

_OWN = "model_type|architectures|peft_type|tokenizer_class|transformers_version|_diffusers_version"
_LISTING = "models?(?:_ids?|_list|_name)?|(?:repo_)?id"
# Patterns for keys. "own" and "size" are keys that configs have, and "listing" are those of a list
# of models. The last three are searched for in text that is not whole JSON.
KEYS = {
    "own": f"^(?:{_OWN}|(?:_|base_model_)?name_or_path)$",
    "size": "^(?:vocab_size|hidden_size|n_layers)$",
    # An MLX adapter names its base under "model".
    "adapter": "^(?:lora_parameters|fine_tune_type)$",
    "listing": f"^(?:{_LISTING})$",
    "quotedOwn": f"""["'](?:{_OWN})["'] *:""",
    "quotedListing": f"""["'](?:{_LISTING})["'] *:""",
    "base": r"""(?:\b_|\bbase_model_|["'(])name_or_path\\?["']?\s*[:=]""",
}
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]|\\.)*"|[{}\[\]]')


@dataclass(frozen=True, slots=True)
class ConfigText:
    """A text that holds a config. `config` is None if it is broken, or is one of several."""

    config: dict[str, Any] | None


def config_in(text: str) -> ConfigText | None:
    """Find a config in a text, whatever stands around it. Return None if there is none."""
    configs, unparsed, names_base = [], text, re.search(KEYS["base"], text)
    for written, value in _json_in(text) if "{" in text else ():
        unparsed = unparsed.replace(written, "", 1)
        if isinstance(value, dict) and _has(value, "adapter"):
            configs.append(value)
        elif isinstance(value, dict) and not _has(value, "listing"):
            is_whole = written == text.strip()
            if _has(value, "own") or (is_whole and (_has(value, "size") or names_base)):
                configs.append(value)
    if configs:
        return ConfigText(configs[0] if len(configs) == 1 else None)
    is_cut = re.search(KEYS["quotedOwn"], unparsed) and not re.search(KEYS["quotedListing"], text)
    return ConfigText(None) if is_cut or names_base else None


def _has(value: dict[str, Any], kind: str) -> bool:
    """Tell whether an object has a key of one of the kinds in `KEYS`."""
    return any(re.search(KEYS[kind], key) for key in value)


def _json_in(text: str) -> Iterator[tuple[str, object]]:
    """Yield each outermost JSON object or array in a text, as it is written and as its value."""
    depth = start = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        if token[0] in "{[":
            start = start if depth else token.start()
            depth += 1
        elif token[0] in "}]" and depth:
            depth -= 1
            if depth == 0:
                written = text[start : token.end()]
                with suppress(ValueError, RecursionError):
                    yield written, json.loads(written)
