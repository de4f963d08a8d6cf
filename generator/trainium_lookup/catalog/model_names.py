"""Read a model's id: its owner, its series, and whether it names a converted copy.

A *series* is all the models whose names start with the same word, such as "qwen" or "llama". What
is read from a name orders a list or makes a suggestion, and never gives a verdict.

Several functions are cached, because a build asks about each of thousands of ids many times.
"""

import re
from collections.abc import Iterator
from functools import cache

from trainium_lookup.names.vocabulary import CONVERSIONS, FULL_WEIGHTS, QUANTIZATION, as_a_word

_CONVERTED = as_a_word(QUANTIZATION, *CONVERSIONS)
# These include what may follow a quantization to say how it was done, as in FP8-dynamic or i1-GGUF.
_CONVERSION_WORDS = as_a_word(QUANTIZATION, *CONVERSIONS, r"dynamic|block|i1|imatrix|\d+g|gs?\d+")
_FORMAT_WORDS = as_a_word(_CONVERSION_WORDS.pattern, *FULL_WEIGHTS)
_WORD = re.compile("[a-z]{3,}")
_FIRST_WORD = re.compile("[a-z]*")
# This matches the start of another word, such as the "-lla" of meta-llama.
_SECOND_WORD = re.compile("[-_][a-z]{3}")
# This matches all but letters, digits and a point before a digit, so that 1.5b differs from 15b.
_PUNCTUATION = re.compile(r"[^a-z0-9.]|\.(?!\d)")


@cache
def owner_of(model_id: str) -> str:
    """Return the part of an id before the slash, in lower case. It is empty if there is none."""
    return model_id.lower().rpartition("/")[0]


@cache
def name_of(model_id: str) -> str:
    """Return the part of an id after the slash, in lower case."""
    return model_id.lower().rpartition("/")[2]


@cache
def series_of(model_id: str) -> str:
    """Return the word with which a model's name starts: "qwen" for Qwen/Qwen3-8B."""
    return first_word(name_of(model_id))


def words_of(model_id: str) -> list[str]:
    """Return the words of three or more letters in a model's name."""
    return _WORD.findall(name_of(model_id))


@cache
def first_word(text: str) -> str:
    """Return the letters with which a text in lower case starts."""
    found = _FIRST_WORD.match(text)
    return found[0] if found else ""


@cache
def without_punctuation(name: str) -> str:
    """Keep only a name's letters, digits and decimal points, so that spellings compare equal."""
    return _PUNCTUATION.sub("", name)


def spellings_of(model_id: str) -> Iterator[str]:
    """Yield a name without punctuation, with and without its owner's first word before it.

    Publishers add and drop that word when they rename a model, as with Meta-Llama-3.
    """
    name, owner = name_of(model_id), first_word(owner_of(model_id))
    plain = without_punctuation(name)
    yield plain
    if owner:
        yield owner + plain
        # The word is dropped only if another follows it, or qwen3-8b would become 38b.
        if len(owner) > 2 and name.startswith(owner) and _SECOND_WORD.match(name, len(owner)):
            yield plain.removeprefix(owner)


@cache
def names_a_conversion(model_id: str) -> bool:
    """Tell whether a name has a word such as GGUF, AWQ or MLX."""
    return _CONVERTED.search(name_of(model_id)) is not None


def name_before_conversion(model_id: str) -> str:
    """Return a name without the words that say who converted the model, and how."""
    return _CONVERSION_WORDS.sub("", _without_owner(model_id))


def name_shared_with_copies(model_id: str) -> str:
    """Return what a name has in common with those of the same model in other formats."""
    # Keep "4-bit" in one piece when the name is split at its hyphens.
    name = _without_owner(model_id).replace("-bit", "bit")
    return "".join(map(_without_format, name.split("-"))) or name


def _without_owner(model_id: str) -> str:
    """Return a name without its owner's in the middle, as in Qwen3-8B-unsloth-bnb-4bit."""
    return name_of(model_id).replace(f"-{owner_of(model_id)}-", "-")


@cache
def _without_format(word: str) -> str:
    return without_punctuation(_FORMAT_WORDS.sub("", word))
