"""Read what a checkpoint's config states: its architecture, task, base model and size.

A checkpoint is a model's config and weights in a local folder. An adapter is one that holds only
changes to its base model's weights, as LoRA makes them.

check/checkpoint.js does the same in the browser, with the tables that stand here. So each pattern
must mean the same in JavaScript.
"""

import re
from dataclasses import dataclass, field, replace

from trainium_lookup.inputs.checkpoints.size import Config, Estimate, estimate_of, part_of
from trainium_lookup.names.ids import id_in_cache_path, parse_model_id
from trainium_lookup.names.vocabulary import quantization_in
from trainium_lookup.snapshot.contents import Facts, Parent

# Each pattern is searched for in a config's class names and then its keys, joined by spaces, as in
# " LlavaForConditionalGeneration model_type vision_config". The first that is found gives the task.
# None means that such a class can do several tasks.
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
# Some of those patterns are slow on a very long text, and real configs give a much shorter one.
_MOST_SEARCHED_CHARACTERS = 10_000
# A checkpoint with a head for one of these tasks does that task, whatever its base does.
# Any other task is only a guess from a class's name, so a known base's task wins over it.
STATED_TASKS = (
    *("text-classification", "token-classification", "question-answering"),
    *("image-classification", "sentence-similarity"),
)
# Files that people mistake for a config: the keys that show one, and what to say after its name.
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


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """What the files of a checkpoint state.

    Attributes:
        facts: Its architecture and the like. Any `parameters` were counted from its weights.
        task: The task that its config suggests.
        base: The model on the Hub that it was made from.
        base_path: Its base, if that is only given as a folder on its author's disk.
        estimate: Its size, as worked out from the dimensions in its config.
    """

    facts: Facts
    task: str | None = None
    base: Parent | None = None
    base_path: str | None = None
    estimate: Estimate = field(default_factory=Estimate)
    is_adapter: bool = False
    is_mlx_adapter: bool = False

    def with_base(self, base: Parent | None) -> "Checkpoint":
        """Return a copy with a base that its config does not name. An adapter stays an adapter."""
        if base and self.is_adapter:
            base = Parent(base.id, "adapter")
        return replace(self, base=base)


def from_config(config: Config, card_base: Parent | None = None) -> Checkpoint:
    """Read a checkpoint from its config. `card_base` is the base that its README.md declares."""
    architecture = _text(config.get("model_type"))
    peft_base = _text(config.get("base_model_name_or_path"))
    mlx_base = None if architecture else _text(config.get("model"))
    is_adapter = bool(peft_base or mlx_base or config.get("peft_type"))
    named = peft_base or mlx_base or _text(config.get("_name_or_path"))
    named_id = _id_in(named) if named else None
    base = Parent(named_id, "adapter" if peft_base or mlx_base else "source") if named_id else None
    # A card says more than `_name_or_path` does, but an adapter is loaded onto its config's base.
    if card_base and not (is_adapter and base):
        base = Parent(card_base.id, "adapter" if is_adapter else card_base.relation)
    has_code = bool(config.get("auto_map"))
    return Checkpoint(
        facts=Facts(architecture, quantization=quantization_in(config), custom_code=has_code),
        task=_task(config),
        base=base,
        base_path=None if base else named,
        estimate=estimate_of(config),
        is_adapter=is_adapter,
        is_mlx_adapter=bool(mlx_base) and "base_model_name_or_path" not in config,
    )


def _id_in(name_or_path: str) -> str | None:
    """Return the Hub id that a value names. A local path names one only inside the Hub's cache."""
    if cached := id_in_cache_path(name_or_path):
        return cached
    is_path = name_or_path.startswith((".", "/", "~"))
    return None if is_path else parse_model_id(name_or_path)


def other_format(config: Config) -> str | None:
    """Return what to say after a file's name if it is another tool's config, or else None."""
    if "model_type" in config:
        return None
    for keys, message in OTHER_FORMATS.items():
        if all(key in config for key in keys.split()):
            return message
    return None


def _task(config: Config) -> str | None:
    """Guess the task from the names of a config's classes and keys."""
    classes = config.get("architectures")
    names = [
        *(classes if isinstance(classes, list) else ()),
        *part_of(config, "auto_map"),
        part_of(config, "auto_mapping").get("base_model_class"),
        config.get("task_type"),
        *(key for key in config if key.islower()),
    ]
    joined = "".join(f" {name}" for name in names if isinstance(name, str))
    for pattern, task in TASK_MARKS:
        if re.search(pattern, joined[:_MOST_SEARCHED_CHARACTERS]):
            return task
    return None


def _text(value: object) -> str | None:
    """Return a value if it is a text that is not blank."""
    return value.strip() if isinstance(value, str) and value.strip() else None
