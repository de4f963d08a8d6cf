"""What words are, wherever in a list they stand. list-words.js is the browser's twin."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from trainium_lookup.inputs.list_patterns import PATTERNS
from trainium_lookup.names.ids import normalized, plain_id

# What a value's place makes an entry of: every name, every name but an id's label, whatever looks
# like an id, only what the net takes, nothing if an entry is beside it, and nothing at all.
Role = Literal["names", "labels", "ids", "net", "spared", "comment"]


@dataclass(slots=True, eq=False)
class Record:
    """What holds values: a table's row, a key's block, an item or a pair of brackets."""

    key: str = ""
    parent: "Record | None" = None
    indent: int = -2
    base: str | None = None
    place: tuple[int, int] | None = None


class Value(NamedTuple):
    text: str
    line: int
    role: Role
    record: Record
    key: str = ""


class Word(NamedTuple):
    """A Hub URL or a known id, what looks like an id, a file or the like, or a model's name."""

    text: str
    look: Literal["model", "id", "other", "name"]
    identity: str


@lru_cache(maxsize=1024)
def titled(title: str, *kinds: str) -> bool:
    """Whether a title or a key is of one of these kinds, in whatever case and punctuation."""
    letters = PATTERNS.not_in_title.sub("", title)
    return any(getattr(PATTERNS, kind).search(letters) for kind in kinds)


def tidied(text: str) -> str:
    """Without the escapes of Markdown, JSON and addresses, which would hide an id."""
    if "\\" in text or "%" in text:
        text = PATTERNS.escaped.sub(
            lambda at: chr(int(at[2], 16)) if at[2] else at[1] or ", ", text
        )
    return normalized(text)


def split_comment(text: str) -> list[str]:
    parts = ("#" in text or "//" in text or "<!" in text) and PATTERNS.comment.search(text)
    return [parts[1], parts[2]] if parts else [text, ""]


def unwrapped(text: str) -> str:
    return str(PATTERNS.wrapping.sub("", text))


def family_of(name: str) -> str:
    found = PATTERNS.family.search(name.rpartition("/")[2])
    return found[0].lower() if found else ""


class Words:
    """Finds words by what the dataset has. `ids` are in lower case."""

    def __init__(self, ids: Collection[str]) -> None:
        self._known = ids
        self._names = {model_id.rpartition("/")[2] for model_id in ids}
        self._families = cache(lambda: set(map(family_of, self._names)) - {"", "model"})
        self.within, self.ids = cache(self._within), cache(self._ids)
        self.is_id, self.is_inert = cache(self._is_id), cache(self._is_inert)

    def knows(self, model_id: str) -> bool:
        return model_id.lower() in self._known

    def _is_id(self, text: str) -> bool:
        return self.knows(text) or bool(PATTERNS.only_id.search(text))

    def _is_inert(self, cell: str) -> bool:
        """A quick test for a cell that holds no word, as most outside the model columns do not."""
        is_plain = cell.isascii() and cell.replace(" ", "").isalnum()
        return is_plain and self._names.isdisjoint(cell.lower().split())

    def has_family(self, name: str) -> bool:
        return family_of(name) in self._families()

    def is_title(self, text: str) -> bool:
        is_family = self.has_family(text) and not titled(text, "says_model")
        return not (PATTERNS.digit.search(text) or is_family or self.within(text))

    def identity(self, name: str) -> str:
        if self.is_id(name):
            return name.lower()
        found = self.within(name)
        return found[0].identity if found and found[0].text == name else name

    def besides(self, text: str, names: Collection[str]) -> list[Word]:
        taken = {word.text for name in names for word in self.within(name)}
        return [word for word in self.within(text) if word.text not in taken]

    def whole_names(self, word: str) -> list[str]:
        parts = PATTERNS.in_word.split(word.lower())
        return [part for part in parts if part in self._names and PATTERNS.digit.search(part)]

    def _ids(self, text: str) -> list[str]:
        """A pair such as "dev/prod" is taken for an id only where it comes first."""
        return [
            word.text
            for word in self.within(text)
            if word.look == "model"
            or (word.look == "id" and not PATTERNS.two_words.search(word.text))
            or (word.look == "id" and unwrapped(text).startswith(word.text))
        ]

    def names(self, text: str) -> list[str]:
        """Every name in a line of a list, a model's cell or a model's value."""
        ids = [text] if self.is_id(text) else self.ids(text)
        if ids == [text] or (ids and PATTERNS.sentence.search(text)):
            return ids
        pieces = PATTERNS.between_names.split(PATTERNS.aside.sub("", unwrapped(text)))
        beside = [each for each in pieces if len(pieces) > 1 and not any(i in each for i in ids)]
        names = map(unwrapped, beside if ids else [text])
        return ids + [name for name in names if not PATTERNS.no_name.search(name)]

    def _within(self, text: str) -> list[Word]:
        if self.knows(text):
            return [Word(text, "model", text.lower())]
        words = []
        for written in () if text.isdigit() else PATTERNS.word.findall(text):
            whole = PATTERNS.around_word.sub("", written)
            # A redirect holds its model behind an address of its own.
            address, *inner = PATTERNS.in_address.split(whole)
            words += self._word(whole if PATTERNS.on_hub.search(address) else address)
            words += [word for part in inner for word in self.within(part)]
        return words

    def _word(self, text: str) -> list[Word]:
        plain = plain_id(text, self.knows) if self.knows(text) or not text.isalnum() else None
        identity = (plain.id if plain and plain.keeps_weights else text).lower()
        is_on_hub = PATTERNS.on_hub.search(text)
        if PATTERNS.other_repo.search(text):
            return [Word(text, "other", identity)]
        if plain and (self.knows(plain.id) or (is_on_hub and "/" in plain.id)):
            return [Word(text, "model", identity)]
        if is_on_hub or PATTERNS.id_like.search(text):
            is_other = is_on_hub or PATTERNS.idiom.search(text)
            return [Word(text, "other" if is_other else "id", identity)]
        return [Word(text, "name", identity)] if self.whole_names(text) else []
