"""Turn a tree of mappings, lists and strings into values. The tree is from data or from Python.

Each string gets a *place* from the key above it, which tells `judge.py` how to read it: under
`model` it is a model, and under `image` it is a setting. Each mapping is a *record*, whose values
are judged together.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from trainium_lookup.inputs.lists.shell import command_values
from trainium_lookup.inputs.lists.values import Place, Record, Value, place_under
from trainium_lookup.inputs.lists.vocabulary import looks_like, says


@dataclass(frozen=True, slots=True)
class Text:
    """A string, and the line that it starts on."""

    text: str
    line: int


@dataclass(frozen=True, slots=True)
class Pairs:
    """A mapping's keys and values. A key that is written twice is there twice."""

    pairs: Sequence[tuple[Text, "Node"]]


# A number, or anything else that holds no string, is an empty list.
Node = Text | Pairs | list["Node"]


# The keys whose list is the words of a command, as in Docker and Kubernetes.
_COMMAND_KEYS = ("command", "args", "entrypoint", "cmd")


def tree_values(node: Node, default_place: Place, key: str = "") -> list[Value]:
    """Return the values of a tree. Those under a key that we do not know get `default_place`."""
    walker = _Walker(default_place)
    return list(walker.values(node, key, place_under(key, default_place), Record()))


@dataclass(frozen=True, slots=True)
class _Walker:
    default_place: Place

    def values(self, node: Node, key: str, place: Place, record: Record) -> Iterator[Value]:
        """Yield the values of a node that stands under a key, which gives it this place."""
        if isinstance(node, Text):
            yield Value(node.text, node.line, place, key, record, may_be_label=says(key, "label"))
        elif isinstance(node, Pairs):
            yield from self._mapping(node, key, place, Record(record))
        else:
            yield from self._list(node, key, place, record)

    def _list(self, items: list[Node], key: str, place: Place, record: Record) -> Iterator[Value]:
        """Yield the values of a list's items. A list such as ["--model", "x"] is a command."""
        texts = [item.text for item in items if isinstance(item, Text)]
        is_command = key.lower() in _COMMAND_KEYS or any(text.startswith("--") for text in texts)
        if is_command and not any("\n" in text for text in texts):
            yield from command_values([_as_word(item) for item in items], Record(record))
            items = [item for item in items if not isinstance(item, Text)]
        for item in items:
            if isinstance(item, Pairs) and place is Place.MODEL:
                # An item of `models` describes one model, as the value of `model` does.
                yield from self.values(item, "model", place, record)
            elif isinstance(item, list) and place is Place.MODEL:
                # In a pair such as ("chat", "owner/name"), the other strings are labels.
                yield from self._list(item, "name", place, Record(record))
            else:
                yield from self.values(item, key, place, record)

    def _mapping(
        self, node: Pairs, outer_key: str, outer_place: Place, record: Record
    ) -> Iterator[Value]:
        """Yield the keys and values of a mapping that stands under `outer_key`."""
        is_map_of_models = outer_place is Place.MODEL and says(outer_key, "many_models")
        variable = _variable_name(node)
        has_tag = any(name.text == "tag" for name, _ in node.pairs)
        for name, child in node.pairs:
            key = name.text
            if variable and key == "value":
                key = variable
            elif has_tag and key == "repository":
                key = "image"  # Helm charts give an image as `repository` and `tag`.
            place = place_under(key, self.default_place)
            is_id = looks_like(key, "owner_and_name")

            if not is_id:
                yield Value(name.text, name.line, Place.KEY)
            elif is_map_of_models:
                yield Value(name.text, name.line, Place.MODEL)
            else:
                yield Value(name.text, name.line, self.default_place)

            if variable and name.text == "name":
                yield from self.values(child, "", Place.KEY, record)
            elif place is not self.default_place or is_id or not key:
                yield from self.values(child, key, place, record)
            elif is_map_of_models and isinstance(child, Pairs):
                # In `models: {chat: {…}}`, the key is a model's name or the label of an id below.
                with_name = Pairs([(Text("name", name.line), name), *child.pairs])
                yield from self.values(with_name, "model", Place.MODEL, record)
            elif is_map_of_models or (_stands_for_outer_key(key) and outer_place is Place.MODEL):
                # As in `models: {chat: …}` and `model: {name: …}`.
                yield from self.values(child, key, Place.MODEL, record)
            elif _stands_for_outer_key(key) and outer_place is Place.IGNORED:
                # `tokenizer: {name: …}` belongs to the record that `tokenizer` is in.
                yield from self.values(child, outer_key, outer_place, record.parent or record)
            elif _stands_for_outer_key(key) and outer_place is not self.default_place:
                # As in `image: {repository: …}`.
                yield from self.values(child, outer_key, outer_place, record)
            else:
                yield from self.values(child, key, place, record)


def _stands_for_outer_key(key: str) -> bool:
    """Whether a key, such as `name` or `default`, only gives the value of the key above it."""
    return says(key, "identifier") or key in ("default", "value", "choices", "options")


def _variable_name(node: Pairs) -> str | None:
    """Return the name of a variable that is written as `name` and `value`, as in Kubernetes."""
    children = {name.text: child for name, child in node.pairs}
    name = children.get("name")
    return name.text if isinstance(name, Text) and "value" in children else None


def _as_word(item: Node) -> tuple[str, int]:
    """Return an item of a command as a word. One that is no string still uses up its flag."""
    return (item.text, item.line) if isinstance(item, Text) else ("", 0)
