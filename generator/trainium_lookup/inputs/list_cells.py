"""What one cell of a list holds, wherever it stands. list-cells.js is the browser's twin."""

from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from itertools import pairwise

from trainium_lookup.inputs.list_patterns import PATTERNS
from trainium_lookup.names.ids import Knows, id_named_by, parse_model_id, without_weights_tag


class Role(Enum):
    """What a column's title, or a key, says of the values under it."""

    MODEL = auto()
    SECOND = auto()  # A further model, such as a fallback.
    RELATIVE = auto()  # What a model was made from or with, such as its base.
    REMARK = auto()  # A team, a note or the like.
    OTHER = auto()


_TITLES = (
    (Role.RELATIVE, PATTERNS.relative_title),
    (Role.SECOND, PATTERNS.second_title),
    (Role.MODEL, PATTERNS.model_title),
    (Role.REMARK, PATTERNS.remark_title),
)


class Likelihood(IntEnum):
    """How likely a word is to be a model, by its own look."""

    NONE = 0
    MAYBE = 1
    SURE = 2


@dataclass(frozen=True, slots=True)
class Word:
    """Something that looks like an id. `key` is the role of the key whose value it is."""

    text: str
    id: str
    likelihood: Likelihood
    key: Role = Role.OTHER


@dataclass(frozen=True, slots=True)
class Cell:
    """`text` is without its comment, bullet and quotes, and `words` has the comment's too."""

    text: str
    words: list[Word]

    @property
    def likelihood(self) -> Likelihood:
        return max((word.likelihood for word in self.words), default=Likelihood.NONE)

    @property
    def is_name(self) -> bool:
        """Whether it could be a model that is written with no id."""
        named = PATTERNS.name.search(self.text) and not PATTERNS.not_a_model.search(self.text)
        return bool(named) and not self.likelihood


def squashed(title: str) -> str:
    return PATTERNS.not_in_title.sub("", title).lower()


def role_of(title: str) -> Role:
    letters = squashed(title)
    return next((role for role, pattern in _TITLES if pattern.search(letters)), Role.OTHER)


def uncommented(text: str) -> str:
    return PATTERNS.comment.sub(lambda found: "" if found[1] else found[0], text)


def commented_words(text: str, knows: Knows) -> list[Word]:
    comments = " ".join(PATTERNS.comment.findall(text))
    return [Word(word.text, word.id, Likelihood.NONE) for word in words_in(comments, knows)]


def read_cell(written: str, knows: Knows) -> Cell:
    code = uncommented(written)
    text = PATTERNS.wrapping.sub("", code)
    words = words_in(code, knows)
    # A cell that is one id is the entry as it was written.
    is_one = len(words) < 2 and " " not in text and without_weights_tag(text) == text
    whole = (parse_model_id(text) or "").lower() if is_one else ""
    if knows(whole):
        words = [Word(text, whole, Likelihood.SURE)]
    elif words and words[0].id == whole:
        words = [Word(text, whole, words[0].likelihood)]
    elif PATTERNS.link.search(text):
        # A link's label and its address are one mention.
        words = words[:1] + [word for before, word in pairwise(words) if word.id != before.id]
    return Cell(text, words + commented_words(written, knows))


def words_in(text: str, knows: Knows) -> list[Word]:
    words = []
    for key, written in PATTERNS.word.findall(text):
        word = PATTERNS.punctuation.sub("", written)
        decoded = PATTERNS.percent.sub(lambda found: chr(int(found[1], 16)), word)
        # A redirect or a comparison holds its models behind an address of its own.
        address, *inner = PATTERNS.in_address.split(decoded)
        name = without_weights_tag(address)
        model_id = id_named_by(name, knows)
        if (likelihood := _likelihood(name, model_id, knows)) is not None:
            same_as = model_id if model_id and name == address else word
            words.append(Word(word, same_as.lower(), likelihood, role_of(key)))
        if inner:
            words += [replace(each, key=role_of(key)) for each in words_in(" ".join(inner), knows)]
    return words


def _likelihood(word: str, model_id: str | None, knows: Knows) -> Likelihood | None:
    on_hub = PATTERNS.on_hub.search(word)
    if model_id and knows(model_id):
        return Likelihood.SURE if "/" in word or on_hub or PATTERNS.ownerless.search(word) else None
    if on_hub:
        return Likelihood.SURE if "/" in (model_id or "") else Likelihood.NONE
    if PATTERNS.not_a_model.search(word):
        return Likelihood.NONE
    # A folder, or another site's address, that is named after a model.
    if any(knows("/".join(pair)) for pair in pairwise(word.split("/"))):
        return Likelihood.MAYBE
    if PATTERNS.path.search(model_id or word):
        return Likelihood.NONE if PATTERNS.idiom.search(word) else Likelihood.MAYBE
    return None
