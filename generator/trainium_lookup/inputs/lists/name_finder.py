"""Find the ids and the names of models in a piece of text.

An *id* is `owner/name`, or a form of it such as a Hub URL. A *name* may lack the owner. A *family*
is the letters that a name starts with, such as "qwen" in "Qwen3-8B".
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from trainium_lookup.inputs.lists.vocabulary import COMMON_WORDS, PATTERNS, looks_like, says
from trainium_lookup.names.ids import normalized, plain_id


@dataclass(frozen=True, slots=True)
class WrittenId:
    """An id as someone wrote it, which may be a URL or have a revision after it.

    It is `certain` if the dataset knows it or it is a Hub URL, and `typical` if it is an
    owner/name like most real ones. Two spellings of one model have the same `identity`.
    """

    text: str
    identity: str
    certain: bool
    typical: bool


def unwrapped(text: str) -> str:
    """Return a text without the bullet, quotes, brackets and emphasis around it."""
    return PATTERNS["outer_markup"].sub("", text)


def split_comment(line: str) -> tuple[str, str]:
    """Split a line of a list, or a cell, into its text and the comment after it."""
    parts = PATTERNS["comment_at_end"].search(line)
    return (parts[1], parts[2]) if parts else (line, "")


def _has_digit(text: str) -> bool:
    return bool(re.search("[0-9]", text))


def _family_of(name: str) -> str:
    """Return the letters that a name starts with, in lower case."""
    found = PATTERNS["family"].search(name)
    return found[0].lower() if found else ""


def _unescaped(escape: re.Match[str]) -> str:
    """Return the character that a backslash or a URL's percent sign escapes."""
    after_backslash, hex_digits = escape.groups()
    return after_backslash or chr(int(hex_digits, 16))


class NameFinder:
    """Recognises models in text, with the help of the dataset's ids in lower case."""

    def __init__(self, known_ids: Collection[str]) -> None:
        self._known_ids = known_ids
        self._names = {model_id.rpartition("/")[2] for model_id in known_ids}
        self._families = set(map(_family_of, self._names)) - set(COMMON_WORDS)
        # A table repeats many of its cells, and each cell is searched several times.
        self.ids = cache(self._ids)

    def knows(self, model_id: str) -> bool:
        """Whether the dataset has exactly this id, in any letter case."""
        return model_id.lower() in self._known_ids

    def tidied(self, text: str) -> str:
        """Undo escapes, and replace each Markdown link by its label and any model it leads to."""

        def label_and_model(link: re.Match[str]) -> str:
            models = [each.text for each in self.ids(link[2]) if each.certain]
            return " ".join([link[1], *models])

        text = normalized(PATTERNS["escape"].sub(_unescaped, text))
        return PATTERNS["link"].sub(label_and_model, text).strip()

    def likely_ids(self, text: str) -> list[WrittenId]:
        """Return the ids in a text that are likely to be models.

        An unknown pair of plain words, such as "ML/Ops", is one only if the text starts with it,
        or has nothing but ids.
        """
        ids, bare = self.ids(text), unwrapped(text)
        if bare.split() == [each.text for each in ids]:
            return ids
        return [each for each in ids if each.certain or each.typical or bare.startswith(each.text)]

    def whole_id(self, text: str) -> WrittenId | None:
        """Return the id that is all of a text, apart from quotes and a remark in brackets."""
        bare = unwrapped(PATTERNS["remark"].sub("", unwrapped(text)))
        return next((each for each in self.ids(text) if each.text == bare), None)

    def starts_with_id(self, text: str) -> bool:
        """Whether the first word of a text is an id."""
        return any(unwrapped(text).startswith(each.text) for each in self.ids(text))

    def dataset_names(self, text: str) -> list[str]:
        """Return the words that hold a known model's name with no owner, such as "Qwen3-4B"."""
        return [word for word in self._words(text) if self.dataset_name_in(word)]

    def dataset_name_in(self, word: str) -> str | None:
        """Return the known model's name in a word such as "/data/Qwen3-4B", if there is one.

        The name must have a digit, since some models are named with an everyday word.
        """
        for part in re.split(r"[/\\:@]", word.lower()):
            if part in self._names and _has_digit(part):
                return part
        return None

    def model_like_names(self, text: str) -> list[str]:
        """Return what is written as models' names are, such as "Llama 3 8B" or "bert-base"."""
        with_size = PATTERNS["name_with_size"].findall(text)
        rest = PATTERNS["name_with_size"].sub("", text)
        return with_size + [
            word
            for word in self.compound_words(rest)
            if looks_like(word, "model_suffix")
            or (self.has_known_family(word) and _has_digit(word))
        ]

    def compound_words(self, text: str) -> list[str]:
        """Return the words that have a hyphen, an underscore or a digit."""
        return [word for word in self._words(text) if looks_like(word, "compound_word")]

    def has_known_family(self, name: str) -> bool:
        """Whether a name starts as that of a known model does, as "Mixtral Large" may."""
        return _family_of(name) in self._families

    def mentions_family(self, text: str) -> bool:
        """Whether a sentence has a known family's name with a capital, such as "Mistral"."""
        return any(word.lower() in self._families for word in re.findall("[A-Z][A-Za-z]+", text))

    def could_be_model(self, text: str) -> bool:
        """Whether a whole cell or heading could be the name of a model."""
        return (
            looks_like(text, "compound_word")
            or self.has_known_family(text)
            or bool(self.model_like_names(text))
        )

    def is_title(self, text: str) -> bool:
        """Whether a text is known to be a title, such as "Model ID" or "LLM in use"."""
        if " " not in text:
            return "-" not in text and has_only_title_words(text)
        has_number = _has_digit(PATTERNS["year_or_quarter"].sub("", text))
        return not has_number and (has_only_title_words(text) or looks_like(text, "model_word"))

    def _words(self, text: str) -> list[str]:
        return [PATTERNS["word_edges"].sub("", word) for word in PATTERNS["word"].findall(text)]

    def _ids(self, text: str) -> list[WrittenId]:
        """Return everything in a text that is an id or is written like one."""
        if self.knows(text):
            return [WrittenId(text, text.lower(), certain=True, typical=True)]
        found = []
        for word in self._words(text):
            # A link may hold another, as "https://a.example/?to=hf.co/owner/name" does.
            address, *inner = PATTERNS["address_separator"].split(word)
            if written := self._as_id(word if looks_like(address, "on_hub") else address):
                found.append(written)
            for part in inner:
                found += self.ids(part)
        return found

    def _as_id(self, word: str) -> WrittenId | None:
        """Return one word as an id, or None if it is not written like a model's."""
        if looks_like(word, "other_repository"):
            return None
        plain = plain_id(word, self.knows)
        identity = (plain.id if plain and plain.keeps_weights else word).lower()
        if plain and (self.knows(plain.id) or (looks_like(word, "on_hub") and "/" in plain.id)):
            return WrittenId(word, identity, certain=True, typical=True)
        if looks_like(word, "owner_and_name") and not looks_like(word, "not_an_id"):
            typical = looks_like(plain.id if plain else word, "typical_name")
            return WrittenId(word, identity, certain=False, typical=typical)
        return None


def has_only_title_words(text: str) -> bool:
    """Whether a text has only the words of a title, such as "Model name/ID" or "Base model"."""
    is_name = _has_digit(text) or text.startswith((".", "/", "~"))
    return not is_name and says(text, "identifier", "base", "stage")
